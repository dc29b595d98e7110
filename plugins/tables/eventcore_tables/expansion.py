"""Files as an expansion: which of the game's tables, decks and events their names stand for."""

from collections.abc import Iterable, Iterator

import attrs

from eventcore import Deck, Event, InputError, RollOn, Table, find_name
from eventcore_tables.library import Library
from eventcore_tables.model import HERE, Link, Remark, Result
from eventcore_tables.names import slug

REPLACES = "The file replaces rows of this table of the game (or give --option table=ID)"
UNUSED = "The game has no table or deck of this name, so no turn uses it"


@attrs.define
class BaseGame:
    """What the files can refer to. It is empty if they are a game of their own.

    Attributes:
        prefix: What the ids of the files' events start with, so that they differ from the game's.
    """

    prefix: str = ""
    remarks: list[Remark] = attrs.Factory(list)
    _replaced: dict[str, Table | Deck] = attrs.Factory(dict)
    _by_name: dict[str, Table | Deck] = attrs.Factory(dict)
    _events: dict[tuple[str, str], str] = attrs.Factory(dict)

    def learn(self, definitions: Iterable[object]) -> None:
        """Take note of the game's events, tables and decks."""
        for it in definitions:
            if isinstance(it, Table | Deck):
                for name in filter(None, (it.id, it.title)):
                    self._by_name.setdefault(slug(name), it)
                self.learn(_results(it))
            elif isinstance(it, Event | type):
                event = it() if isinstance(it, type) else it
                for name in (slug(event.title), event.id):
                    for text in (slug(event.summary), ""):
                        self._events.setdefault((name, text), event.id)

    def match(self, library: Library, kind: type[Table] | type[Deck], option: str) -> None:
        """Pair the files' tables, or their decks, with the game's."""
        own = {id: it for id, it in library.tables.items() if it.deck == (kind is Deck)}
        theirs = {it.id: it for it in self._by_name.values() if isinstance(it, kind)}
        for id, table in own.items():
            found = self._by_name.get(id) or self._by_name.get(slug(table.name))
            if isinstance(found, kind):
                self._replaced[id] = found
        unmatched = [it for it in library.top_level() if it in own and it not in self._replaced]
        if len(unmatched) != 1 or self._replaced.keys() & own:
            self.remarks += [Remark(UNUSED, own[it].name) for it in unmatched]
            return
        below = {
            it.table
            for each in theirs.values()
            for it in _results(each)
            if isinstance(it, RollOn) and it.table != each.id
        }
        top = [it for it in theirs if it not in below]
        what = kind.__name__.lower()
        if not option and len(top) != 1:
            raise InputError(
                f"{own[unmatched[0]].place}: say which {what} of the game it changes, with "
                f"--option table=ID. The game has: {', '.join(theirs) or f'no {what}'}."
            )
        chosen = find_name(option, theirs, what) if option else top[0]
        self._replaced[unmatched[0]] = theirs[chosen]
        if not option and len(theirs) > 1:
            self.remarks.append(Remark(REPLACES, chosen))

    def id_for(self, id: str) -> str:
        """Return the id under which the files' table or deck goes into the game."""
        return self._replaced[id].id if id in self._replaced else id

    def table_for(self, id: str) -> Table | None:
        """Return the game's table whose rows the files' table replaces."""
        found = self._replaced.get(id)
        return found if isinstance(found, Table) else None

    def table_named(self, link: Link) -> str | None:
        """Return the id of the game's table that a link names, unless it leads into a note."""
        names = link.names if link.note in ("", HERE, *link.names) else ()
        found = (self._by_name.get(slug(it)) for it in names)
        return next((it.id for it in found if isinstance(it, Table)), None)

    def event_for(self, result: Result) -> str | None:
        """Return the id of the game's event that a row names without changing its text."""
        if not self._events:
            return None
        names = (result.title, result.text) if result.title else (result.text, "")
        return self._events.get((slug(names[0]), slug(names[1])))


def _results(definition: Table | Deck) -> Iterator[object]:
    if isinstance(definition, Deck):
        yield from definition.cards
        return
    weights = definition.weights or ()
    weighted = weights if hasattr(weights, "keys") else (it for it, _ in weights)
    for outcome in (*definition.rows.values(), *weighted):
        yield from outcome if isinstance(outcome, list | tuple) else [outcome]
