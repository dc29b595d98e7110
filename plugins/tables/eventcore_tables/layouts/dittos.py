"""Ditto marks, which repeat the cell above them."""

import re
from collections.abc import Iterable

from eventcore import quoted
from eventcore_tables.layouts.account import EMPTY, Line, remade
from eventcore_tables.layouts.grid import Block
from eventcore_tables.model import Remark, few

AS_DITTO = "A cell was read as a ditto mark (if it is a result, add a word to it)"

_QUOTE = "(?:[\"“”„〃\N{DOUBLE PRIME}]|['\N{RIGHT SINGLE QUOTATION MARK}]{2}|,,)"
MARK = re.compile(
    rf"[-–— ]{{0,3}}(?:{_QUOTE} {{0,40}}){{1,9}}[-–— ]{{0,3}}|\^\^+|[dD]o\.|ditto\.?"
    r"|(?i:\(?(?:idem|dito|(?:same )?as above)\.?\)?)"
)
# These may be results too: a direction, or a Pokémon.
_LIKELY_MARK = re.compile(r"[\^↑⬆]\ufe0f?|(?i:\(?ditto\.?\)?)")
_OTHER_ARROW = re.compile(r"[v<>←→↓↖-↙⬅⬇➡]\ufe0f?")
_PARTLY = re.compile(rf"{_QUOTE} (?: *{_QUOTE} )* *\w[^\"“”„]*")
_UNCLOSED = re.compile(r"(?<!\w)[\"“„]\w[^\"“”„]*$")


def closes_quote(line: str, above: Iterable[str]) -> bool:
    """Return whether a line is only the closing quote of the text above, and so no ditto mark."""
    return line in ('"', "”", "“") and bool(_UNCLOSED.search(" ".join(above)))


def repeat_cells(block: Block, place: str) -> list[Remark]:
    """Put the cell above in the place of each ditto mark. One that repeats nothing is refused."""
    directions = {
        n for line in block.lines for n, it in enumerate(line.cells) if _OTHER_ARROW.fullmatch(it)
    }
    guessed, above = [], Line(0, [])
    for index, line in enumerate(block.lines):
        cells = list(line.cells)
        for n, cell in enumerate(line.cells):
            is_mark = MARK.fullmatch(cell)
            is_likely = not is_mark and n not in directions and _LIKELY_MARK.fullmatch(cell)
            if is_mark or is_likely or _PARTLY.fullmatch(cell):
                # A line without a number is only a part of its row.
                is_row = above.cells and (block.is_list or above.has_number)
                source = above.cells[n] if is_row else EMPTY
                if source and not source.problem and (is_mark or is_likely):
                    guessed += [f"row {cell.row} {quoted(cell)}"] * bool(is_likely)
                    cells[n] = remade(source, cell)
                elif not is_likely:
                    cell.refuse(f"it is not clear what {quoted(cell)} repeats. Write it out")
        if cells != line.cells:
            block.lines[index] = Line(line.number, cells)
        above = block.lines[index]
    return [Remark(AS_DITTO, f"{place}, {few(guessed)}")] if guessed else []
