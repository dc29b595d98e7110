"""What a plugin's migration may change in a save. The rest of the format stays the core's own."""

from collections.abc import Iterator
from typing import Any

from eventcore._engine.definitions.values import Effect, Lasting, Saved, Signal, Step

_PLACES: dict[type[Saved], tuple[str, ...]] = {
    Effect: ("effect", "outbox"),
    Lasting: ("value",),
    Signal: ("signal", "ends_on"),
    Step: ("step",),
}
"""The fields of a save that hold each kind of value."""


class OldSave:
    """A save of an older rules version, as JSON data that a migration changes in place."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    @property
    def options(self) -> dict[str, Any]:
        """The game's options, by name."""
        options: dict[str, Any] = self._data["options"]
        return options

    @property
    def world(self) -> dict[str, Any] | None:
        """The reference world's fields; `None` if the game is played on a host's own."""
        world: dict[str, Any] | None = self._data["world"]
        return world

    def values(self, kind: type[Effect | Lasting | Signal | Step]) -> list[dict[str, Any]]:
        """Return the fields of every value with this `saved_as`, in the log or in play."""
        [places] = [names for base, names in _PLACES.items() if issubclass(kind, base)]
        return [
            value
            for field, value in self._objects()
            if field in places and value.get("type") == kind.saved_as
        ]

    def rename_event(self, old: str, new: str) -> None:
        """Replace an event's id everywhere. Use it for a renamed event, or for a removed one."""
        for _, holder in self._objects():
            is_the_cores = str(holder.get("type", "core:")).startswith("core:")
            if is_the_cores and holder.get("event") == old:
                holder["event"] = new
            if holder.get("kind") == "cards" and "type" not in holder:
                holder["events"] = [new if it == old else it for it in holder["events"]]
        state = self._data["state"]
        state["marked"] = [new if event == old else event for event in state["marked"]]

    def _objects(self) -> list[tuple[str, dict[str, Any]]]:
        return [it for field in ("state", "log") for it in _walk(field, self._data[field])]


def _walk(field: str, data: object) -> Iterator[tuple[str, dict[str, Any]]]:
    """Every object in `data`, with the field that holds it or its list."""
    if isinstance(data, dict):
        yield field, data
        for name, item in data.items():
            yield from _walk(name, item)
    elif isinstance(data, list):
        for item in data:
            yield from _walk(field, item)
