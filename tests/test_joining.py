"""A group joins each game in its second half, and its referee makes every kind of ruling."""

from importlib import import_module
from pathlib import Path

import attrs
import pytest

import eventcore as ec
import eventcore_eia as eia
import eventcore_eu_period6 as eu
from eventcore.testing import Scenario

GAMES = {"eia": 121, "global40": 7, "america_deck": 6, "eu_period6": 7}


@attrs.frozen
class Curfew(ec.Lasting):
    hour: int


@ec.event
class Bell(ec.Event):
    def happen(self, ctx):
        ctx.note(f"{ctx.pick(['east', 'west'], 'tower')} {ctx.roll('1d12')}")


@ec.event
class Vote(ec.Event):
    def happen(self, ctx):
        ctx.confirm("table", f"Close at {ctx.roll('1d12')}?")


@ec.event
class Crack(ec.Event):
    def happen(self, ctx):
        raise RuntimeError


def first_effect_and_value(game):
    """What the game's own events do at its start, for a referee to repeat by hand."""
    for seed in range(50):
        session = ec.Session(game, seed=seed, decider=ec.random_decider(seed), stand_in=False)
        session.play_turn()
        for record in session.log:
            if record.kind == "effect":
                began = (it for it in session.log if it.kind == "began")
                return record.effect, next(began, None)
    raise AssertionError


def other_value(option):
    if isinstance(option.default, bool):
        return not option.default
    return next(it for it in reversed(option.choices) if it != option.default)


@pytest.mark.parametrize(("name", "turn"), GAMES.items())
def test_join_rule_save_load_play_on_and_verify(plugin, name, turn):
    house = plugin(
        ec.ExpansionInfo("house", expands=name), events=[Bell, Vote, Crack], types=[Curfew]
    )
    game = ec.load_game(name, plugins=[house])
    session, reasons = ec.Session(game, seed="s" * 40), []
    effect, began = first_effect_and_value(game)
    option = next(it for it in game.declared_options if it.choices or type(it.default) is bool)
    marked = max(game.events)

    def ruling(why):
        nonlocal session
        session = ec.Session.loads(session.dumps(), plugins=[house])
        reasons.append(why)
        return session.ruling(why)

    with ruling("We join") as it:
        it.skip_to(turn=turn)
        it.mark_off(marked)
        it.emit(effect)
        if began:
            it.begin(began.value, event=began.event, until=ec.turns(2))
        for deck in game.decks.values():
            it.deck(deck.id).discard(*deck.cards[:3])
    session.add_word(game.info.players[0], "plum")
    assert (session.turn, session.is_marked_off(marked)) == (turn, True)
    assert [deck.cards for deck in session.view().decks.values()] == [17] * len(game.decks)

    with ruling("House rules") as it:
        it.change_rules(options={option.name: other_value(option)}, expansions=["house"])
        it.begin(Curfew(9))
        it.replace(Curfew(9), Curfew(10))
    with ruling("The bell rings") as it:
        it.next_picks("west")
        it.next_rolls(11)
        it.force(Bell)
    assert session.log[-1].text == "west 11"
    session.trigger(Vote)
    with ruling("The mayor is away") as it:
        it.drop_step()
        it.reroll()
        it.note(it.roll("2d6"))
    with ruling("The bell is cracked") as it:
        it.drop_failure()
        it.then(Crack)
    assert [it.event for it in session.log if it.kind == "dropped"] == ["vote", "crack"]
    with ruling("Enough") as it:
        it.forget_answers()
        it.end(Curfew(10))
        it.change_rules(expansions=[])

    session = ec.Session.loads(session.dumps(), plugins=[house], decider=ec.random_decider(1))
    for _ in range(4):
        session.play_turn()
    assert (session.turn, session.option(option)) == (turn + 4, other_value(option))
    assert sum(it.kind == "event" and it.turn > turn for it in session.log) > 0
    for player in game.info.players:
        view = session.view(player)
        assert [it.why for it in view.log if it.kind == "ruling"] == reasons
    arguments = {"commitment": session.commitment, "view": view.to_data(), "plugins": [house]}
    proof = ec.verify(session.dumps(), allow_rulings=True, **arguments)
    assert [it.why for it in proof.rulings.values()] == reasons
    assert not any("cannot load" in it for it in proof.only_sealed)
    with pytest.raises(ec.SaveError, match="allow_rulings"):
        ec.verify(session.dumps(), **arguments)


