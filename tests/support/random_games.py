"""A generator of random games, with decks of every shape, hands, secrets, tables and options.

A game is a `Design`, which is plain data. Each of its events and steps runs a short list of
operations, so the same design always gives the same rules.
"""

import types
from contextlib import suppress
from fractions import Fraction
from functools import partial
from random import Random
from typing import Protocol

import attrs

import eventcore as ec

PLAYERS = ("Ada", "Bo", "Cy")
PARTS = ("anywhere", "top", "top half", "bottom half", "bottom")
DICE = ("1d6", "2d6", "d66", "4dF", "3d6kh2", "1d4!", "1d6-1d6", "3d6>=5")
ZONES = ec.Zone("market"), ec.Zone("box", secret_to=()), ec.Zone("pack", per_player=True)
EVERY = ec.Option("every", 2, "How many turns lie between the rare phases.", choices=range(1, 4))
MORE = ec.Option("more", False, "Each deck has one more card.")


class World(Protocol):
    def coins(self, player: str) -> int:
        """How many coins does {player} have?"""

    def apply(self, effect) -> None: ...


@attrs.define
class Purses(ec.ReferenceWorld):
    purses: dict[str, int] = attrs.Factory(lambda: dict.fromkeys(PLAYERS, 5))

    def coins(self, player):
        return self.purses[player]

    def apply(self, effect):
        if isinstance(effect, Pay):
            self.purses[effect.player] = max(self.purses[effect.player] + effect.amount, 0)

    def hear(self, ctx, signal):
        if signal.amount > self.purses[signal.player]:
            raise ec.InputError(f"{signal.player} does not have that much.")
        ctx.emit(Pay(signal.player, -signal.amount))


@attrs.frozen
class Pay(ec.Effect):
    player: str
    amount: int

    def __str__(self):
        return self.say("{player} gets {amount}.")

    def changed_answers(self):
        """A purse never goes below 0. Some payments say nothing, as a careless plugin's would."""
        if self.amount > 0:
            return [ec.Change("coins", self.player, plus=self.amount)]
        return [ec.Change("coins", self.player)] if self.amount % 2 else None


@attrs.frozen
class Whisper(ec.Effect):
    """Only ever sent in secret."""

    word: str

    def __str__(self):
        return f"A whisper: {self.word}."


@attrs.frozen
class Spent(ec.Signal):
    player: str
    amount: int

    def __str__(self):
        return self.say("{player} spends {amount}.")


@attrs.frozen
class Debt(ec.Lasting):
    player: str
    amount: int

    def __str__(self):
        return self.say_n("{player} owes one.", "{player} owes {n}.", self.amount)

    def expire(self, ctx):
        ctx.emit(Pay(self.player, -self.amount))

    def roll_modifiers(self, now, table):
        return {"debt": -1}

    @ec.on(Spent)
    def grow(self, ctx, signal):
        ctx.replace(self, attrs.evolve(self, amount=self.amount + ctx.roll("1d2")))


@attrs.frozen
class Plot(ec.Lasting):
    """Only ever begun in secret. Its word shows where it leaks."""

    word: str

    def __str__(self):
        return f"A plot: {self.word}."


def secret_word(player):
    return f"only-for-{player}"


@attrs.frozen
class Work(ec.Step):
    operations: tuple[tuple[str, int], ...]

    def happen(self, ctx):
        run(ctx, self.operations)


@attrs.frozen
class Design:
    """`events`, `decks`, `tables` and `phases` go by id. Each holds keywords for its class.

    `migrations` has, for each earlier rules version, the calls that its migration makes.
    """

    events: dict
    decks: dict
    tables: dict
    phases: dict
    migrations: tuple = ()


def design(seed):
    random = Random(seed)
    ids = [f"e{it}" for it in range(random.randint(3, 9))]
    events = {id: event_design(random) for id in ids}
    has_backs = random.random() < 0.3
    decks = {f"d{it}": deck_design(random, ids, has_backs) for it in range(random.randint(0, 3))}
    tables = {f"t{it}": table_design(random, ids) for it in range(random.randint(0, 2))}
    phases = {
        f"p{it}": phase_design(random, ids, decks, tables) for it in range(random.randint(1, 3))
    }
    phases["p0"]["rare"] = False
    return Design(events, decks, tables, phases)


