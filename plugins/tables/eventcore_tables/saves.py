"""What saves know of the files: a fingerprint of their meaning, and the ids of version 1.1."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from eventcore_tables.choosing import all_count
from eventcore_tables.files import Source
from eventcore_tables.model import Found, RollTable, Row, Unclear
from eventcore_tables.names import UniqueNames, slug, without_marks

_NOT_TEXT = (".xlsx", ".xlsm", ".xls", ".ods")


def fingerprint(found: Mapping[Source, Sequence[Found]]) -> str:
    """Return a hash of what the files say, whatever their names and however they are encoded.

    After a "-" follows a hash of the lists and tables that count only with an option, if any.
    """
    played, others = list[tuple[Source, RollTable]](), list[tuple[Source, RollTable]]()
    for file, each in found.items():
        do_count = all_count(file, each)
        for table in (it for it in each if isinstance(it, RollTable)):
            (played if do_count or not table.doubtful else others).append((file, table))
    parts = _meanings(played, are_several=len(found) > 1)
    # An option may yet make sense of what could not be read.
    unread = [file for file, each in found.items() if any(isinstance(it, Unclear) for it in each)]
    parts += [_with_line_ends(it, b"\n").removeprefix(b"\xef\xbb\xbf") for it in unread]
    rest = f"-{_hash(sorted(_meanings(others, are_several=False)))[:8]}" if others else ""
    return _hash([b"meaning", *sorted(parts)]) + rest  # So it never equals one of version 1.1.


def _meanings(tables: list[tuple[Source, RollTable]], *, are_several: bool) -> list[bytes]:
    links = {it for _, table in tables for row in table.rows for it in row.result.links}
    linked = {slug(it.note.rpartition("/")[2]) for it in links}
    parts = []
    for file, table in tables:
        # Among several files, a name counts where a link or a deck's cards depend on it.
        is_needed = are_several and (table.deck or slug(file.stem) in linked)
        names = slug(file.stem) * is_needed, table.own_name, table.part, table.block_id
        kind = table.weighted, table.deck, table.once, table.doubtful, table.is_hidden
        hints = () if table.dice or table.weighted else table.hints
        rest = table.dice, hints, table.replaces, len(table.mistakes)
        # The order of the rows counts only where they overlap.
        rows = sorted(table.rows, key=lambda it: it.low)
        rows = rows if all(a.high < b.low for a, b in pairwise(rows)) else table.rows
        parts.append(json.dumps([names, kind, rest, *map(_meaning, rows)]).encode())
    return parts


def _meaning(row: Row) -> list[object]:
    """Saves keep the hash of this, so it must stay as it is."""
    result = row.result
    pieces = [it if isinstance(it, str) else [it.dice, it.label] for it in result.pieces]
    links = [[it.note, it.names, it.column, it.times, it.different] for it in result.links]
    return [row.low, row.high, row.drawn, result.title, pieces, links]


def former_fingerprints(sources: Sequence[Source]) -> set[str]:
    """Return the hashes of the bytes that version 1.1 may have seen, with any line ends."""
    read = [it for it in sources if not it.is_level_db and it.suffix != ".ipt"]
    others = (_hash(_with_line_ends(it, end) for it in read) for end in (b"\n", b"\r\n"))
    return {_hash(it.data for it in read), *others}


def _with_line_ends(source: Source, end: bytes) -> bytes:
    is_text = source.suffix not in _NOT_TEXT
    return source.data.replace(b"\r\n", b"\n").replace(b"\n", end) if is_text else source.data


def _hash(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(it).digest() for it in parts)).hexdigest()[:32]


def former_ids(file_of: Mapping[RollTable, Source]) -> dict[RollTable, str]:
    """Return the ids that version 1.1 gave the tables. A deck keeps it: its cards are saved."""
    shared = Counter((file, it.former_name or it.name) for it, file in file_of.items())
    wanted = {}
    for table, file in file_of.items():
        name = table.former_name or table.name
        if shared[file, name] > 1 and table.subject:
            name = f"{name}: {table.subject}".removeprefix(f"{file.stem}: ")
        wanted[table] = without_marks(slug(table.id or name))[:80].strip("-") or "table"
    counts, ids = Counter(wanted.values()), UniqueNames()
    are_several = len(set(file_of.values())) > 1
    for table, id in wanted.items():
        is_long = are_several and counts[id] > 1
        wanted[table] = ids.take(
            without_marks(slug(f"{file_of[table].stem} {id}")) if is_long else id
        )
    return wanted
