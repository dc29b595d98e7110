"""Choosing the inputs for a form of `eventcore.forms`, a decision or an option."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import attrs

import eventcore
from eventcore import Decision, Game, InputError, Session, forms, say, tabletop
from eventcore.forms import in_words
from eventcore_web.fields import (
    UNCHOSEN,
    Checkboxes,
    Choice,
    Field,
    Group,
    Json,
    Lines,
    Number,
    OneOf,
    Optional,
    Pairs,
    Part,
    Rows,
    Sent,
    Stated,
    Text,
)
from eventcore_web.words import PageWord

YES_OR_NO = Choice([(PageWord(say("Yes")), True), (PageWord(say("No")), False)])
_NONE = PageWord(say("None")), None
_DATES_OFFERED = 360
_YEARS_OFFERED = 100
_LONGEST_MENU = 30
_PLAIN: dict[Any, Field] = {bool: YES_OR_NO, int: Number(), float: Number(whole=False)}
_KINDS: dict[Any, str] = {
    bool: say("Yes or no"),
    int: say("Whole number"),
    float: PageWord(say("Number")),
    str: PageWord(say("Text")),
    forms.ListOf: PageWord(say("List")),
    forms.MapOf: PageWord(say("Pairs")),
}


def for_decision(game: Game[Any], decision: Decision, session: Session[Any] | None = None) -> Field:
    """Return the field in which a decision is answered. It offers the names known in `session`."""
    if decision.question:
        field = for_form(forms.describe_answer(game, decision))
        names, are_all = tabletop.names_for(session, decision) if session else ([], False)
        # An earlier answer may hold a name that has left the list since.
        given = decision.default if isinstance(decision.default, list) else [decision.default]
        is_menu = are_all and 0 < len(names) <= _LONGEST_MENU and {*given} <= {*names, None}
        field = _with_names(field, names, is_menu=is_menu) if names else field
        return field if decision.has_default else _never_by_itself(field)
    if decision.kind == "roll" and not isinstance(decision.options, range):
        totals = [int(total) for total in decision.options]
        return Number(min(totals), max(totals), only=totals)
    if decision.kind in ("card", "pick"):
        titles = tabletop.titles(game, decision)
        return Choice([(titles.get(it, str(it)), it) for it in decision.options])
    return _among(decision.options)


def _never_by_itself(field: Field) -> Field:
    """Return a field that gives no answer unless somebody has touched it."""
    try:
        return Stated(field, field.read(Sent({}), "", ""))
    except InputError:
        return field


def _with_names(field: Field, names: list[str], *, is_menu: bool) -> Field:
    menu = Choice([(it, it) for it in names])
    match field:
        case Text():
            return menu if is_menu else attrs.evolve(field, names=names)
        case Optional(field=Text() as text):
            optional = Optional(attrs.evolve(text, names=names))
            return Choice([*menu.options, _NONE]) if is_menu else optional
        case Lines():
            is_a_set = is_menu and not field.form.is_ordered
            return Checkboxes(menu) if is_a_set else attrs.evolve(field, names=names)
    return field


def first_value(field: Field, value: object = forms.NO_DEFAULT) -> Any:
    """Return what a field is filled in with: `value`, or else nothing."""
    if value is not forms.NO_DEFAULT:
        return value
    return UNCHOSEN if isinstance(field, Choice | Stated) else None


def for_option(option: eventcore.Option[Any], value: object) -> Part:
    """Return the input for one of a game's options, filled in with `value`."""
    plain = {bool: YES_OR_NO, int: Number(), str: Text(required=False)}[type(option.default)]
    field = _among(option.choices) if option.choices else plain
    return Part(in_words(option.name), field, value, option.help)


def for_players(game: Game[Any]) -> Field:
    """Return the field for who plays: some of the game's players, or any names if it has none."""
    if game.info.players:
        return Checkboxes(Choice([(str(it), str(it)) for it in game.info.players]))
    form = forms.describe(game, tuple[str, ...])
    assert isinstance(form, forms.ListOf)
    return Lines(form, takes_names=False)


