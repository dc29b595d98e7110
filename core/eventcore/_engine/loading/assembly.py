"""Merging what a game and its expansions declare, and checking that it fits together."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from types import ModuleType
from typing import Any

import attrs

from eventcore._engine.definitions.deck import MAX_CARDS, Deck, DrawFrom, LoadedDeck
from eventcore._engine.definitions.event import Event
from eventcore._engine.definitions.manifest import Setup
from eventcore._engine.definitions.phase import Phase
from eventcore._engine.definitions.table import RollOn, Table
from eventcore._engine.definitions.values import Step
from eventcore._engine.errors import PluginError
from eventcore._engine.loading.calls import Hooks
from eventcore._engine.loading.catalog import Catalog, Place
from eventcore._engine.loading.finding import (
    ValueClass,
    check_types,
    events_in,
    module_of,
    types_in,
)
from eventcore._engine.loading.plugin import Plugin, at_fault
from eventcore._engine.loading.source import is_part_of
from eventcore._engine.loading.tables import LoadedTable, merge_table, top_level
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
        self.catalog = catalog = Catalog(plugins[0], _wrapping(hooks))
        self.tables: dict[str, LoadedTable] = {}
        self.decks: dict[str, LoadedDeck] = {}
        self.phases: list[Phase] = []
        self.types: dict[ValueClass, Plugin] = {}
        self._given = {hook: hooks.collect(hook, game=setup) for hook in _KINDS}
        for hook in _KINDS:
            for plugin in (it for it, _ in hooks.wrappers[hook] if it in plugins[1:]):
                catalog.replaced.append((plugin.name, f"what its wrapper of {hook} changes"))
        for plugin in plugins:
            with at_fault(plugin):
                self._add(plugin)
        with at_fault(plugins[0]):
            check_types(self.types, self.phases)
            listed = set(catalog.events)
            for plugin in plugins:
                self._add_unlisted_events(plugin)
            self.unlisted = frozenset(catalog.events.keys() - listed)
            known = {"event": {*catalog.events}, "table": {*self.tables}, "deck": {*self.decks}}
            for place, kind, id in catalog.references:
                if id not in known[kind]:
                    raise place.error(f"names the unknown {kind} {id!r}")

    def _from(self, plugin: Plugin, hook: str) -> list[Any]:
        items = [item for owner, item in self._given[hook] if owner is plugin]
        for item in items:
            if not isinstance(item, _KINDS[hook]):
                raise plugin.error(f"{hook} gave {item!r}, which is no {_KINDS[hook][0].__name__}")
        return items

    def _add(self, plugin: Plugin) -> None:
        catalog = self.catalog
        for event in self._from(plugin, "eventcore_events"):
            catalog.add_event(plugin, event, may_replace=True)
        for table in self._from(plugin, "eventcore_tables"):
            place = Place(catalog, plugin, f"table {table.id}")
            self.tables[table.id] = merge_table(place, table, self.tables.get(table.id))
        for deck in self._from(plugin, "eventcore_decks"):
            self._add_deck(Place(catalog, plugin, f"deck {deck.id}"), deck)
        phases = self._from(plugin, "eventcore_phases")
        if not phases and not self.phases:
            steps = [*map(RollOn, top_level(self.tables)), *map(DrawFrom, self.decks)]
            phases = [Phase("events", steps)]
        for phase in phases:
            self._add_phase(Place(catalog, plugin, f"phase {phase.id}"), phase)
        homes = [
            plugin.module,
            *self._from(plugin, "eventcore_types"),
            *dict.fromkeys(map(module_of, catalog.events.values())),
            *(type(step) for phase in phases for step in (*phase.steps, *phase.stand_in)),
        ]
        for kind in types_in(homes):
            self.types.setdefault(kind, plugin)

    def _add_deck(self, place: Place, deck: Deck) -> None:
        """Add a new deck, or lay an expansion's counts over those of an earlier one."""
        title = deck.title or in_words(deck.id)
        rules = deck.backs, deck.setup, deck.reshuffle, deck.remove_marked, deck.invents_backs
        old = self.decks.get(deck.id) or LoadedDeck(deck.id, title, (), *rules)
        counts = Counter(old.cards)
        for card, count in deck.cards.items():
            id = place.event(card)
            if type(count) is not int or count < 0:
                raise place.error(f"has {count!r} cards of {id}")
            self.catalog.claim(place.plugin, f"the card {id} of {place.name}")
            counts[id] = count
        if not 1 <= counts.total() <= MAX_CARDS:
            raise place.error(f"must have 1 to {MAX_CARDS} cards")
        zones, players = dict(old.zones), getattr(self.catalog.base.info, "players", ())
        for zone in deck.zones:
            if zones.setdefault(zone.id, zone) is not zone:
                raise place.error(f"has a zone {zone.id} already")
            for name in (zone.seen_by(None) or ()) if players else ():
                find_name(name, players, "player", exact=True, where=place.name, error=PluginError)
        self.decks[deck.id] = attrs.evolve(old, cards=tuple(counts.elements()), zones=zones)

    def _add_phase(self, place: Place, phase: Phase) -> None:
        """Add a new phase, or put an expansion's steps after those of an earlier one."""
        for step in (*phase.steps, *phase.stand_in):
            if isinstance(step, RollOn):
                place.refer("table", step.table)
            elif isinstance(step, DrawFrom):
                place.refer("deck", step.deck)
            elif isinstance(step, str | Event) or Event in getattr(step, "__mro__", ()):
                place.event(step)
            elif not isinstance(step, Step):
                raise place.error(f"holds {step!r}, which is no event or instance of a Step")
        ids = [each.id for each in self.phases]
        if phase.id in ids:
            old = self.phases[ids.index(phase.id)]
            steps, stand_in = (*old.steps, *phase.steps), (*old.stand_in, *phase.stand_in)
            self.phases[ids.index(phase.id)] = attrs.evolve(old, steps=steps, stand_in=stand_in)
        elif phase.after is None:
            self.phases.append(phase)
        elif phase.after in ids:
            self.phases.insert(ids.index(phase.after) + 1, phase)
        else:
            raise place.error(f"follows the unknown phase {phase.after!r}")

    def _add_unlisted_events(self, plugin: Plugin) -> None:
        """Add the other events of the plugin's modules, unless they would not fit."""
        events, authors = self.catalog.events, self.catalog.authors
        own: list[object] = [it for it in self.types if self.types[it] is plugin]
        own += [it for id, it in events.items() if authors[id] is plugin]
        modules = [it for it in map(module_of, own) if is_part_of(it, plugin.module)]
        is_expansion = plugin is not self.catalog.base
        for event in events_in(plugin, [plugin.module, *modules]):
            with suppress(Exception):
                # An expansion's event is its own, even if the game has one of that name.
                is_own = is_expansion and is_part_of(module_of(event), plugin.module)
                if event.id not in events or (is_own and authors[event.id] is not plugin):
                    types = dict.fromkeys(types_in([module_of(event)]), plugin) | self.types
                    if len(types) > len(self.types):
                        check_types(types, self.phases)
                    self.catalog.add_event(plugin, event)
                    self.types = types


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
