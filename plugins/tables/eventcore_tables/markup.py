"""Turning HTML and Markdown into plain text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeAlias

import lxml.etree
from lxml.html.defs import tags as html_tags
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from eventcore_tables.inline import IN_BRACKETS
from eventcore_tables.limits import OverLimit

Element: TypeAlias = Any

_TAGS = html_tags | {"mark", "s", "del", "figure", "details", "summary", "section", "main", "wbr"}
_BLOCKS = {"p", "div", "br", "li", "tr", "hr", "blockquote", *(f"h{n}" for n in range(1, 7))}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_HIDDEN = {"script", "style", "template", "head"}
_NOT_SHOWN = re.compile(r"display: ?none")
_BARE_TAG = re.compile(r"<([A-Za-z][\w-]{0,40})(?=[^<>=/]{0,80}>)")
_END_TAG = re.compile(r"</([\w-]{1,41})>")
_IN_BRACKETS = re.compile(IN_BRACKETS)
_MARKDOWN_SIGNS = re.compile(r"[\[*_`<&\\#~]")


def parse_html(html: str, place: str) -> Element:
    """Return the tree of a page or a fragment. A placeholder such as <name> stays text."""
    closed = set(_END_TAG.findall(html))
    html = _BARE_TAG.sub(
        lambda it: it[0] if it[1].lower() in _TAGS or it[1] in closed else f"&lt;{it[1]}", html
    )
    parser = lxml.etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = lxml.etree.fromstring(f"<body>{html}".encode(errors="replace"), parser)
    for error in parser.error_log:
        # The parser drops the rest of the page at its own limits, and only logs that.
        if error.level_name == "FATAL":
            raise OverLimit(f"{place} is over a limit of the HTML parser: {error.message.strip()}")
    return root


def text_of(element: Element, struck: list[str] | None = None) -> str:
    """Return an element's text, a line for each paragraph. `struck` gets what is struck out."""
    return tidy(spaced_text_of(element, struck))


def spaced_text_of(element: Element, struck: list[str] | None = None) -> str:
    """Like `text_of`, but with the spaces as they were typed."""
    return "".join(_texts(element, [] if struck is None else struck))


def is_struck(element: Element) -> bool:
    """Return whether an element's text is shown with a line through it."""
    return element.tag in ("s", "del", "strike") or "line-through" in element.get("style", "")


def _texts(element: Element, struck: list[str]) -> Iterator[str]:
    if element is None or element.tag in _HIDDEN or element.get("class") == "mw-editsection":
        return
    if element.tag == "span" and (
        "hidden" in element.attrib or _NOT_SHOWN.search(element.get("style", ""))
    ):
        return  # A wiki's key for sorting.
    if is_struck(element):
        struck.append("".join(element.itertext()))
        return
    edge = "\n" if element.tag in _BLOCKS else " " if element.tag in ("td", "th") else ""
    inner = (element.text or "").replace("\n", " ")
    for child in element:
        inner += "".join(_texts(child, struck)) + (child.tail or "").replace("\n", " ")
    # What may be dice or a link to a table keeps a notation that `inline.read` knows.
    if element.tag == "code" and inner.startswith(("dice:", "dice-mod:", "dice+:", "dice-:")):
        inner = f"`{inner}`"
    elif element.tag == "sup":
        inner = inner.translate(_RAISED)  # Otherwise 3 with the footnote 1 would be 31.
    elif element.tag == "a" and (target := element.get("href")) and "//" not in target:
        inner = f"[{inner}]({target})" if inner and "[" not in inner and "]" not in inner else inner
    yield from (edge, inner, edge)


def tidy(text: str) -> str:
    """Return text with single spaces and no empty lines."""
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def from_html(html: str, place: str) -> str:
    """Return the text of a piece of HTML."""
    if "<" not in html and "&" not in html:
        return tidy(html)
    return text_of(parse_html(html, place))


def from_markdown(markdown: str, place: str) -> str:
    """Return the text of a piece of Markdown."""
    return from_html(to_html(markdown) if _MARKDOWN_SIGNS.search(markdown) else markdown, place)


def to_html(markdown: str) -> str:
    """Return the HTML for a Markdown document."""
    return str(_markdown().render(markdown))


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "double_brackets", _keep_double_brackets)
    parser.core.ruler.push("item_numbers", _keep_item_numbers)
    return parser


def _keep_item_numbers(state: StateCore) -> None:
    """Markdown numbers a list anew, but the numbers that were typed may be totals of dice."""
    for token in state.tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)


def _keep_double_brackets(state: StateInline, silent: bool) -> bool:
    """Without this, the stars in "[[1d6*10]] and [[1d4*5]]" would be emphasis."""
    found = _IN_BRACKETS.match(state.src, state.pos, state.posMax)
    if found:
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)
