"""Tables as CSV, Markdown and Foundry's JSON. Each can be read back, and text stays text."""

import csv
import hashlib
import html
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from eventcore import Dice
from eventcore_tables.model import OPEN, Roll
from eventcore_tables.names import slug
from eventcore_tables.notation import standard_dice
from eventcore_tables.writing.listing import Entry, Listing, Target, Words, by_weight

_LIVE_MARKUP = re.compile(r"(?<=\[)(?=\[)|(?<=@)(?=\w+\[)|(?<=`)(?=dice[-+:])")
# A spreadsheet may split cells at semicolons and tabs too, whatever the quotes say.
_FORMULA = re.compile(r"(^|[;\t\n\r])(\s*)(?=[=+\-@])")
_DIGIT_DICE = re.compile(r"(?P<sign>^|[+-])d(?P<digits>666?)(?!\d)(?:\*(?P<factor>\d+))?")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>&|~#!$]")


def _inert(text: str) -> str:
    """Return a text in which an invisible character keeps brackets from being rolls or links."""
    return _LIVE_MARKUP.sub("\u2060", text)


def _text(
    words: Words,
    escape: Callable[[str], str],
    link: Callable[[Target], str],
    formula: Callable[[str], str] = str,
) -> str:
    """Return an event's text, with its dice and its links."""
    parts = [
        f"[[{formula(it.dice)}]]" + (f"{{{escape(it.label)}}}" if it.label else "")
        if isinstance(it, Roll)
        else escape(it)
        for it in words.pieces
    ]
    return "".join([*parts, *(escape("\nRoll on ") + link(it) for it in words.then)])


def _key(entry: Entry) -> str:
    """A spreadsheet would take "1-2" for a date."""
    if OPEN in (-entry.low, entry.high):
        return f"{entry.low} or more" if entry.high == OPEN else f"{entry.high} or less"
    return str(entry.low) if entry.low == entry.high else f"{entry.low} to {entry.high}"


def _grid(
    table: Listing, escape: Callable[[str], str], link: Callable[[Target], str]
) -> Iterator[list[str]]:
    """Return the header and the rows. A row with several results is repeated for each."""
    yield [
        "Cards" if table.is_deck else table.dice if standard_dice(table.dice) else "Roll",
        "Result",
        "Details",
    ]
    for entry in table.entries:
        key = str(entry.high - entry.low + 1) if table.is_deck else _key(entry)
        for result in entry.results:
            if isinstance(result, Target):
                yield [key, link(result), ""]
            else:
                text = _text(result, escape, link)
                yield [key, escape(result.title), text] if result.title else [key, text, ""]
        if not entry.results:
            yield [key, "–", ""]


def to_csv(tables: Sequence[Listing]) -> str:
    """Return the tables one below the other, each under its title and id."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for table in tables:
        rows = [
            [f"{table.title} [{table.id}]", "", ""],
            *_grid(table, _inert, lambda it: f"[[{it.id}]]"),
        ]
        writer.writerows([_FORMULA.sub(r"\1\2'", cell) for cell in row] for row in rows)
        writer.writerows([["", "", ""]] * (table is not tables[-1]))
    return out.getvalue()


def to_markdown(tables: Sequence[Listing]) -> str:
    """Return a heading and a pipe table for each table."""

    def escape(text: str) -> str:
        return re.sub("\r\n?|\n", "<br>", _MARKDOWN_SIGNS.sub(r"\\\g<0>", _inert(text)))

    def heading(table: Listing | Target) -> str:
        return table.title if slug(table.title) == table.id else f"{table.title} [{table.id}]"

    def link(target: Target) -> str:
        label = target.title.replace("[", "(").replace("]", ")")
        return f"[{escape(label)}](#{slug(heading(target))})"

    parts = []
    for table in tables:
        header, *rows = _grid(table, escape, link)
        width = 3 if any(it[2] for it in rows) else 2
        lines = (f"| {' | '.join(it[:width])} |\n" for it in (header, ["---"] * 3, *rows))
        parts.append(f"## {escape(heading(table))}\n\n{''.join(lines)}")
    return "\n".join(parts)


def to_foundry(tables: Sequence[Listing]) -> str:
    """Return one table as Foundry exports it, or a list of them. It suits versions 12 and 13."""
    documents = [_document(it) for it in tables]
    return json.dumps(documents if documents[1:] else documents[0], indent=2) + "\n"


def _foundry_id(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _foundry_formula(dice: str) -> str:
    """Foundry's d66 is one die of 66 sides, and its exploding dice end in x."""

    def digits(found: re.Match[str]) -> str:
        sign, factor = found["sign"], int(found["factor"] or 1)
        places = (factor * 10**n for n in reversed(range(len(found["digits"]))))
        return sign + (sign or "+").join(f"1d6*{it}" if it > 1 else "1d6" for it in places)

    return _DIGIT_DICE.sub(digits, dice).replace("!", "x")


def _document(table: Listing) -> dict[str, Any]:
    formula, entries = table.dice, table.entries
    if table.is_deck:  # Foundry draws a result only once, so each card needs its own.
        entries = [it._replace(low=n, high=n) for it in entries for n in range(it.low, it.high + 1)]
    elif "±" in formula:  # Foundry has no such dice.
        ways = Dice(formula).weights
        sums = (
            (it.results, sum(ways[n] for n in ways if it.low <= n <= it.high)) for it in entries
        )
        formula, entries = by_weight(it for it in sums if it[1])
    results = [(entry, it) for entry in entries for it in entry.results or [Words("", ())]]
    return {
        "_id": _foundry_id(table.id),
        "name": table.title,
        "formula": _foundry_formula(formula),
        "replacement": not (table.once or table.is_deck),
        "displayRoll": True,
        "results": [
            {"_id": _foundry_id(table.id, number), **_result(*it)}
            for number, it in enumerate(results)
        ],
        "flags": {"eventcore": {"id": table.id, "deck": table.is_deck}},
    }


def _result(entry: Entry, result: Words | Target) -> dict[str, Any]:
    def escape(text: str) -> str:
        return html.escape(_inert(text), quote=False).replace("\n", "<br>")

    def link(target: Target) -> str:
        return f"@UUID[RollTable.{_foundry_id(target.id)}]{{{escape(target.title)}}}"

    low = min(entry.high, 0) - 999 if entry.low == -OPEN else entry.low
    high = max(entry.low, 0) + 999 if entry.high == OPEN else entry.high
    name = _inert(result.title)
    common = {"range": [low, high], "weight": high - low + 1, "drawn": False, "name": name}
    if isinstance(result, Target):
        id = _foundry_id(result.id)
        return {
            **common,
            "type": "document",
            "text": name,  # Foundry 13 takes this for the name, which is plain text.
            "documentUuid": f"RollTable.{id}",
            "documentCollection": "RollTable",
            "documentId": id,
        }
    text = _text(result, escape, link, _foundry_formula)
    title = f"<strong>{escape(result.title)}</strong> " if result.title else ""
    return {**common, "type": "text", "description": text, "text": title + text}


FORMATS: dict[str, tuple[str, Callable[[Sequence[Listing]], str]]] = {
    "csv": (".csv", to_csv),
    "markdown": (".md", to_markdown),
    "foundry": (".json", to_foundry),
}
"""Each format's suffix and writer."""
