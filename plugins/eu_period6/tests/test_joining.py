"""A group joins in the second half of the period, and a referee changes what is in force."""

from collections import Counter

import pytest

import eventcore
import eventcore_eu_period6 as eu
from commands import fail, succeed
from eventcore_eu_period6 import Power, UnderWay, effects, event_facts, event_wars, modifiers

GAME = eu.load()
NO_DRAWS = eu.load(options={"events_per_turn": 0})


class Without:
    """A host's board that lacks some questions."""

    def __init__(self, *absent):
        self.board, self.absent = eu.Position.demo(), absent

    def __getattr__(self, name):
        if name in self.absent:
            raise AttributeError(name)
        return getattr(self.board, name)


def join(session):
    with session.ruling("We join in 1745") as ruling:
        ruling.skip_to(turn=10)
        for event in ("great-northern-war", "spanish-succession", "act-of-union"):
            ruling.mark_off(event)
        eu.take_effect(ruling, "8:VI")
        ruling.force("act-of-establishment")
    return session


def finish(session):
    while session.turn <= 12:
        session.play_turn()
    return session


def test_a_group_that_joins_late_has_friedrich_and_what_earlier_events_allow():
    session = join(eventcore.Session(GAME, seed=1, decider=eventcore.random_decider(1)))
    with session.ruling("The first two draws") as ruling:
        ruling.next_rolls(11, 6)
    session.advance("diplomacy")
    assert [it.event for it in event_wars(session)] == ["11:VI"]
    assert session.world.controller("Hannover") == "ENG"
    session = eventcore.Session.loads(session.dumps(), decider=eventcore.random_decider(1))
    assert eventcore.verify(finish(session).dumps()).rulings
    assert session.world.has_technology("Prussia", "GD")


def test_forcing_the_seven_years_war_while_it_is_on_the_board_joins_it():
    board = eu.Position.demo()
    for enemy in ("Saxony", "FRA"):
        board.apply(effects.DeclareWar("Prussia", enemy))
    session = eventcore.Session(NO_DRAWS, seed=1, world=board, decider=lambda it: "no")
    with session.ruling("The Seven Years War has begun") as ruling:
        ruling.skip_to(turn=11)
        ruling.force("seven-years-war")
    assert event_wars(session) == [eu.EventWar("11:VI", 1, ("Prussia",), ("Saxony", "FRA"))]


@pytest.mark.parametrize("seed", range(4))
def test_joining_on_a_board_that_skips_questions(seed):
    board = Without("leader_side", "colonies_in", "priorities", "neighbours")
    decider = eventcore.random_decider(seed)
    session = eventcore.Session(GAME, seed=seed, world=board, missing="skip", decider=decider)
    kinds = Counter(it.kind for it in finish(join(session)).log)
    assert kinds["event"] > 2
    assert kinds["dropped"] > 0
    eventcore.verify(session.dumps())


def test_joining_on_a_board_that_asks_the_table_for_the_map_once():
    def played(**board):
        session = eventcore.Session(GAME, seed=3, decider=answer, stand_in=False, **board)
        join(session)
        with session.ruling("The first draws") as ruling:
            ruling.next_rolls(9, 14, 14, 4)
        return [it.effect for it in finish(session).log if it.kind == "effect"]

    def answer(decision):
        if decision.kind != "board":
            return decision.options[0]
        asked[decision.question, decision.prompt] += 1
        return getattr(eu.Position.demo(), decision.question)(**decision.arguments)

    asked = Counter()
    constant = [it.name for it in eventcore.questions(eu.World).values() if it.constant]
    assert played(world=Without(*constant), missing="ask") == played(world=Without())
    assert {"neighbours", "on_map"} <= {question for question, _ in asked}
    assert set(asked.values()) == {1}


@pytest.mark.parametrize("skipped", [False, True])
def test_pitts_forces_go_when_a_ruling_ends_his_term(skipped):
    session = eventcore.Session(
        NO_DRAWS, seed=1, rolls=[4], stand_in=False, decider=lambda it: "yes"
    )
    session.world.apply(effects.DeclareWar("ENG", "FRA"))
    session.trigger("william-pitt")
    with session.ruling("Pitt is gone") as ruling:
        if skipped:
            ruling.skip_to(turn=8)
        else:
            ruling.end(*ruling.in_force(modifiers.Minister))
    session.advance("administration")
    assert session.in_force(modifiers.ExtraBasicForce) == []
    assert not event_facts(session, "15:VI").running


