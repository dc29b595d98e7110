"""Making the engine's tables, decks and events from the tables that were read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import attrs

from eventcore import Deck, Dice, Event, InputError, RollOn, Table, Text
from eventcore_tables import limits
from eventcore_tables.dice import Stretch, choose_dice, fitting_dice, misfit, stretches
from eventcore_tables.events import FurtherRoll, RolledText, worded
from eventcore_tables.expansion import BaseGame
from eventcore_tables.library import Library
from eventcore_tables.model import (
    HERE,
    OPEN,
    Link,
    Remark,
    Result,
    Roll,
    RollTable,
    Row,
    Unclear,
    few,
)
from eventcore_tables.names import UniqueNames, slug, without_marks
from eventcore_tables.notation import standard_dice, totals_of
from eventcore_tables.options import for_one

GAPS = {
    "reroll": "A gap between the rows is rolled again (or give --option gaps=blank)",
    "blank": "A gap between the rows gives no event",
}
OVERLAPS = "An overlap gives every matching row"
UNREACHABLE = "Without a modifier (and --option modified_rolls=true) the dice cannot show some rows"
DOUBTED = "The file may mean other dice than those that are rolled"
OWN_DICE = "The option dice changes nothing, since each table has its own. To replace those"
DRAWN = "Rows that are marked as drawn do not come up (or give --option reset_drawn=true)"
MISSING = "A linked table is missing, so only its name is shown (add its file to roll on it)"
NOT_ONE_TABLE = "A link names a deck or several tables, so only its name is shown"
UNROLLED = "A formula in a row cannot be rolled, so it stays text (write dice such as 2d6*10+1)"

Outcome: TypeAlias = list[Event | str | RollOn]


@attrs.define
class Builder:
    """Builds the definitions of one game, or of an expansion of `base`."""

    library: Library
    base: BaseGame = attrs.Factory(BaseGame)
    remarks: list[Remark] = attrs.Factory(list)
    _event_ids: UniqueNames = attrs.Factory(UniqueNames)
    _totals: int = 0

    def table(self, id: str) -> Table:
        """Return the table with that id. Raises `Unclear` if it cannot be rolled."""
        table = self.library.tables[id]
        settings = self.library.settings_of(id)
        if "dice" in settings.chosen and not table.weighted:
            table = attrs.evolve(table, dice=settings.dice)
        rows = [it for it in table.rows if not it.drawn or settings.reset_drawn]
        if not rows:
            raise Unclear(f"{table.place}: every row is drawn. Give --option reset_drawn=true.")
        drawn = [_label(it) for it in table.rows if it.drawn and not settings.reset_drawn]
        self._remark(DRAWN, table, drawn)
        replaced = self.base.table_for(id)
        if replaced and bool(replaced.dice) == table.weighted:
            needs = f"a column of rolls of {replaced.dice}" if replaced.dice else "weights"
            raise Unclear(f"{table.place} needs {needs}, as the game's table {replaced.id} has.")
        if replaced and replaced.dice:
            dice = standard_dice(table.dice) or Dice(replaced.dice).text
        else:
            dice = choose_dice(table, settings.dice, self.remarks)
        by_weight = not standard_dice(dice) or (replaced and not replaced.dice)
        totals = self._totals_of(dice, table, by_weight=bool(by_weight))
        reach = (
            totals
            if by_weight
            else self._with_modifiers(totals, table, keep=settings.modified_rolls and not replaced)
        )
        found = list(stretches(rows, reach, table.place))
        rolled = [it for it in found if it.high >= totals[0] and it.low <= totals[-1]]
        if not any(it.rows for it in rolled):
            raise Unclear(
                f"{table.place}: {dice} cannot show any row. Correct the dice in the file."
            )
        if not (table.is_exact or "dice" in settings.chosen or by_weight or replaced):
            self._check_dice(id, dice)
        self._report(id, rows, rolled, "" if replaced else GAPS[settings.gaps])
        outcome_of = self._outcomes(id, (row for it in found for row in it.rows))
        own_id = self.base.id_for(id)
        gap: Outcome = [RollOn(own_id)] if settings.gaps == "reroll" else []
        outcomes = {
            (it.low, it.high): [part for row in it.rows for part in outcome_of[row]]
            if it.rows
            else gap * (it.high >= totals[0] and it.low <= totals[-1])
            for it in found
            if it.rows or not replaced
        }
        if by_weight:
            weights = [(it, high - low + 1) for (low, high), it in outcomes.items()]
            return Table(own_id, weights=weights, title=table.name, reroll_marked=table.once)
        return Table(
            own_id,
            dice,
            outcomes,
            title=table.name,
            reroll_marked=table.once,
            modifiers=() if len(reach) > len(totals) else None,  # Only those reach the other rows.
            open_ended=any(OPEN in (-it.low, it.high) for it in rows),
        )

    def deck(self, id: str) -> Deck:
        """Return the deck with that id."""
        table = self.library.tables[id]
        outcome_of = self._outcomes(id, table.rows)
        cards: Counter[object] = Counter()
        for row in table.rows:
            cards[outcome_of[row][0]] += row.high - row.low + 1
        limits.check(cards.total(), limits.MAX_CARDS, "cards", table.place)
        return Deck(self.base.id_for(id), dict(cards), title=table.name)

    def _check_dice(self, id: str, dice: str) -> None:
        """Refuse dice if the file most likely means others."""
        table, settings = self.library.tables[id], self.library.settings_of(id)
        problem = table.doubt or ("" if settings.modified_rolls else misfit(table, dice))
        if problem and settings.mistakes == "stop":
            modified = " If each roll gets a modifier, give --option modified_rolls=true."
            raise Unclear(
                f"{table.place}: {problem}. Write the dice that are meant as a formula, or give "
                f"them as in {_dice_option(id, fitting_dice(table) or dice)}."
                + modified
                * (not table.doubt)
            )
        if problem:
            self.remarks.append(Remark(DOUBTED, f"{table.name} ({problem})"))

    def _totals_of(self, dice: str, table: RollTable, *, by_weight: bool) -> Sequence[int]:
        if by_weight:
            sides, *bonus = dice[2:].replace("+", " ").replace("-", " -").split()
            first = 1 + sum(map(int, bonus))
            return range(first, first + int(sides))
        return totals_of(dice)

    def _with_modifiers(
        self, totals: Sequence[int], table: RollTable, *, keep: bool
    ) -> Sequence[int]:
        """Return the totals, and those beyond them that have rows for modified rolls."""
        ends = [end for row in table.rows for end in (row.low, row.high)]
        if (keep or OPEN in map(abs, ends)) and totals[-1] - totals[0] < len(totals):
            near = [it for it in ends if totals[0] - 1000 < it < totals[-1] + 1000]
            totals = range(min([*near, totals[0]]), max([*near, totals[-1]]) + 1)
        self._totals += len(totals)
        limits.check(
            self._totals, limits.MAX_TOTALS, "totals of dice", f"With {table.place}, the game"
        )
        return totals

    def _report(self, table_id: str, rows: list[Row], found: list[Stretch], gap: str) -> None:
        table = self.library.tables[table_id]
        drawn = {it.low for it in table.rows if it.drawn}
        gaps = [_label(it) for it in found if gap and not it.rows and it.low not in drawn]
        self._remark(gap, table, gaps, "gaps=blank" if gap == GAPS["reroll"] else "")
        overlaps = [
            f"{_label(it)} (rows {few(list(map(_label, it.rows)), ' and ')})"
            for it in found
            if it.rows[1:] and sum(not row.is_extra for row in it.rows) > 1
        ]
        self._remark(OVERLAPS, table, overlaps)
        shown = {id(row) for it in found for row in it.rows}
        unseen = [it for it in rows if id(it) not in shown]
        if unseen and not any(OPEN in (-it.low, it.high) for it in rows):
            fitting = fitting_dice(table)
            other = f" (for other dice, give {_dice_option(table_id, fitting)})" * bool(fitting)
            self._remark(UNREACHABLE, table, [few(list(map(_label, unseen))) + other])

    def _remark(self, topic: str, table: RollTable, labels: list[str], option: str = "") -> None:
        if labels:
            self.remarks.append(Remark(topic, f"{table.name} at {few(labels)}", option))

    def _outcomes(self, id: str, rows: Iterable[Row]) -> dict[Row, Outcome]:
        """Equal rows share an event, unless each of them is to come up once."""
        once = self.library.tables[id].once and not self.library.tables[id].deck
        by_result: dict[Result, Outcome] = {}
        outcomes: dict[Row, Outcome] = {}
        for row in dict.fromkeys(rows):
            if once or (outcome := by_result.get(row.result)) is None:
                outcome = by_result[row.result] = self._outcome(id, row.result, once=once)
            outcomes[row] = outcome
        return outcomes

    def _outcome(self, id: str, result: Result, *, once: bool) -> Outcome:
        table = self.library.tables[id]
        self.remarks += [Remark(UNROLLED, f"{it} in {table.name}") for it in result.unrolled]
        further = tuple(filter(None, (self._further(id, it) for it in result.links)))
        text = worded(result.pieces) or ", ".join(
            it.label for it in result.links if not result.title
        )
        # A card, and a row that is used up, must be a single event.
        is_one_event = once or table.deck or not all(it.steps for it in further)
        steps = [] if is_one_event else [step for it in further for step in it.steps]
        is_only_link = len(further) == 1 and text in (it.label for it in result.links)
        if not is_one_event and not result.title and (not text or is_only_link):
            return [*steps]
        if known := self.base.event_for(result):
            return [known, *steps]
        words = (
            "-".join(without_marks(slug(result.title or text)).split("-")[:5])[:40].strip("-")
            or "blank"
        )
        start = self.library.former_ids.get(id, id) if once else id  # Saves list the used rows.
        event_id = self._event_ids.take(without_marks(f"{self.base.prefix}{start}-{words}"))
        event = Text(
            text, id=event_id, title=result.title or ("" if text.strip() else "No event"), once=once
        )
        if (further and not steps) or any(isinstance(it, Roll) for it in result.pieces):
            event = RolledText(event, result.pieces, () if steps else further)
        return [event, *steps]

    def _further(self, origin: str, link: Link) -> FurtherRoll | None:
        table = self.library.tables[origin]
        most = totals_of(link.times)[-1] if isinstance(link.times, str) else link.times
        limits.check(most, limits.MAX_TIMES, "rolls for one link", table.place)
        own = self.library.target(link, origin)
        is_table = own and not self.library.tables[own].deck
        target = self.base.id_for(own) if own and is_table else self.base.table_named(link)
        if target is None or most < 1:
            if target is None and not link.optional:
                topic = NOT_ONE_TABLE if self.library.has_name(link, origin) else MISSING
                is_shown = link.note in ("", HERE) or slug(link.label) in slug(link.note)
                note = "" if is_shown else f" (of the note {link.note})"
                self.remarks.append(Remark(topic, f"{link.label} in {table.name}{note}"))
            return None
        # One roll on another table has no earlier result to differ from.
        return FurtherRoll(target, link.times, link.different and (most > 1 or own == origin))


def _dice_option(id: str, dice: str) -> str:
    return f"--option {for_one(f'dice={dice}', id)}"


def _label(row: Row | Stretch) -> str:
    if OPEN in (-row.low, row.high):
        return f"{row.low}+" if row.high == OPEN else f"{row.high} or less"
    return str(row.low) if row.low == row.high else f"{row.low}-{row.high}"


def build_tables(library: Library, base: BaseGame) -> tuple[list[Table], list[Remark]]:
    """Return the tables that can be rolled. The others are taken out of the library."""
    builder, tables, problems = Builder(library, base), [], {}
    for id, table in library.tables.items():
        count = len(builder.remarks)
        try:
            tables += [] if table.deck else [builder.table(id)]
        except Unclear as problem:
            problems[id] = Unclear(str(problem), for_one(problem.option, id))
        builder.remarks[count:] = [
            attrs.evolve(it, option=for_one(it.option, id) * (len(library.tables) > 1))
            for it in builder.remarks[count:]
        ]
    rolled = {id: it.dice for id, it in library.tables.items() if not it.weighted}
    if (given := library.settings.dice) and all(map(standard_dice, rolled.values())):
        others = [id for id, it in rolled.items() if standard_dice(it) != standard_dice(given)]
        builder.remarks += [Remark(OWN_DICE, _dice_option(it, given)) for it in others[:1]]
    if not problems:
        return tables, builder.remarks
    if len(problems) == len(library.tables):
        raise InputError(str(next(iter(problems.values()))))
    # Links to those tables are now missing, so the others are built again.
    library.leave_out(problems)
    return build_tables(library, base)
