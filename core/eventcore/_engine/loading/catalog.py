"""The events of a game that is being loaded, and who defines or names what."""

from eventcore._engine.definitions.event import Event, with_id
from eventcore._engine.errors import PluginError
from eventcore._engine.loading.plugin import Plugin
from eventcore._engine.names import slug


class Catalog:
    """What the tables, decks and phases of one game share while they are merged.

    Attributes:
        own_events: For each expansion, the id in this game of each event that replaces none.
        renamed: Those of them whose id was taken, each with its id in this game.
    """

    def __init__(self, base: Plugin) -> None:
        self.base = base
        self.events: dict[str, Event] = {}
        self.originals: dict[str, Event] = {}
        self.own_events: dict[str, dict[str, str]] = {}
        self.renamed: list[tuple[Event, str]] = []
        self.replaced: list[tuple[str, str]] = []
        self.authors: dict[str, Plugin] = {}
        self.references: list[tuple[Plugin, str, str, str]] = []

    def claim(self, plugin: Plugin, thing: str) -> None:
        """Note who defines `thing`. An expansion may overrule the game, and nobody else."""
        earlier = self.authors.get(thing)
        if earlier is plugin:
            raise plugin.error(f"it defines {thing} twice")
        if earlier is not None and earlier is not self.base:
            raise PluginError(f"Plugins {earlier.name} and {plugin.name} both replace {thing}.")
        if earlier is not None:
            self.replaced.append((plugin.name, thing))
        self.authors[thing] = plugin

    def author_of(self, event: str) -> Plugin:
        """Return the plugin that has given an event."""
        return self.authors[f"the event {event}"]

    def add_event(self, plugin: Plugin, given: object, *, may_replace: bool = False) -> str:
        """Add an event, and return its id."""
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
        if event in (self.events.get(event.id), self.originals.get(event.id)):
            return event.id
        id, is_taken = event.id, event.id in self.events
        if is_taken and not may_replace and plugin not in (self.base, self.author_of(id)):
            own_id = slug(f"{plugin.info.name} {id}")
            if (event, own_id) in self.renamed:
                return own_id
            self.renamed.append((event, own_id))
            event, is_taken = with_id(event, own_id), False
        self.claim(plugin, f"the event {event.id}")
        self.events[event.id] = event
        if plugin is self.base:
            self.originals[id] = event
        elif not is_taken:
            self.own_events.setdefault(plugin.name, {})[id] = event.id
        return event.id

    def refer_to_event(self, plugin: Plugin, place: str, given: object) -> str:
        if not isinstance(given, str):
            return self.add_event(plugin, given)
        self.refer(plugin, place, "event", given)
        return given

    def refer(self, plugin: Plugin, place: str, kind: str, name: str) -> None:
        """Note that `place` names an event, table, deck or phase, which must exist in the end."""
        self.references.append((plugin, place, kind, name))
