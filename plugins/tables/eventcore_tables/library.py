"""The tables of all the given files together, with their ids."""

import re
from collections import Counter
from collections.abc import Mapping

import attrs

from eventcore import InputError, listed
from eventcore_tables.choosing import Chooser
from eventcore_tables.files import Source
from eventcore_tables.formats import EXPECTED
from eventcore_tables.links import Index, one_of
from eventcore_tables.model import Found, Link, Remark, RollTable, Unclear
from eventcore_tables.names import UniqueNames, slug, tell_apart
from eventcore_tables.options import Settings, for_one
from eventcore_tables.saves import former_ids

LEFT_OUT = "Left out, as it cannot be read"

_WITH_ID = re.compile(r"(.+) \[([\w-]+)\]")


class Library:
    """The tables and decks that the files hold.

    Attributes:
        tables: By id.
        former_ids: For each id, the one that version 1.1 gave that table.
    """

    def __init__(self, found: Mapping[Source, list[Found]], settings: Settings) -> None:
        self.settings = settings
        self.tables: dict[str, RollTable] = {}
        self.former_ids: dict[str, str] = {}
        self._chooser = Chooser(settings)
        self._index = Index()
        self._ids = UniqueNames()
        self._id_of: dict[RollTable, str] = {}
        self._file_of: dict[RollTable, Source] = {}
        self._is_alone = (
            sum(not isinstance(it, Remark) for each in found.values() for it in each) < 2
        )
        for source, each in found.items():
            self._index.add_file(source.name)
            tables = list(self._chooser.tables(source, each))
            tell_apart([it for it in tables if not _WITH_ID.fullmatch(it.name)], source.stem)
            self._file_of.update(dict.fromkeys(tables, source))
        if not self._file_of:
            has_some = any(isinstance(it, RollTable) for each in found.values() for it in each)
            hint = " To read any table, give --option all_tables=true." * has_some
            names = listed(it.name for it in [*found][:5])
            problems = " ".join(map(self._worded, self._chooser.problems[:3]))
            raise InputError(problems or f"There is no roll table in {names}. {EXPECTED}{hint}")
        replaced = self._chooser.replace(list(self._file_of))
        self._name([it for it in self._file_of if it not in replaced])
        self._add_linked()
        for id in self.tables:
            self.settings_of(id)
        settings.check_names(self.tables)

    def settings_of(self, id: str) -> Settings:
        """Return the settings with the dice and the gaps that are given for one table."""
        table = self.tables[id]
        return self.settings.for_table((id, table.name, *table.option_names), ("dice", "gaps"))

    def id_now(self, former: str) -> str | None:
        """Return the id of the table that had this one in version 1.1."""
        return next((id for id in self.tables if self.former_ids.get(id) == former), None)

    def _name(self, tables: list[RollTable]) -> None:
        """Hand out the ids. One that several files want gets the file's name, as the title does."""
        files: dict[str, set[Source]] = {}
        for table in tables:
            if named := _WITH_ID.fullmatch(table.name):
                table.name, table.id = named.groups()
            files.setdefault(_wanted_id(table), set()).add(self._file_of[table])
        titles, former = Counter(it.name for it in tables), former_ids(self._file_of)
        decks = {it: self._ids.take(former[it]) for it in tables if it.deck}
        for table in tables:
            id, stem = _wanted_id(table), self._file_of[table].stem
            if titles[table.name] > 1 and len(files[id]) > 1 and slug(stem) != slug(table.name):
                table.name, table.aliases = f"{stem}: {table.name}", (*table.aliases, table.name)
            id = decks.get(table) or self._ids.take(
                slug(f"{stem} {id}") if len(files[id]) > 1 else id
            )
            self._add(table, id)
            self.former_ids[id] = former[table]

    def _add(self, table: RollTable, id: str, *, is_view: bool = False) -> None:
        self.tables[id], self._id_of[table] = table, id
        if not is_view:
            self._index.add(table, id, self._file_of[table].name)

    def _add_linked(self) -> None:
        """Add what counts only where a row links to it: hidden sheets, and single columns."""
        hidden, waiting, tried = Index(), list(self.tables.values()), set(self._id_of)
        for table, source in self._chooser.hidden.items():
            hidden.add(table, "", source.name)
        for table in waiting:
            source = self._file_of[table]
            for link in {it: None for row in table.rows for it in row.result.links}:
                shown = self._index.candidates(link, source.name)
                found = one_of(shown or hidden.candidates(link, source.name), link)
                if found and found not in tried:
                    tried.add(found)
                    own = self._file_of[shown[0]] if shown else self._chooser.hidden[found]
                    if self._chooser.is_playable(found, own):
                        self._file_of[found] = own
                        self._add(found, self._ids.take(_wanted_id(found)), is_view=bool(shown))
                        waiting.append(found)

    def leave_out(self, problems: dict[str, Unclear]) -> None:
        """Take out the tables with these ids. The remarks say why."""
        for id, problem in problems.items():
            del self._id_of[self.tables.pop(id)]
            self._chooser.problems.append(problem)

    @property
    def remarks(self) -> list[Remark]:
        """What was left out and what was assumed, with each option written for its table."""
        problems = (self._worded(it).rstrip(".") for it in self._chooser.problems)
        remarks = [*self._chooser.remarks, *(Remark(LEFT_OUT, it) for it in problems)]
        blocks = {it.option_names for it in self.tables.values()}
        counts = Counter(name for names in blocks for name in set(names))
        for table in self.tables.values():
            ranked = (
                (counts[it], it not in table.name, len(it), it) for it in table.option_names if it
            )
            name = min(ranked, default=[""])[-1]
            for remark in table.remarks:
                option = for_one(remark.option, str(name)) if len(blocks) > 1 else ""
                remarks.append(attrs.evolve(remark, option=option))
        return remarks

    def _worded(self, problem: Unclear) -> str:
        has_hint = ":" in problem.option and not self._is_alone
        return str(problem) + f" For this table alone: {problem.option}" * has_hint

    def target(self, link: Link, origin: str) -> str | None:
        """Return the id of the table that a link leads to."""
        if not (link.names or link.note):
            return origin
        found = one_of(self._candidates(link, origin), link)
        return self._id_of.get(found) if found else None

    def has_name(self, link: Link, origin: str) -> bool:
        """Return whether any table or deck answers to a link."""
        return not link.column and any(it in self._id_of for it in self._candidates(link, origin))

    def _candidates(self, link: Link, origin: str) -> list[RollTable]:
        return self._index.candidates(link, self._file_of[self.tables[origin]].name)

    def top_level(self) -> list[str]:
        """Return the ids of the tables that no other table links to, or else the first."""
        targets = {
            self.tables[target]
            for id, table in self.tables.items()
            for row in table.rows
            for link in row.result.links
            if (target := self.target(link, id)) and target != id
        }
        linked = targets.union(*(it.views.values() for it in targets))
        return [id for id, it in self.tables.items() if it not in linked] or list(self.tables)[:1]


def _wanted_id(table: RollTable) -> str:
    return slug(table.id or table.name)[:80].strip("-") or "table"
