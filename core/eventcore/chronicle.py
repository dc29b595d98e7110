"""A game's records as scenes: a roll, its event and what followed, a ruling, a piece of news.

The terminal and the browser only draw these scenes, and your program can do the same.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, Literal, TypeAlias

import attrs

from eventcore import Game, LoadedTable, Text, joined, records, say
from eventcore.records import Record

__all__ = ["Line", "Scene", "scenes"]

_Kind: TypeAlias = Literal["turn", "phase", "event", "skipped", "blank", "ruling", "news", "other"]
_OPENED_BY: dict[type[Record], _Kind] = {
    records.NewTurn: "turn",
    records.NewPhase: "phase",
    records.Happened: "event",
    records.Skipped: "skipped",
    records.Ruling: "ruling",
    records.Upgraded: "ruling",
    records.Notified: "news",
}
_IN_ANY_STEP = (
    records.Note | records.Decided | records.Hidden | records.Revealed | records.MarkedOff
)


@attrs.frozen
class Line:
    """One line of a scene. `str(line)` is all of it in English, and a translator takes it.

    Attributes:
        text: What its first record says, with events named by their titles.
        records: One record, or a run of rolls or picks for the same purpose, or of hidden ones.
    """

    text: str
    records: tuple[Record, ...]

    @property
    def kind(self) -> str:
        """The `kind` of its records."""
        return self.records[0].kind

    @property
    def more(self) -> list[int | str]:
        """The outcomes of the records after the first. They follow `text`, with commas."""
        return [it.outcome for it in self.records[1:] if it.outcome is not None]

    def __str__(self) -> str:
        return joined([self.text, *self.more])


@attrs.frozen
class Scene:
    """Some records that belong together.

    Attributes:
        kind: "turn" and "phase" are headings. "event" was played, and "skipped" was not.
            "blank" is one or more rolls that brought no event. Then there are "ruling" and
            "news". "other" has the records that belong to none of these, such as an expiry.
        turn: The turn in which it happened.
        heading: The record whose `text` is its title. It is `None` for "other".
        event: The id of the event that was played or skipped.
        rule: That event's summary, unless a line says the same.
        causes: The rolls and the card that brought it up.
        lines: What followed.
    """

    kind: _Kind
    turn: int
    heading: Record | None = None
    event: str | None = None
    rule: str = ""
    causes: tuple[Line, ...] = ()
    lines: tuple[Line, ...] = ()


def scenes(game: Game[Any], log: Iterable[Record]) -> list[Scene]:
    """Return records as scenes, in order. Pass a view's records, so that they tell no secret.

    Any slice of a log will do. No record is left out, whatever its kind, except the phase
    headings of a game that has only one phase.
    """
    found: list[Scene] = []
    for turn, of_turn in groupby(log, lambda record: record.turn):
        scene, body = Scene("other", turn), list[Record]()
        for record in of_turn:
            kind = "blank" if _is_blank(game, body, record) else _OPENED_BY.get(type(record))
            if kind is None:
                body.append(record)
                continue
            causes, uncovered = _take_causes(game, body, kind)
            if not body and kind == scene.kind == "blank" and record == scene.heading:
                causes = (*scene.causes, *causes)
            else:
                found += _finish(game, scene, body, following=kind)
            scene = Scene(kind, turn, record, getattr(record, "event", None), causes=causes)
            body = uncovered
        found += _finish(game, scene, body)
    return [it for it in found if it.kind != "phase" or len(game.phases) > 1]


# What brought a scene up


def _tables_by_title(game: Game[Any]) -> dict[tuple[str, str | None], LoadedTable]:
    return {(it.title, it.dice.text if it.dice else None): it for it in game.tables.values()}


def _table_of(game: Game[Any], record: Record) -> LoadedTable | None:
    """Return the table whose row a record selects. A pick and a roll of 1.0 give only its title."""
    match record:
        case records.Rolled(table=str(id)):
            return game.tables.get(id)
        case records.Rolled():
            return game.cached(_tables_by_title).get((record.why, record.dice))
        case records.Picked(share=tuple()):
            return game.cached(_tables_by_title).get((record.what, None))
    return None


def _is_blank(game: Game[Any], body: Sequence[Record], record: Record) -> bool:
    """Return True for the note that a roll on a table has brought nothing."""
    if not (isinstance(record, records.Note) and body and (table := _table_of(game, body[-1]))):
        return False
    row = table.row_for(body[-1].result) if isinstance(body[-1], records.Rolled) else None
    return not (row and row.results)


def _take_causes(
    game: Game[Any], body: list[Record], kind: _Kind
) -> tuple[tuple[Line, ...], list[Record]]:
    """Take the causes of the next scene off the end of `body`, and what its card has uncovered."""
    if kind not in ("event", "skipped", "blank"):
        return (), []
    causes, uncovered, end = list[Line](), list[Record](), len(body)
    while end and isinstance(body[end - 1], records.Back | records.Shuffled):
        end -= 1
    if end and isinstance(card := body[end - 1], records.Drew) and card.deck in game.decks:
        text = say("Card from {deck}", deck=game.decks[card.deck].title)
        causes, uncovered = [Line(text, (card,))], body[end:]
        del body[end - 1 :]
    while body and (table := _table_of(game, body[-1])):
        roll = body.pop()
        text = roll.text if table.dice else say("{table}, by weight", table=table.title)
        causes.append(Line(text, (roll,)))
    return tuple(reversed(causes)), uncovered


# What followed


def _finish(
    game: Game[Any], scene: Scene, body: Sequence[Record], following: _Kind | None = None
) -> list[Scene]:
    """Return a scene with its own share of the records after it, and the rest as another."""
    size = getattr(scene.heading, "size", None)  # The rulings in old saves do not tell theirs.
    if size is None and scene.kind in ("ruling", "news"):
        size = _size_of_ruling_or_news(scene, body, following)
    elif size is None:
        size = _size_of_event(game, scene.event, body) if scene.event else 0
    lines, rest = _lines(game, body[:size]), _lines(game, body[size:])
    event = game.events.get(scene.event or "") if scene.kind == "event" else None
    # A text event tells its text itself, with its dice rolled.
    rule = event.summary if event and not isinstance(event, Text) else ""
    scene = attrs.evolve(scene, rule="" if rule in (it.text for it in lines) else rule, lines=lines)
    return [it for it in (scene, Scene("other", scene.turn, lines=rest)) if it.heading or it.lines]


def _size_of_event(game: Game[Any], event: str, body: Sequence[Record]) -> int:
    """Return how many records are an event's own. A doubtful one is, if a later one is."""
    size = 0
    for at, record in enumerate(body):
        is_named = getattr(record, "event", None) == event
        if isinstance(record, records.Emitted | records.Began) and not is_named:
            break
        # A roll on a table is the cause of the next event, which may be waiting for an answer.
        may_be = isinstance(record, _IN_ANY_STEP) or (
            record.of_chance and not _table_of(game, record)
        )
        if is_named or (at == size and may_be):
            size = at + 1
    return size


