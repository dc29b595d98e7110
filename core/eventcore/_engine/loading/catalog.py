"""The events of a game that is being loaded, and who defines or names what."""

from eventcore._engine.definitions.event import Event
from eventcore._engine.errors import PluginError
from eventcore._engine.loading.plugin import Plugin


class Catalog:
    """What the tables, decks and phases of one game share while they are merged."""

    def __init__(self, base: Plugin) -> None:
        self.base = base
        self.events: dict[str, Event] = {}
        self.originals: dict[str, Event] = {}
        self.authors: dict[str, Plugin] = {}
        self.references: list[tuple[Plugin, str, str, str]] = []

    def claim(self, plugin: Plugin, thing: str) -> None:
        """Note who defines `thing`. An expansion may overrule the game, and nobody else."""
        earlier = self.authors.get(thing)
        if earlier is plugin:
            raise plugin.error(f"it defines {thing} twice")
        if earlier is not None and earlier is not self.base:
            raise PluginError(f"Plugins {earlier.name} and {plugin.name} both replace {thing}.")
        self.authors[thing] = plugin

    def author_of(self, event: str) -> Plugin:
        """Return the plugin that has given an event."""
        return self.authors[f"the event {event}"]

    def add_event(self, plugin: Plugin, given: object) -> str:
        name = getattr(given, "__name__", repr(given))
        try:
            event = given() if isinstance(given, type) and issubclass(given, Event) else given
        except TypeError as error:
            raise plugin.error(f"{name} has fields, so give instances of it") from error
        if not isinstance(event, Event) or "__attrs_attrs__" not in vars(type(event)):
            raise plugin.error(f"{name} is no Event subclass decorated with @event")
        if type(event).happen is Event.happen:
            raise plugin.error(f"{type(event).__name__} has no happen(ctx) method")
        if not isinstance(event.title, str):
            raise plugin.error(f"the title of the event {event.id} is not text")
        # An expansion that names one of the game's own events only refers to it.
        if event not in (self.events.get(event.id), self.originals.get(event.id)):
            self.claim(plugin, f"the event {event.id}")
            self.events[event.id] = event
            if plugin is self.base:
                self.originals[event.id] = event
        return event.id

    def refer_to_event(self, plugin: Plugin, place: str, given: object) -> str:
        if not isinstance(given, str):
            return self.add_event(plugin, given)
        self.refer(plugin, place, "event", given)
        return given

    def refer(self, plugin: Plugin, place: str, kind: str, name: str) -> None:
        """Note that `place` names an event, table, deck or phase, which must exist in the end."""
        self.references.append((plugin, place, kind, name))