def operations(random, most):
    chosen = random.choices(list(OPERATIONS), k=random.randint(0, most))
    return tuple((name, random.randrange(10**6)) for name in chosen)


def event_design(random):
    skip = random.choice([None, None, None, "odd turns", "again", "asks"])
    return {"does": operations(random, 4), "once": random.random() < 0.2, "skip": skip}


def deck_design(random, events, has_backs):
    chosen = random.sample(events, random.randint(1, len(events)))
    return {
        "cards": {id: random.choice([1, 1, 1, 2, 3]) for id in chosen},
        "backs": has_backs,
        "reshuffle": random.random() < 0.8,
        "remove_marked": random.random() < 0.3,
        "setup": tuple(
            (random.choice(["deal", "deal", "stack", "look", "merge"]), random.randrange(10**6))
            for _ in range(random.choice([0, 0, 1, 3]))
        ),
    }


def table_design(random, events):
    outcomes = [None, *events, tuple(events[:2])]
    return {
        "rows": [random.choice(outcomes) for _ in range(random.randint(2, 6))],
        "weighted": random.random() < 0.4,
        "modifier": random.choice([0, 0, 1, -2]),
        "reroll_marked": random.random() < 0.5,
    }


def phase_design(random, events, decks, tables):
    steps = [*map(ec.DrawFrom, decks), *map(ec.RollOn, tables), random.choice(events)]
    steps += [Work(operations(random, 6)) for _ in range(3)]
    return {"steps": random.sample(steps, random.randint(1, 3)), "rare": random.random() < 0.4}


def plugin_of(design):
    """Return the plugin that plays a design."""

    def games():
        more = {"world": World, "reference_world": Purses, "options": [EVERY, MORE]}
        migrations = {at: partial(_migrate, it) for at, it in enumerate(design.migrations, 1)}
        more |= {"rules_version": len(migrations) + 1, "migrations": migrations}
        return ec.GameInfo("random", players=(*PLAYERS, "Di"), turns=4, **more)

    def decks(game):
        return [_deck(id, game.option(MORE), **it) for id, it in design.decks.items()]

    def phases(game):
        every = game.option(EVERY)
        return [
            ec.Phase(id, it["steps"], when=(lambda turn: turn % every == 0) if it["rare"] else None)
            for id, it in design.phases.items()
        ]

    hooks = {
        "games": games,
        "events": lambda: [_event(id, **it) for id, it in design.events.items()],
        "tables": lambda: [_table(id, **it) for id, it in design.tables.items()],
        "decks": decks,
        "phases": phases,
        "types": lambda: [Pay, Whisper, Spent, Debt, Plot, Work],
    }
    return types.SimpleNamespace(**{f"eventcore_{k}": ec.hookimpl(it) for k, it in hooks.items()})


def _migrate(calls, save):
    for name, *arguments in calls:
        getattr(save, name)(*arguments)


def _event(id, does, once, skip):
    def skips(self, ctx):
        if skip == "asks":
            return None if ctx.confirm("Bo", "Let it happen?") else ec.Skip("Bo objects")
        if skip and ctx.turn % 2:
            return ec.Skip("the turn is odd", reroll=skip == "again")
        return None

    members = {"happen": lambda _, ctx: run(ctx, does), "skip": skips}
    return ec.event(id=id, title=f"Event {id}", once=once)(type("It", (ec.Event,), members))


def _deck(id, more, cards, backs, setup, **rules):
    first = next(iter(cards))
    return ec.Deck(
        id,
        {**cards, first: cards[first] + more},
        backs=(lambda _, ids: ["xy"[at % 2] for at in range(len(ids))]) if backs else None,
        setup=(lambda ctx: run(ctx, setup, id)) if setup else None,
        zones=ZONES,
        **rules,
    )


def _table(id, rows, weighted, modifier, reroll_marked):
    if weighted:
        weights = [Fraction(1, 3), 2, lambda now: now.world.coins("Ada"), 0.5, 1, 0]
        pairs = dict(zip(rows, weights, strict=False))
        return ec.Table(id, weights=pairs, reroll_marked=reroll_marked)
    more = {"modifiers": {"luck": modifier}, "open_ended": modifier > 0}
    return ec.Table(
        id, f"1d{len(rows)}", dict(enumerate(rows, 1)), reroll_marked=reroll_marked, **more
    )


