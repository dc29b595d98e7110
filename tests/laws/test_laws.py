"""The laws of the engine, on generated games that get random calls and rulings.

docs/reference/architecture.md states the laws. For a longer run, give the number of seconds:

    EVENTCORE_LAWS_SECONDS=1800 scripts/test tests/laws
"""

import json
import os
import time
from collections import Counter
from itertools import count
from random import Random

import pytest

import eventcore as ec
import random_games
from eventcore.chronicle import scenes
from marked_language import marking
from random_games import PARTS, PLAYERS, Debt, Pay, Spent, secret_word
from random_upgrades import upgraded

SECONDS = float(os.environ.get("EVENTCORE_LAWS_SECONDS", "0"))
FIRST_SEED = int(os.environ.get("EVENTCORE_LAWS_SEED", "0"))
MOVES = 30


# What a host does. Each gets a session, and a Random that is the same for all of its copies.


def play(session, random):
    if session.pending:
        decision = random.choice(session.pending)
        session.answer(decision.id, random.choice(decision.options))
    elif session.unfinished:
        session.proceed()
    else:
        random.choice([session.play_turn, session.advance])()


def answer_wrongly(session, random):
    for decision in session.pending[:1]:
        session.answer(decision.id, "no such answer")


def trigger(session, random):
    game = session.game
    steps = [*game.events, *map(ec.RollOn, game.tables), *map(ec.DrawFrom, game.decks)]
    session.trigger(random.choice(steps))


def report(session, random):
    send = random.choice([session.report, session.notify])
    send(Spent(random.choice(PLAYERS), random.randint(1, 6)))


def use(session, random):
    for it in session.view().in_force[:1]:
        session.use(it.value)


def restart(session, random):
    session.restart_step()


def change_dice(session, random):
    session.dice = random.choice(["seeded", "seeded", "seeded", "physical"])


def rule(session, random):
    with session.ruling("The referee says so") as ruling:
        for _ in range(random.randint(1, 3)):
            random.choice(verbs(session, ruling, random))()


def verbs(session, ruling, random):
    event, player = random.choice(sorted(session.game.events)), random.choice(PLAYERS)
    found = [
        lambda: ruling.emit(Pay(player, random.randint(-3, 3))),
        lambda: ruling.begin(
            Debt(player, 2), until=ec.turns(2), secret_to=random.choice([None, player])
        ),
        lambda: [ruling.end(it) for it in ruling.in_force(Debt)[:1]],
        lambda: ruling.mark_off(event, marked=random.random() < 0.7),
        lambda: ruling.force(event),
        lambda: ruling.roll("1d6"),
        lambda: ruling.skip_to(session.turn + random.randint(1, 3)),
        lambda: ruling.next_rolls(*random.choice([(), (1,), (2, 2)])),
        lambda: ruling.next_picks(*random.choice([(), (event,), (player,)])),
        lambda: ruling.change_rules(options={"every": random.randint(1, 3)}),
        lambda: ruling.change_rules(options={"more": random.random() < 0.5}),
        ruling.reroll,
        ruling.drop_step,
    ]
    for id in session.game.decks:
        found += [
            lambda id=id: ruling.put_back(id, random.choice(PARTS)),
            lambda id=id: ruling.deck(id).deal(player),
            lambda id=id: ruling.deck(id).deal(ruling.deck(id).zone("market")),
            lambda id=id: ruling.deck(id).discard(event),
            lambda id=id: ruling.deck(id).give(event, to=player),
            lambda id=id: ruling.deck(id).put_back(event, part=random.choice(PARTS)),
            lambda id=id: ruling.deck(id).remove(event, from_hand=random.choice([None, player])),
        ]
    return found


def get_past(error):
    """Return the move that an error's remedy names."""

    def unfix(session, random):
        with session.ruling("Nothing is fixed any more") as ruling:
            ruling.next_picks()
            ruling.next_rolls()

    return restart if error.remedy == "restart_step" else unfix


HOSTS_MOVES = (
    [play] * 14 + [rule] * 3 + [trigger, report, use, restart, change_dice, answer_wrongly]
)


def attempt(move, session, seed):
    """Make a move, and return its error. None of these moves can make a plugin fail."""
    try:
        move(session, Random(seed))
    except (ec.InputError, ec.WorldChangedError) as error:
        return error
    return None


def chances(session, deck, player):
    try:
        return session.card_chances(deck, player)
    except ec.InputError:
        assert deck not in session.view().decks
        return None


