"""Merging what a game and its expansions declare, and checking that it fits together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from types import ModuleType
from typing import Any

import attrs

from eventcore._engine.definitions.deck import MAX_CARDS, Deck, DrawFrom, LoadedDeck
from eventcore._engine.definitions.event import Event
from eventcore._engine.definitions.manifest import Setup
from eventcore._engine.definitions.phase import Phase
from eventcore._engine.definitions.table import RollOn, Table
from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.definitions.values import Lasting, Step, handlers_of
from eventcore._engine.errors import PluginError
from eventcore._engine.loading.calls import Hooks
from eventcore._engine.loading.catalog import Catalog
from eventcore._engine.loading.finding import (
    ValueClass,
    check_types,
    events_in,
    module_of,
    types_in,
)
from eventcore._engine.loading.plugin import Plugin, at_fault
from eventcore._engine.loading.source import is_part_of
from eventcore._engine.loading.tables import TableLoader
from eventcore._engine.names import find_name, in_words

_KINDS: dict[str, tuple[type, ...]] = {
    "eventcore_events": (Event, type),
    "eventcore_tables": (Table,),
    "eventcore_decks": (Deck,),
    "eventcore_phases": (Phase,),
    "eventcore_types": (type, ModuleType),
}


class Assembly:
    """The definitions of a game, with those of each expansion merged in.

    The order of merging is always that of `plugins`, whichever hook ran first.
    """

    def __init__(self, plugins: Sequence[Plugin], hooks: Hooks, setup: Setup) -> None:
        self._wrapping = _wrapping(hooks)
        self._players = getattr(plugins[0].info, "players", ())
        self.catalog = Catalog(plugins[0])
        self.phases: list[Phase] = []
        self.types: dict[ValueClass, Plugin] = {}
        self._tables = TableLoader(self.catalog)
        self.tables = self._tables.tables
        self.decks: dict[str, LoadedDeck] = {}
        self._given = {hook: hooks.collect(hook, game=setup) for hook in _KINDS}
        for hook in _KINDS:
            for plugin in (it for it, _ in hooks.wrappers[hook] if it in plugins[1:]):
                self.catalog.replaced.append((plugin.name, f"what its wrapper of {hook} changes"))
        for plugin in plugins:
            with at_fault(plugin):
                self._add(plugin)
        with at_fault(plugins[0]):
            self._check_types(self.types)
            self.authors = {id: self._author(id) for id in self.catalog.events}
            listed = set(self.catalog.events)
            for plugin in plugins:
                self._add_unlisted_events(plugin)
            self.unlisted = frozenset(self.catalog.events.keys() - listed)
            self._check_references()

    def _from(self, plugin: Plugin, hook: str) -> list[Any]:
        items = [item for owner, item in self._given[hook] if owner is plugin]
        for item in items:
            if not isinstance(item, _KINDS[hook]):
                raise plugin.error(f"{hook} gave {item!r}, which is no {_KINDS[hook][0].__name__}")
        return items

    def _add(self, plugin: Plugin) -> None:
        for event in self._from(plugin, "eventcore_events"):
            self.catalog.add_event(plugin, event, may_replace=True)
        for table in self._from(plugin, "eventcore_tables"):
            self._tables.add(plugin, table)
        for deck in self._from(plugin, "eventcore_decks"):
            self._add_deck(plugin, deck)
        phases = self._from(plugin, "eventcore_phases")
        if not phases and not self.phases:
            phases = [self._default_phase()]
        for phase in phases:
            self._add_phase(plugin, phase)
        places = [
            plugin.module,
            *self._from(plugin, "eventcore_types"),
            *dict.fromkeys(map(module_of, self.catalog.events.values())),
            *(type(step) for phase in phases for step in (*phase.steps, *phase.stand_in)),
        ]
        for kind in types_in(places):
            self.types.setdefault(kind, plugin)

    def _add_deck(self, plugin: Plugin, deck: Deck) -> None:
        """Add a new deck, or lay an expansion's counts over those of an earlier one."""
        place, title = f"deck {deck.id}", deck.title or in_words(deck.id)
        self.catalog.claim(plugin, f"{place} of {plugin.name}")
        rules = deck.backs, deck.setup, deck.reshuffle, deck.remove_marked, deck.invents_backs
        old = self.decks.get(deck.id) or LoadedDeck(deck.id, title, (), *rules)
        counts = Counter(old.cards)
        for card, count in deck.cards.items():
            id = self.catalog.refer_to_event(plugin, place, card)
            if type(count) is not int or count < 0:
                raise plugin.error(f"{place} has {count!r} cards of {id}")
            self.catalog.claim(plugin, f"the card {id} of {place}")
            counts[id] = count
        if not 1 <= counts.total() <= MAX_CARDS:
            raise plugin.error(f"{place} must have 1 to {MAX_CARDS} cards")
        zones = dict(old.zones)
        for zone in deck.zones:
            if zones.setdefault(zone.id, zone) is not zone:
                raise plugin.error(f"{place} has a zone {zone.id} already")
            for player in (zone.seen_by(None) or ()) if self._players else ():
                find_name(
                    player, self._players, "player", exact=True, where=place, error=PluginError
                )
        self.decks[deck.id] = attrs.evolve(old, cards=tuple(counts.elements()), zones=zones)

    def _author(self, event: str) -> Plugin:
        """Return the plugin of an event. A wrapper may have put its own into another's table."""
        home, listed_by = module_of(self.catalog.events[event]), self.catalog.author_of(event)
        return next(
            (it for it in (listed_by, *self._wrapping) if is_part_of(home, it.module)), listed_by
        )

    def _add_unlisted_events(self, plugin: Plugin) -> None:
        """Add the other events of the plugin's modules, unless they would not fit."""
        events, own = self.catalog.events, [it for it in self.types if self.types[it] is plugin]
        own += [type(it) for id, it in events.items() if self.authors[id] is plugin]  # type: ignore[misc]
        modules = [it for it in map(module_of, own) if is_part_of(it, plugin.module)]
        for event in events_in(plugin, [plugin.module, *modules]):
            with suppress(Exception):
                # An expansion's event is its own, even if the game has one of that name.
                is_own = plugin is not self.catalog.base and is_part_of(
                    module_of(event), plugin.module
                )
                if event.id not in events or (is_own and self.authors[event.id] is not plugin):
                    types = dict.fromkeys(types_in([module_of(event)]), plugin) | self.types
                    if len(types) > len(self.types):
                        self._check_types(types)
                    self.authors.setdefault(self.catalog.add_event(plugin, event), plugin)
                    self.types = types

    def _check_types(self, types: dict[ValueClass, Plugin]) -> None:
        phases = {None, *(phase.id for phase in self.phases)}
        for kind, plugin in types.items():
            for trigger in handlers_of(kind) if issubclass(kind, Lasting) else ():
                if isinstance(trigger, Boundary) and trigger.phase not in phases:
                    raise plugin.error(f"{kind.__name__} names the unknown phase {trigger.phase!r}")
        check_types(types)

    def _check_references(self) -> None:
        known: dict[str, Iterable[str]] = {
            "event": self.catalog.events,
            "table": self.tables,
            "deck": self.decks,
            "phase": [phase.id for phase in self.phases],
        }
        for plugin, place, what, name in self.catalog.references:
            if name not in known[what]:
                raise plugin.error(f"{place} names the unknown {what} {name!r}")

    def _default_phase(self) -> Phase:
        return Phase("events", [*map(RollOn, self._tables.top_level()), *map(DrawFrom, self.decks)])

    def _add_phase(self, plugin: Plugin, phase: Phase) -> None:
        place = f"phase {phase.id}"
        self.catalog.claim(plugin, f"{place} of {plugin.name}")
        for step in (*phase.steps, *phase.stand_in):
            if isinstance(step, RollOn):
                self.catalog.refer(plugin, place, "table", step.table)
            elif isinstance(step, DrawFrom):
                self.catalog.refer(plugin, place, "deck", step.deck)
            elif isinstance(step, str | Event) or Event in getattr(step, "__mro__", ()):
                self.catalog.refer_to_event(plugin, place, step)
            elif not isinstance(step, Step):
                raise plugin.error(
                    f"{place} holds {step!r}, which is no event or instance of a Step"
                )
        ids = [each.id for each in self.phases]
        if phase.id in ids:
            old = self.phases[ids.index(phase.id)]
            self.phases[ids.index(phase.id)] = attrs.evolve(
                old, steps=(*old.steps, *phase.steps), stand_in=(*old.stand_in, *phase.stand_in)
            )
        elif phase.after is None:
            self.phases.append(phase)
        elif phase.after in ids:
            self.phases.insert(ids.index(phase.after) + 1, phase)
        else:
            raise plugin.error(f"{place} follows the unknown phase {phase.after!r}")


def _wrapping(hooks: Hooks) -> list[Plugin]:
    return [
        it for wrappers in hooks.wrappers.values() for it, _ in wrappers if isinstance(it, Plugin)
    ]


def assemble(plugins: Sequence[Plugin], hooks: Hooks, setup: Setup) -> Assembly:
    """Merge the plugins' definitions. If a wrapper has spoilt another's, blame the wrapper."""
    try:
        return Assembly(plugins, hooks, setup)
    except PluginError as error:
        for suspect in _wrapping(hooks):
            if suspect is plugins[0] or suspect.name == error.plugin:
                continue
            others = [it for it in plugins if it is not suspect]
            try:
                Assembly(others, Hooks(others), setup)
            except PluginError:
                continue
            raise PluginError(f"with its changes, {error.problem}", plugin=suspect.name) from error
        raise
