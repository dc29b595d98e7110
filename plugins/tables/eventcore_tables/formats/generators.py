"""The text of other programs' generators, which would be nonsense if it were read as a list."""

import re

from eventcore import InputError

_NUMBERED = re.compile(r"[-*•]? ?(?:\d+ ?[-–] ?\d+\b|\d+[%x+.)]?[\s,;])")
_PAD_TABLE = re.compile(r"table ?: ?\S", re.IGNORECASE)
_PAD_SIGNS = re.compile(
    r"\[[@#!]\w|^(?:endtable\b|type ?: ?(?:lookup|weighted|dictionary)|(?:set|define) ?: ?\w+ ?=)",
    re.IGNORECASE | re.MULTILINE,
)
_PERCHANCE_LIST = re.compile(r"\$?[^\W\d]\w*(?:\(.*\) ?=>| ?=.*)?(?: *//.*)?")
_PERCHANCE_SIGNS = re.compile(r"\{import:[\w-]+\}|^\$?output\n[ \t]", re.MULTILINE)
_ADVICE = (
    "which eventcore does not read. Copy each list into a sheet with the columns Weight and Result."
)


def refuse(name: str, suffix: str, text: str) -> None:
    """Raise `InputError` for a generator of Inspiration Pad or Perchance."""
    lines = [
        it.rstrip()
        for it in text.splitlines()[:5000]
        if it.strip() and not it.lstrip().startswith("//")
    ]
    if suffix == ".ipt" or (suffix == ".txt" and _is_pad(lines)):
        raise InputError(f"{name} is a generator for Inspiration Pad, {_ADVICE}")
    if suffix in (".txt", ".md") and _is_perchance(lines):
        raise InputError(f"{name} is written like a generator for Perchance, {_ADVICE}")


def _is_pad(lines: list[str]) -> bool:
    """Rule books have captions such as "Table: Weather" too, but their rows are numbered."""
    rows = [it for it in lines if not _PAD_TABLE.match(it.lstrip())]
    if len(rows) == len(lines):
        return False
    are_rows = 3 * sum(
        bool(_NUMBERED.match(it.lstrip()) or "\t" in it or "|" in it) for it in rows
    ) > len(rows)
    return bool(_PAD_SIGNS.search("\n".join(rows))) or not are_rows


def _is_perchance(lines: list[str]) -> bool:
    """Its lists have a one-word name, with the items indented below."""
    items = [it.lstrip() for it in lines if it[0] in " \t"]
    names = [it for it in lines if it[0] not in " \t"]
    if not (items and names):
        return False
    are_lists = all(map(_PERCHANCE_LIST.fullmatch, names)) and len(items) >= len(
        [it for it in names if "=" not in it]
    )
    are_rows = 2 * sum(
        bool(_NUMBERED.match(it)) or it[0] in "-*•|" or "\t" in it for it in items
    ) > len(items)
    return bool(_PERCHANCE_SIGNS.search("\n".join(lines))) or (are_lists and not are_rows)
