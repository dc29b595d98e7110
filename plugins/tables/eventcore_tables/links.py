"""Finding the table that a link leads to."""

import posixpath

import attrs

from eventcore_tables.model import HERE, Link, RollTable
from eventcore_tables.names import slug

_ANYWHERE = ""
_ANY_NAME = "*"
_NOTES = (".md", ".markdown")


@attrs.define
class Index:
    """The tables by each of their names: within their file, within their sheet, and anywhere."""

    _tables: dict[tuple[str, str], list[RollTable]] = attrs.Factory(dict)
    _by_id: dict[tuple[str, str], RollTable] = attrs.Factory(dict)
    _files: dict[str, dict[str, list[str]]] = attrs.Factory(dict)
    _found: dict[tuple[Link, str], list[RollTable]] = attrs.Factory(dict)

    def add_file(self, file: str) -> None:
        """Make a file known, even one without a table."""
        path = _steps(posixpath.splitext(file)[0])
        self._files.setdefault("".join(path[-1:]), {})[file] = path

    def add(self, table: RollTable, id: str, file: str) -> None:
        """Make a table known."""
        self.add_file(file)
        names = {_ANY_NAME, *filter(None, map(slug, (id, table.name, *table.aliases)))}
        for scope in (file, _ANYWHERE, f"#{slug(table.sheet)}"):
            self._by_id[scope, id] = table
            for name in names:
                self._tables.setdefault((scope, name), []).append(table)
        self._found.clear()

    def candidates(self, link: Link, file: str) -> list[RollTable]:
        """Return the tables that a link in `file` may mean. That file is searched first."""
        if (link, file) not in self._found:
            self._found[link, file] = self._search(link, file)
        return self._found[link, file]

    def _search(self, link: Link, file: str) -> list[RollTable]:
        names = list(map(slug, link.names))
        scopes = self._notes(link.note, file) if link.note else []
        notes = [it for it in scopes if it.endswith(_NOTES) and file.endswith(_NOTES)]
        if link.note in ("", *link.names) and not notes:
            wide = (file,) if link.names_note else (file, _ANYWHERE)
            places = [(it, name) for name in names for it in wide]
            places += [(it, _ANY_NAME) for it in scopes]
        else:  # It leads into a note, so no other note's table will do.
            names += [_ANY_NAME] * (not names or link.note in link.names)
            places = [(it, name) for name in names for it in scopes]
        several: list[RollTable] = []
        for place in places:
            found = self._tables.get(place, [])
            exact = [it for it in found[:100] if slug(it.block_id) == place[1]]
            exact = exact or ([self._by_id[place]] if place in self._by_id else found)
            if one_of(exact, link):
                return exact
            several = several or found
        return several

    def _notes(self, note: str, file: str) -> list[str]:
        """Return the files, or else the sheet, that a note's path stands for."""
        wanted = _steps(note)
        if note == HERE or not wanted:
            return [file]
        beside = _steps(posixpath.normpath(posixpath.join(file, "..", note)))
        paths = self._files.get(wanted[-1], {})
        # A file that was given by itself has lost its folders.
        alike = [it for it, path in paths.items() if path[-len(wanted) :] == wanted[-len(path) :]]
        for path in (beside, wanted):
            if exact := [it for it in alike if paths[it] == path]:
                return exact
        return [] if alike[1:] else alike or [f"#{slug(note)}"]


def _steps(path: str) -> list[str]:
    return [slug(it) for it in path.split("/") if it.strip(".")]


def one_of(tables: list[RollTable], link: Link) -> RollTable | None:
    """Return the only table, or the column or whole that a link picks from one block."""
    views = tables[0].views if tables else {}
    if len(views) > 1 and (link.column or tables[1:]) and all(it.views is views for it in tables):
        return views.get(slug(link.column))
    return tables[0] if len(tables) == 1 else None
