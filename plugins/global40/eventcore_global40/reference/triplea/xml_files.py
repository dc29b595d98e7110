"""Reading XML from a stranger: within limits, with no entities, and fetching nothing."""

# no translation

import codecs
import contextlib
import os
import re
from pathlib import Path
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from eventcore import WorldError, read_text

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 40
MAX_ELEMENTS = 200_000

_DECLARED_ENCODING = re.compile(rb"\s*<\?xml[^>]{0,100}encoding\s*=\s*[\"']([\w.-]{1,40})")
_OTHER_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(?=[A-Za-z_][\w.-]{0,60};)")
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b")
_LINE = "#line"
"""No attribute of a file can have this name."""

_CUT_SHORT = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def is_xml(path: str | os.PathLike[str]) -> bool:
    """Return True if a file is XML, by its suffix or else by its first character."""
    if Path(path).suffix.lower() == ".xml":
        return True
    # A pipe can be read only once, so it is not sniffed.
    return os.path.isfile(path) and read_xml_text(path).lstrip().startswith("<")


def read_xml_text(path: str | os.PathLike[str]) -> str:
    """Return a file's text: as Unicode, or else as it declares, or else as Windows-1252."""
    try:
        return read_text(path, limit=MAX_BYTES)
    except WorldError as unreadable:
        try:
            if not os.path.isfile(path) or os.path.getsize(path) > MAX_BYTES:
                raise
            data = Path(path).read_bytes()
        except OSError:
            raise unreadable from None
    if data.startswith(_ARCHIVES):
        raise WorldError(
            f"Cannot use {os.fspath(path)}: it is compressed, like a TripleA saved game or a "
            "downloaded map. Give the XML file in the map's games folder."
        )
    return _decode_damaged(data)


def _decode_damaged(data: bytes) -> str:
    """Text from what is not clean Unicode. `parse` finds out if it is cut short, or no XML."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "ignore")
    with contextlib.suppress(ValueError):
        # Unlike `decode`, this puts up with half a character at the end.
        return codecs.getincrementaldecoder("utf-8-sig")().decode(data)
    data = data.removeprefix(codecs.BOM_UTF8)
    if declared := _DECLARED_ENCODING.match(data):
        with contextlib.suppress(LookupError, ValueError):
            # Some codecs make lone surrogates, which `encode` refuses, as expat would.
            return data.decode(declared[1].decode()).encode().decode()
    return data.decode("cp1252", "replace")


def parse(text: str) -> Element:
    """Return the root element. Names of elements and attributes are in lower case; text is dropped.

    The "attatch" of older TripleA files is read as "attach".
    """
    # A download that broke off may be padded with zeros. Under a DOCTYPE expat would silently
    # drop an entity that it does not know, and read "1&x;" as 1.
    text = _OTHER_ENTITY.sub("&amp;", text.rstrip("\0"))
    if not text.strip():
        raise WorldError("it is empty")
    builder, depth, count = TreeBuilder(), 0, 0
    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        if depth > MAX_DEPTH:
            raise WorldError(f"it nests deeper than the limit of {MAX_DEPTH}")
        if count > MAX_ELEMENTS:
            raise WorldError(f"it is over the limit of {MAX_ELEMENTS:,} elements")
        tidy = {_modern(name): " ".join(value.split()) for name, value in attributes.items()}
        builder.start(_modern(tag), {**tidy, _LINE: str(parser.CurrentLineNumber + blank_lines)})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(_modern(tag))

    def refuse_entity(name: str, *_: object) -> NoReturn:
        raise WorldError(f"it declares the entity {name!r:.60}, and entities are not allowed")

    def refuse_web_page(doctype: str, *_: object) -> None:
        if doctype.lower() == "html":
            raise WorldError("it is no TripleA game but a web page; download the raw file")

    # Expat fetches a DTD only through a handler, and is given none.
    parser = expat.ParserCreate()
    parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler, parser.StartDoctypeDeclHandler = refuse_entity, refuse_web_page
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        cause = f"it is not XML ({expat.ErrorString(error.code)})"
        cause = "it is cut short" if error.code in _CUT_SHORT else cause
        raise WorldError(f"{cause} at line {error.lineno + blank_lines}") from error
    return builder.close()


def attribute(element: Element, name: str) -> str:
    """Return an attribute that the element must have."""
    if text := element.get(name):
        return text
    raise refusal(element, f"a <{element.tag:.60}> has no {name}")


def line_of(element: Element) -> str:
    """Return where an element stands, for a message."""
    return f"line {element.get(_LINE)}"


def refusal(element: Element, problem: str) -> WorldError:
    """Return the error for something wrong with one element."""
    return WorldError(f"{line_of(element)}: {problem}")


def _modern(name: str) -> str:
    return name.lower().replace("attatch", "attach")


def by_name(elements: list[Element], what: str, limit: int) -> dict[str, Element]:
    """Return the elements by their `name`. There must be at least one, and no name twice."""
    if not elements:
        raise WorldError(f"it is no TripleA game: it lists no {what}")
    if len(elements) > limit:
        raise WorldError(f"it is over the limit of {limit:,} <{what}> elements")
    named: dict[str, Element] = {}
    for element in elements:
        if (name := attribute(element, "name")) in named:
            raise refusal(element, f"it lists the {what} {name!r:.60} twice")
        named[name] = element
    return named


def flag(element: Element, key: str) -> bool:
    """Return True if the attribute is "true"."""
    return element.get(key, "").lower() == "true"


def number(element: Element, key: str) -> int:
    """Return an attribute as a whole number, or 0 if it is absent."""
    return whole(element.get(key) or "0", element, key)


def whole(text: str, element: Element, what: str) -> int:
    """Return `text` as a whole number, or raise an error that names its element's line."""
    if not re.fullmatch(r"[+-]?[0-9]{1,10}", text):
        raise refusal(element, f"the {what} must be a whole number, not {text!r:.60}")
    return int(text)
