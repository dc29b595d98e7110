"""A loaded game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, cast

import attrs
import pluggy
from typing_extensions import TypeVar

from eventcore import records
from eventcore._engine.data.files import Unreadable
from eventcore._engine.definitions.deck import DeckCard, DrawFrom, LoadedDeck
from eventcore._engine.definitions.event import Event, EventRef, event_id
from eventcore._engine.definitions.manifest import GameInfo
from eventcore._engine.definitions.option import Option, T
from eventcore._engine.definitions.phase import Phase
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.values import Effect, Lasting, Signal, Step
from eventcore._engine.errors import InputError
from eventcore._engine.loading.calls import Hooks
from eventcore._engine.loading.discovery import plugin_key
from eventcore._engine.loading.plugin import Plugin, Tool
from eventcore._engine.loading.tables import LoadedTable
from eventcore._engine.messages import say
from eventcore._engine.names import find_name

if TYPE_CHECKING:
    from eventcore._engine.data.codec import Codec
    from eventcore.languages import Translator

V = TypeVar("V")
W = TypeVar("W", default=Any)


def _codec(game: Game[Any], exact: bool) -> Codec:
    from eventcore._engine.data.codec import Codec  # cattrs is slow to import.

    kinds = [getattr(records, name) for name in records.__all__ if name != "Record"]
    return Codec((*game.types, RollOn, DrawFrom, *kinds), forgiving=not exact, card=game.card)


def _card(game: Game[Any], id: str, back: str | None) -> DeckCard:
    name = game.events[id].title
    if game.cached(_title_counts)[name] > 1:
        name = say("{what} ({detail})", what=name, detail=id)
    return DeckCard(game.events[id], back, name)


def _title_counts(game: Game[Any]) -> Counter[str]:
    return Counter(event.title for event in game.events.values())


@attrs.frozen(slots=False, eq=False, repr=False, kw_only=True)
class Game(Generic[W]):
    """A loaded and checked game. It never changes, so any number of sessions can share it.

    The type parameter is the game's World. Each game's own `load()` fills it in.

    Attributes:
        info: The plugin's description of the game: title, players, measures and so on.
        options: The value of every option.
        expansions: The names of the expansions that are on.
        events: Every event by id.
        unlisted: The ids of the events that no hook gives, found in the modules of its plugins.
        tables: Every table by id.
        decks: Every deck by id.
        phases: The phases of a turn, in order.
        plugins: The game's plugin, and then those of the expansions that are on.
        retired_plugins: The expansions that `with_rules` has switched off. Their classes stay
            in `types`, so that old records can be read.
        given: Everything that was passed as `plugins=`, in use or not. Pass it again to reload.
        authors: The name of each event's plugin, by the event's id.
        types: The classes of its effects, signals, lasting values and steps.
        replaced: What the expansions replace: pairs of an expansion's name and words such as
            "the event mutiny" or "rows 89-90 of table disasters".
        own_events: For each expansion, the id in this game of each event that replaces none. If
            its own id is taken, the expansion's name comes before it.
    """

    info: GameInfo
    options: Mapping[str, bool | int | str]
    expansions: tuple[str, ...]
    events: Mapping[str, Event]
    unlisted: frozenset[str]
    tables: Mapping[str, LoadedTable]
    decks: Mapping[str, LoadedDeck]
    phases: tuple[Phase, ...]
    plugins: tuple[Plugin, ...]
    retired_plugins: tuple[Plugin, ...]
    given: tuple[Plugin | Tool, ...]
    authors: Mapping[str, str]
    types: frozenset[type[Effect | Signal | Lasting | Step]]
    replaced: tuple[tuple[str, str], ...]
    own_events: Mapping[str, Mapping[str, str]]
    _renamed: tuple[tuple[Event, str], ...]
    _hooks: Hooks
    _load: Callable[..., Game[Any]]
    _cache: dict[Any, Any] = attrs.field(factory=dict, init=False)

    @property
    def plugin_manager(self) -> pluggy.PluginManager:
        """The pluggy manager that holds `plugins` and the given tool plugins."""
        return self._hooks.manager

    @property
    def name(self) -> str:
        """The game's name, as `load_game` takes it."""
        return self.info.name

    def option(self, option: Option[T]) -> T:
        """Return the value of one of its options."""
        if not isinstance(option, Option):
            raise InputError(f"option() takes an Option. By name, use game.options[{option!r}].")
        if option.name not in self.options:
            raise InputError(f"The game {self.name} has no option {option.name}.")
        return cast("T", self.options[option.name])

    def event(self, ref: EventRef) -> Event:
        """Return the event with that id, class or instance, or an expansion's replacement of it."""
        if not issubclass(ref if isinstance(ref, type) else type(ref), Event):
            is_exact = isinstance(ref, str) and ref in self.events
            return self.events[str(ref) if is_exact else find_name(ref, self.events, "event")]
        id = event_id(ref)
        for event, own_id in self._renamed:
            if id == event.id and ref in (event, type(event)):
                return self.events[own_id]
        if id not in self.events:
            raise InputError(f"Unknown event {id!r}. Its plugin must list it in eventcore_events.")
        return self.events[id]

    def card(self, event: EventRef, back: str | None = None) -> DeckCard:
        """Return a card of an event, as rules get it."""
        return self.cached(_card, self.event(event).id, back)

    def date(self, turn: int) -> str:
        """Return the name of a turn, such as "March 1798"."""
        return self.info.date(self, turn) if self.info.date else say("Turn {turn}", turn=turn)

    def translator(self, language: str) -> Translator:
        """Return a function that puts a record, a decision, a value or a text into a language."""
        from eventcore.languages import translator

        return translator(language, game=self)

    def with_rules(
        self,
        *,
        options: Mapping[str, object] | None = None,
        expansions: Iterable[str] | None = None,
    ) -> Game[W]:
        """Return the same game with other settings.

        Args:
            options: All of its options; those left out get their default. `None` keeps them.
            expansions: All expansions that are on. `None` keeps them.
        """
        on = self.expansions if expansions is None else expansions
        on = [on] if isinstance(on, str) else list(on)
        if options is None:
            # The options of an expansion go when it does.
            staying = {plugin_key(name).rpartition(".")[2] for name in on}
            off = [it.info for it in self.plugins[1:] if plugin_key(it.info.name) not in staying]
            gone = {option.name for info in off for option in info.options}
            options = {name: value for name, value in self.options.items() if name not in gone}
        return self._load(self.given, self.name, options, on, (*self.retired, *self.expansions))

    def from_data(self, data: object, kind: type[V], path: str = "$", *, exact: bool = False) -> V:
        """Return JSON data as a value of the type `kind`, such as `Signal` or the game's world.

        It forgives what people type: another letter case, stray spaces, 3.0 for 3. For data from
        a program, pass `exact=True`, and no text is changed.

        Raises:
            InputError: The data does not fit. The message names the place, starting at `path`.
        """
        try:
            return self.cached(_codec, exact).read(data, kind, path)
        except Unreadable as problem:
            raise problem.as_error(InputError) from problem

    def __repr__(self) -> str:
        return f"<Game {'+'.join((self.name, *self.expansions))}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the arguments that load this game, since its plugins cannot be pickled."""
        from eventcore._pickling import Recipe

        return Recipe.of(self).load, ()

    def __deepcopy__(self, memo: object) -> Game[W]:
        return self

    @property
    def retired(self) -> tuple[str, ...]:
        """The names of the expansions that `with_rules` has switched off."""
        return tuple(plugin.info.name for plugin in self.retired_plugins)

    @property
    def title(self) -> str:
        """The game's name for people."""
        return self.info.title or self.name

    @property
    def declared_options(self) -> list[Option[Any]]:
        """The options of the game and of the expansions that are on."""
        infos = [self.info, *(plugin.info for plugin in self.plugins[1:])]
        return [option for info in infos for option in info.options]

    def cached(self, derive: Callable[..., V], *arguments: Hashable) -> V:
        """Return `derive(self, *arguments)`, which is computed only once for this game."""
        key = derive, arguments
        if key not in self._cache:
            self._cache[key] = derive(self, *arguments)
        result: V = self._cache[key]
        return result
