"""The period as a whole: the draw, wars side by side, whole games, saves and expansions."""

from collections import Counter
from types import SimpleNamespace

import pytest

import eventcore
from commands import succeed
from eventcore import records
from eventcore.testing import Scenario
from eventcore_eu_period6 import (
    EventFacts,
    EventWar,
    KingdomOfPrussia,
    Position,
    SpanishSuccession,
    effects,
    event_facts,
    event_wars,
    finish,
    take_effect,
)

NUMBERS = range(1, 19)


@pytest.fixture(scope="module")
def game():
    return eventcore.load_game("eu_period6")


def play(game, seed, turns=12, world=None):
    session = eventcore.Session(
        game, seed=seed, world=world, decider=eventcore.random_decider(seed)
    )
    for _ in range(turns):
        session.play_turn()
    return session


def test_the_period_runs_from_1700_to_1759(game):
    assert [game.date(turn) for turn in (1, 9, 12)] == ["1700-1704", "1740-1744", "1755-1759"]


@pytest.mark.parametrize(("options", "rolls"), [({}, [16, 17]), ({"events_per_turn": 1}, [16])])
def test_each_events_phase_draws_its_events(options, rolls):
    t = Scenario("eu_period6", options=options, phase_steps=True)
    t.play_turn(rolls=rolls)
    assert len(t.events) == len(rolls)


def test_a_draw_passes_over_marked_events_and_tries_none_twice(t):
    t.trigger("bill-of-test")
    t.roll_on("events", rolls=[17, 11, 11, 6, 11, 16])
    skipped = [it.event for it in t.records if isinstance(it, records.Skipped)]
    assert (skipped, t.events) == (["seven-years-war", "hanover-vassal"], ["act-of-establishment"])


def test_a_draw_ends_when_nothing_is_left():
    game = eventcore.load_game("eu_period6", options={"starred_events_once": True})
    session = play(game, seed=0, world=Position())
    assert "no event is left that can happen" in session.log[-1].text


def test_nothing_is_drawn_after_turn_12(game):
    log = play(game, seed=3, turns=20).log
    assert max(it.turn for it in log if isinstance(it, records.Happened | records.Skipped)) == 12


def test_two_wars_of_poland_keep_their_peaces_apart(t):
    t.align("Sweden", "ENG")
    t.trigger("great-northern-war")
    t.trigger("polish-succession")
    t.war("RUS", "Sweden")
    t.war("RUS", "Poland")
    assert event_wars(t) == [
        EventWar("1:VI", 1, ("Sweden",), ("Poland", "Saxony", "Denmark", "RUS")),
        EventWar("4:VI", 1, ("Poland",), ("RUS",)),
    ]
    t.peace("Sweden", "Poland", 5, {"Danzig": "Sweden"})
    assert (t.facts(4).running, t.vp) == (True, {})
    t.peace("RUS", "Poland", 1, {"Courlande": "RUS"})
    assert (t.facts(1).running, t.vp) == (True, {"FRA": -15, "RUS": 30})
    t.peace("Sweden", "Saxony Denmark RUS")
    t.advance("interphase")
    # RUS has Courlande from Poland, not from Sweden. FRA played Poland when it lost Danzig.
    assert t.vp == {"FRA": -15 - 10, "RUS": 30, "ENG": 5 * 10 + 10}


def test_poland_keeps_a_player_for_the_war_that_goes_on(t):
    t.align("Sweden", "ENG")
    t.trigger("great-northern-war")
    t.trigger("polish-succession")
    t.war("RUS", "Poland")
    t.peace("RUS", "Poland", 1)
    assert t.position_of("Poland") == ("neutral", "SPA")


def test_a_change_of_control_in_one_war_forces_a_choice_in_another(t):
    t.trigger("great-northern-war")
    t.trigger("polish-succession", answers=["Sweden"])
    assert t.asked[0].player == t.world.controller("Poland") == "FRA"
    assert t.world.controller("Sweden") == "ENG"


