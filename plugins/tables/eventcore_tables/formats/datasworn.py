"""Datasworn's oracles, from schema 0.0.10 to 0.2, as sources and as built packages."""

import re
from collections.abc import Iterator
from typing import Any

from eventcore import quoted
from eventcore_tables import inline
from eventcore_tables.formats.fields import Fields
from eventcore_tables.markup import from_markdown
from eventcore_tables.model import Found, Link, Remark, Result, RollTable, Row, Unclear, few
from eventcore_tables.notation import standard_dice

OWN_DICE = "A row asks for a further roll with other dice, but the table's own dice are rolled"
NO_ROLL = "Rows without a min and a max never come up"
NO_MATCH = "The text for a match was left out, since only a d100 can show one"

_DOUBLES = (*range(11, 100, 11), 100)
_FRAMES = {"oracles", "contents", "collections"}
_NOT_IN_IDS = {"moves", "assets", "truths", "abilities", "options", "table"}
_TEMPLATE = re.compile(r"\{\{ ?\w+ ?[:>] ?([^{}\s]+) ?\}\}")


def read(package: Fields) -> Iterator[Found]:
    """Return every table of a package, wherever it is nested."""
    return _walk(package.data, package.place, (package.text("_id"),), (), ())


def _walk(
    node: Any, place: str, path: tuple[str, ...], names: tuple[str, ...], replaced: tuple[str, ...]
) -> Iterator[Found]:
    """`replaced` has the paths whose place the node takes, also as part of a collection."""
    if isinstance(node, dict):
        ids = node.get("replaces") or []
        replaced += tuple(
            _path(it) for it in (ids if isinstance(ids, list) else [ids]) if isinstance(it, str)
        )[:20]
        name = node.get("name")
        names = (*names, name) if isinstance(name, str) else names
        is_truth = "truths" in path[1:2] and "options" in node
        if "rows" in node or is_truth:
            fields = Fields(node, f"{place}, {'/'.join(path)}")
            try:
                yield _table(fields, "options" if is_truth else "rows", path, names, replaced)
            except Unclear as problem:
                yield problem
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            if key != "rows":
                inner = path if key in _FRAMES else (*path, str(key))
                below = replaced if key in _FRAMES else tuple(f"{it}/{key}" for it in replaced)
                yield from _walk(child, place, inner, names, below)


def _table(
    oracle: Fields,
    key: str,
    path: tuple[str, ...],
    names: tuple[str, ...],
    replaced: tuple[str, ...],
) -> RollTable:
    rows, remarks, unrolled = [], list[Remark](), []
    for number, row in enumerate(oracle.parts(key, "row"), 1):
        ends = row.part("roll") if "roll" in row.data else row
        low, high = ends.data.get("min"), ends.data.get("max")
        if low is not None and high is not None:
            low, high = row.whole(low, "min"), row.whole(high, "max")
            if low > high:
                raise Unclear(f"{row.place}: min is greater than max.")
            rows.append(Row(low, high, _result(row, remarks)))
        else:
            unrolled.append(f"row {number} {quoted(row.text('text', 'result', 'summary'))}")
    remarks += [Remark(NO_ROLL, f"{oracle.place}, {few(unrolled)}")] * bool(unrolled)
    name, own = names[-1] if names else path[-1], "/".join(path)
    dice = oracle.text("dice") or "1d100"
    if match := inline.read(from_markdown(oracle.part("match").text("text"), oracle.place)).text:
        if standard_dice(dice) == "1d100":
            shown = [n for n in _DOUBLES if any(it.low <= n <= it.high for it in rows)]
            rows += [Row(n, n, Result((match,), title="Match"), is_extra=True) for n in shown]
        else:
            remarks.append(Remark(NO_MATCH, f"{oracle.place} ({dice})"))
    return RollTable(
        name if "name" in oracle.data else f"{name} ({'/'.join(path[3:])})",
        oracle.place,
        rows,
        dice=dice,
        is_exact=True,
        id="/".join(path[1:]),
        aliases=(_path(oracle.text("_id")), *_names(own), f"oracle_rollable:{own}"),
        own_name=own,
        former_name=name,
        headings=names[-2::-1],
        replaces=replaced,
        option_names=(name,),
        doubtful=not rows,
        remarks=remarks,
    )


def _path(id: str) -> str:
    """Turn the ids of all versions into one form: "package/collection/table"."""
    return re.sub("/(?:collections/)?oracles/", "/", id.rpartition(":")[2], count=1).replace(
        ".", "/"
    )


def _names(path: str) -> tuple[str, ...]:
    """Return a path, and then its short form: ids leave out some keys of an embedded table."""
    short = "/".join(it for it in path.split("/") if it not in _NOT_IN_IDS)
    return (path, short) if path else ()


def _result(row: Fields, remarks: list[Remark]) -> Result:
    keys = (
        ("text", "text2", "text3") if "text" in row.data else ("result", "summary", "description")
    )
    marked = [*map(row.part("template").text, keys), *map(row.text, keys)]
    template = [_path(it) for text in marked for it in _TEMPLATE.findall(text)]
    # A link in the text is only a reference. `oracle_rolls` says what is rolled.
    texts = [
        inline.read(from_markdown(_TEMPLATE.sub("", row.text(it)), row.place)).text for it in keys
    ]
    first, *others = [it for it in texts if it] or [""]
    title = first if others and "\n" not in first else ""
    text = "\n".join(others if title else [first, *others])
    links = []
    for roll in row.parts("oracle_rolls", "roll"):
        # Without `auto` the roll is the player's choice, unless the row's text is made of it.
        target = _path(roll.text("oracle"))
        if roll.flag("auto") or target in template:
            times = roll.whole(roll.text("number_of_rolls") or 1, "number_of_rolls")
            different = roll.text("duplicates") in ("", "reroll")
            links.append(Link(target, _names(target), times, different))
            if dice := roll.text("dice"):
                remarks.append(Remark(OWN_DICE, f"{row.place} ({dice})"))
    rolled = {it.label for it in links}
    links += [Link(it, _names(it)) for it in template if it not in rolled]
    return Result((text,) if text else (), tuple(links), title)