# Skipping turns


def skipped_and_waited(session, turns):
    """The board and the values in force after `skip_to`, and after as many turns with no draws."""
    skipped, waited = session.fork(), session.fork()
    skipped.decider = waited.decider = lambda it: it.options[0]
    with skipped.ruling("Time passes") as ruling:
        ruling.skip_to(session.turn + turns)
    for _ in range(turns):
        waited.play_turn()
    return [(it.world, it.in_force(ec.Lasting), it.view().in_force) for it in (skipped, waited)]


@pytest.mark.parametrize("name", GAMES)
def test_skipping_turns_leaves_what_waiting_would(name):
    quiet = Scenario(name).session.game
    # These act in every turn, and a turn that is skipped is not played.
    acts = ("war", "succession", "kingdom") if name == "eu_period6" else ()
    for seed, event in enumerate(it for it in quiet.events if not any(map(it.__contains__, acts))):
        session = ec.Session(quiet, seed=seed, stand_in=False, decider=lambda it: it.options[0])
        with session.ruling("It comes up") as ruling:
            ruling.force(event)
        for turns in (1, 2, 13):
            skipped, waited = skipped_and_waited(session, turns)
            assert skipped == waited, (event, turns)


@pytest.mark.parametrize(("turns", "cost"), [(1, 3), (2, 3), (3, 5)])
def test_what_an_expiry_begins_runs_out_on_time_too(turns, cost):
    session = Scenario("eia").session
    with session.ruling("France has broken an alliance") as ruling:
        ruling.begin(eia.modifiers.Insulted(eia.Power.FRANCE, taken=True), until=ec.turns(1))
        ruling.skip_to(1 + turns)
    assert eia.war_cost(session, "France", "Russia", as_ally=True) == cost


def test_the_stuart_is_crowned_in_a_turn_that_is_skipped():
    session = Scenario("eu_period6").session
    session.decider = lambda it: it.options[0]
    session.trigger("jacobite-rebellion")
    session.advance("peace")
    session.notify(eu.signals.PeaceMade(("FRA",), ("ENG",), level=5))
    skipped, waited = skipped_and_waited(session, 4)
    assert skipped == waited
    assert skipped[0].countries["ENG"].dynastic_crises == 1


# Running events. Those of Europa Universalis have tests of their own.


@pytest.mark.parametrize("name", ["eia", "global40"])
def test_every_running_event_is_joined_by_beginning_its_public_values(name):
    game, public = ec.load_game(name), import_module(f"eventcore_{name}").modifiers
    page = (Path(__file__).parents[1] / "docs" / "games" / f"{name}.md").read_text("utf-8")
    section = page.partition("### Joining")[2].partition("\n#")[0]
    of_events = (it for it in game.types if ".reference." not in it.__module__)
    kinds = [it.__name__ for it in of_events if issubclass(it, ec.Lasting)]
    assert [it for it in kinds if it not in public.__all__ or f"`{it}`" not in section] == []


def test_the_wars_of_empires_in_arms_cost_the_same_when_they_are_joined():
    played = Scenario("eia")
    played.trigger("polish-revolt")
    played.trigger("american-invasion", picks=["Egypt"])
    played.play_turn()
    targets = played.world.minor_wars["Polish revolt"]
    joined = Scenario("eia", played.world.copy())
    with joined.session.ruling("We join") as ruling:
        ruling.skip_to(2)
        ruling.begin(eia.modifiers.MinorWarRaging("Polish revolt", targets))
        ruling.begin(eia.modifiers.AmericansAshore("Egypt"))
    for game in (played, joined):
        game.trigger("effective-bribes", answers=["yes"] * len(targets))
        game.notify(eia.signals.InvasionEnded("Egypt", capital_fell=True))
        assert game.in_force(ec.Lasting) == []
    assert joined.world == played.world
    assert (joined.world.money("Russia"), joined.world.money("France")) == (40 - 10, 15 - 2)
