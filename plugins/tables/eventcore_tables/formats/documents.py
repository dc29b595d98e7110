"""Markdown and HTML: the tables and lists of a page, named by the headings above them."""

import re
from collections.abc import Iterator
from itertools import pairwise

import attrs

from eventcore import quoted
from eventcore_tables import inline, limits
from eventcore_tables.files import Source
from eventcore_tables.formats.sheets import Rows, Sheet, Span
from eventcore_tables.layouts import cells, pasted
from eventcore_tables.layouts.account import EMPTY, OUTSIDE, Line
from eventcore_tables.layouts.grid import Grid
from eventcore_tables.markup import Element, is_struck, parse_html, spaced_text_of, text_of
from eventcore_tables.model import Remark
from eventcore_tables.names import name_in, names_dice, without_dice
from eventcore_tables.phrases import dice_in, title_dice, usual_dice_in

COMMENT = "A comment between %% signs was left out"

_BLOCK_ID = re.compile(r"\^([\w-]+)")
_LAST_BLOCK_ID = re.compile(r"\s\^([\w-]+)$")
_RANGE_ITEM = re.compile(r"\n\d{1,3} ?[-–] ?\d{1,3}[.):] ")
_STARTS_ROW = re.compile(r"\d{1,4}(?: ?[-–] ?\d{1,4})?(?=[\s.:)])")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_READ = (*_HEADINGS, "p", "table", "ol", "ul", "pre")
_CAPTION_PREFIX = re.compile(r"^table(?: [\d.-]+)? ?[-:–—] ?", re.IGNORECASE)
_CONTINUED = re.compile(
    r"[ ,:–-]{0,4}\(?\b(?:cont(?:inued|'?d)?\.?|part \w+|\d+ ?[-–] ?\d+)\)?$", re.IGNORECASE
)


def read(source: Source, html: str, *, is_markdown: bool) -> list[Grid | Remark]:
    """Return the grids of a page."""
    page = _Page(source, limits.Budget(source.name), is_markdown)
    root = parse_html(html, source.name)
    comments, is_comment = list[Remark](), False
    for element in _blocks(root) if root is not None else ():
        # Obsidian hides what stands between two "%%".
        text = "".join(element.itertext()) if is_markdown and element.tag != "pre" else ""
        if text.startswith("%%") and text.count("%%") % 2 and not is_comment:
            comments.append(Remark(COMMENT, f"{source.name}, from {quoted(text)}"))
            is_comment = True
        elif is_comment:
            is_comment = not text.count("%%") % 2
        else:
            page.add(element)
    # One line is a sentence, even if it starts with a number.
    grids = [
        it
        for it in page.grids
        if it.lines[1:]
        or it.has_header is not False
        or it.remarks
        or (it.lines and it.lines[0].cells[1:])
    ]
    return [*grids, *comments]


def _blocks(element: Element) -> Iterator[Element]:
    """Return the headings, paragraphs, lists and tables, in order."""
    for child in element:
        is_leaf = (
            child.tag in ("div", "summary")
            and next(child.iterdescendants("div", *_READ), None) is None
        )
        if is_leaf or (child.tag in _READ and not _is_frame(child)):
            yield child
        elif child.tag not in ("script", "style", "nav"):
            yield from _blocks(child)


def _is_frame(element: Element) -> bool:
    """Whether an element only arranges the tables in it. A roll table's row may hold one too."""
    if element.find(".//table") is None:
        return False
    firsts = (it[0] for it in _own_rows(element) if len(it))
    return sum(bool(cells.ranges((it.text or "").strip())) for it in firsts) < 2


def _own_rows(table: Element) -> list[Element]:
    rows = table.iter("tr") if table.tag == "table" else ()
    return [it for it in rows if next(it.iterancestors("table")) is table]


