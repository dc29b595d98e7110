"""What holds for the tables as a whole."""

import pytest

from commands import succeed
from eventcore import Lasting, Session, random_decider, records
from eventcore.testing import Scenario
from eventcore_global40 import TURN_ORDER, Position, may_attack, modifiers

TABLES = ["germany", "ussr", "japan", "usa", "china", "uk", "italy", "anzac"]
ROWS = [
    (table, total)
    for table in TABLES
    for total in ((2, 3, 11, 12) if table == "china" else (2, 3, 4, 10, 11, 12))
]
# Those of which the rules do not say that they can happen again.
ONE_TIME = {
    *((table, 2) for table in TABLES),
    *(("germany", total) for total in (3, 4, 10, 11)),
    ("ussr", 3),
    ("japan", 11),
    ("uk", 3),
    ("italy", 4),
}
# The rolls and answers that follow a row's own roll in the middle of the war. No save succeeds.
ROLLS = {
    **{(table, 2): [6] for table in TABLES},
    ("ussr", 3): [1, 6, 6, 6],
    ("ussr", 4): [6],
    ("japan", 3): [6],
    ("usa", 3): [9],
}
ANSWERS = {
    ("germany", 4): [["112 Sea Zone"]],
    ("ussr", 4): [["Belarus", "Ukraine", "Eastern Poland"]] * 2,
    ("japan", 4): [["Korea"], ["Siam"]],
    ("usa", 10): [["10 Sea Zone"]] * 2,
    ("china", 11): [["Kansu"] * 3] * 2,
    ("china", 12): [["Yunnan"]] * 2,
    ("anzac", 10): [["Queensland"]] * 2,
}


def play(game, row, nth):
    answers = ANSWERS.get(row, [[], []])[nth]
    game.roll_on(row[0], rolls=[row[1], *ROLLS.get(row, [])], answers=answers)
    return game.effects + [it for it in game.records if isinstance(it, records.Began)]


def test_there_are_46_events_on_eight_tables(global40):
    assert list(global40.tables) == TABLES
    assert len(global40.events) == len(ROWS) == 46


@pytest.mark.parametrize("table", TABLES)
def test_the_middle_totals_are_no_event(game, table):
    for total in range(4, 11) if table == "china" else range(5, 10):
        game.roll_on(table, rolls=[total])
        assert game.events == []


@pytest.mark.parametrize("row", sorted(ONE_TIME), ids=str)
def test_a_spent_event_is_no_event_and_is_not_rolled_again(war, row):
    assert play(war, row, 0)
    before = (war.world.copy(), war.in_force(Lasting))
    war.roll_on(row[0], rolls=[row[1]])
    assert war.events == []
    assert (war.world, war.in_force(Lasting)) == before


@pytest.mark.parametrize("row", [row for row in ROWS if row not in ONE_TIME], ids=str)
def test_every_other_event_happens_again(war, row):
    assert play(war, row, 0)
    war.play_turn()
    assert play(war, row, 1)


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_on_an_empty_map_no_event_touches_the_board(global40, row):
    session = Session(global40, world=Position(map={}, treasuries={}), seed=1)
    [event] = [
        it.event for total, it in global40.tables[row[0]].by_total.items() if total == row[1]
    ]
    session.trigger(event)
    effects = [it.effect for it in session.log if isinstance(it, records.Emitted)]
    assert all(type(effect).__name__ == "ChangeMoney" for effect in effects)
    explained = any(isinstance(it, records.Note | records.Skipped) for it in session.log)
    assert effects or explained or session.in_force(Lasting)


def test_all_tables_are_rolled_in_turn_order_before_germany_plays(global40):
    game = Scenario(global40, phase_steps=True)
    game.advance(rolls=[7] * 8)
    rolled = [it.why for it in game.records if isinstance(it, records.Rolled)]
    assert rolled == ["Germany", "USSR", "Japan", "USA", "China", "UK", "Italy", "ANZAC"]
    phases = []
    for _ in TURN_ORDER:
        game.advance()
        phases.append(game.phase)
    assert phases == [*rolled, "France"]


def test_a_power_that_has_lost_its_capital_still_rolls(global40):
    game = Scenario(global40, Position(controllers={"Russia": "Germany"}), phase_steps=True)
    game.advance(rolls=[7, 12, 7, 7, 7, 7, 7, 7])
    assert game.events == ["ussr-total-war"]


def test_a_game_resumed_in_every_phase_and_at_every_decision_equals_an_unbroken_one(
    global40, mid_war
):
    decide = random_decider(3)
    unbroken = Session(global40, seed=3, world=mid_war.copy(), decider=decide)
    resumed = Session(global40, seed=3, world=mid_war)
    for _ in range(40):
        unbroken.advance()
        resumed.advance()
        resumed = Session.loads(resumed.dumps(), game=global40)
        while resumed.pending:
            resumed.answer(resumed.pending[0].id, decide(resumed.pending[0]))
            resumed = Session.loads(resumed.dumps(), game=global40)
    assert any(isinstance(it, records.Decided) for it in unbroken.log)
    assert (list(resumed.log), resumed.world) == (list(unbroken.log), unbroken.world)


def test_territories_that_a_player_types_match_in_any_spelling(global40):
    class Typed(Position):
        def territories_of(self, power):
            return ["poland", "eastern  poland"] if power == "Germany" else []

    game = Scenario(global40, Typed())
    game.roll_on("ussr", rolls=[4, 6])
    assert game.in_force(Lasting) == [modifiers.RailwaysCut(("Eastern Poland",))]


def test_a_ban_holds_on_a_hosts_board_that_spells_suiyuan_as_printed(global40):
    class Printed(Position):
        def on_map(self, place):
            return place == "Suiyuan" or super().on_map(place)

    game = Scenario(global40, Printed())
    game.roll_on("japan", rolls=[3, 6])
    assert not may_attack(game, "Japan", "tank", ["Central Mongolia", "Suiyuan"])


def test_the_readmes_command_plays_ten_rounds():
    out = succeed("play", "global40", "--seed", 1, "--turns", 10, "--auto").out
    assert "Round 10" in out
    assert "Round 11" not in out