def for_turn(game: Game[Any], first: int = 1) -> Field:
    """Return the field for a turn from `first` on. If turns have dates, people choose a date."""
    if game.info.date is None:
        return Number()
    dates, years = list[tuple[str, int]](), list[int]()
    with suppress(LookupError, ValueError, OverflowError):  # A calendar may have an end.
        for turn in range(first, first + max(_DATES_OFFERED, 3 * game.info.turns)):
            date = game.date(turn)
            years += map(int, re.findall(r"\b\d{4}\b", date)[:1])
            if years and years[-1] - years[0] >= _YEARS_OFFERED and len(dates) >= game.info.turns:
                break
            if str(turn) not in date.split():
                date = say("{date} (turn {turn})", date=date, turn=turn)
            dates.append((date, turn))
    return Choice(dates)


def for_form(
    form: forms.Form, names: forms.Field | None = None, inside: tuple[Any, ...] = ()
) -> Field:
    """Return the field for a type.

    Args:
        form: Its description.
        names: The field of a class that it is for, which may know the names that its text takes.
        inside: The classes that it is a part of, so that a type that holds itself ends.
    """
    match form:
        case forms.Plain() if form.annotation is str and names and names.known:
            return Choice([(title, id) for id, title in names.known.items()])
        case forms.Plain():
            text = Text(parse=form.parse, takes_names=form.annotation is str)
            return _PLAIN.get(form.annotation) or text
        case forms.Choice():
            return _among(form.options)
        case forms.Optional(parts=(given,)):
            field = for_form(given, names, inside)
            return Choice([*field.options, _NONE]) if isinstance(field, Choice) else Optional(field)
        case forms.OneOf():
            return OneOf([Part(_label(it), for_form(it, names, inside)) for it in form.parts])
        case forms.MapOf(parts=(key, value)):
            first = Part(PageWord(say("For")), for_form(key, names, inside))
            second = Part(PageWord(say("Value")), for_form(value, None, inside))
            return Pairs(Group({0: first, 1: second}))
        case forms.TupleOf():
            fields = [for_form(it, None, inside) for it in form.parts]
            return Group({at: Part(say("Part {n}", n=at + 1), it) for at, it in enumerate(fields)})
        case forms.ListOf(parts=(of,)):
            item = for_form(of, names, inside)
            is_a_set = not form.is_ordered or (names and names.names == "player")
            if isinstance(item, Choice) and is_a_set:
                return Checkboxes(item)
            return Lines(form) if isinstance(item, Text | Number) else Rows(item)
        # One lasting value or step can hold another, which then needs its own form too.
        case forms.Family() if inside.count(form.annotation) < 2:
            return _for_family(form, inside)
        case forms.Fields() if form.cls not in inside:
            return for_class(form, inside)
    return Json()


def for_class(form: forms.Fields, inside: tuple[Any, ...] = ()) -> Group:
    """Return a group with a field for each of a class's own."""
    parts = {}
    for it in form.fields:
        field = for_form(it.form, it, (*inside, form.cls))
        default = first_value(field, it.default)
        parts[it.name] = Part(in_words(it.name), field, default, it.note)
    return Group(parts, form.tag, form.summary)


def _for_family(form: forms.Family, inside: tuple[Any, ...]) -> Field:
    kinds = [
        Part(in_words(id), for_class(it, (*inside, form.annotation)))
        for id, it in form.offered.items()
        if it.cls not in inside
    ]
    return OneOf(kinds) if kinds else Choice([])


def _label(form: forms.Form) -> str:
    kind = _KINDS.get(type(form)) or _KINDS.get(form.annotation)
    return kind or in_words(getattr(form.annotation, "__name__", "value"))


def _among(options: Sequence[Any]) -> Field:
    if isinstance(options, range) and options.step == 1:
        return Number(options[0], options[-1])
    return Choice([(str(option), option) for option in options])