@pytest.mark.parametrize("seed", range(12))
def test_play_goes_on_if_a_ruling_ends_every_modifier_in_every_phase(seed):
    kinds = tuple(getattr(modifiers, name) for name in modifiers.__all__)
    session = eventcore.Session(GAME, seed=seed, decider=eventcore.random_decider(seed))
    while session.turn <= 12:
        session.advance()
        with session.ruling("By agreement") as ruling:
            for value in ruling.in_force(kinds):
                ruling.end(value)
    assert event_wars(session) == []


def test_a_referee_names_a_played_event_by_its_number():
    session = eventcore.Session(GAME)
    with session.ruling("We join late") as ruling:
        eu.take_effect(ruling, "3:vi", lasts=False)
        with pytest.raises(eventcore.InputError, match="8:VI"):
            eu.take_effect(ruling, "act-of-union")
    facts = event_facts(session, "3:VI")
    assert (facts.took_effect, facts.running) == (True, False)


# Running events


def at_war(*pairs):
    board = eu.Position.demo()
    for pair in pairs:
        board.apply(effects.DeclareWar(*pair.split()))
    return board


def joined(board, *events, turn=5, phase=None):
    before = board.copy()
    session = eventcore.Session(NO_DRAWS, seed=1, world=board, stand_in=False)
    with session.ruling("We join") as ruling:
        ruling.skip_to(turn, phase)
        eu.join(ruling, *events)
    assert (session.world, session.pending) == (before, ())
    return eventcore.Session.loads(session.dumps(), decider=lambda it: it.options[0])


def in_force(session):
    return {(str(it.value), it.event, it.until) for it in session.view().in_force}


def turns_while(session, holds):
    """How many turns start, this one included, before `holds()` is false."""
    first = session.turn
    while holds() and session.turn < first + 10:
        session.play_turn()
    return session.turn - first


@pytest.mark.parametrize(
    ("event", "fields"),
    [
        ("great-northern-war", {}),
        ("mogol-empire-falls", {}),
        ("spanish-succession", {"heir": "FRA"}),
        ("polish-succession", {}),
        ("kingdom-of-prussia", {}),
        ("treaty-of-methuen", {}),
        ("act-of-union", {}),
        ("hanover-vassal", {}),
        ("austrian-succession", {}),
        ("jacobite-rebellion", {}),
        ("seven-years-war", {}),
        ("slave-revolts", {}),
        ("war-against-turkey", {}),
        ("bantu-raids", {}),
        ("william-pitt", {"term": 6}),
        ("act-of-establishment", {}),
        ("bill-of-test", {}),
        ("heinsius-kaunitz", {"term": 6, "power": Power.HOL}),
    ],
)
def test_an_event_that_is_joined_at_once_has_the_same_rules_in_force(event, fields):
    played = eventcore.Session(
        NO_DRAWS, rolls=[7] * 5, stand_in=False, decider=lambda it: it.options[0]
    )
    played.world.change_place("Memel", owner="Prussia")
    with played.ruling("It is drawn") as ruling:
        ruling.force(event)
    [number] = (f"{it}:VI" for it in range(1, 19) if event_facts(played, f"{it}:VI").took_effect)
    session = joined(played.world.copy(), UnderWay(number, 1, **fields), turn=1)
    assert event_facts(session, number) == event_facts(played, number)
    assert event_wars(session) == event_wars(played)
    for _ in range(8):
        assert in_force(session) == in_force(played)
        session.advance("administration")
        played.advance("administration")
    assert session.world == played.world


def test_a_war_goes_on_in_its_own_turn():
    board = at_war("Prussia Saxony", "FRA Prussia")
    session = joined(board, UnderWay("11:vi", since=4))
    session.advance("administration")
    assert [it.target for it in eu.casus_belli(session, "RUS")] == ["Prussia"]
    assert eu.reinforcements(session, "Saxony").rolls == (eu.Stance.OFFENSIVE,)


def test_a_danish_truce_runs_out_on_time():
    state = UnderWay("1:VI", since=2, opponents=("Poland", "Denmark", "RUS"), truce=3)
    session = joined(at_war("RUS Sweden", "Poland Sweden"), state)
    assert turns_while(session, lambda: not eu.may_declare_war(session, "Denmark", "Sweden")) == 2


