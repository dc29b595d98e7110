"""Foundry VTT's roll tables, up to version 13. The fields that are present tell the version."""

import re
from collections.abc import Iterator
from typing import Any

import attrs

from eventcore import quoted
from eventcore_tables import inline
from eventcore_tables.formats.fields import Fields, check_results
from eventcore_tables.model import (
    Link,
    Remark,
    Result,
    RollTable,
    Row,
    Unclear,
    few,
    rows_by_weight,
)
from eventcore_tables.notation import standard_dice

NO_RANGE = "Rows whose range is missing or reversed never come up"
BY_WEIGHT = "The rows have no ranges, so their weights are used and the formula is not"
NOT_BY_WEIGHT = (
    "There is no formula, so the ranges are used where Foundry would use the weights "
    "(to follow it, press Normalize there and export again)"
)
NO_VALUE = "An attribute in a formula was taken as 0 (give its value: --option attributes={}:2)"
FLAGS = "A module's flags change the odds or the quantities in Foundry, but are not followed"
NO_TABLE = "Results whose table is in none of the files were left out"

_ATTRIBUTE = re.compile(r"@([A-Za-z_](?:[\w.]*\w)?)(?![\w\[])")
_CHANGES_PLAY = re.compile(
    r"quantity|amount|formula|draws|rolls\b|count\b|distinct|unique|use-?percent|chance|weight"
    r"|probab|currency|dc-value",
    re.IGNORECASE,
)
_CONTENT = ("text", "name", "description", "documentUuid", "documentId", "resultId", "img")
_ID = r"[a-zA-Z0-9]{16}"
_NOT_TABLES = re.compile(
    r"item|actor|monster|bestiary|spell|weapon|armou?r|gear|equip|journal", re.I
)


@attrs.frozen
class Part:
    """A result in a file of its own, or a table that has only the ids of such results."""

    document: Fields
    stem: str = ""


@attrs.define
class Pack:
    """The Foundry documents of all the files, with the values that the user gives attributes."""

    attributes: dict[str, int]
    _results: dict[str, Fields] = attrs.Factory(dict)
    _used: set[str] = attrs.Factory(set)

    def read(self, document: Fields, stem: str) -> RollTable | Part:
        """Return the table of a document, unless that has to wait for the other files."""
        return (
            Part(document, stem)
            if _result_ids(document)
            else _table(document, stem, self.attributes)
        )

    def keep(self, result: Fields) -> Part:
        """Take a result. Its key names its table too, since copies of a table share their ids."""
        self._results[_key(result)] = result
        return Part(result)

    def complete(self, part: Part) -> Iterator[RollTable | Unclear]:
        """Return the table that a part is, now that all files have been read."""
        document, owner = part.document, part.document.text("_id")
        keys = [it if it in self._results else f"{owner}.{it}" for it in _result_ids(document)]
        self._used.update(keys)
        try:
            if missing := [it.rpartition(".")[2] for it in keys if it not in self._results]:
                raise Unclear(
                    f"{document.place} has only the ids of its results {few(missing)}. Give the "
                    "folder that holds their files, or use Export Data on the table."
                )
            if keys:
                data = {**document.data, "results": [self._results[it].data for it in keys]}
                yield _table(Fields(data, document.place), part.stem, self.attributes)
        except Unclear as problem:
            yield problem

    def left_over(self) -> list[Remark]:
        """Return a remark on the results that no table has asked for."""
        places = [it.place for key, it in self._results.items() if key not in self._used]
        return [Remark(NO_TABLE, few(list(dict.fromkeys(places))))] if places else []


def is_result(document: Fields) -> bool:
    """Return whether a document is one result of a table."""
    data = document.data
    return str(data.get("_key")).startswith("!tables.results!") or {"_id", "range", "drawn"} <= set(
        data
    )


def _key(result: Fields) -> str:
    return result.text("_key").rpartition("!")[2] or result.text("_id")


def _result_ids(document: Fields) -> list[str]:
    results = document.data.get("results")
    are_ids = isinstance(results, list) and all(
        isinstance(it, str) and re.fullmatch(_ID, it) for it in results
    )
    return list(results or ()) if are_ids else []


def _with_values(formula: str, attributes: dict[str, int]) -> str:
    """Turn "(@level)d6 + @luck" into "2d6 -1". An attribute that is not given stays."""
    filled = _ATTRIBUTE.sub(lambda it: str(attributes.get(it[1], it[0])), formula)
    if filled == formula:
        return formula
    filled = re.sub(r"\( *(-?\d+) *\)", r"\1", filled)
    return re.sub(r"([+-]) *-", lambda it: "-" if it[1] == "+" else "+", filled)


def _flags(data: Any, path: str = "") -> Iterator[str]:
    """Return the flags of modules that say how often or how many, and are not at their default."""
    if isinstance(data, dict):
        for key, value in data.items():
            if path or key not in ("core", "eventcore"):
                yield from _flags(value, f"{path}.{key}".lstrip("."))
    elif data and str(data).strip() not in ("", "0", "1") and "original" not in path:
        yield from [f"{path} = {quoted(data)}"] * bool(_CHANGES_PLAY.search(path.partition(".")[2]))


