"""A game that is under way joins through a ruling, with some cards drawn already."""

import pytest

import eventcore
import eventcore_america_deck as america
from eventcore import Session, WorldError, random_decider
from eventcore_america_deck import Position

DRAWN = ["revolt", "revolt", "foreign-invasion"]


class Map:
    """A board that knows only its regions."""

    def regions(self):
        return Position.demo().regions()

    def assigns_backs(self):
        return False

    def apply(self, effect):
        pass


def table(decision):
    """Play on the demo's map, and otherwise say that there is nothing."""
    if decision.kind != "board":
        return random_decider(1)(decision)
    if eventcore.questions(america.World)[decision.question].constant:
        return getattr(Position.demo(), decision.question)(**decision.arguments)
    return {"is_colonized": False, "strength": 1, "open_orders": []}.get(decision.question)


@pytest.mark.parametrize(
    "board",
    [{}, {"missing": "ask"}, {"world": Map(), "missing": "skip"}],
    ids=["own", "ask", "skip"],
)
def test_a_group_joins_in_turn_5(board):
    session = Session(america.load(), seed=1, **board)
    session.proceed()  # The cards get their backs from the map, so a table is asked for it first.
    while session.pending:
        session.answer(session.pending[0].id, table(session.pending[0]))
    with session.ruling("We join in turn 5") as ruling:
        ruling.skip_to(turn=5)
        ruling.deck("america").discard(*DRAWN)
        ruling.next_rolls(5)
    session.play_turn()
    while session.pending:
        session = Session.loads(session.dumps(), **board)
        session.answer(session.pending[0].id, table(session.pending[0]))
    drawn = [it.event for it in session.log if it.kind == "draw"]
    assert (session.turn, len(drawn)) == (6, 4)
    assert not {*drawn} & {*DRAWN}
    assert session.view().decks["america"].cards == 20 - 3 - 4
    eventcore.verify(session.dumps())


@pytest.mark.parametrize("text", ["", "treasury = 5", "[map]"])
def test_a_world_file_without_regions_is_refused(tmp_path, text):
    (tmp_path / "map.toml").write_text(text)
    with pytest.raises(WorldError, match=r"empty|no regions"):
        Position.load(tmp_path / "map.toml")
