"""A reader for each format. Each is imported only when a file needs it."""

import re
from collections.abc import Iterable, Sequence

from eventcore import InputError
from eventcore_tables import limits
from eventcore_tables.files import Source
from eventcore_tables.formats import foundry, generators
from eventcore_tables.layouts.grid import Grid
from eventcore_tables.layouts.sheet import read_sheet
from eventcore_tables.model import Found, RollTable, Unclear
from eventcore_tables.options import Settings

EXPECTED = (
    "A table has a column of rolls or weights beside its results, or is a plain list. "
    "JSON and YAML must come from Foundry VTT, Datasworn or Roll20."
)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"\w+"\s*:')


def read_files(sources: Sequence[Source], settings: Settings) -> dict[Source, list[Found]]:
    """Return each file's tables, a problem for each that cannot be read, and what was left out."""
    pack, rows = foundry.Pack(settings.attribute_values), 0
    found: dict[Source, list[Found]] = {}
    waiting: list[tuple[Source, foundry.Part]] = []

    def add(source: Source, more: Iterable[Found]) -> None:
        nonlocal rows
        for each in more:
            found[source].append(each)
            rows += len(each.rows) if isinstance(each, RollTable) else 0
            limits.check(rows, limits.MAX_ROWS, "rows", f"With {source.name}, the game")

    for source in sources:
        found[source], count = [], len(waiting)
        try:
            for part in _parts(
                source, settings.for_table([source.stem], ("separator", "encoding")), pack
            ):
                if isinstance(part, foundry.Part):
                    waiting.append((source, part))
                else:
                    add(
                        source,
                        read_sheet(part, settings, source.stem)
                        if isinstance(part, Grid)
                        else [part],
                    )
        except InputError as problem:
            if source.named or isinstance(problem, limits.OverLimit):
                raise
            found[source] = [Unclear(str(problem))]
        if (
            source.named
            and count == len(waiting)
            and not any(isinstance(it, RollTable | Unclear) for it in found[source])
        ):
            raise InputError(f"There is no table in {source.name}. {EXPECTED}")
    for source, part in waiting:
        add(source, pack.complete(part))
    add(sources[0], pack.left_over())
    return found


def _parts(
    source: Source, settings: Settings, pack: foundry.Pack
) -> Iterable[Found | Grid | foundry.Part]:
    if source.is_level_db:
        raise InputError(
            f"{source.name} belongs to a Foundry pack in LevelDB form. In Foundry, use Export "
            "Data on each table. Or unpack it with Foundry's CLI, and give that folder."
        )
    if source.suffix in (".xlsx", ".xlsm", ".xls", ".ods"):
        from eventcore_tables.formats import workbooks

        return workbooks.read(source)
    if source.data.startswith(b"SQLite format"):
        raise InputError(f"{source.name} is an SQLite database, not a Foundry pack.")
    text = source.text(settings.encoding)
    if not text.strip():
        raise InputError(f"{source.name} is empty.")
    if source.suffix in (".json", ".jsonl", ".db", ".yml", ".yaml") or _JSON.match(text):
        from eventcore_tables.formats import data

        return data.read(source, text, pack)
    if "!import-table-item" in text:
        from eventcore_tables.formats import roll20

        return roll20.read_commands(source.name, text)
    if settings.mistakes != "allow":
        generators.refuse(source.name, source.suffix, text)
    if source.suffix == ".txt" and "\n{|" in f"\n{text}" and "\n|}" in text:
        raise InputError(
            f"{source.name} is the source of a MediaWiki page. Save the page as HTML, or copy the "
            "table as the browser shows it."
        )
    if source.suffix in (".csv", ".tsv", ".tab", ".txt") and not _has_pipe_table(source, text):
        from eventcore_tables.formats import delimited

        return [delimited.read(source, text, settings.separator)]
    from eventcore_tables.formats import documents, markdown

    if source.suffix in (".html", ".htm"):
        return documents.read(source, text, is_markdown=False)
    limits.check(len(source.data), limits.MAX_MARKUP_BYTES, "bytes of Markdown", source.name)
    return documents.read(source, markdown.html_of(text, source.name), is_markdown=True)


def _has_pipe_table(source: Source, text: str) -> bool:
    return source.suffix == ".txt" and any(it in text for it in ("--|", "-- |", "-:|", ":-|"))