def test_mazeppas_revolt_is_read_from_the_board():
    board = at_war("RUS Sweden")
    board.apply(effects.PlaceRevolt("Ukraine", "+", eu.Rebels.MAZEPPA, Power.FRA))
    session = joined(board, UnderWay("1:VI", since=2))
    assert [it.target for it in eu.casus_belli(session, "TUR")] == ["RUS"]


def test_a_minister_serves_the_rest_of_his_term():
    session = joined(eu.Position.demo(), UnderWay("15:VI", since=3, term=4))
    assert turns_while(session, lambda: event_facts(session, "15:VI").running) == 2


def test_forcing_the_jacobites_while_they_are_on_the_board_raises_no_more():
    board = eu.Position.demo()
    board.apply(effects.PlaceRevolt("Highlands", "+", eu.Rebels.JACOBITES, Power.FRA))
    session = eventcore.Session(NO_DRAWS, world=board.copy())
    with session.ruling("They have risen") as ruling:
        ruling.force("jacobite-rebellion")
    assert (session.world, event_facts(session, "10:VI").running) == (board, True)


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (UnderWay("19:VI", 4), "event of period VI"),
        (UnderWay("11:VI", 6), "from 1 to the present 5, not 6"),
        (UnderWay("11:VI", 4, heir="FRA"), "heir is only for 3:VI"),
        (UnderWay("11:VI", 4, opponents=("Saxonie",)), "Did you mean 'Saxony'"),
        (UnderWay("11:VI", 4, side=("Saxony",), opponents=("Saxony",)), "on both sides"),
        (UnderWay("11:VI", 4, fronts=(("Prussia", "FRA"),)), "not at war on opposite sides"),
        (
            UnderWay("11:VI", 4, peaces=(eu.signals.PeaceMade(("RUS",), ("Prussia",)),)),
            "who have left",
        ),
        (UnderWay("9:VI", 4), "no war of Austria"),
        (UnderWay("3:VI", 4), "heir and plan"),
        (UnderWay("1:VI", 4, truce=2), "truce is a turn from 4 to 5"),
        (UnderWay("6:VI", 4), "Hannover in VA of ENG"),
        (UnderWay("10:VI", 4), "no revolt and no unit"),
        (UnderWay("12:VI", 4), "no revolt of slaves"),
        (UnderWay("14:VI", 4), "ended with that turn"),
        (UnderWay("15:VI", 1, term=4), "term of Pitt"),
        (UnderWay("18:VI", 4, term=4), "HOL or AUT"),
    ],
)
def test_what_does_not_fit_is_refused_and_changes_nothing(state, message):
    session = eventcore.Session(NO_DRAWS, world=at_war("Prussia Saxony", "RUS Sweden"))
    before = session.dumps()

    def join_in_turn_5():
        with session.ruling("We join") as ruling:
            ruling.skip_to(5)
            eu.join(ruling, state)

    with pytest.raises(eventcore.InputError, match=message):
        join_in_turn_5()
    assert session.dumps() == before


def test_joining_at_the_command_line(tmp_path):
    save = tmp_path / "game.json"
    board = at_war("HOL SPA", "HOL FRA")
    save.write_text(eventcore.Session(NO_DRAWS, world=board).dumps(), "utf-8")
    rule = ("rule", save, "--why", "We join", "skip-to", 3, "begin")
    assert "heir and plan" in fail(*rule, "under-way 3:VI 2", "force", "spanish-succession")
    state = "under-way 3:VI 2 opponents=HOL heir=FRA plan='keep Spain whole'"
    succeed(*rule, state, "force", "spanish-succession")
    session = eventcore.Session.loads(save.read_text("utf-8"))
    assert event_wars(session) == [eu.EventWar("3:VI", 2, ("SPA", "FRA"), ("HOL",))]


def joined_for_the_military_phase(state, *wars):
    board = eu.Position.demo()
    for attacker, target in wars:
        board.apply(effects.DeclareWar(attacker, target))
    session = eventcore.Session(NO_DRAWS, world=board, stand_in=False)
    with session.ruling("We join in the middle of a turn") as ruling:
        ruling.skip_to(3, "military")
        eu.join(ruling, state)
    session.advance("military")
    return session


