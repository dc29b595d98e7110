"""Reading XML from a stranger: within limits, with no entities, and fetching nothing."""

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
_CUT_SHORT = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def is_xml(path: str | os.PathLike[str]) -> bool:
    """Whether a file is XML, by its suffix or else by its first character."""
    if Path(path).suffix.lower() == ".xml":
        return True
    # A pipe can be read only once, so it is not sniffed.
    return os.path.isfile(path) and read_xml_text(path).lstrip().startswith("<")


def read_xml_text(path: str | os.PathLike[str]) -> str:
    """A file's text: as Unicode if it is that, whatever it declares, or else as it declares."""
    try:
        return read_text(path, limit=MAX_BYTES)
    except WorldError as unreadable:
        try:
            if os.path.isfile(path) and os.path.getsize(path) <= MAX_BYTES:
                data = Path(path).read_bytes()
                if declared := _DECLARED_ENCODING.match(data):
                    return data.decode(declared[1].decode())
        except (OSError, LookupError, ValueError):
            raise unreadable from None
        raise


def parse(text: str) -> Element:
    """The root element. Names of elements and attributes are in lower case; text is dropped.

    The "attatch" of older TripleA files is read as "attach".
    """
    if not text.strip():
        raise WorldError("it is empty")
    builder, depth, count = TreeBuilder(), 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        if depth > MAX_DEPTH:
            raise WorldError(f"it nests deeper than the limit of {MAX_DEPTH}")
        if count > MAX_ELEMENTS:
            raise WorldError(f"it is over the limit of {MAX_ELEMENTS:,} elements")
        tidy = {_modern(name): " ".join(value.split()) for name, value in attributes.items()}
        builder.start(_modern(tag), tidy)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(_modern(tag))

    def refuse_entity(name: str, *_: object) -> NoReturn:
        raise WorldError(f"it declares the entity {name!r:.60}, and entities are not allowed")

    # Expat fetches a DTD only through a handler, and is given none.
    parser = expat.ParserCreate()
    parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        line = error.lineno + text[: len(text) - len(text.lstrip())].count("\n")
        cause = f"it is not XML ({expat.ErrorString(error.code)})"
        cause = "it is cut short" if error.code in _CUT_SHORT else cause
        raise WorldError(f"{cause} at line {line}") from error
    return builder.close()


def _modern(name: str) -> str:
    return name.lower().replace("attatch", "attach")
