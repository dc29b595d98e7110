"""Rolling on a table: its modifiers or weights, the row that comes up, and what follows."""

from __future__ import annotations

from collections.abc import Collection
from functools import reduce
from typing import TYPE_CHECKING, Any, TypeAlias

from eventcore._engine.definitions.table import RollOn, modifier_pairs
from eventcore._engine.loading.tables import LoadedTable, Row
from eventcore._engine.messages import say
from eventcore._engine.playing.draft import Draft
from eventcore._engine.playing.offering import Offer, offer
from eventcore._engine.playing.weights import whole_weights

if TYPE_CHECKING:
    from eventcore._engine.playing.context import Context

Pairs: TypeAlias = tuple[tuple[str, int], ...]

NO_EVENT = say("No event.")
SECRET_REASON = say("for a secret reason")
"""What a roll says of a secret value's modifier, whose amount all players see."""

_NONE = frozenset[str]()
_BEYOND = Row(0, 0)
"""Stands for the modified results that have no row."""


def roll_on(draft: Draft, ctx: Context[Any], roll: RollOn, seen: set[Any] | None = None) -> None:
    """Roll until a row is final. An event that asks for another roll is not tried again.

    Results that are in `seen` are rolled again, and the new ones are added to it.
    """
    table = draft.game.tables[roll.table]
    modifiers = _modifiers(draft, ctx, table, roll.modifiers)
    closed = draft.marked if table.reroll_marked else _NONE
    if seen:
        closed |= seen
    while True:
        row = (
            _roll(draft, table, modifiers, closed)
            if table.dice
            else _pick(draft, ctx, table, closed)
        )
        if row is None:
            return draft.note(say("{title}: no event is left that can happen.", title=table.title))
        if seen is not None:
            if _rolls_again(table, row):
                continue
            seen.update(row.results)
        if row.event and len(row.results) == 1:
            if not offer(draft, ctx, row.event):
                return None
            closed |= {row.event}
        elif row is _BEYOND:
            return draft.note(say("No event: the table has no row for that result."))
        elif not row.results:
            return draft.note(NO_EVENT)
        elif not (_rolls_again(table, row) and draft.task.step == roll):
            # Each result is a step of its own, so its conditions see the results before it.
            for result in (roll,) if _rolls_again(table, row) else row.results:
                draft.schedule(Offer(result) if isinstance(result, str) else result)
            return None


def result_weights(
    draft: Draft, ctx: Context[Any], roll: RollOn
) -> list[tuple[tuple[str | RollOn, ...], int]]:
    """Return the results that `roll_on` could give now, in the rows' order, with their weights."""
    table = draft.game.tables[roll.table]
    modifiers = _modifiers(draft, ctx, table, roll.modifiers)
    closed = draft.marked if table.reroll_marked else _NONE
    if table.dice:
        rows = _open_totals(table, sum(amount for _, amount in modifiers), closed)
        weighted = [(row, table.dice.weights[total]) for total, row in rows.items()]
    else:
        weighted = _open_weights(ctx, table, closed)
    return [((roll,) if _rolls_again(table, row) else row.results, it) for row, it in weighted]


def _modifiers(draft: Draft, ctx: Context[Any], table: LoadedTable, given: Pairs) -> Pairs:
    """Collect them from the caller, the table, the lasting values and the hook, in that order."""
    if table.dice is None:
        return ()
    found = given
    for own in table.modifiers:
        found += modifier_pairs(own(ctx) if callable(own) else own)
    if kinds := draft.rules.modifying:
        for entry in draft.ledger:
            if type(entry.value) in kinds:
                pairs = modifier_pairs(entry.value.roll_modifiers(ctx, table))
                if pairs and entry.seen_by is not None:
                    draft.read_secret(entry.seen_by)
                    pairs = ((SECRET_REASON, sum(amount for _, amount in pairs)),)
                found += pairs
    if hook := draft.rules.modifiers:
        for each in hook(ctx=ctx, table=table) or ():
            found += modifier_pairs(each)
    return found


def _roll(
    draft: Draft, table: LoadedTable, modifiers: Pairs, closed: Collection[str]
) -> Row | None:
    assert table.dice is not None
    shift = sum([amount for _, amount in modifiers]) if modifiers else 0
    avoid: tuple[int, ...] = ()
    if closed:
        if not (rows := _open_totals(table, shift, closed)):
            return None
        avoid = tuple([total for total in table.by_total if total not in rows])
    total = draft.roll(table.dice, table.title, avoid, None, modifiers, table.id)
    return (table.row_for(total + shift) or _BEYOND) if shift else table.by_total[total]


def _pick(
    draft: Draft, ctx: Context[Any], table: LoadedTable, closed: Collection[str]
) -> Row | None:
    if not (weighted := _open_weights(ctx, table, closed)):
        return None
    rows, weights = zip(*weighted, strict=True)
    return rows[draft.pick(tuple(map(_label, rows)), weights, table.title)]  # type: ignore[no-any-return]


def _open_totals(table: LoadedTable, shift: int, closed: Collection[str]) -> dict[int, Row]:
    """Return the row of each total that is not rolled again."""
    rows = table.by_total
    if shift:
        rows = {total: table.row_for(total + shift) or _BEYOND for total in rows}
    found = {
        it: row for it, row in rows.items() if row.event not in closed or _is_open(row, closed)
    }
    return found if _can_end(table, found.values()) else {}


def _open_weights(
    ctx: Context[Any], table: LoadedTable, closed: Collection[str]
) -> list[tuple[Row, int]]:
    rows = [row for row in table.rows if row.event not in closed or _is_open(row, closed)]
    weights = whole_weights(row.weight(ctx) if callable(row.weight) else row.weight for row in rows)
    found = [(row, weight) for row, weight in zip(rows, weights, strict=True) if weight]
    return found if _can_end(table, [row for row, _ in found]) else []


def _is_open(row: Row, closed: Collection[str]) -> bool:
    return any(result not in closed for result in row.results)


def _can_end(table: LoadedTable, rows: Collection[Row]) -> bool:
    return not all(_rolls_again(table, row) for row in rows)


def _rolls_again(table: LoadedTable, row: Row) -> bool:
    """Return True for a row that only says to roll again. It adds no step to a chain."""
    return row.table == table.id and row.results == (RollOn(table.id),)


def _label(row: Row) -> str:
    """Name a weighted row for the log, for physical picks and for fixed ones."""
    if row.event and len(row.results) == 1:
        return row.event
    return reduce(_both, map(str, row.results)) if row.results else say("no event")


def _both(others: str, last: str) -> str:
    return say("{others} and {last}", others=others, last=last)