def _table(document: Fields, stem: str, attributes: dict[str, int]) -> RollTable:
    name = inline.plain(document.text("name")) or stem
    document = Fields(document.data, f"{document.place}, table {name}")
    flags = document.part("flags")
    sources = (
        flags.part("core").text("sourceId"),
        document.part("_stats").text("compendiumSource"),
        document.part("_stats").part("exportSource").text("uuid"),
    )
    # An export has lost its id, but its file is named like fvtt-RollTable-name-ID.json.
    ids = (document.text("_id", "id"), *sources, *re.findall(rf"-({_ID})$", stem))
    unknown = [it for it in _ATTRIBUTE.findall(document.text("formula")) if it not in attributes]
    formula = _with_values(document.text("formula"), dict.fromkeys(unknown, 0) | attributes)
    if unknown and not (standard_dice(formula) or formula.isdecimal()):
        raise Unclear(
            f"{document.place}: the formula {quoted(document.text('formula'))} needs a value for "
            f"@{unknown[0]}. Give it as in --option attributes={unknown[0]}:2."
        )
    table = RollTable(
        name,
        document.place,
        [],
        # Foundry's d66 is one die of 66 sides.
        dice=re.sub(r"(?<![\w)])[dD](?=\d)", "1d", formula),
        is_exact=True,
        aliases=tuple(it.rpartition(".")[2] for it in ids if it),
        id=flags.part("eventcore").text("id"),
        once=document.text("replacement").lower() == "false",
        deck=flags.part("eventcore").flag("deck"),
        own_name=document.text("name"),
        option_names=(name, stem),
        remarks=[Remark(NO_VALUE.format(it), name) for it in unknown],
    )
    if isinstance(document.data["results"], dict):
        raise document.error("results", "a list")
    results = document.parts("results", "result")
    check_results(document, results, _CONTENT, "Foundry")
    if changing := [it for each in (document, *results) for it in _flags(each.data.get("flags"))]:
        table.remarks.append(Remark(FLAGS, f"{name} ({few(list(dict.fromkeys(changing)))})"))
    ranges = {str(it.data.get("range") or it.data.get("rangeL", "")) for it in results}
    # Without a formula, Foundry makes new ranges from the weights.
    if ranges <= {""} or (len(ranges) == 1 < len(results) and not table.dice):
        weights = (max(it.whole(it.data.get("weight") or 1, "weight"), 0) for it in results)
        table.rows = rows_by_weight(
            list(zip((_result(it, name, attributes) for it in results), weights, strict=True))
        )
        sides = table.rows[-1].high if table.rows else 0
        if table.dice not in ("", f"1d{sides}"):
            table.remarks.append(Remark(BY_WEIGHT, f"{name} (formula {table.dice})"))
        table.weighted, table.dice = True, ""
        return table
    for fields in results:
        ends = fields.data.get("range") or [fields.data.get("rangeL"), fields.data.get("rangeH")]
        if not isinstance(ends, list) or len(ends) != 2:
            raise Unclear(f"{fields.place}: range should be two numbers.")
        low, high = (1, 0) if None in ends else (fields.whole(it, "range") for it in ends)
        if low > high:
            table.remarks.append(Remark(NO_RANGE, fields.place))
        else:
            table.rows.append(
                Row(low, high, _result(fields, name, attributes), fields.flag("drawn"))
            )
            if not table.dice and fields.text("weight") not in ("", str(high - low + 1)):
                table.remarks.append(Remark(NOT_BY_WEIGHT, name))
    return table


def _result(fields: Fields, table: str, attributes: dict[str, int]) -> Result:
    from eventcore_tables.markup import from_html  # A CSV file should not wait for its parsers.

    name = fields.text("name")
    text = fields.text("description", "text")
    text = name if text == name else from_html(text, fields.place)  # A name is no HTML.
    if attributes:
        text = re.sub(inline.IN_BRACKETS, lambda it: _with_values(it[0], attributes), text)
    if "text" in fields.data and "description" in fields.data and not name:
        name = from_html(fields.text("text"), fields.place)
    heading = inline.read(name)
    if text and name != text and heading == Result((name,)):
        result = inline.read(text, title=name)
    else:
        result = inline.read("\n".join(dict.fromkeys(filter(None, (name, text)))))
    link = _link(fields, result.title or result.text, table)
    if not link and result == Result():
        # An item or a picture that has no name is still a result.
        source = fields.text("documentUuid", "documentId", "resultId")
        picture = fields.text("img")
        is_own = not picture.startswith("icons/svg/")
        return inline.read(source or picture * is_own)
    return attrs.evolve(result, links=(*result.links, link)) if link else result


def _link(fields: Fields, label: str, table: str) -> Link | None:
    """Return the link of a result that stands for a document, if that may be a table."""
    kind = fields.text("type")
    if kind in ("0", "text"):
        return None
    if uuid := fields.text("documentUuid"):
        *path, id = uuid.split(".")
        collection, in_pack = path[-1] if path else "", len(path) == 3
    else:
        id = fields.text("documentId", "resultId")
        collection = fields.text("documentCollection", "collection")
        in_pack = kind in ("2", "pack") or "." in collection
    if collection == "RollTable" or (in_pack and "table" in collection.lower()):
        return Link(label or id, (id, label))
    # An old link names only its pack, which may as well hold items of the same names as tables.
    names = (id,) if label == table or _NOT_TABLES.search(collection) else (id, label)
    return Link(label or id, names, optional=True) if in_pack else None
