"""Merging and checking the tables of a game and its expansions."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from math import inf
from numbers import Real
from operator import attrgetter
from types import MappingProxyType
from typing import Any

import attrs

from eventcore._engine.definitions.dice import Dice, parse_dice
from eventcore._engine.definitions.table import RollOn, Table, TableModifiers, Weight
from eventcore._engine.errors import InputError, PluginError
from eventcore._engine.loading.catalog import Place
from eventcore._engine.names import in_words

_LOW = attrgetter("low")
_MOST_GAPS_LISTED = 20


@attrs.frozen
class Row:
    """One row of a loaded table. A blank row has no results.

    Attributes:
        low: Its lowest total. In a weighted table, the row's number, from 1.
        high: Its highest total, or again its number.
        event: The first result, if that is an event.
        table: The first result's table, if that is a `RollOn`.
        results: Everything it leads to, in order: event ids and `RollOn` steps.
        weight: In a weighted table, a number or a function of the `Situation`.
    """

    low: int
    high: int
    event: str | None = None
    table: str | None = None
    results: tuple[str | RollOn, ...] = ()
    weight: Weight | None = None


@attrs.frozen
class LoadedTable:
    """A table with its expansions applied, and no gap or overlap.

    Attributes:
        id: The table's name.
        title: How the log names the roll.
        dice: What is rolled, or `None` for a weighted table.
        rows: Lowest first.
        reroll_marked: Whether marked-off events are rolled again.
        by_total: The row for each total that the dice can show.
        modifiers: The table's own modifiers, one entry for each plugin that gave some:
            `(reason, amount)` pairs, or a function of the `Situation`.
        open_ended: Whether the first and last rows take the results beyond them.
    """

    id: str
    title: str
    dice: Dice | None
    rows: tuple[Row, ...]
    reroll_marked: bool
    by_total: Mapping[int, Row] = attrs.field(repr=False)
    modifiers: tuple[TableModifiers, ...] = ()
    open_ended: bool = False

    def row_for(self, result: int) -> Row | None:
        """Return the row for a modified roll, or `None` if it lies beyond a closed end.

        A result between two rows, such as 17 on a d66, belongs to the lower one.
        """
        rows = self.rows
        if self.open_ended or rows[0].low <= result <= rows[-1].high:
            return rows[max(bisect_right(rows, result, key=_LOW) - 1, 0)]
        return None


def merge_table(place: Place, table: Table, old: LoadedTable | None) -> LoadedTable:
    """Return a new table, or the `old` one with an expansion's rows laid over it."""
    try:
        dice = None if table.dice is None else parse_dice(table.dice)
    except InputError as error:
        raise PluginError(f"{place.name}: {error}", plugin=place.plugin.name) from error
    title = table.title or in_words(table.id)
    old = old or LoadedTable(table.id, title, dice, (), table.reroll_marked, {})
    if old.dice != dice:
        raise place.error(f"is rolled with {old.dice or 'weights'}, not {dice or 'weights'}")
    if dice is None:
        return attrs.evolve(old, rows=_weighted(place, table.weights, old.rows))
    new = attrs.evolve(
        old,
        modifiers=old.modifiers if table.modifiers is None else (*old.modifiers, table.modifiers),
        open_ended=old.open_ended or table.open_ended,
    )
    given = sorted((_row(place, key, it) for key, it in table.rows.items()), key=_LOW)
    _claim_totals(place, given)
    if not (new.modifiers or new.open_ended):
        _check_reachable(place, given, dice)
    for row in given if old.rows else ():
        totals = f"row {row.low}" if row.low == row.high else f"rows {row.low}-{row.high}"
        place.catalog.replaced.append((place.plugin.name, f"{totals} of {place.name}"))
    rows = _overlay(old.rows, given) if old.rows else tuple(given)
    return attrs.evolve(new, rows=rows, by_total=MappingProxyType(_by_total(place, rows, dice)))


def top_level(tables: Mapping[str, LoadedTable]) -> list[str]:
    """Return the ids of the tables that no row leads to, or else the first table's."""
    results = (it for table in tables.values() for row in table.rows for it in row.results)
    subtables = {it.table for it in results if isinstance(it, RollOn)}
    return [id for id in tables if id not in subtables] or list(tables)[:1]


