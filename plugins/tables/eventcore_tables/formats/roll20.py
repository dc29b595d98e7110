"""Roll20's tables: the commands of the TableExport script, and VTT Enhancement Suite's JSON."""

import re

from eventcore import InputError, quoted
from eventcore_tables import inline, limits
from eventcore_tables.formats.fields import Fields, check_results
from eventcore_tables.markup import from_html
from eventcore_tables.model import Remark, RollTable, rows_by_weight

WEIGHTS = "A weight that is not a whole number from 1 up was read as Roll20's import script does"

_COMMAND = re.compile(r"!import-table-item([ \t]+--(?:(?!!import-table).)*)")
_ESCAPES = {"<%%-%%>": "--", "[TABLEEXPORT:ESCAPE]": " --"}


def read_commands(place: str, text: str) -> list[RollTable]:
    """Return the tables of the `!import-table-item` lines in a text."""
    items: dict[str, list[tuple[str, str]]] = {}
    for count, command in enumerate(_COMMAND.finditer(text), 1):
        limits.check(count, limits.MAX_ROWS, "rows", place)
        limits.check(len(command[1]), limits.MAX_TEXT, "characters in a command", place)
        _, *parts = (_unescaped(it.strip()) for it in re.split(r"\s--", command[1].rstrip("` ")))
        if not parts[1:]:  # A word processor may have turned the hyphens into dashes.
            raise InputError(
                f"{place}: the command with {quoted(command[1].strip())} has no item. "
                "Write it as !import-table-item --table --item --weight."
            )
        name, words, weight = [*parts, ""][:3]
        items.setdefault(name, []).append((words, weight))
    return [_table(name, place, rows) for name, rows in items.items()]


def read_export(table: Fields) -> RollTable:
    """Return the table of one exported object."""
    items = table.parts("items", "item")
    check_results(table, items, ("name", "text", "avatar"), "Roll20")
    rows = [(it.text("name", "text") or it.text("avatar"), it.text("weight")) for it in items]
    return _table(table.text("name"), table.place, rows)


def _unescaped(text: str) -> str:
    for escape, meaning in _ESCAPES.items():
        text = text.replace(escape, meaning)
    return re.sub(r"<%%(3[2-9]|[4-9]\d|1[01]\d|12[0-6])%%>", lambda it: chr(int(it[1])), text)


def _table(name: str, place: str, items: list[tuple[str, str]]) -> RollTable:
    """Return the table of texts and weights. The script reads those as `parseInt(weight) || 1`."""
    place, rows, remarks, mistakes = f"{place}, table {name}", [], [], []
    for number, (text, stated) in enumerate(items, 1):
        if not re.fullmatch(r"(?:-?[\d.]+)?", stated):
            mistakes.append(f"{place}, row {number}: {quoted(stated)} is not a number")
            continue
        digits = re.match(r"\d{1,9}", stated)
        weight = (int(digits[0]) if digits else 0) or 1
        if stated not in ("", str(weight)):
            remarks.append(Remark(WEIGHTS, f"{quoted(stated)} as {weight} in {name}"))
        rows.append((inline.read(from_html(text, place)), weight))
    return RollTable(
        name,
        place,
        rows_by_weight(rows),
        weighted=True,
        option_names=(name,),
        remarks=remarks,
        mistakes=mistakes,
    )