# What events and steps do. Each operation gets the ctx, and a Random for its own fixed choices.

OPERATIONS = {}


def run(ctx, those, deck=None):
    for name, seed in those:
        random = Random(seed)
        function = OPERATIONS[name]
        if function.__code__.co_argcount == 2:
            function(ctx, random)
        elif decks := sorted(game_of(ctx).decks):
            function(
                ctx, random, ctx.deck(deck or random.choice(decks)), *random.sample(PLAYERS, 2)
            )


def game_of(ctx):
    return ctx._draft.game


def operation(function):
    OPERATIONS[function.__name__] = function
    return function


def now_and_then(ctx):
    """Keep chains of events short."""
    return ctx.roll("1d8", "Go on") == 1


@operation
def roll(ctx, random):
    avoid = random.choice([(), (), (1, 2, 3)])
    ctx.emit(Pay(random.choice(PLAYERS), ctx.roll(random.choice(DICE), avoid=avoid) % 5 - 2))


@operation
def pick(ctx, random):
    weights = random.choice([None, [1, 2, 0.5], ctx.world.coins])
    for player in ctx.sample(PLAYERS, random.randint(1, 2), "player", weights=weights):
        ctx.emit(Pay(player, 1))


@operation
def plot(ctx, random):
    player = random.choice(PLAYERS)
    word = ec.say("{word} {n}", word=secret_word(player), n=ctx.roll("1d6", secret_to=player))
    ctx.note(word, secret_to=player)
    ctx.begin(Plot(word), until=ec.turns(2), secret_to=player)


@operation
def gamble(ctx, random):
    total = ctx.roll("1d4", secret_to=random.choice([(), "Ada", ["Ada", "Cy"]]))
    ctx.confirm("Bo", "Bet?")
    ctx.reveal(total)


@operation
def lend(ctx, random):
    phase = random.choice([it.id for it in game_of(ctx).phases])
    until = random.choice(
        [ec.turns(2), ec.start_of(phase), ec.end_of(phase), Spent, Spent("Bo", 1)]
    )
    ctx.begin(Debt(random.choice(PLAYERS), 1), until=until, one_use=random.random() < 0.3)


@operation
def ask(ctx, random):
    player = random.choice(PLAYERS)
    ctx.emit(
        Pay(
            player,
            -ctx.ask(
                player, ec.say("What does {it} pay?", it=player), range(ctx.world.coins(player) + 1)
            ),
        )
    )


@operation
def auction(ctx, random):
    bids = ctx.ask_in_secret(dict.fromkeys(PLAYERS, range(3)), "Your bid?")
    ctx.note(ec.say("The highest bid of {all} is {n}.", all=[*bids], n=max(bids.values())))


@operation
def choose_several(ctx, random):
    counts = random.choice([2, range(3), range(0, 5, 2)])
    options = [ec.say("lot {name}", name=it) for it in "abc"]
    ctx.ask_several("Cy", "Which?", options, counts, secret=random.random() < 0.3)


@operation
def mark(ctx, random):
    ctx.mark_off(random.choice(sorted(game_of(ctx).events)), marked=random.random() < 0.5)


@operation
def chain(ctx, random):
    game = game_of(ctx)
    if now_and_then(ctx):
        tables = [ec.RollOn(it.upper()) for it in sorted(game.tables)]
        ctx.then(random.choice([*sorted(game.events), *tables]))


@operation
def roll_on(ctx, random):
    if (tables := sorted(game_of(ctx).tables)) and now_and_then(ctx):
        subject = random.choice([None, *PLAYERS])
        ctx.roll_on(random.choice(tables), different=random.choice([0, 0, 2]), subject=subject)


@operation
def may_happen(ctx, random):
    for player in [ctx.subject] if ctx.subject else ctx.players:
        if ctx.happens(Fraction(1, random.choice([1, 3, 24])), "luck"):
            ctx.emit(Pay(player, 1))


@operation
def whisper(ctx, random):
    player = random.choice(PLAYERS)
    if now_and_then(ctx):
        ctx.emit(Whisper(secret_word(player)), secret_to=player)


@operation
def draw(ctx, random, deck, player, other):
    if now_and_then(ctx):
        deck.draw(from_bottom=random.random() < 0.5)