def _row(place: Place, key: object, outcome: object) -> Row:
    results: list[str | RollOn] = []
    for result in outcome if isinstance(outcome, list | tuple) else [outcome]:
        if isinstance(result, RollOn):
            place.refer("table", result.table)
            results.append(result)
        elif result is not None:
            results.append(place.event(result))
    first = results[0] if results else None
    event, table = (None, first.table) if isinstance(first, RollOn) else (first, None)
    match key:
        case int(low as high) | (int(low), int(high)) if low <= high:
            return Row(low, high, event, table, tuple(results))
    raise place.error(f"has the row {key!r}, not a total or (low, high)")


def _weighted(place: Place, weights: Any, old: Sequence[Row]) -> tuple[Row, ...]:
    """Return the old rows and the new. An outcome that is listed again gets the new weight."""
    given = []
    for outcome, weight in weights.items() if isinstance(weights, Mapping) else weights:
        if not (callable(weight) or (isinstance(weight, Real) and 0 <= float(weight) < inf)):
            raise place.error(f"has the weight {weight!r}, not a number from 0 up")
        given.append(attrs.evolve(_row(place, 0, outcome), weight=weight))
    replaced = dict.fromkeys(row.results for row in given)
    for results in replaced:
        names = ", ".join(map(str, results)) or "the blank"
        place.catalog.claim(place.plugin, f"the weight of {names} in {place.name}")
    rows = [*(row for row in old if row.results not in replaced), *given]
    if not rows:
        raise place.error("has no weights")
    return tuple(attrs.evolve(row, low=n, high=n) for n, row in enumerate(rows, 1))


def _claim_totals(place: Place, rows: list[Row]) -> None:
    """Refuse rows that overlap, unless one is the game's and the other an expansion's."""
    catalog, plugin = place.catalog, place.plugin
    ranges = [*catalog.totals.get(place.name, ()), *((it.low, it.high, plugin) for it in rows)]
    ranges.sort(key=lambda it: it[0])
    for (_, high, one), (low, _, other) in pairwise(ranges):
        if low <= high:
            for author in (other, one) if one is plugin else (one, other):
                catalog.claim(author, f"row {low} of {place.name}")
    if plugin is not catalog.base:
        catalog.totals[place.name] = ranges


def _check_reachable(place: Place, rows: list[Row], dice: Dice) -> None:
    totals = list(dice.weights)
    for row in rows:
        inside = totals[0] <= row.low and row.high <= totals[-1]
        if not inside or totals[bisect_left(totals, row.low)] > row.high:
            key = row.low if row.low == row.high else (row.low, row.high)
            one_die = f"for one die, write 1{dice}; " if dice.text.startswith("d") else ""
            raise place.error(
                f"has a row for {key}, which {dice} cannot show; {one_die}"
                "if modifiers lead there, give the table modifiers= or open_ended=True"
            )


def _covering(rows: Sequence[Row], total: int) -> Row | None:
    index = bisect_right(rows, total, key=_LOW) - 1
    return rows[index] if index >= 0 and total <= rows[index].high else None


def _overlay(old: Sequence[Row], new: Sequence[Row]) -> tuple[Row, ...]:
    """Return the new rows and what they leave of the old ones, which may be cut in two."""
    edges = sorted({edge for row in (*old, *new) for edge in (row.low, row.high + 1)})
    rows = []
    for row, run in groupby(
        pairwise(edges), lambda it: _covering(new, it[0]) or _covering(old, it[0])
    ):
        if row:
            pieces = list(run)
            rows.append(attrs.evolve(row, low=pieces[0][0], high=pieces[-1][1] - 1))
    return tuple(rows)


def _by_total(place: Place, rows: Sequence[Row], dice: Dice) -> dict[int, Row]:
    """Return the row of each total. Refuse gaps, except where the dice skip totals too."""
    by_total = {total: row for total in dice.weights if (row := _covering(rows, total))}
    gaps = [total for total in dice.weights if total not in by_total]
    low, high = min(dice.weights), max(dice.weights)
    if not gaps and len(dice.weights) == high - low + 1:
        for lower, upper in pairwise(rows):
            gaps += range(lower.high + 1, upper.low)[: _MOST_GAPS_LISTED + 1]
    if gaps:
        listed = ", ".join(map(str, gaps[:_MOST_GAPS_LISTED]))
        more = " and more" if len(gaps) > _MOST_GAPS_LISTED else ""
        raise place.error(f"has no row for {listed}{more}; None makes a blank")
    return by_total
