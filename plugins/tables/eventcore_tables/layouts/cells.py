"""What one cell can say: a range of totals, a date that was one, a weight, or a column's role."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Literal, TypeAlias

from eventcore_tables.model import OPEN
from eventcore_tables.notation import DASHES, IN_WORDS, in_english, simple, standard_dice
from eventcore_tables.phrases import dice_in, phrases

Range: TypeAlias = tuple[int, int]
Role: TypeAlias = Literal["rolls", "weights", "cards", "from", "to", "index", "table", "text", ""]

NUMBERS: set[Role] = {"rolls", "weights", "cards"}

_NUMBER = r"([+-]?\d{1,9})(?:[.,]0{1,2})?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-|to|bis|à|a|\.\.\.?) ?{_NUMBER})??")
_AND_UP = re.compile(rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|above|up|over|greater))")
_AND_DOWN = re.compile(rf"{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|below|under|fewer))")
_COMPARED = re.compile(rf"(<=|>=|≤|≥|<|>) ?{_NUMBER}")
_FOOTNOTE = re.compile(r"(?<=[\d+]) ?(?:[*†‡]+|\[\^?\w{1,3}\])$")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}"
# Most cells are results, and are quickly told from numbers.
_WORDS = re.compile(rf"(?!nat|{_MONTH})[^\W\d]{{2}}|\D*$|.{{60}}", re.IGNORECASE | re.DOTALL)
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}(?:[ t][\d:]+)?"
    rf"|\d{{1,2}}[-/. ]{{1,2}}{_MONTH}(?:[-/. ]{{1,2}}\d{{2,4}})?"
    rf"|{_MONTH}[-/. ]{{1,2}}\d{{1,4}}(?:, \d{{4}})?"
)
_WEIGHT = re.compile(r"[x×]?(\d{0,12}[.,]?\d{1,17}(?:e[+-]?[01]?\d)?|\d{1,9}/[1-9]\d{0,8}) ?[%x×]?")
_DICE_START = re.compile(r"[\W\d]*d[\d%f±]")
_HEADERS: dict[Role, str] = {
    "rolls": r"%?(?:(?:die|dice|random|first|second|1st|2nd) )?(?:die|dice|rolls?|range|d|dr)"
    r"|(?:%|(?:die|dice|random) )?roll (?:range|result)|(?:die|dice) (?:result|total|range)|wurf"
    r"|würfel|jet|dés?|tirada|dado|heitto|rzut|hod|sub-? ?roll|slag|tärning|бросок",
    "weights": r"weights?|weighting|chances?|probability|odds|frequency|likelihood"
    r"|%|percent(?:age)?|gewicht(?:ung)?|poids|peso|waga|вес",
    "cards": r"(?:(?:number|no|#) of )?(?:cards|copies)|(?:card )?count|quantity|qty|in deck",
    "from": r"(?:(?:roll|range) )?(?:from|min|minimum|low|start)(?: roll)?",
    "to": r"(?:(?:roll|range) )?(?:to|max|maximum|high|end)(?: roll)?",
    "index": r"#|no|nr|number|id|index|row|card (?:#|no|number)",
    "table": r"table(?: name)?|deck",
    "text": r"(?:(?:event|card|item) )?(?:results?|events?|effects?|descriptions?|details?|notes?"
    r"|text|name|title|outcomes?|entry|items?|card|encounters?|summary|rules?|comments?)",
}
_ROLES = {role: re.compile(words) for role, words in _HEADERS.items()}


def is_unused(cell: str) -> bool:
    """Return whether a cell is empty or holds only a dash."""
    return len(cell) < 4 and not cell.translate(DASHES).strip("- ")


def ranges(cell: str) -> tuple[Range, ...]:
    """Return the ranges in "7", "01-05", "11+" or "2, 12". A zero at the top is still 0."""
    if cell.isdecimal() and len(cell) < 10:
        return ((int(cell), int(cell)),)
    return () if _WORDS.match(cell) else _ranges(cell)


@lru_cache(maxsize=4096)
def _ranges(cell: str) -> tuple[Range, ...]:
    if whole := _range(cell):
        return (whole,)
    cell = _FOOTNOTE.sub("", simple(cell)).removeprefix("'").rstrip(".:)")
    cell = re.sub(r"^\[(\d+), ?(\d+)\]$", r"\1-\2", cell)  # As Foundry writes a range.
    cell = re.sub(r"^nat(?:ural)? ", "", cell)
    if re.fullmatch(r"\d+%? ?- ?\d+ ?%", cell):  # "10%" alone is a weight.
        cell = cell.replace("%", "").strip()
    if whole := _range(cell):
        return (whole,)
    parts = [
        _range(it.strip()) for it in re.split(r",? (?:or|and|oder|und|ou|et|[oye]) |[,&、]", cell)
    ]
    return tuple(filter(None, parts)) if all(parts) else ()


def _range(text: str) -> Range | None:
    if found := _RANGE.fullmatch(text):
        low, high = int(found[1]), int(found[2] or found[1])
        return low, high if low < 0 else abs(high)  # In "1--5" the two hyphens are a dash.
    if found := _AND_UP.fullmatch(text):
        return int(found[1]), OPEN
    if found := _AND_DOWN.fullmatch(text):
        return -OPEN, int(found[1])
    if found := _COMPARED.fullmatch(text):
        bound, strict = int(found[2]), found[1] in "<>"
        return (-OPEN, bound - strict) if found[1][0] in "<≤" else (bound + strict, OPEN)
    return None


def count_down(ranges: Sequence[Range]) -> bool:
    """Return whether ranges mostly fall. A 0 says nothing, since it may be 100."""
    lows = [low for low, _ in ranges if low]
    return 2 * sum(b < a for a, b in pairwise(lows)) >= len(lows) > 1


def date_ranges(cell: str) -> set[Range]:
    """Return the ranges that a spreadsheet may have turned into this date.

    It reads "3-4" as a day and a month, in either order, and "1-50" as January 1950.
    """
    if len(cell) > 30 or not _DATE.fullmatch(text := simple(cell)):
        return set()
    parts = re.findall(r"\d+|[a-z]{3,}", re.sub(r"[ t]\d+:[\d:]+", "", text))
    numbers = [int(it) if it.isdecimal() else _MONTHS.index(it[:3]) + 1 for it in parts]
    if len(numbers) == 2:
        low, high = sorted(it % 100 or 100 for it in numbers)
        return {(low, high)}
    year = numbers.pop(0 if len(parts[0]) == 4 and parts[0].isdecimal() else 2)
    low, high = sorted(numbers)
    return {(low, high), (high, year % 100 or 100)} if low == 1 else {(low, high)}


@lru_cache(maxsize=4096)
def weight(cell: str) -> Fraction | None:
    """Return the number in "3", "12.5%", "0,25", "1/6", "1 in 6" or "x2"."""
    found = _WEIGHT.fullmatch(re.sub("[ -]in[ -]", "/", simple(cell))) if len(cell) < 40 else None
    return Fraction(found[1].replace(",", ".")) if found else None


def separate_ranges(cell: str) -> list[Range]:
    """Return a range for each die of a key such as "3-6;1-2", in which dice are not added."""
    parts = [ranges(it) for it in cell.split(";")] if 0 < cell.count(";") < 4 else []
    return [it[0] for it in parts] if all(len(it) == 1 for it in parts) else []


def is_number(cell: str) -> bool:
    """Return whether a cell could be a row's totals or weight."""
    return not _WORDS.match(cell) and bool(
        ranges(cell) or weight(cell) is not None or date_ranges(cell) or separate_ranges(cell)
    )


