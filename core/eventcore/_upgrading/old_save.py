"""What a plugin's migration may change in a save. The rest of the format stays the core's own."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from eventcore._engine.definitions.values import Effect, Lasting, Signal, Step

_PLACES: dict[type, tuple[str, ...]] = {
    Effect: ("effect", "outbox"),
    Lasting: ("value",),
    Signal: ("signal", "ends_on"),
    Step: ("step",),
}
"""The fields of a save that hold each kind of value."""
_ValueClass = type[Effect | Lasting | Signal | Step]


class OldSave:
    """A save of an older rules version, as JSON data that a migration changes in place.

    A migration also runs on the old records each time they are read, without the state and the
    world. The records in the save stay as they were written.
    """

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        self._renamed: dict[str, str] = {}
        self._phases: dict[str, str] = {}
        self._removed_cards: set[str | None] = set()
        self._dropped: set[str] = set()
        self._ended: list[dict[str, Any]] = []

    @property
    def options(self) -> dict[str, Any]:
        """The game's options, by name."""
        options: dict[str, Any] = self._data["options"]
        return options

    @property
    def world(self) -> dict[str, Any] | None:
        """The reference world's fields; `None` on a host's own board, and for old records."""
        world: dict[str, Any] | None = self._data["world"]
        return world

    def values(self, kind: _ValueClass | str) -> list[dict[str, Any]]:
        """Return the fields of every value of a class, or with that `saved_as`."""
        return [value for field, value in self._objects() if _is_of(kind, field, value)]

    def drop_values(self, kind: _ValueClass | str) -> None:
        """Take the values of a class, or with that `saved_as`, out of play.

        Lasting values end without their `expire`. Steps, signals and effects that are due are
        dropped, and a value that waits for such a signal lasts on. Old records keep them all.
        """
        self._dropped.add(kind if isinstance(kind, str) else kind.saved_as)
        self._drop(partial(_is_of, kind))

    def _drop(self, is_gone: Callable[[str, dict[str, Any]], bool]) -> None:
        def has_one(field: str, data: object) -> bool:
            return any(is_gone(*it) for it in _walk(field, data))

        if state := self._data["state"]:
            self._ended += [it for it in state["ledger"] if has_one("value", it["value"])]
            state["ledger"] = [it for it in state["ledger"] if it not in self._ended]
            state["outbox"] = [it for it in state["outbox"] if not has_one("outbox", it)]
            for entry in state["ledger"]:
                if has_one("ends_on", entry["ends_on"] or {"type": entry["ends_on_type"]}):
                    entry.update(ends_on=None, ends_on_type=None)
            for task in (it for it in state["agenda"] if has_one("agenda", it)):
                task["step"] = {"type": "core:offer", "event": ""}  # No event has that id.
            if waiting := state["waiting"]:
                waiting["records"] = [it for it in waiting["records"] if not has_one("log", it)]

    def rename_event(self, old: str, new: str) -> None:
        """Replace an event's id everywhere, also by that of an event which exists already."""
        for _, holder in self._objects():
            is_the_cores = str(holder.get("type", "core:")).startswith("core:")
            if is_the_cores and holder.get("event") == old:
                holder["event"] = new
            if holder.get("kind") == "cards" and "type" not in holder:
                holder["events"] = [new if it == old else it for it in holder["events"]]
        if state := self._data["state"]:
            state["marked"] = [new if event == old else event for event in state["marked"]]
        if old in self._removed_cards:
            self._removed_cards.add(new)
        _chain(self._renamed, old, new)

    def rename_phase(self, old: str, new: str) -> None:
        """Have play, and values that were to end in the phase `old`, go on with the phase `new`."""
        _chain(self._phases, old, new)

    def remove_cards(self, *events: str) -> None:
        """Let the cards of some events be taken from hands and zones. By default any may.

        Those that their deck no longer has leave the game. Those in a zone that the deck no
        longer has go back into the pile. If an event is gone, the values that have its card in
        a field are dropped, as by `drop_values`.
        """
        self._removed_cards |= set(events) or {None}

    def _objects(self) -> list[tuple[str, dict[str, Any]]]:
        return [it for field in ("state", "log") for it in _walk(field, self._data[field])]


def _chain(renamed: dict[str, str], old: str, new: str) -> None:
    """Add a renaming to earlier ones, so that each first name leads straight to its last."""
    renamed |= {first: new for first, last in renamed.items() if last == old}
    renamed.setdefault(old, new)


def _is_of(kind: _ValueClass | str, field: str, value: dict[str, Any]) -> bool:
    if isinstance(kind, str):
        return value.get("type") == kind
    [places] = [names for base, names in _PLACES.items() if issubclass(kind, base)]
    is_nested = not any(field in names for names in _PLACES.values())
    return value.get("type") == kind.saved_as and (field in places or is_nested)


def _walk(field: str, data: object) -> Iterator[tuple[str, dict[str, Any]]]:
    """Every object in `data`, with the field that holds it or its list. Piles are left out."""
    if isinstance(data, dict):
        yield field, data
        for name, item in data.items():
            if name != "piles" or field not in ("state", "waiting"):
                yield from _walk(name, item)
    elif isinstance(data, list):
        for item in data:
            yield from _walk(field, item)
