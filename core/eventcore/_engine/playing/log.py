"""The log. A fork shares the records so far instead of copying them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypeVar, overload

import attrs

from eventcore._engine.errors import InputError
from eventcore._engine.names import quoted
from eventcore.records import Record

Unbuilt: TypeAlias = tuple[type[Record], int, tuple[Any, ...], Mapping[str, Any]]
"""A record's class, its turn, its other positional fields and its keyword fields."""

V = TypeVar("V")
_CHUNK = 128


def check_index(since: int) -> int:
    """Return the index of a record that a host has given."""
    if type(since) is not int or since < 0:
        raise InputError(f"since is the index of a record, from 0, not {quoted(since)}.")
    return since


def unbuilt(record: Record) -> Unbuilt:
    """Return what a record is built from."""
    values = [(it, getattr(record, it.name)) for it in attrs.fields(type(record))]
    turn, *fields = [value for it, value in values if not it.kw_only]
    keywords = {it.name: value for it, value in values if it.kw_only}
    return type(record), turn, tuple(fields), keywords


def built(entry: Record | Unbuilt) -> Record:
    """Return an entry of the log as a record."""
    return entry[0](entry[1], *entry[2], **entry[3]) if isinstance(entry, tuple) else entry


@attrs.define
class SharedList(Generic[V]):
    """A list that is quick to copy, because copies share its full chunks."""

    full: tuple[list[V], ...] = ()
    last: list[V] = attrs.Factory(list)

    def __len__(self) -> int:
        return len(self.full) * _CHUNK + len(self.last)

    def copy(self) -> SharedList[V]:
        """Return an independent list."""
        return SharedList(self.full, self.last.copy())

    def extend(self, items: Iterable[V]) -> None:
        """Add items at the end."""
        last = self.last
        last += items
        if len(last) >= _CHUNK:
            size = len(last) // _CHUNK * _CHUNK
            self.full += tuple(last[at : at + _CHUNK] for at in range(0, size, _CHUNK))
            self.last = last[size:]

    def cut(self, size: int) -> None:
        """Forget the items from index `size` on."""
        count, rest = divmod(size, _CHUNK)
        if size < len(self):
            self.full, self.last = self.full[:count], self._chunk(count)[:rest]

    def places(self, start: int, stop: int) -> Iterator[tuple[list[V], int]]:
        """Give the chunk of each item in a range, and its index in there."""
        for index in range(max(start, 0), min(stop, len(self))):
            yield self._chunk(index // _CHUNK), index % _CHUNK

    def _chunk(self, number: int) -> list[V]:
        return self.full[number] if number < len(self.full) else self.last


@attrs.define
class LogStore:
    """The records of one session.

    Attributes:
        seal: The seal before the first record that is held.
        start: The index of that record. Earlier ones live with the host.
        entries: The records. Each is built when it is first read, which saves a tenth of a turn.
        lines: The first of them as a save holds them, so that each is encoded only once.
        unlogged: The records of an upgrade. They enter the log with the next move or save, so
            that a session which was just loaded holds exactly what its host has stored.
    """

    seal: str
    start: int = 0
    entries: SharedList[Record | Unbuilt] = attrs.Factory(SharedList)
    lines: SharedList[str] = attrs.Factory(SharedList)
    unlogged: tuple[Record, ...] = ()

    def __len__(self) -> int:
        return self.start + len(self.entries)

    def branch(self) -> LogStore:
        """Return a store that starts with this one's records, in constant time."""
        return LogStore(
            self.seal, self.start, self.entries.copy(), self.lines.copy(), self.unlogged
        )

    def catch_up(self) -> None:
        """Add the records that are `unlogged`."""
        self.entries.extend(self.unlogged)
        self.unlogged = ()

    def cut(self, length: int) -> None:
        """Forget the records from index `length` on. Forks keep them."""
        self.entries.cut(length - self.start)
        self.lines.cut(length - self.start)

    def records(self, start: int, stop: int) -> list[Record]:
        """Return the records that are held, from index `start` to before `stop`."""
        found = []
        for chunk, at in self.entries.places(start - self.start, stop - self.start):
            chunk[at] = record = built(chunk[at])
            found.append(record)
        return found


class Log(Sequence[Record]):
    """The records of a session: a read-only sequence that grows as the session plays.

    A session that was loaded without its log holds only the records from `start` on. They
    keep their indexes, and `len` counts the earlier ones too.
    """

    __slots__ = ("_store",)

    def __init__(self, store: LogStore) -> None:
        self._store = store

    @property
    def start(self) -> int:
        """The index of the first record that this session holds. It is 0 for a whole log."""
        return self._store.start

    def __len__(self) -> int:
        return len(self._store)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        if isinstance(index, slice):
            wanted = range(len(self))[index]
            if wanted.step == 1:
                return self._store.records(wanted.start, wanted.stop)
            return [self[it] for it in wanted if it >= self.start]
        place = range(len(self))[index]
        if place < self.start:
            raise IndexError(f"This session holds its log only from record {self.start} on.")
        return self._store.records(place, place + 1)[0]

    def __iter__(self) -> Iterator[Record]:
        return iter(self[:])

    def __reversed__(self) -> Iterator[Record]:
        return (self[index] for index in reversed(range(self.start, len(self))))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log | list | tuple) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<Log of {len(self)} records>"