def test_the_new_controller_of_saxony_must_choose_in_its_older_war(t):
    t.align("Bavaria", "SPA")
    t.war("Bavaria", "Saxony")
    t.trigger("great-northern-war", answers=["Bavaria"])
    assert (t.world.controller("Saxony"), t.world.controller("Bavaria")) == ("SPA", "FRA")


def test_france_gives_up_the_enemy_of_its_new_polish_vassal(t):
    t.trigger("polish-succession")
    t.war("RUS", "Poland")
    t.war("FRA", "RUS", ally_of="Poland")
    t.align("Poland", "ENG")
    t.align("Prussia", "FRA")
    t.war("Prussia", "Poland")
    t.peace("Poland FRA", "RUS Saxony", 3)
    assert (t.position_of("Poland"), t.position_of("Prussia")) == (
        ("VA", "FRA"),
        ("neutral", "ENG"),
    )


def test_the_new_controller_of_prussia_must_choose_in_its_older_war(t):
    t.align("Poland", "FRA")
    t.war("Poland", "Prussia")
    t.war("FRA", "Prussia")
    t.trigger("austrian-succession", answers=["yes", "no", "Prussia"])
    assert t.enemies_of("Prussia") == {"Poland", "Austria"}
    assert t.world.controller("Prussia") == "ENG"


def test_two_wars_of_austria_keep_their_peaces_apart(t):
    t.trigger("war-against-turkey")
    t.trigger("austrian-succession")
    t.peace("TUR", "Austria", 5, {"Hungary": "TUR"})
    assert (t.facts(13).running, t.facts(9).running) == (False, True)
    assert (t.world.emperor(), t.vp) == ("Austria", {})


def test_an_ally_joins_only_the_war_of_its_ally(t):
    t.trigger("austrian-succession")
    t.trigger("polish-succession")
    t.war("Austria", "Poland")
    t.war("FRA", "Austria", ally_of="Prussia")
    t.war("TUR", "Austria", ally_of="Poland")
    assert [(it.side, it.opponents) for it in event_wars(t)] == [
        (("Austria",), ("Prussia", "Bavaria", "FRA")),
        (("Poland", "TUR"), ("Austria",)),
    ]


def test_a_peace_that_is_reported_twice_is_scored_once(t):
    t.trigger("austrian-succession")
    for _ in range(2):
        t.peace("Austria", "Prussia Bavaria", 1)
    assert t.vp == {"FRA": -20, "SPA": 30}


def test_500_games_end_with_every_war_scored_and_use_every_event(game):
    took_effect = Counter()
    for seed in range(500):
        session = play(game, seed)
        facts = {number: event_facts(session, f"{number}:VI") for number in NUMBERS}
        took_effect.update(number for number in NUMBERS if facts[number].took_effect)
        assert not any(facts[war].running for war in (1, 3, 4, 9, 11, 13)), seed
        assert session.world.wars == (), seed
    assert sorted(took_effect) == [*NUMBERS]


@pytest.mark.parametrize("form", ["ordinary_austria", "major_austria"])
def test_games_with_another_austria_end_too(game, t, form):
    getattr(t, form)()
    for seed in range(40):
        session = play(game, seed, world=t.world.copy())
        assert (session.world.wars, event_wars(session)) == ((), []), seed


def test_play_ends_with_the_victory_points(game):
    lines = succeed("play", "eu_period6", "--seed", 1, "--turns", 12, "--auto").out.splitlines()
    (totals,) = [line for line in lines[-3:] if "VP:" in line]
    points = {name: it.vp for name, it in play(game, seed=1).world.countries.items() if it.vp}
    assert points
    assert all(f"{power} {vp:+}" in totals for power, vp in points.items())