def _size_of_ruling_or_news(scene: Scene, body: Sequence[Record], following: _Kind | None) -> int:
    """Return how many records come before the first sign of another step.

    A ruling asks nobody, and its effects name no event. What answers news does name one.
    """
    is_ruling = scene.kind == "ruling"

    def is_foreign(record: Record) -> bool:
        if isinstance(record, records.Emitted):
            return is_ruling == (record.event is not None)
        return is_ruling and isinstance(record, records.Decided)

    size = next((at for at, record in enumerate(body) if is_foreign(record)), len(body))
    # The other step's dice come before that sign, and reported news comes after its effects.
    is_cut, least = size < len(body) or following == scene.kind == "news", int(is_ruling)
    while size > least and is_cut and body[size - 1].of_chance:
        size -= 1
    while size > least and is_ruling and following == "news" and body[size - 1].kind == "effect":
        size -= 1
    return size


def _lines(game: Game[Any], body: Sequence[Record]) -> tuple[Line, ...]:
    runs = [tuple(run) for _, run in groupby(body, _purpose)]
    return tuple(Line(with_titles(game, run[0]).text, run) for run in runs)


def _purpose(record: Record) -> object:
    """Return something that is equal for records that can share a line."""
    match record:
        case records.Rolled(modifiers=()):
            return record.kind, record.why, record.dice, record.seen_by
        case records.Picked(share=None):
            return record.kind, record.what, record.seen_by
    return record if isinstance(record, records.Hidden) else object()


def with_titles(game: Game[Any], record: Record) -> Record:
    """Return a record that names cards, events and options as the players know them."""

    def title(id: Any) -> Any:
        return game.events[id].title if id in game.events else id

    def spaced(names: Any) -> Any:
        if isinstance(names, Mapping):
            return dict(zip(spaced([*names]), names.values(), strict=True))
        return tuple(it.replace("_", " ") for it in names)

    match record:
        case records.CardsMoved():
            return attrs.evolve(record, events=tuple(map(title, record.events)))
        case records.Drew():
            return attrs.evolve(record, event=title(record.event))
        case records.Picked() if _table_of(game, record):
            return attrs.evolve(record, choice=title(record.choice))
        case records.Dropped():
            reason = re.sub(r"\b[A-Z]\w*Error$", "an error", record.reason)
            return attrs.evolve(record, event=title(record.event), reason=reason)
        case records.RulesChanged():
            settings = record.options, record.expansions, record.old_options, record.old_expansions
            return records.RulesChanged(record.turn, *map(spaced, settings))
    return record
