"""Which of the tables that were read count. Each of the others is named, or is an error."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

import attrs

from eventcore_tables import limits
from eventcore_tables.files import Source
from eventcore_tables.model import Found, Remark, RollTable, Unclear, few
from eventcore_tables.options import Settings

SKIPPED = "Rows that cannot be read were left out"
AS_LIST = "No roll table was found, so a list was read as one, with equal chances"
NOT_ROLLED = "Left out, as they do not look like roll tables (or give --option all_tables=true)"
HIDDEN = "A hidden sheet is rolled only where a row links to it (or give --option all_tables=true)"
ONLY_HIDDEN = "There is no other table, so a hidden sheet is rolled"
REPLACED = "Left out, as another table replaces them"


def all_count(source: Source, found: Sequence[Found]) -> bool:
    """Return whether a file's odd tables count: it was named for its own sake, and has no other."""
    return source.named and all(
        it.doubtful or it.is_hidden if isinstance(it, RollTable) else isinstance(it, Remark)
        for it in found
    )


@attrs.define
class Chooser:
    """Sorts what the files hold.

    Attributes:
        problems: Why tables and files were left out.
        hidden: The tables of hidden sheets, each with its file.
    """

    settings: Settings
    remarks: list[Remark] = attrs.Factory(list)
    problems: list[Unclear] = attrs.Factory(list)
    hidden: dict[RollTable, Source] = attrs.Factory(dict)

    def tables(self, source: Source, found: list[Found]) -> Iterator[RollTable]:
        """Return those of a file's tables that count."""
        self.remarks += [it for it in found if isinstance(it, Remark)]
        self.problems += [it for it in found if isinstance(it, Unclear)]
        tables = [it for it in found if isinstance(it, RollTable)]
        sure = {it.name for it in tables if not (it.doubtful or it.is_hidden)}
        is_all = all_count(source, found)
        is_asked = self.settings.all_tables
        has_shown = not all(it.is_hidden for it in tables)
        for table in tables:
            if table.is_hidden and not is_asked and (has_shown or not is_all):
                self.remarks.append(Remark(HIDDEN, table.place))
                self.hidden[table] = source
            elif table.doubtful and not ((is_all or is_asked) and (table.rows or table.mistakes)):
                start = f" ({table.start})" * bool(table.start and table.name in sure)
                self.remarks.append(Remark(NOT_ROLLED, table.name + start))
            elif self.is_playable(table, source):
                if table.doubtful and table.is_list and table.is_aside and not is_asked:
                    self.remarks.append(Remark(AS_LIST, table.name))
                if table.is_hidden and not is_asked:
                    self.remarks.append(Remark(ONLY_HIDDEN, table.place))
                yield table

    def is_playable(self, table: RollTable, source: Source) -> bool:
        """Return whether a table has rows and no mistake. In a named file, one is an error."""
        settings = self.settings.for_table(table.option_names, ["mistakes"])
        if table.mistakes and settings.mistakes != "stop":
            self.remarks.append(Remark(SKIPPED, few(table.mistakes, "; ")))
        elif table.mistakes:
            advice = "Correct the file, or give --option mistakes=skip to leave such rows out."
            problem = Unclear(f"{few(table.mistakes, '. ')}. {advice}")
            if source.named and not table.is_aside:
                raise problem
            self.problems.append(problem)
            return False
        if not table.rows:
            self.problems.append(Unclear(f"{table.place} has no rows."))
        return bool(table.rows)

    def replace(self, tables: list[RollTable]) -> set[RollTable]:
        """Return the tables that others replace, as Datasworn's can. Those get their aliases."""
        by_alias = {alias: it for it in tables for alias in it.aliases}
        wanted = [(it, pattern) for it in tables for pattern in it.replaces]
        searches = len(by_alias) * sum("*" in it for _, it in wanted)
        limits.check(searches, 5 * limits.MAX_CELLS, "comparisons", "Following `replaces`")
        gone: dict[RollTable, RollTable] = {}
        for table, pattern in wanted:
            new = table
            while new in gone:
                new = gone[new]
            names = [it for it in by_alias if fnmatchcase(it, pattern)] if "*" in pattern else []
            for old in filter(None, map(by_alias.get, [pattern, *names])):
                if old is not new and old not in gone:
                    gone[old] = new
                    new.aliases += old.aliases
                    self.remarks.append(Remark(REPLACED, f"{old.name} by {new.name}"))
            new.aliases += (pattern,)
        return set(gone)