@pytest.mark.parametrize(
    ("event", "minor", "enemy", "movement"),
    [
        ("1:VI", "Sweden", "RUS", eu.Movement.FREE),
        ("9:VI", "Prussia", "Austria", eu.Movement.OFFENSIVE),
        ("11:VI", "Prussia", "Saxony", eu.Movement.EITHER),
    ],
)
def test_a_war_that_is_joined_in_mid_turn_has_its_rules_of_movement(event, minor, enemy, movement):
    session = joined_for_the_military_phase(UnderWay(event, since=2), (minor, enemy))
    assert eu.reinforcements(session, minor).movement is movement


def test_bantu_raids_that_are_joined_in_mid_turn_have_a_strength_of_100():
    session = joined_for_the_military_phase(UnderWay("14:VI", since=3))
    assert [it.strength for it in session.in_force(modifiers.NativeForce)] == [100]


@pytest.mark.parametrize(
    ("number", "peace", "points"),
    [
        # Sweden's player, FRA, has 10 each for five provinces. Poland's, SPA, has 20 for Courlande.
        ("1:VI", (("Sweden",), ("Poland", "Denmark", "RUS")), {"FRA": 50, "SPA": 20}),
        # FRA plays both attackers, and loses 10 for each. The Habsburgs hold off two, for 15 each.
        ("9:VI", (("Austria",), ("Prussia", "Bavaria", "HOL")), {"FRA": -20, "SPA": 30}),
    ],
)
def test_minors_that_the_board_gives_no_player_score_for_those_whom_the_event_names(
    number, peace, points
):
    (centre,), foes = peace
    board = at_war(*(f"{it} {centre}" for it in foes))
    session = joined(board, UnderWay(number, since=4, opponents=foes))
    session.advance("peace")
    session.report(eu.signals.PeaceMade(*peace, level=1))
    session.play_turn()
    assert {name: it.vp for name, it in session.world.countries.items() if it.vp} == points


# Events at odd times


@pytest.mark.parametrize(
    ("event", "number", "holder", "target"),
    [("seven-years-war", "11:VI", "FRA", "Prussia"), ("war-against-turkey", "13:VI", "AUT", "TUR")],
)
def test_an_event_that_is_forced_late_keeps_its_cb_for_one_diplomacy_phase(
    t, event, number, holder, target
):
    t.major_austria()
    session = eventcore.Session(
        NO_DRAWS, world=t.world, stand_in=False, decider=lambda it: it.options[0]
    )
    session.advance("military")
    with session.ruling("We forgot it") as ruling:
        ruling.force(event)
    session.advance("diplomacy")
    assert [it.target for it in eu.casus_belli(session, holder)] == [target]
    assert event_facts(session, number).running
    session.play_turn()
    assert eu.casus_belli(session, holder) == []


def test_the_northern_war_is_scored_once_if_its_interphase_is_skipped():
    session = joined(at_war("RUS Sweden"), UnderWay("1:VI", since=4))
    session.advance("peace")
    estonia = eu.Cession("Estonia", "Sweden", "RUS")
    session.report(eu.signals.PeaceMade(("RUS",), ("Sweden",), 2, (estonia,)))
    with session.ruling("On to 1735") as ruling:
        ruling.skip_to(8)
    assert session.world.countries["RUS"].vp == 20
    session.play_turn()
    assert session.world.countries["RUS"].vp == 20


def test_the_heirs_rivals_can_answer_a_plan_that_skipped_turns_have_put_off():
    session = eventcore.Session(NO_DRAWS, stand_in=False, decider=lambda it: it.options[0])
    session.trigger("spanish-succession")
    with session.ruling("On to 1715") as ruling:
        ruling.skip_to(4)
    session.advance("diplomacy")
    assert [it.target for it in eu.casus_belli(session, "HOL")] == ["SPA"]


@pytest.mark.parametrize(("power", "minor"), [("ENG", "Scotland"), ("SPA", "Austria")])
def test_the_stand_in_parts_a_power_from_its_own_minor_on_a_board_that_has_them_at_war(
    power, minor
):
    session = eventcore.Session(NO_DRAWS, world=at_war(f"{power} {minor}"), seed=1)
    session.decider = lambda it: it.options[0]
    session.advance("events")
    world = session.world
    if minor == "Austria":  # The Habsburgs cannot be given up.
        assert world.enemies_of(power) == []
    else:
        assert world.enemies_of(power) == [minor]
        assert world.controller(minor) not in (None, power)