def header_dice(header: str) -> str:
    """Return the dice that the header of a column of totals names, or ""."""
    formula = simple(header).removeprefix("dice:").partition("|")[0].strip()
    formula = formula.replace("d00", "d100")
    formula = re.sub(r"^([1-3]d)$", r"\g<1>6", formula)  # Traveller's 2D.
    return standard_dice(formula) or next(iter(dice_in(formula)), "")


def end_in(header: str) -> tuple[Role, str]:
    """Split a header such as "Min (d8+d12)" or "Night to" into its end of a range and the rest."""
    if role(header) in ("from", "to"):
        return role(header), ""
    words = header.replace("_", " ").split()
    for word, rest in ((words[:1], words[1:]), (words[-1:], words[:-1])):
        if (side := role("".join(word))) in ("from", "to"):
            return side, re.sub(r"^\((.*)\)$", r"\1", " ".join(rest))
    return "", header


@lru_cache(maxsize=4096)
def role(header: str) -> Role:
    """Return what a column with this header holds, or "" if the header does not tell."""
    if len(header) > 60 or header.isdecimal():
        return ""
    words = in_english(simple(header)).replace("_", " ")
    rest = " ".join(re.sub(r"[():.;\[\]]", " ", IN_WORDS.sub("", words)).split())
    for name, pattern in _ROLES.items():
        if pattern.fullmatch(rest) or pattern.fullmatch(rest.rstrip("% ")):
            return "rolls" if rest != words and name != "text" and dice_in(words) else name
    read = standard_dice if rest else header_dice
    is_only_dice = _DICE_START.match(words) and (
        read(words) or any(it.is_alone and it.dice != it.bare for it in phrases(words))
    )
    return "rolls" if is_only_dice or words.startswith("dice:") else ""
