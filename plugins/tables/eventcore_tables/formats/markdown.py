"""Markdown's tables as people type them, mended so that the parser drops no cell."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile

from eventcore_tables import limits
from eventcore_tables.layouts.pasted import with_sub_tables
from eventcore_tables.markup import to_html

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?:.*\n){0,500}?(?:---|\.\.\.)[ \t]*\n")
_FENCED = re.compile(r"\s*```(?:md|markdown)?\n(.*)\n```\s*", re.DOTALL)
_HOLDS_PIPES = re.compile(
    r"\[\[[^\[\]|\n]{1,300}\|[^\[\]|\n]{1,300}\]\]|`dice[-+\w]{0,4}:[^`\n]{1,300}`"
)
_PIPE = re.compile(r"(?<!\\)\|")
_DASHES = re.compile(r"(?=.*\|)(?=.*-)[>|:\- \t]+")
_RULER = re.compile(r" *[-=]{2,}(?: +[-=]{2,})+ *")
_LIST_ITEM = re.compile(r"\s*(?:\d+[.)]|[-*]) ")
_FRAME = re.compile(r"\+[-=:+]{3,}\+ *")


def html_of(text: str, place: str) -> str:
    """Return the HTML for a Markdown file."""
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
    if (fenced := _FENCED.fullmatch(text)) and "```" not in fenced[1]:
        text = fenced[1]
    # Markdown takes an indented table for code, and a line of no-break spaces for a row.
    text = re.sub(r"^[^\S\n]+(?=\||$)", "", text, flags=re.MULTILINE)
    lines = [it for it in text.split("\n") if not _FRAME.fullmatch(it)]
    limits.check(text.count("\n|"), limits.MAX_ROWS, "rows", place)
    limits.check(text.count("|"), limits.MAX_CELLS, "cells", place)
    budget, index = limits.Budget(place), 0
    while index < len(lines):
        if _RULER.fullmatch(lines[index]):
            index = _with_pipes(lines, index, budget)
        elif index and "|" in lines[index - 1] and _DASHES.fullmatch(lines[index]):
            index = _widened(lines, index, budget)
        index += 1
    return to_html("\n".join(_unindented(lines)))


def _unindented(lines: list[str]) -> Iterator[str]:
    """Put an indented table on the line of its row. Only a list keeps its indentation."""
    for group in with_sub_tables(lines):
        is_kept = not group[1:] or _LIST_ITEM.match(group[0])
        yield from group if is_kept else ["; ".join([group[0], *map(str.strip, group[1:])])]


def _end_of_paragraph(lines: list[str], start: int) -> int:
    return start + len(list(takewhile(lambda n: lines[n].strip("> "), range(start, len(lines)))))


def _widened(lines: list[str], at: int, budget: limits.Budget) -> int:
    """Give the header above line `at` as many cells as the widest row. Return the table's end."""
    end = _end_of_paragraph(lines, at)
    for n in range(at - 1, end):
        # The pipe in [[Note|label]] does not end a cell.
        lines[n] = _HOLDS_PIPES.sub(lambda it: _PIPE.sub(r"\\|", it[0]), lines[n])
    widths = [
        len(_PIPE.split(re.sub(r"^[> ]*\||(?<!\\)\|$", "", it.rstrip())))
        for it in lines[at - 1 : end]
    ]
    budget.spend(cells=max(widths) * len(widths))
    for n, cell in enumerate(("", "-")):
        if missing := max(widths) - widths[n]:
            lines[at - 1 + n] = (
                re.sub(r"(?<!\\)\|$", "", lines[at - 1 + n].rstrip()) + f"| {cell} " * missing + "|"
            )
    return end


def _with_pipes(lines: list[str], at: int, budget: limits.Budget) -> int:
    """Rewrite Pandoc's table whose columns are marked by the dashes in line `at`."""
    starts = [it.start() for it in re.finditer(r"\S+", lines[at])]
    end = _end_of_paragraph(lines, at)
    header = lines[at - 1] if at and lines[at - 1].strip() else ""
    top = lines[at - 2].strip() if header and at > 1 else ""
    if top and not top.strip("-= "):  # With a line above the header, the rows may be set apart.
        lines[at - 2] = ""
        later = range(at + 1, min(at + 1000, len(lines)))
        end = next((n + 1 for n in later if lines[n].strip() == top), end)
    rows = [it for it in lines[at + 1 : end] if it.strip("-= ")]
    if not rows or (not header and rows[1:] and _RULER.fullmatch(lines[at + 2])):
        return at
    budget.spend(cells=len(starts) * len(rows))

    def piped(line: str) -> str:
        cells: list[list[str]] = [[] for _ in starts]
        for word in re.finditer(r"\S+", line):
            cells[max(bisect_right(starts, min(word.start() + 1, word.end() - 1)) - 1, 0)].append(
                _PIPE.sub(r"\\|", word[0])
            )
        return f"| {' | '.join(map(' '.join, cells))} |"

    table = "\n".join(["", piped(header), "|-" * len(starts) + "|", *map(piped, rows)])
    first = at - bool(header)
    lines[first:end] = [table, *[""] * (end - first - 1)]
    return end - 1