class Campaign:
    """One game, kept as a live session and also as a state with its lines."""

    def __init__(self, seed, counts):
        self.random, self.counts = Random(seed), counts
        self.design = random_games.design(seed)
        self.plugin = random_games.plugin_of(self.design)
        self.session = ec.Session(ec.load_game(plugins=[self.plugin]), seed=seed, players=PLAYERS)
        self.state, self.lines = self.session.dumps(log=False), []
        self.views = []

    def play(self):
        error = None
        for _ in range(MOVES):
            if self.random.random() < 0.06:
                self.upgrade()
            is_stuck = error and (error.remedy == "restart_step" or error.seen_by == ())
            error = self.move(get_past(error) if is_stuck else self.random.choice(HOSTS_MOVES))
            player = self.random.choice(PLAYERS)
            self.check_player(player, error)
            self.check_proof(player)
        self.check_language(self.random.choice(PLAYERS))
        self.check_story(self.random.choice(PLAYERS))

    def load(self, text):
        return ec.Session.loads(text, game=self.session.game)

    def upgrade(self):
        """The next release opens the game, whatever waits. No line of the log changes."""
        self.design = upgraded(self.design, self.random)
        self.plugin = random_games.plugin_of(self.design)
        self.counts["upgrades in a step" if self.session.pending else "upgrades"] += 1
        self.session = ec.Session.loads(self.session.dumps(), plugins=[self.plugin])
        assert self.session.sealed_lines()[: len(self.lines)] == self.lines

    def move(self, move):
        """Laws 1 and 4: however the game was stored, the same move leads to the same save."""
        start = self.random.choice([0, len(self.lines), self.random.randint(0, len(self.lines))])
        loaded = self.load(self.session.dumps())
        apart = self.load(ec.join_save(self.state, self.lines[start:], start=start))
        seed, stored = self.random.random(), len(apart.log)
        errors = [attempt(move, it, seed) for it in (self.session, loaded, apart)]
        assert len({str(it) for it in errors}) == 1
        self.state, self.lines = apart.dumps(log=False), self.lines + apart.sealed_lines(stored)
        assert self.session.dumps() == loaded.dumps() == ec.join_save(self.state, self.lines)
        self.counts.update(["moves", *(["waiting"] if self.session.pending else [])])
        return errors[0]

    def check_proof(self, player):
        """Law 2: the save verifies, with a view of now or of any earlier moment."""
        self.views.append(json.dumps(self.session.view(player).to_data()))
        view = json.loads(self.random.choice([self.views[-1], self.random.choice(self.views)]))
        ec.verify(self.session.dumps(), view=view, plugins=self.random.choice([[self.plugin], []]))

    def check_player(self, player, error):
        """Laws 3 and 7: a player's fork has other secrets, and the player cannot tell."""
        session, seed = self.session, self.random.randrange(100)
        sent = [json.dumps(session.view(player).to_data())]
        sent += [str(error)] if error and error.is_seen_by(player) else []
        assert not any(secret_word(it) in "".join(sent) for it in PLAYERS if it != player)
        try:
            guess = session.world.copy() if seed % 3 else None  # It may hold secret effects.
            fork = session.fork(as_player=player, seed=seed, world=guess)
        except ec.InputError:
            self.counts["refused forks"] += 1
            return
        self.counts["forks in a step" if session.pending else "forks"] += 1
        assert fork.view(player) == session.view(player)
        assert self.load(fork.dumps()).view(player) == session.view(player)
        for deck in session.game.decks:
            assert chances(fork, deck, player) == chances(session, deck, player)
        if session.pending and session.pending[0] in session.view(player).pending:
            wrong = [attempt(answer_wrongly, it, 0) for it in (session, fork)]
            assert wrong[0].is_seen_by(player)
            assert str(wrong[0]) == str(wrong[1]) or fork.pending != session.pending
        if not session.pending:
            again = fork.fork(as_player=player, seed=seed, world=fork.world)
            assert again.view(secrets=True) == fork.view(secrets=True)
        attempt(play, fork, seed)

    def check_language(self, player):
        """Law 8: translating changes nothing, tells no secret, and needs only the save."""
        session, translate = self.session, marking(self.session.game)
        save, english = session.dumps(), session.view(player).to_data()
        data = session.view(player).to_data(translate)
        assert data == self.load(save).view(player).to_data(translate)
        assert not any(secret_word(it) in json.dumps(data) for it in PLAYERS if it != player)
        assert {it["text"] for it in data["log"]} <= data.pop("translations").keys()
        assert (data, session.dumps()) == (english, save)

    def check_story(self, player):
        """Law 6: the scenes that both front ends draw hold every record, once."""
        log = self.session.view(player).log
        told = Counter()
        for scene in scenes(self.session.game, log):
            told.update(
                it for line in (*scene.causes, *scene.lines) for it in map(id, line.records)
            )
            told.update([id(scene.heading)])
        untold = [it for it in log if not told[id(it)] and it.kind not in ("phase", "note")]
        assert untold == []


@pytest.fixture(autouse=True)
def _the_same_reroll_for_every_copy(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "0" * 2 * size)


@pytest.mark.parametrize("first", range(1 if SECONDS else 4))
def test_the_laws_hold(first):
    counts, end = Counter(), time.monotonic() + SECONDS
    for seed in count(FIRST_SEED) if SECONDS else range(first * 10, first * 10 + 10):
        try:
            Campaign(seed, counts).play()
        except Exception as error:
            error.add_note(f"To repeat: EVENTCORE_LAWS_SEED={seed} EVENTCORE_LAWS_SECONDS=0.1")
            raise
        counts["games"] += 1
        if SECONDS and time.monotonic() > end:
            print(dict(counts))
            return
    assert min(counts["waiting"], counts["forks"], counts["forks in a step"]) > 10
    assert min(counts["upgrades"], counts["upgrades in a step"]) > 0
    assert counts["refused forks"] < counts["moves"] / 10
