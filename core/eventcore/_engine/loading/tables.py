"""Merging and checking the tables of a game and its expansions."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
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
from eventcore._engine.loading.catalog import Catalog
from eventcore._engine.loading.plugin import Plugin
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


class TableLoader:
    """Collects the game's tables, then each expansion's changes to them."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.tables: dict[str, LoadedTable] = {}
        self.claimed: dict[str, list[tuple[Row, Plugin]]] = {}

    def add(self, plugin: Plugin, table: Table) -> None:
        """Add a new table, or lay an expansion's rows over an earlier one."""
        place = f"table {table.id}"
        self.catalog.claim(plugin, f"{place} of {plugin.name}")
        old = self.tables.get(table.id)
        dice = _dice(plugin, table)
        if old is None:
            title = table.title or in_words(table.id)
            old = LoadedTable(table.id, title, dice, (), table.reroll_marked, {})
        elif old.dice != dice:
            raise plugin.error(
                f"{place} is rolled with {old.dice or 'weights'}, not {dice or 'weights'}"
            )
        new = attrs.evolve(
            old,
            modifiers=(*old.modifiers, *([] if table.modifiers is None else [table.modifiers])),
            open_ended=old.open_ended or table.open_ended,
        )
        if dice is None:
            self.tables[table.id] = attrs.evolve(new, rows=self._weighted(plugin, table, old))
            return
        given = sorted(self._ranges(plugin, table), key=_LOW)
        self._claim_totals(plugin, table.id, given)
        if not (new.modifiers or new.open_ended):
            _check_reachable(plugin, place, given, dice)
        for row in given if old.rows else ():
            totals = f"row {row.low}" if row.low == row.high else f"rows {row.low}-{row.high}"
            self.catalog.replaced.append((plugin.name, f"{totals} of {place}"))
        rows = _overlay(old.rows, given)
        by_total = _rows_by_total(plugin, place, rows, dice)
        self.tables[table.id] = attrs.evolve(new, rows=rows, by_total=MappingProxyType(by_total))

    def top_level(self) -> list[str]:
        """Return the ids of the tables that no row leads to, or else the first table's."""
        results = (it for table in self.tables.values() for row in table.rows for it in row.results)
        subtables = {it.table for it in results if isinstance(it, RollOn)}
        return [id for id in self.tables if id not in subtables] or list(self.tables)[:1]

    def _ranges(self, plugin: Plugin, table: Table) -> Iterator[Row]:
        place = f"table {table.id}"
        for key, outcome in table.rows.items():
            match key:
                case int(low as high) | (int(low), int(high)) if low <= high:
                    yield self._row(plugin, place, low, high, outcome)
                case _:
                    raise plugin.error(f"{place} has the row {key!r}, not a total or (low, high)")

    def _weighted(self, plugin: Plugin, table: Table, old: LoadedTable) -> tuple[Row, ...]:
        """Return the old rows and the new. An outcome that is listed again gets the new weight."""
        place = f"table {table.id}"
        pairs: Any = table.weights.items() if isinstance(table.weights, Mapping) else table.weights
        given = []
        for outcome, weight in pairs:
            if not (callable(weight) or (isinstance(weight, Real) and 0 <= float(weight) < inf)):
                raise plugin.error(f"{place} has the weight {weight!r}, not a number from 0 up")
            given.append(attrs.evolve(self._row(plugin, place, 0, 0, outcome), weight=weight))
        replaced = dict.fromkeys(row.results for row in given)
        for results in replaced:
            names = ", ".join(map(str, results)) or "the blank"
            self.catalog.claim(plugin, f"the weight of {names} in {place}")
        rows = [*(row for row in old.rows if row.results not in replaced), *given]
        if not rows:
            raise plugin.error(f"{place} has no weights")
        return tuple(attrs.evolve(row, low=n, high=n) for n, row in enumerate(rows, 1))

    def _row(self, plugin: Plugin, place: str, low: int, high: int, outcome: object) -> Row:
        results: list[str | RollOn] = []
        for result in outcome if isinstance(outcome, list | tuple) else [outcome]:
            if isinstance(result, RollOn):
                self.catalog.refer(plugin, place, "table", result.table)
                results.append(result)
            elif result is not None:
                results.append(self.catalog.refer_to_event(plugin, place, result))
        first = results[0] if results else None
        if isinstance(first, RollOn):
            return Row(low, high, table=first.table, results=tuple(results))
        return Row(low, high, event=first, results=tuple(results))

    def _claim_totals(self, plugin: Plugin, id: str, rows: list[Row]) -> None:
        """Refuse rows that overlap, unless one is the game's and the other an expansion's."""
        claimed = [*self.claimed.get(id, ()), *((row, plugin) for row in rows)]
        claimed.sort(key=lambda it: it[0].low)
        for (lower, one), (upper, other) in pairwise(claimed):
            if upper.low <= lower.high:
                for author in (other, one) if one is plugin else (one, other):
                    self.catalog.claim(author, f"row {upper.low} of table {id}")
        if plugin is not self.catalog.base:
            self.claimed[id] = claimed


def _dice(plugin: Plugin, table: Table) -> Dice | None:
    try:
        return None if table.dice is None else parse_dice(table.dice)
    except InputError as error:
        raise PluginError(f"table {table.id}: {error}", plugin=plugin.name) from error


def _check_reachable(plugin: Plugin, place: str, rows: list[Row], dice: Dice) -> None:
    totals = list(dice.weights)
    for row in rows:
        inside = totals[0] <= row.low and row.high <= totals[-1]
        if not inside or totals[bisect_left(totals, row.low)] > row.high:
            key = row.low if row.low == row.high else (row.low, row.high)
            one_die = f"for one die, write 1{dice}; " if dice.text.startswith("d") else ""
            raise plugin.error(
                f"{place} has a row for {key}, which {dice} cannot show; {one_die}"
                "if modifiers lead there, give the table modifiers= or open_ended=True"
            )


def _covering(rows: Sequence[Row], total: int) -> Row | None:
    index = bisect_right(rows, total, key=_LOW) - 1
    return rows[index] if index >= 0 and total <= rows[index].high else None


def _overlay(old: Sequence[Row], new: Sequence[Row]) -> tuple[Row, ...]:
    """Return the new rows and what they leave of the old ones, which may be cut in two."""
    if not old:
        return tuple(new)
    edges = sorted({edge for row in (*old, *new) for edge in (row.low, row.high + 1)})
    rows = []
    for row, run in groupby(
        pairwise(edges), lambda it: _covering(new, it[0]) or _covering(old, it[0])
    ):
        if row:
            pieces = list(run)
            rows.append(attrs.evolve(row, low=pieces[0][0], high=pieces[-1][1] - 1))
    return tuple(rows)


def _rows_by_total(plugin: Plugin, place: str, rows: Sequence[Row], dice: Dice) -> dict[int, Row]:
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
        raise plugin.error(f"{place} has no row for {listed}{more}; None makes a blank")
    return by_total