@attrs.define
class _Page:
    """Follows a page from the top, to know what stands above each table."""

    source: Source
    budget: limits.Budget
    is_markdown: bool
    grids: list[Grid] = attrs.Factory(list)
    headings: dict[str, str] = attrs.Factory(dict)
    caption: str = ""
    paragraph: str = ""
    is_new_section: bool = True

    def add(self, element: Element) -> None:
        if element.tag in _HEADINGS:
            self.headings = {tag: it for tag, it in self.headings.items() if tag < element.tag}
            self.headings[element.tag] = inline.plain(text_of(element))
            self.caption, self.paragraph, self.is_new_section = "", "", True
        elif element.tag == "table":
            self._add_table(element)
        elif element.tag in ("ol", "ul"):
            self._add_list(element)
        elif element.tag == "pre":
            lines = "".join(element.itertext()).split("\n")
            if (
                any(map(dice_in, self._near(*lines[:2])))
                and sum(bool(_STARTS_ROW.match(it.lstrip())) for it in lines) > 1
            ):
                rows = [[it] for it in pasted.folded(lines) if it.strip("-=+ ")]
                self._add_rows(self._sheet(), rows, has_header=False)
        else:
            self._add_paragraph(element)

    def _titles(self) -> list[str]:
        """The caption and the headings above this place, nearest first."""
        above = (it for _, it in sorted(self.headings.items(), reverse=True))
        return [_CAPTION_PREFIX.sub("", it) for it in (self.caption, *above) if it]

    def _near(self, *more: str) -> list[str]:
        return [*more, *self._titles()[:1], self.paragraph, *self._titles()[1:]]

    def _names(self) -> list[str]:
        return [*filter(None, map(name_in, self._titles()))] or [self.source.stem]

    def _sheet(self) -> Sheet:
        return Sheet(f"{self.source.name}, table {self._names()[0]}", self.budget)

    def _add_paragraph(self, element: Element) -> None:
        struck: list[str] = []
        text, sheet = text_of(element, struck), self._sheet()
        lines = text.splitlines()
        sheet.strike(1, struck)
        if block := _BLOCK_ID.fullmatch(text):
            self._name_last(block[1])
        elif lines and all("|" in it for it in lines) and (len(lines) > 2 or text[0] == "|"):
            # Rows whose line of dashes is missing, or that an empty line has cut off.
            rows = [it.removeprefix("|").split("|") for it in lines if it.strip("|-: ")]
            self._add_rows(sheet, rows, has_header=None)
        elif sum(map(bool, map(_STARTS_ROW.match, lines))) >= min(3, max(len(lines) / 2, 1)):
            lines = spaced_text_of(element).strip().splitlines() if self.is_markdown else lines
            self._add_rows(sheet, [[it] for it in lines if it.strip()], has_header=False)
        else:
            bold = "".join(text_of(it) for it in element if it.tag in ("strong", "b"))
            is_bold = bold and bold in (without_dice(text), text)
            if (is_bold or _CAPTION_PREFIX.match(text) or names_dice(text)) and len(text) < 120:
                # "Roll 1d6" below a caption adds its dice, and is no new name.
                before = self.caption if not name_in(text) and not title_dice(self.caption) else ""
                dice = title_dice(text)
                self.caption = f"{before} ({dice})" if before and dice else inline.plain(text)
            self.paragraph = text

    def _add_list(self, element: Element) -> None:
        _take_later_items(element)
        sheet, items = self._sheet(), []
        for number, item in enumerate(element.findall("li"), 1):
            struck: list[str] = []
            items.append(text_of(item, struck))
            sheet.strike(number, struck)
        numbers = _item_numbers(element)
        dice = title_dice("".join(self._titles()[:1]))
        sides = int(dice[2:]) if re.fullmatch(r"1d\d+", dice) else 0
        fits = self._dice_for(len(items))
        is_odd = numbers != list(range(1, len(items) + 1)) or any(map(_RANGE_ITEM.search, items))
        if numbers and (is_odd or fits or 0 < 0.8 * sides - 1 <= len(items)):
            items = [f"{n}. {it}" for n, it in zip(numbers, items, strict=True)]
            # Markdown takes a mistyped item for a second line of the one above.
            items = "\n".join(items).split("\n") if is_odd or not fits else items
        if items:
            self._add_rows(sheet, [[it] for it in items], has_header=False, is_list=True)
        else:  # A list above has taken its items, so a block id that follows is that list's.
            self.paragraph = ""

    def _add_table(self, table: Element) -> None:
        for caption in table.findall("caption"):
            self.caption = inline.plain(text_of(caption))
        sheet = self._sheet()
        lines = sheet.lines(_rows(table, sheet))
        for text in filter(None, map(str.strip, _loose_texts(table))):
            sheet.note(OUTSIDE, None, text)  # A browser shows it above the table.
        has_header = table.find(".//th") is not None and bool(lines) and lines[0].number == 1
        self._add_grid(sheet, lines, has_header=has_header)

    def _add_rows(
        self, sheet: Sheet, rows: list[list[str]], *, has_header: bool | None, is_list: bool = False
    ) -> None:
        if rows and (block := _LAST_BLOCK_ID.search(rows[-1][-1])):
            rows[-1:] = [[*rows[-1][:-1], rows[-1][-1][: block.start()]], [block[0]]]
        lines = sheet.lines((n, dict(enumerate(it))) for n, it in enumerate(rows, 1))
        self._add_grid(sheet, lines, has_header=has_header, is_list=is_list)

    def _hints(self) -> tuple[str, ...]:
        return tuple(it for text in self._near() for it in usual_dice_in(text)[:4])

    def _dice_for(self, count: int) -> str:
        """Return the dice named nearby that show one die with this many sides, or ""."""
        dice = (f"1d{count}", f"2d{count}kh1", f"2d{count}kl1")
        return next((it for it in self._hints() if it in dice), "")

    def _add_grid(
        self, sheet: Sheet, lines: list[Line], *, has_header: bool | None, is_list: bool = False
    ) -> None:
        block = _BLOCK_ID.fullmatch("".join(lines[-1].filled)) if lines else None
        lines = lines[:-1] if block else lines
        (name, *headings), titles, hints = self._names(), self._titles(), self._hints()
        last = self.grids[-1] if self.grids else None
        shared = _CONTINUED.sub("", last.name) if last else ""
        is_titled = self.caption or self.is_new_section
        if last and (not is_titled or shared == _CONTINUED.sub("", name)) and _goes_on(last, lines):
            offset, width = last.lines[-1].number, len(last.lines[0].cells)
            for cell in {id(it): it for line in lines for it in line.filled}.values():
                cell.row += offset
            last.lines.extend(
                Line(offset + it.number, [*it.cells, *[EMPTY] * width][:width]) for it in lines
            )
            self.grids[-1] = attrs.evolve(
                last, name=shared or last.name, remarks=last.remarks + sheet.remarks
            )
        else:
            # A list is a table only if it has as many items as a die named near it has sides.
            is_narrow = lines and len(lines[0].cells) == 1
            own = self._dice_for(len(lines) - bool(has_header)) if is_narrow else ""
            self.grids.append(
                Grid(
                    name,
                    sheet.place,
                    lines,
                    title=f"({own})" if own else "".join(titles[:1]),
                    notes=(*titles[:1], self.paragraph),
                    hints=hints,
                    headings=tuple(headings),
                    aliases=(
                        *titles[: 1 + bool(self.caption)],
                        *(f"{it} {name}" for it in headings),
                        self.source.stem,
                    ),
                    in_document=True,
                    is_list=is_list,
                    has_header=has_header,
                    remarks=sheet.remarks,
                    is_untitled=not any(map(name_in, titles)),
                    former_name=without_dice("".join(titles[:1])) or self.source.stem,
                )
            )
        if lines[1:] or is_list or (lines and lines[0].cells[1:]):
            self.caption, self.paragraph = "", ""
        self.is_new_section = False
        if block:
            self._name_last(block[1])

    def _name_last(self, block: str) -> None:
        """Give the table above the id by which Obsidian links to it."""
        if self.grids and not self.paragraph:
            last = self.grids[-1]
            self.grids[-1] = attrs.evolve(last, aliases=(*last.aliases, block), block_id=block)