@operation
def turn_up(ctx, random, deck, player, other):
    deck.turn_up(random.randint(1, 3), from_bottom=random.random() < 0.3)


@operation
def deal(ctx, random, deck, player, other):
    for each in (player, other):
        deck.deal(each, random.randint(1, 2), from_bottom=random.random() < 0.2)


@operation
def look(ctx, random, deck, player, other):
    secret_to = random.choice([None, player])
    cards = deck.look(random.randint(1, 3), secret_to=secret_to)
    if random.random() < 0.5:
        deck.arrange(cards[::-1], secret_to=secret_to)


def a_card_of(ctx, random, deck, player):
    if deck.hand_size(player):
        return [ctx.ask(player, "Which card?", deck.hand(player), secret=random.random() < 0.5)]
    return []


@operation
def play(ctx, random, deck, player, other):
    for card in a_card_of(ctx, random, deck, player):
        (deck.play if now_and_then(ctx) else deck.discard)(card, from_hand=player)


@operation
def give(ctx, random, deck, player, other):
    deck.give(*a_card_of(ctx, random, deck, player), to=other, from_hand=player)


@operation
def steal(ctx, random, deck, player, other):
    if deck.hand_size(other):
        deck.give(ctx.pick(deck.hand(other), "card", secret_to=other), to=player, from_hand=other)


@operation
def show(ctx, random, deck, player, other):
    deck.reveal(player, *deck.hand(player), secret_to=random.choice([None, other]))


@operation
def put_back(ctx, random, deck, player, other):
    if random.random() < 0.5:
        deck.put_back(*deck.discards[-2:], part=random.choice(PARTS))
    else:
        cards = a_card_of(ctx, random, deck, player)
        deck.put_back(*cards, part=random.choice(PARTS), from_hand=player)


@operation
def return_own_card(ctx, random):
    if ctx._draft.task.event and (decks := sorted(game_of(ctx).decks)):
        ctx.put_back(random.choice(decks), random.choice(PARTS))


@operation
def remove(ctx, random, deck, player, other):
    deck.remove(*deck.discards[:1])


@operation
def search(ctx, random, deck, player, other):
    hidden = [deck.zone("box"), *(deck.zone(id, it) for id in ("hand", "pack") for it in PLAYERS)]
    if not any(hidden):  # Otherwise a miss would tell what is there.
        deck.give(random.choice(sorted(game_of(ctx).events)), to=player, from_pile=True)


@operation
def add(ctx, random, deck, player, other):
    if deck.size < 8:
        deck.add(
            random.choice(sorted(game_of(ctx).events)), part=random.choice([*PARTS, "discards"])
        )


@operation
def shuffle(ctx, random, deck, player, other):
    deck.shuffle() if random.random() < 0.3 else deck.shuffle_in(on_top=random.random() < 0.5)


@operation
def merge(ctx, random, deck, player, other):
    if others := sorted(game_of(ctx).decks.keys() - {deck._deck.id}):
        with suppress(ec.InputError):  # A deck whose set-up was dropped has no backs.
            deck.shuffle_in(random.choice(others), on_top=random.random() < 0.5)


@operation
def stack(ctx, random, deck, player, other):
    if cards := deck.turn_up(2):
        deck.stack(cards, piles=random.choice([None, 1, 3]))


@operation
def fill_zone(ctx, random, deck, player, other):
    zone = random.choice([deck.zone("market"), deck.zone("box"), deck.zone("pack", player)])
    deck.deal(zone, random.randint(1, 2))


@operation
def buy(ctx, random, deck, player, other):
    if market := deck.zone("market"):
        card = ctx.ask(player, "Buy which?", market)
        if now_and_then(ctx):
            deck.play(card, from_zone=market)
        else:
            deck.give(card, to=player, from_zone=market)


@operation
def draft(ctx, random, deck, player, other):
    if pack := deck.zone("pack", player):
        deck.give(ctx.ask(player, "Keep which?", pack, secret=True), to=player, from_zone=pack)
    deck.pass_on("pack", dict(zip(PLAYERS, (*PLAYERS[1:], PLAYERS[0]), strict=True)))


@operation
def empty_box(ctx, random, deck, player, other):
    box = deck.zone("box")
    if random.random() < 0.5:
        deck.put_back(*box, from_zone=box)
    else:
        deck.discard(*box, from_zone=box)