def test_the_logs_points_are_those_on_the_board(game):
    session, points = play(game, seed=1), Counter()
    for record in session.log:
        if isinstance(record, records.Emitted) and isinstance(record.effect, effects.ChangeVP):
            ((power, _, amount),) = record.effect.gains()
            points[power] += amount
    assert points
    assert all(session.world.countries[power].vp == total for power, total in points.items())


def test_a_game_that_is_saved_in_every_phase_and_decision_equals_an_unbroken_one(game):
    decide = eventcore.random_decider(2)
    session, saves_in_a_war = eventcore.Session(game, seed=2), 0
    while (session.turn, session.phase) != (12, "interphase") or session.pending:
        if session.pending:
            session.answer(session.pending[0].id, decide(session.pending[0]))
        else:
            session.advance()
        saves_in_a_war += bool(event_wars(session))
        session = eventcore.Session.loads(session.dumps(), game=game)
    session.play_turn()
    unbroken = play(game, seed=2)
    assert saves_in_a_war > 20
    assert (list(session.log), session.world) == (list(unbroken.log), unbroken.world)


def test_no_event_changes_an_empty_world(game):
    for event in game.events:
        t = Scenario(game, Position())
        t.trigger(event)
        t.play_turn(2)
        assert t.world == Position(), event


@eventcore.event(id="spanish-succession")
class QuietSuccession(SpanishSuccession):
    """Spain has a new king at once, and the dispute runs until event 5."""

    def happen(self, ctx):
        take_effect(ctx, "3:VI")
        ctx.emit(effects.Enthrone("SPA", "Philip"))


@eventcore.event(id="kingdom-of-prussia")
class QuietKingdom(KingdomOfPrussia):
    """Prussia is crowned at once."""

    def happen(self, ctx):
        finish(ctx, "3:VI")
        ctx.emit(effects.MakeKingdom("Prussia"))


def test_an_expansion_replaces_the_bodies_of_events_3_and_5():
    expansion = SimpleNamespace(
        eventcore_games=eventcore.hookimpl(
            lambda: eventcore.ExpansionInfo("quiet", expands="eu_period6")
        ),
        eventcore_events=eventcore.hookimpl(lambda: [QuietSuccession, QuietKingdom]),
    )
    t = Scenario(eventcore.load_game("eu_period6", expansions=["quiet"], plugins=[expansion]))
    t.roll_on("events", rolls=[3])
    assert t.effects == [effects.Enthrone("SPA", "Philip")]
    t.roll_on("events", rolls=[9, 5])
    assert t.effects == [effects.MakeKingdom("Prussia")]
    assert event_facts(t, "3:VI") == EventFacts(marked_off=True, took_effect=True)


def test_given_rolls_go_to_the_draw_and_not_to_the_stand_in_host(game):
    decider = eventcore.random_decider(1)
    session = eventcore.Session(game, seed=1, decider=decider, rolls=[9, 4, 13, 1, 16, 17])
    for _ in range(3):
        session.play_turn()
    assert [it.total for it in session.log if it.kind == "roll"][:6] == [9, 4, 13, 1, 16, 17]
    assert all(event_facts(session, f"{it}:VI").marked_off for it in (9, 4, 13, 16, 17))


def test_play_keeps_its_bookkeeping_to_itself():
    out = succeed("play", "eu_period6", "--rolls", "7,14", "--seed", 1, "--turns", 1, "--auto").out
    assert "ENG has +5 to its diplomacy on Portugal" in out
    assert "taken effect" not in out
    assert "Waiting for its phase" not in out


@pytest.mark.parametrize("fact", ["took_effect", "running", "cancelled"])
@pytest.mark.parametrize(("earlier", "number"), [("7:V", 3), ("4:V", 5)])
def test_an_earlier_event_that_runs_or_was_cancelled_has_occurred(t, earlier, number, fact):
    t.world.events[earlier] = EventFacts(**{fact: True})
    t.assert_passed_over(number, marked_off=True, rerolled=True)
