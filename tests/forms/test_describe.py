"""The description of a type, and what its forms read from a typed line."""

import dataclasses
import enum
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, NamedTuple, NewType
from uuid import UUID

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import eventcore as ec
import harbour
from eventcore import forms
from eventcore._bridge.shapes import Shapes
from eventcore.forms import _describe
from eventcore.verbs import VERBS

Port = NewType("Port", str)


class Ware(enum.Enum):
    SILK = "silk"
    SALT = "sea salt"


@attrs.frozen
class Ship:
    """A ship, which may tow another.

    Attributes:
        tons: What it can
            carry.
    """

    tons: int
    ware: Ware = Ware.SILK
    crew: list[str] = attrs.Factory(list)
    tows: "Ship | None" = None


@dataclasses.dataclass
class Barge:
    tons: int
    ware: Ware = Ware.SILK
    crew: list[str] = dataclasses.field(default_factory=list)


class Raft(NamedTuple):
    tons: int
    ware: Ware = Ware.SILK


@pytest.mark.parametrize(
    ("annotation", "kind", "name"),
    [
        (Port, forms.Plain, "Port"),
        (Literal["a", Ware.SILK], forms.Choice, "'a' | 'silk'"),
        (tuple[Ware, ...], forms.ListOf, "tuple[Ware, ...]"),
        (tuple[str, int], forms.TupleOf, "tuple[str, int]"),
        (Mapping[Port, int], forms.MapOf, "Mapping[Port, int]"),
        (int | str, forms.OneOf, "int | str"),
        (int | str | None, forms.Optional, "int | str | None"),
        (range, forms.Fields, "range"),
        (ec.Lasting, forms.Family, "Lasting"),
        (harbour.Toll, forms.Fields, "Toll"),
        (Any, forms.Form, "Any"),
        (bytes, forms.Form, "bytes"),
    ],
)
def test_each_type_has_its_form(game, annotation, kind, name):
    form = forms.describe(game, annotation)
    assert (type(form), form.name) == (kind, name)


@pytest.mark.parametrize(
    ("annotation", "typed", "value"),
    [
        (bool, "Y", True),
        (int, "\N{MINUS SIGN}3.0", -3),
        (Ware, "Sea-Salt", Ware.SALT),
        (int | None, "None", None),
        (frozenset[Ware], "silk; SEA SALT", frozenset(Ware)),
        (Iterator[int], "1, 2 3\n4", (1, 2, 3, 4)),
        (Collection[Port], "nobody", ()),
        (list[str], "Rome\r\nOslo\r\nBern, Graz,\r\n", ["Rome", "Oslo", "Bern", "Graz"]),
        (list[str], 'Rome, "Washington, D.C."', ["Rome", "Washington, D.C."]),
        (list[str], "“Washington, D.C.” , Rome", ["Washington, D.C.", "Rome"]),
        (list[str], '"A" Company, Fort "B"', ['"A" Company', 'Fort "B"']),
    ],
)
def test_a_typed_line_gives_data_that_the_game_reads(game, annotation, typed, value):
    form = forms.describe(game, annotation)
    assert form.hint
    assert game.from_data(form.read(typed), form.annotation) == value


@pytest.mark.parametrize(
    ("annotation", "typed", "message"),
    [
        (int, "3.000", "not a whole number"),
        (float, "nan", "not a number"),
        (Ware, "slik", "Did you mean 'silk'"),
        (list[str], " , ", "Type a list"),
        (list[list[int]], "1", "One line cannot hold"),
    ],
)
def test_a_wrong_line_is_refused(game, annotation, typed, message):
    with pytest.raises(ec.InputError, match=message):
        forms.describe(game, annotation).read(typed)


@settings(derandomize=True, max_examples=200, database=None)
@given(st.lists(st.just("None") | st.text('ab ,;"-\n').map(str.strip).filter(bool)))
def test_a_list_that_is_filled_in_reads_back_with_what_is_added(game, names):
    form = forms.describe(game, list[str])
    assert form.read(forms.as_typed(names)) == names
    if names:
        assert form.read(forms.as_typed(names, "\n") + "\nX, Y") == [*names, "X", "Y"]


@pytest.mark.parametrize("cls", [Ship, Barge, Raft])
def test_the_fields_of_any_kind_of_class(game, cls):
    tons, ware, *others = forms.describe(game, cls).fields
    assert (tons.name, tons.required, tons.default) == ("tons", True, forms.NO_DEFAULT)
    assert (ware.form.options, ware.required, ware.default) == (["silk", "sea salt"], False, "silk")
    for crew in others[:1]:
        assert (crew.required, crew.default) == (False, forms.NO_DEFAULT)


def test_a_class_has_its_words_and_may_hold_its_own_kind(game):
    ship = forms.describe(game, Ship)
    assert ship.summary == "A ship, which may tow another."
    assert ship.fields[0].note == "What it can carry."
    assert ship.fields[-1].form.parts == (ship,)


def test_a_family_has_the_games_classes_and_a_verb_knows_its_names(game):
    lasting = forms.family(game, ec.Lasting).offered
    assert {id: it.tag for id, it in lasting.items()} == {
        "loan": {"type": "loan"},
        "toll": {"type": "toll"},
    }
    table, _ = forms.describe(game, VERBS["roll_on"]).fields
    assert (table.names, table.known) == ("table", {"news": "News"})


def test_a_type_that_is_saved_as_text_takes_one_row(game, monkeypatch):
    monkeypatch.setitem(_describe._PLAIN, UUID, ("an id", "string", str.lower, ()))
    assert forms.describe(game, list[UUID]).read("AB, CD") == ["ab", "cd"]
    assert Shapes(game, ()).of(UUID, "a test") == {"type": "string"}
