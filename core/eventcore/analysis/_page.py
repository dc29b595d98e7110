"""A report as one HTML page. It has no script and loads nothing."""

from __future__ import annotations

import html
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from eventcore.analysis import _wording as words
from eventcore.analysis._requirements import import_extra

if TYPE_CHECKING:
    from eventcore.analysis._report import Report

_MOST_PLOTTED = 100
_MOST_UNFOLDED = 3
_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2733; background: #fff;
  max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { margin-bottom: 0 }
h2 { margin: 2.2rem 0 0.4rem; border-bottom: 1px solid #cbd2d9 }
p { margin: 0.4rem 0; color: #52606d }
img { width: 100%; margin: 0.6rem 0 }
div { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: 14px; margin-bottom: 0.6rem }
th, td { padding: 0.2rem 0.6rem; text-align: right; white-space: nowrap;
  font-variant-numeric: tabular-nums }
tr > :first-child { text-align: left; white-space: normal }
thead th { border-bottom: 1px solid #9aa5b1 }
tbody tr:nth-child(even) { background: #f5f7fa }
summary { cursor: pointer; color: #2b5d8f; font-size: 14px }
</style>"""


def require_plots() -> None:
    """Raise `InputError`, saying what to install, unless a page can be made."""
    import_extra("matplotlib", extra="plots", purpose="An HTML report")


def page(report: Report) -> str:
    """Return the whole page."""
    require_plots()
    return "\n".join([_HEAD, *_parts(report), "</html>\n"])


def _parts(report: Report) -> Iterator[str]:
    yield _tag("title", f"{report.title}: balance report")
    yield _tag("h1", report.title)
    yield from (_tag("p", line) for line in words.opening(report))
    for section in (
        *words.differences(report),
        *words.balances(report),
        *words.frequencies(report),
    ):
        yield _tag("h2", section.title)
        yield from (_tag("p", line) for line in section.text)
        if section.plot:
            yield _image(_plot(report, section), f"A plot: {section.title}")
        yield from map(_table, section.tables)
        is_difference = section.plot == "differences"
        for player, figure in section.players.items():
            if rows := words.sources(report, figure):
                summary = _tag("summary", f"{player}, event by event")
                table = _table([("Event", "Difference" if is_difference else "Net"), *rows])
                opened = " open" if is_difference and len(rows) <= _MOST_UNFOLDED else ""
                yield f"<details{opened}>{summary}{table}</details>"


def _plot(report: Report, section: words.Section) -> bytes:
    from eventcore.analysis import _plots

    if section.plot == "frequencies":
        return _plots.frequencies([*report.events.values()][:_MOST_PLOTTED], report.turns)
    players: Any = dict([*section.players.items()][:_MOST_PLOTTED])
    plot = _plots.balances if section.plot == "balances" else _plots.differences
    return plot(players, section.measure)


def _text(text: str) -> str:
    return html.escape("".join(it if it.isprintable() else " " for it in text))


def _tag(name: str, text: str) -> str:
    return f"<{name}>{_text(text)}</{name}>"


def _image(svg: bytes, description: str) -> str:
    # A browser runs nothing inside an image, and ids of different plots cannot clash.
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return f'<img alt="{_text(description)}" src="{source}">'


def _table(rows: Iterable[Sequence[str]]) -> str:
    head, *body = rows
    lines = "\n".join(_row("td", row) for row in body)
    return f"<div><table><thead>{_row('th', head)}</thead><tbody>\n{lines}</tbody></table></div>"


def _row(name: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(_tag(name, cell) for cell in cells)}</tr>"
