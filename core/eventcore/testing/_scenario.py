"""Scenario tests: set a position, give the rolls and answers, look at the result."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeAlias, TypedDict, Unpack

import attrs
from typing_extensions import TypeVar

from eventcore import (
    Decision,
    Effect,
    Event,
    Game,
    InputError,
    Lasting,
    Option,
    RollOn,
    Ruling,
    Session,
    Signal,
    Step,
    View,
    find_name,
    load_game,
    records,
)
from eventcore.testing._script import Script, ScriptError

W = TypeVar("W", default=Any)
L = TypeVar("L", bound=Lasting)
T = TypeVar("T", bool, int, str)
EventRef: TypeAlias = Event | type[Event] | str


class Given(TypedDict, total=False):
    """What chance and the players do during one call. All of it must be used."""

    rolls: Iterable[int]
    """The totals, in order."""
    picks: Iterable[object]
    """Each random pick by its name, and each card or weighted row by its event.

    A pick among one candidate takes none.
    """
    answers: Iterable[object]
    """Each answer. A list answers a choice of several or an order, and `None` takes the default.

    A card is given as its event. Sealed answers go in the alphabetical order of the players.
    """


class Scenario(Generic[W]):
    """A session in which nothing happens unless the test says so.

    Time passes, lasting values act and expire, but phases roll and draw nothing by themselves.
    Each call takes `rolls=`, `picks=` and `answers=`, and fails if any run out or are left over.
    A scenario is a `Situation`, so a plugin's helpers accept it.

    Args:
        game: A game, or its name.
        world: The position. By default the demo one, which the test can change.
        options: The game's options, if it is given by name.
        phase: Start in this phase of turn 1, instead of before the first.
        stand_in: Let the stand-in host play its part.
        phase_steps: Let the phases roll and draw as in a real game.

    Attributes:
        session: The session underneath.
        records: What the last call added to the log.
        asked: The decisions of the last call.
    """

    def __init__(
        self,
        game: Game[W] | str,
        world: W | None = None,
        *,
        options: Mapping[str, object] | None = None,
        phase: str | None = None,
        stand_in: bool = False,
        phase_steps: bool = False,
    ) -> None:
        if isinstance(game, str):
            game = load_game(game, options=options)
        elif options:
            raise ScriptError("A loaded game has its options already. Give its name instead.")
        if not phase_steps:
            game = attrs.evolve(game, phases=tuple(attrs.evolve(p, steps=()) for p in game.phases))
        self.session: Session[W] = Session(game, seed=0, world=world, stand_in=stand_in)
        self.records: Sequence[records.Record] = ()
        self.asked: list[Decision] = []
        self._has_started = False
        if phase is not None:
            self.advance(phase)

    # Acting

    def trigger(
        self, event: EventRef, *, subject: str | None = None, **given: Unpack[Given]
    ) -> None:
        """Play one event in full. It reads `subject` as `ctx.subject`."""
        self._play(lambda: self.session.trigger(event, subject=subject), given)

    def roll_on(self, table: str, **given: Unpack[Given]) -> None:
        """Roll on a table. The first of `rolls` is that roll."""
        self.run(RollOn(table), **given)

    def run(self, step: Step, **given: Unpack[Given]) -> None:
        """Run one step in full, such as `DrawFrom(deck)`."""
        self._play(lambda: self.session.trigger(step), given)

    def notify(self, signal: Signal, **given: Unpack[Given]) -> None:
        """Report news from the board."""
        self._play(lambda: self.session.notify(signal), given)

    def advance(self, to: str | None = None, **given: Unpack[Given]) -> None:
        """Enter the next phase, or the next one called `to`."""
        self._play(lambda: self.session.advance(to), given)

    def play_turn(self, count: int = 1, **given: Unpack[Given]) -> None:
        """Run to the end of this turn, `count` times."""

        def play() -> None:
            for _ in range(count):
                self.session.play_turn()

        self._play(play, given)

    # Setting up

    def stack(self, deck: str, *cards: EventRef | tuple[EventRef, str]) -> None:
        """Lay cards on top of a deck, topmost first. `(event, back)` sets a card's back too."""
        wanted = [it if isinstance(it, tuple) else (it, None) for it in cards]
        with self._ruling("The test stacks a deck") as ruling:
            in_play = ruling.deck(deck)
            in_play.remove(*[event for event, _ in wanted])
            for ref, back in reversed(wanted):
                event = self.session.game.event(ref)
                [*_, card] = (it for it in in_play.removed if it.event is event)
                in_play.add(card, part="top", back=back)

    def set_hand(self, deck: str, player: str, *cards: EventRef) -> None:
        """Have a player hold exactly these cards of a deck. Others that they held go back."""
        with self._ruling("The test sets a hand") as ruling:
            in_play = ruling.deck(deck)
            in_play.put_back(*in_play.hand(player), from_hand=player)
            in_play.give(*cards, to=player)

    # Looking

    @property
    def world(self) -> W:
        """The position."""
        return self.session.world

    @property
    def turn(self) -> int:
        """The turn in progress or about to start."""
        return self.session.turn

    @property
    def phase(self) -> str | None:
        """The phase in progress."""
        return self.session.phase

    @property
    def effects(self) -> list[Effect]:
        """The effects of the last call."""
        return [it.effect for it in self.records if isinstance(it, records.Emitted)]

    @property
    def events(self) -> list[str]:
        """The ids of the events that the last call played."""
        return [it.event for it in self.records if isinstance(it, records.Happened)]

    @property
    def text(self) -> str:
        """The last call's records in English, one on each line."""
        return "\n".join(record.text for record in self.records)

    def view(self, player: str | None = None) -> View:
        """Return what a player sees. Its `log` has only the records of the last call."""
        return self.session.view(player, since=len(self.session.log) - len(self.records))

    def hand(self, deck: str, player: str) -> list[str]:
        """Return the event ids of the cards of a deck that a player holds, sorted."""
        self._start()
        view = self.session.view(player, since=len(self.session.log))
        return [*view.decks[find_name(deck, view.decks, "deck")].hands.get(view.player or "", ())]

    def option(self, option: Option[T]) -> T:
        """Return the value of one of the game's options."""
        return self.session.option(option)

    def in_force(self, kind: type[L]) -> list[L]:
        """Return the lasting values of that class, secret ones included."""
        return self.session.in_force(kind)

    def is_marked_off(self, event: EventRef) -> bool:
        """Return True if the event is marked off, so that it cannot happen again."""
        return self.session.is_marked_off(event)

    def _start(self) -> None:
        """Set up the decks with seeded chance, so that no test has to script that."""
        if not self._has_started:
            self._has_started = True
            self.session.proceed()

    @contextmanager
    def _ruling(self, why: str) -> Iterator[Ruling[W]]:
        self._start()
        try:
            with self.session.ruling(why) as ruling:
                yield ruling
        except InputError as error:
            raise ScriptError(str(error)) from None

    def _play(self, action: Callable[[], None], given: Given) -> None:
        __tracebackhide__ = True
        if unknown := given.keys() - Given.__annotations__.keys():
            raise TypeError(f"A scenario takes rolls, picks and answers, not {min(unknown)}.")
        self._start()
        script, start = Script(self.session.game, **given), len(self.session.log)
        self.asked = script.asked
        self.session.dice, self.session.decider = script, script.decide
        try:
            action()
        finally:
            self.session.dice, self.session.decider = "seeded", None
        self.records = self.session.log[start:]
        try:
            script.check_used_up()
        except ScriptError as error:
            raise ScriptError(f"{error} What happened:\n{self.text}") from None
