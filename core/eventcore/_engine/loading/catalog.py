"""The events of a game that is being loaded, and who defines or names what."""

from collections.abc import Sequence

from eventcore._engine.definitions.event import Event, with_id
from eventcore._engine.errors import PluginError
from eventcore._engine.loading.finding import module_of
from eventcore._engine.loading.plugin import Plugin
from eventcore._engine.loading.source import is_part_of
from eventcore._engine.names import slug


class Catalog:
    """What the tables, decks and phases of one game share while they are merged.

    Attributes:
        own_events: For each expansion, the id in this game of each event that replaces none.
        renamed: Those of them whose id was taken, each with its id in this game.
        references: The kind and the id of all that a place names. Each must exist in the end.
        totals: For each table, the ranges of totals that expansions have given.
    """

    def __init__(self, base: Plugin, wrapping: Sequence[Plugin]) -> None:
        self.base, self._wrapping = base, wrapping
        self.events: dict[str, Event] = {}
        self.authors: dict[str, Plugin] = {}
        self.own_events: dict[str, dict[str, str]] = {}
        self.renamed: list[tuple[Event, str]] = []
        self.replaced: list[tuple[str, str]] = []
        self.references: list[tuple[Place, str, str]] = []
        self.totals: dict[str, list[tuple[int, int, Plugin]]] = {}
        self._originals: dict[str, Event] = {}
        self._claims: dict[str, Plugin] = {}

    def claim(self, plugin: Plugin, thing: str) -> None:
        """Note who defines `thing`. An expansion may overrule the game, and nobody else."""
        earlier = self._claims.get(thing)
        if earlier is plugin:
            raise plugin.error(f"it defines {thing} twice")
        if earlier is self.base:
            self.replaced.append((plugin.name, thing))
        elif earlier:
            raise PluginError(f"Plugins {earlier.name} and {plugin.name} both replace {thing}.")
        self._claims[thing] = plugin

    def add_event(self, plugin: Plugin, given: object, *, may_replace: bool = False) -> str:
        """Add an event, and return its id."""
        event = _checked_event(plugin, given)
        id, is_taken = event.id, event.id in self.events
        # An expansion that names one of the game's own events only refers to it.
        if event in (self.events.get(id), self._originals.get(id)):
            return id
        giver = self._claims.get(f"the event {id}")
        if is_taken and not may_replace and plugin not in (self.base, giver):
            own_id = slug(f"{plugin.info.name} {id}")
            if (event, own_id) in self.renamed:
                return own_id
            self.renamed.append((event, own_id))
            event, is_taken = with_id(event, own_id), False
        self.claim(plugin, f"the event {event.id}")
        self.events[event.id] = event
        # A wrapper may have put an event of its own into another plugin's table.
        homes = (it for it in (plugin, *self._wrapping) if is_part_of(module_of(event), it.module))
        self.authors[event.id] = next(homes, plugin)
        if plugin is self.base:
            self._originals[id] = event
        elif not is_taken:
            self.own_events.setdefault(plugin.name, {})[id] = event.id
        return event.id


class Place:
    """One table, deck or phase as one plugin gives it, under a name such as "table news"."""

    def __init__(self, catalog: Catalog, plugin: Plugin, name: str) -> None:
        self.catalog, self.plugin, self.name = catalog, plugin, name
        catalog.claim(plugin, f"{name} of {plugin.name}")

    def error(self, problem: str) -> PluginError:
        """Return an error that names the plugin and this place."""
        return self.plugin.error(f"{self.name} {problem}")

    def refer(self, kind: str, id: str) -> str:
        """Note that it names an event, a table or a deck. Return that id."""
        self.catalog.references.append((self, kind, id))
        return id

    def event(self, given: object) -> str:
        """Add an event that it holds, or note one that it names. Return its id."""
        if isinstance(given, str):
            return self.refer("event", given)
        return self.catalog.add_event(self.plugin, given)


def _checked_event(plugin: Plugin, given: object) -> Event:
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
    return event