def _goes_on(grid: Grid, lines: list[Line]) -> bool:
    """Whether rows are the rest of a table: its header or none, and then the next totals."""
    if grid.block_id or not (grid.lines and lines):
        return False
    width, own = len(grid.lines[0].cells), len(lines[0].cells)
    rows = [it for it in lines if it.cells != grid.lines[0].cells]
    first = next(filter(None, map(_totals, grid.lines)), None)
    last, after = _totals(grid.lines[-1]), _totals(rows[0]) if rows else None
    if not (first and last and after) or own > width or (own == 1) != (width == 1):
        return False
    low = after[0] or 100 * (last[1] == 99)
    if first[0] > last[0] > 0:  # It counts down.
        return after[1] < last[0]
    return low == last[1] + 1 if width == 1 else 0 < last[1] < low


def _totals(line: Line) -> cells.Range | None:
    start = _STARTS_ROW.match(line.cells[0]) if len(line.cells) == 1 else None
    ranges = cells.ranges(start[0] if start else line.cells[0])
    return (ranges[0][0], ranges[-1][1]) if ranges else None


def _take_later_items(first: Element) -> None:
    """Move the items of an ordered list that goes on after some paragraphs into its first part."""
    last = _item_numbers(first)[-1:]
    for later in first.itersiblings() if last else ():
        if later.tag == "ol" and (numbers := _item_numbers(later))[:1] == [last[0] + 1]:
            first.extend(later.findall("li"))
            last = numbers[-1:]
        elif later.tag not in ("p", "blockquote"):
            return


