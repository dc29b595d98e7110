"""What the engine looks up about a game in every turn, worked out once for all its sessions."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, TypeAlias

from eventcore._engine.data.usual import UsualValues
from eventcore._engine.definitions.values import Lasting, Signal, handlers_of
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.timeline import Timeline
from eventcore._engine.messages import say, without_stop
from eventcore._engine.names import spaced, the_phase
from eventcore._engine.playing.schedule import Schedule
from eventcore._engine.playing.state import Task
from eventcore.records import NewPhase, NewTurn, Record

_Listeners: TypeAlias = tuple[dict[type, tuple[str, ...]], set[str]]
_REMEMBERED = 4096
"""For how many ticks the words are kept. A simulation asks for the same ones in every run."""


class Rules:
    """Get it with `game.cached(Rules)`.

    Attributes:
        handlers: For each lasting class, the names of its methods for each trigger.
        lasting: Returns the lasting classes that have a given base.
        modifying: The lasting classes that can modify a roll.
        schedules: Without the stand-in host, and with it.
        veto: Calls the hook `eventcore_skip`. Like the other hooks, `None` if nobody has it.
    """

    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        self.timeline = Timeline(game.phases)
        self.titles = {id: event.title for id, event in game.events.items()}
        self.handlers = {it: handlers_of(it) for it in game.types if issubclass(it, Lasting)}
        self.modifying = {
            it for it in self.handlers if it.roll_modifiers is not Lasting.roll_modifiers
        }
        self.schedules = [
            Schedule(game, self.timeline, self.handlers, stand_in=it) for it in (False, True)
        ]
        self.veto = self._hook("eventcore_skip")
        self.modifiers = self._hook("eventcore_modifiers")
        self.observers = self._hook("eventcore_recorded")
        self.date = lru_cache(_REMEMBERED)(game.date)
        self.headings = lru_cache(_REMEMBERED)(self._headings)
        self._until_tick = lru_cache(_REMEMBERED)(self._until)
        self.is_usual = UsualValues(game.types)
        self.lasting: Callable[[type], set[type]] = cache(
            lambda base: {it for it in self.handlers if issubclass(it, base)}
        )
        self.card = cache(game.card)
        self.listeners: Callable[[type], _Listeners] = cache(self._listeners)

    def describe(self, task: Task) -> str:
        """Name a task's plugin and event, for an error."""
        if task.event is None:
            return f"step {task.step.saved_as} of plugin {self.game.name}"
        return f"event {task.event} of plugin {self.game.authors.get(task.event, self.game.name)}"

    def check_savable(self, value: object, kind: type, *, is_trial: bool) -> None:
        """Raise `InputError` unless a save can hold a value. A trial needs only its class."""
        if type(value) not in self.game.types:
            raise InputError(
                f"{type(value).__name__} cannot be saved, because the game does not know the "
                "class; return it or its module from the eventcore_types hook"
            )
        if not is_trial:
            from eventcore._engine.saving.codecs import as_saved

            as_saved(self.game, value, kind)

    def ending(
        self, tick: int | None, signal: Signal | None, signal_type: str | None, one_use: bool
    ) -> str:
        """Return in words what ends a lasting value. The arguments are fields of an `Entry`."""
        words = "" if tick is None else self._until_tick(tick)
        if signal or signal_type:
            news = spaced(signal_type) if signal_type else without_stop(str(signal))
            words = say("until: {news}", news=news)
        if one_use:
            return say("one use, {until}", until=words) if words else say("one use")
        return words

    def _hook(self, name: str) -> Any:
        is_implemented = getattr(self.game.plugin_manager.hook, name).get_hookimpls()
        return partial(self.game._hooks.call, name) if is_implemented else None

    def _headings(self, last: int | None, now: int) -> tuple[Record, ...]:
        """Return the headings that a record at `now` needs, if the latest came at `last`."""
        timeline = self.timeline
        turn, phase = timeline.turn(now), timeline.phase(now)
        if last is None or timeline.turn(last) != turn:
            new_turn = NewTurn(turn, self.date(turn))
            return (new_turn, NewPhase(turn, phase)) if phase else (new_turn,)
        return (NewPhase(turn, phase),) if phase and phase != timeline.phase(last) else ()

    def _until(self, tick: int) -> str:
        """Return an expiry in words."""
        boundary, date = self.timeline.boundary(tick), self.date(self.timeline.turn(tick))
        if boundary.phase is None:
            return say("until the end of {date}", date=date)
        phase = the_phase(boundary.phase)
        if boundary.edge == "start":
            return say("until the start of {phase}, {date}", phase=phase, date=date)
        return say("until the end of {phase}, {date}", phase=phase, date=date)

    def _listeners(self, signal: type[Signal]) -> _Listeners:
        """Return each lasting class's methods for a signal class, and the ids of its bases."""
        bases = [base for base in signal.__mro__ if issubclass(base, Signal)]
        methods: dict[type, tuple[str, ...]] = {
            kind: tuple(name for base in bases for name in handlers.get(base, ()))
            for kind, handlers in self.handlers.items()
        }
        return methods, {base.saved_as for base in bases}
