"""Which dice a table's header, its title and the sentences above it state."""

import re
from collections.abc import Sequence
from itertools import pairwise

from eventcore import quoted
from eventcore_tables.dice import ends_fit, fitting_dice, is_usual
from eventcore_tables.layouts import cells
from eventcore_tables.model import RollTable
from eventcore_tables.notation import totals_of
from eventcore_tables.phrases import Standing, as_sum, counted_die, may_say_more, phrases


def settle_dice(table: RollTable, header: str, title: str, notes: Sequence[str]) -> None:
    """Give a table that has its rows the dice that are stated, and a `doubt` if they are unsure."""
    if not table.rows:
        return
    own = cells.header_dice(header)
    table.dice = own or _of_title(table, title)
    text = header if own else title
    if table.dice and not _fits(table, table.dice):
        named = [it for it in phrases(text) if it.dice == table.dice]
        if (summed := as_sum(text)) and _fills(table, summed):
            table.dice, table.doubt = summed, ""
        elif named and named[0].bare != table.dice and not _shows_any(table, table.dice):
            table.dice, table.doubt = named[0].bare, _unread(text, named[0].bare)
        elif may_say_more(header, table.dice):
            table.misfit = f"{_unread(header, table.dice)}, which does not fit the rows"
    hint = next((it for it in table.hints if _fits(table, it)), "")
    if dice := table.dice or hint or fitting_dice(table):
        for each in dict.fromkeys((header, title, *notes)):
            is_heading = each == header or (each == title and not _is_sentence(title))
            _follow_words(table, dice, each, is_heading=is_heading)


def _is_sentence(title: str) -> bool:
    """A condition may be taken for the title. In a real one, "at night" says what it is for."""
    return title.endswith(".") and any(it.usual != it.dice for it in phrases(title))


def _of_title(table: RollTable, title: str) -> str:
    """Dice in a title may be an amount or a label, so the rows have a say."""
    named = sorted(phrases(title), key=lambda it: it.standing)
    if not named:
        return ""
    first = named[0]
    is_stated = first.standing == Standing.STATED
    for it in named:
        dice = it.usual if _is_sentence(title) else it.dice
        if _fits(table, dice) and (it.standing < Standing.PASSING or it.standing == first.standing):
            return dice
    if (die := counted_die(title)) and _fits(table, die):
        return die
    are_whole = table.is_list or is_usual(fitting_dice(table))
    if first.standing == Standing.PASSING and are_whole:
        return ""
    # One die with its last rows missing has the same odds as a smaller one.
    low, high = min(it.low for it in table.rows), max(it.high for it in table.rows)
    is_cut = first.dice.startswith("1d") and low == 1 and high < totals_of(first.dice)[-1]
    is_odd = first.standing == Standing.PASSING or (are_whole and not table.is_list)
    if is_odd and not (is_stated or is_cut):
        table.misfit = f"{first.dice} in {quoted(title)} does not fit the rows"
    return first.dice


def _follow_words(table: RollTable, dice: str, text: str, *, is_heading: bool) -> None:
    """Under "d20 with advantage", a header `d20` only says which die it is."""
    die = re.match(r"\d*(d\d+)", dice)
    named = [
        it
        for it in phrases(text, dice)
        if die
        and re.match(rf"\d*{die[1]}(?!\d)", it.dice)
        and (
            it.standing == Standing.STATED
            or (is_heading and (it.standing == Standing.LIKELY or it.dice == dice))
        )
    ]
    if any(it.is_unread and (is_heading or not it.is_conditional) for it in named):
        table.doubt = _unread(text, dice)
    if not re.fullmatch(r"\d+d\d+", dice) or dice in (it.dice for it in named):
        return
    for it in named:
        is_changed = "k" in it.dice or re.fullmatch(rf"{dice}[+-]\d+", it.dice)
        if not is_changed or it.dice == table.dice:
            continue
        is_sure = it.is_alone or (is_heading and not it.is_limited)
        if is_sure and table.dice in ("", dice) and _fills(table, it.dice):
            table.dice = it.dice
        elif is_sure or not (it.is_conditional or it.is_limited):
            table.doubt = _unread(text, dice)


def _unread(text: str, dice: str) -> str:
    return f"{quoted(text)} says more than {dice}"


def _fits(table: RollTable, dice: str) -> bool:
    return len(totals_of(dice)) == len(table.rows) if table.is_list else ends_fit(table, dice)


def _shows(dice: str, low: int, high: int) -> bool:
    return low <= totals_of(dice)[-1] and high >= totals_of(dice)[0]


def _shows_any(table: RollTable, dice: str) -> bool:
    return table.is_list or any(_shows(dice, it.low, it.high) for it in table.rows)


def _fills(table: RollTable, dice: str) -> bool:
    """Return whether each total has a row, and each row a total."""
    if table.is_list:
        return _fits(table, dice)
    rows, totals = sorted((it.low, it.high) for it in table.rows), totals_of(dice)
    has_ends = rows[0][0] <= totals[0] and rows[-1][1] >= totals[-1]
    has_gap = any(b[0] > a[1] + 1 for a, b in pairwise(rows))
    return has_ends and not has_gap and all(_shows(dice, *it) for it in rows)