def _item_numbers(element: Element) -> list[int]:
    """Return the numbers of an ordered list. Those typed as "1. 1. 1." count up from the first."""
    items = element.findall("li") if element.tag == "ol" else []
    step = -1 if element.get("reversed") is not None else 1
    start = _whole(element.get("start", ""), len(items) if step < 0 else 1)
    numbers: list[int] = []
    for item in items:
        numbers.append(_whole(item.get("value", ""), numbers[-1] + step if numbers else start))
    steps = {(a < b) - (a > b) for a, b in pairwise(numbers)}
    return numbers if len(steps) < 2 and 0 not in steps else list(range(1, len(items) + 1))


def _rows(table: Element, sheet: Sheet) -> Rows:
    """Return the rows, and note the cells that span several rows or columns."""
    rows = sorted(_own_rows(table), key=lambda it: it.getparent().tag == "tfoot")
    covered: dict[int, int] = {}  # For each column, the last row that a cell above reaches.
    for number, element in enumerate(rows, 1):
        row, column, struck = dict[int, str](), 0, list[str]()
        for cell in () if is_struck(element) else element.iterchildren("td", "th"):
            while covered.get(column, 0) >= number:
                column += 1
            down = _whole(cell.get("rowspan", ""), 1) or len(rows)
            across = min(_whole(cell.get("colspan", ""), 1) or 1, limits.MAX_COLUMNS)
            # A wiki may show a die's face or a result only as a picture.
            pictures = (it.get("alt", "") for it in cell.iter("img"))
            row[column] = text_of(cell, struck) or " ".join(pictures)
            if down * across > 1:
                sheet.budget.spend(elements=min(down, len(rows) - number + 1) * across)
                sheet.merged.append(Span(number, column, number + down - 1, column + across - 1))
                covered.update(dict.fromkeys(range(column, column + across), number + down - 1))
            column += across
        sheet.strike(number, [" ".join(element.itertext())] if is_struck(element) else struck)
        yield number, row


def _loose_texts(part: Element) -> Iterator[str]:
    """Give the texts that stand in a table, but in none of its cells."""
    yield part.text or ""
    for child in part:
        if child.tag not in ("td", "th", "caption", "script", "style", "template"):
            yield from _loose_texts(child)
        yield child.tail or ""


def _whole(value: str, default: int) -> int:
    return int(value) if value.strip().isdecimal() and len(value) < 7 else default
