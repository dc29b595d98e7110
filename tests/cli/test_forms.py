"""Values that take several lines at the prompt."""

import io
from collections.abc import Mapping

import pytest

import eventcore as ec
import fair
import harbour
from eventcore.cli import Page
from eventcore.cli._table.asker import Asker
from eventcore.forms import NO_DEFAULT, describe

STALL = fair.Stall("Ada", frozenset({fair.Ware.WINE}), fair.Size(2, 1.5), ("Eve, Jr.", "Bo"))
CASES = [
    (tuple[fair.Stall, ...], ["1", "ada", "wine", "yes", "2", "1.5", '"Eve, Jr.", bo'], (STALL,)),
    (Mapping[int, bool], ["1, 2", "yes", "no"], {1: True, 2: False}),
    (tuple[str, int], ["cy", "3"], ("Cy", 3)),
    (range, ["5", "2", "2", "5"], range(2, 6)),  # The first two are refused.
    (harbour.Toll, ["4"], harbour.Toll(4)),
]


@pytest.fixture
def ask(game, monkeypatch):
    def ask(annotation, lines, default=NO_DEFAULT):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{it}\n" for it in lines)))
        asker = Asker(Page(stream=io.StringIO()), ec.Session(game))
        return game.from_data(asker.ask("Well?", describe(game, annotation), default), annotation)

    return ask


@pytest.mark.parametrize(("annotation", "lines", "value"), CASES)
def test_a_value_is_asked_for_part_by_part_and_enter_repeats_it(ask, annotation, lines, value):
    assert ask(annotation, lines) == value
    assert ask(annotation, [""] * len(lines), ec.to_data(value)) == value


def test_a_kind_is_chosen_first(ask):
    assert ask(ec.Lasting, ["toll", ""]) == harbour.Toll(1)
    assert ask(int | str, ["str", "bo"]) == "Bo"
