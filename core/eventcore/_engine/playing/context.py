"""What a step can do: the `ctx` that an event gets."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import Any, Generic, Literal, NoReturn, TypeVar, cast, overload

import attrs

from eventcore import records
from eventcore._engine.decks import dealing
from eventcore._engine.decks.in_play import DeckInPlay
from eventcore._engine.decks.moves import PARTS
from eventcore._engine.definitions.deck import LoadedDeck, Part
from eventcore._engine.definitions.dice import parse_dice
from eventcore._engine.definitions.event import EventRef
from eventcore._engine.definitions.option import Option, T
from eventcore._engine.definitions.table import Modifiers, RollOn
from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.definitions.values import Effect, Lasting, SecretTo, SeenBy, Signal, Step
from eventcore._engine.definitions.world import L, W_co
from eventcore._engine.errors import InputError
from eventcore._engine.messages import say
from eventcore._engine.names import find_name
from eventcore._engine.playing import asking, tables
from eventcore._engine.playing.asking import NO_DEFAULT, menu_of
from eventcore._engine.playing.draft import Draft
from eventcore._engine.playing.lasting import Announce
from eventcore._engine.playing.offering import Happen
from eventcore._engine.playing.state import Entry
from eventcore._engine.playing.steps import checked_step
from eventcore._engine.playing.weights import Weights, exact_chance, weights_of

V = TypeVar("V")
Player = TypeVar("Player", bound=str)
_YES_OR_NO = {say("yes"): True, say("no"): False}


class Actions(Generic[W_co]):
    """What both an event's `Context` and a referee's `Ruling` can do.

    Several methods take `secret_to`: a player, or several, or `()` for no player at all. The
    others see only that something has happened, until the rule calls `reveal`.
    """

    __slots__ = ("_draft",)

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    # Reading

    @property
    def world(self) -> W_co:
        """The board. Ask it questions; change it only with `emit`."""
        world: W_co = self._draft.world
        return world

    @property
    def turn(self) -> int:
        """The turn in progress, from 1."""
        return self._draft.turn

    @property
    def phase(self) -> str | None:
        """The phase in progress; `None` between turns."""
        return self._draft.rules.timeline.phase(self._draft.now)

    @property
    def players(self) -> tuple[str, ...]:
        """This session's players, in order."""
        return self._draft.engine.players

    def option(self, option: Option[T]) -> T:
        """Return the value of one of the game's options."""
        return cast("T", self._draft.game.options[option.name])

    def in_force(self, kind: type[L]) -> list[L]:
        """Return the lasting values of that class, oldest first."""
        found: list[Any] = []
        classes = self._draft.rules.lasting(kind)
        for entry in self._draft.ledger:
            if type(entry.value) in classes:
                found.append(entry.value)
                if entry.seen_by is not None:
                    self._draft.read_secret(entry.seen_by)
        return found

    def is_marked_off(self, event: EventRef | None = None) -> bool:
        """Return True if the event is marked off, so that it cannot happen again.

        Without an argument, this is about the running event.
        """
        return self._event_id(event) in self._draft.marked

    # Chance

    def roll(
        self, dice: str, why: str = "", *, avoid: Collection[int] = (), secret_to: SecretTo = None
    ) -> int:
        """Roll dice such as "1d6", "2d6+1" or "4d6kh3", and return their total.

        Totals in `avoid` are rolled again. If that leaves none, the step stops.
        """
        parsed, seen_by = parse_dice(dice), self._read(secret_to)
        avoided = tuple(total for total in parsed.weights if total in avoid) if avoid else ()
        if avoid and len(avoided) == len(parsed.weights):
            self._draft.stop(
                say("every total of {dice} would be rolled again", dice=parsed), seen_by
            )
        return self._draft.roll(parsed, str(why), avoided, seen_by)

    def pick(
        self,
        among: Iterable[V],
        what: str = "target",
        *,
        weights: Weights[V] | None = None,
        secret_to: SecretTo = None,
    ) -> V:
        """Return a random one of `among`. Their order makes no difference.

        Candidates are told apart by their `str`. One that is listed twice is twice as likely.
        With no candidate, the step stops, and the log says that there is no `what`.

        Args:
            among: The candidates. Of a mapping, its keys.
            what: What is picked, for the log.
            weights: How likely each is: a mapping from candidates, a list in their order, or a
                function of a candidate. One with the weight 0 is left out.
            secret_to: The players who see the pick. They see its candidates too.
        """
        if weights is None and secret_to is None and (among := sorted(among, key=str)):
            return among[self._draft.pick(tuple(map(str, among)), None, str(what))]
        return self.sample(among, 1, what, weights=weights, secret_to=secret_to)[0]

    def sample(
        self,
        among: Iterable[V],
        count: int,
        what: str = "target",
        *,
        weights: Weights[V] | None = None,
        secret_to: SecretTo = None,
    ) -> list[V]:
        """Return `count` different picks of `among`, or all if there are fewer. See `pick`."""
        seen_by, shares = self._read(secret_to), None
        if weights is None:
            left = sorted(among, key=str)
        else:
            given = list(among)
            pairs = [it for it in zip(given, weights_of(given, weights), strict=True) if it[1]]
            pairs.sort(key=lambda pair: (str(pair[0]), pair[1]))
            left, shares = [it for it, _ in pairs], [share for _, share in pairs]
        if count > 0 and not left:
            self._draft.stop(say("there is no {what}", what=what), seen_by)
        labels = tuple(map(str, left))
        chosen: list[V] = []
        while labels and len(chosen) < count:
            index = self._draft.pick(labels, shares, str(what), seen_by)
            chosen.append(left.pop(index))
            labels = labels[:index] + labels[index + 1 :]
            shares = shares and shares[:index] + shares[index + 1 :]
        return chosen

    def happens(self, chance: float | Fraction, what: str = "event") -> bool:
        """Return True with a chance from 0 to 1, such as `Fraction(1, 24)` for once in 24 turns.

        The log names `what` only if it happens. The misses of one step share one short record.
        """
        exact = exact_chance(chance)
        return exact == 1 or (exact > 0 and self._draft.happens(exact, str(what)))

    # Changing things

    def emit(self, *effects: Effect, secret_to: SecretTo = None) -> None:
        """Send effects to `world.apply`, in order, once the step has committed.

        With `secret_to`, the board gets them as usual, and only those players read them.
        """
        seen_by = None if secret_to is None else self._draft.audience(secret_to)
        for effect in effects:
            self._draft.emit(self._checked(effect, Effect), seen_by)

    def begin(
        self,
        value: Lasting,
        *,
        until: Boundary | Signal | type[Signal] | None = None,
        one_use: bool = False,
        secret_to: SecretTo = None,
    ) -> None:
        """Put a lasting value in force.

        Args:
            value: The modifier or running event.
            until: `end_of(phase)`, `start_of(phase)`, `turns(n)`, a signal equal to this one,
                or any signal of this class. Without it the value lasts until `end`.
            one_use: The host may end it sooner with `Session.use`.
            secret_to: The players who see the value.
        """
        draft, seen_by = self._draft, self._draft.audience(secret_to)
        tick = signal = signal_type = None
        if isinstance(until, Boundary):
            tick = draft.rules.timeline.next(until, draft.now)
        elif isinstance(until, type) and issubclass(until, Signal):
            signal_type = until.saved_as
        elif isinstance(until, Signal):
            signal = self._checked(until, Signal)
        elif until is not None:
            raise InputError(
                f"until={until!r} is not end_of(...), start_of(...), turns(n) or a signal"
            )
        value, one_use = self._checked(value, Lasting), bool(one_use)
        id, event = draft.next_entry, draft.task.event
        words = draft.rules.ending(tick, signal, signal_type, one_use)
        draft.add(Entry(id, value, event, words, tick, signal, signal_type, one_use, seen_by))

    def renew(
        self,
        value: Lasting,
        *,
        until: Boundary | Signal | type[Signal] | None = None,
        one_use: bool = False,
        secret_to: SecretTo = None,
    ) -> None:
        """Like `begin`, for a value that does not stack: an equal one in force ends first."""
        if value in self.in_force(type(value)):
            self.end(value)
        self.begin(value, until=until, one_use=one_use, secret_to=secret_to)

    def end(self, value: Lasting) -> None:
        """Take a value out of force. In one of its own methods, that is `ctx.end(self)`."""
        self._draft.remove(self._draft.entry_of(value))

    def replace(self, old: Lasting, new: Lasting) -> None:
        """Change a value that is in force. It keeps its event, its expiry and who sees it."""
        entry = self._draft.entry_of(old)
        new = self._checked(new, Lasting)
        self._draft.replace(entry, entry.with_value(new))

    def mark_off(self, event: EventRef | None = None, *, marked: bool = True) -> None:
        """Mark an event off, so that it cannot happen again. `marked=False` undoes that.

        Without an event, this is about the running one.
        """
        self._draft.mark_off(self._event_id(event), marked)

    def note(self, text: str, *, secret_to: SecretTo = None) -> None:
        """Write a line in the log."""
        self._draft.note(str(text), self._draft.audience(secret_to))
        if secret_to is None:
            self._draft.knows_secret_answers = None  # A note is how a rule shows sealed answers.

    def reveal(self, secret: object, why: str = "") -> None:
        """Show a secret to all players: the result of a roll or pick, or a lasting value.

        A lasting value that is in force is public from now on.
        """
        draft = self._draft
        draft.log(records.Revealed, str(secret), str(why))
        for entry in draft.ledger:
            if entry.seen_by is not None and entry.value == secret:
                draft.replace(entry, attrs.evolve(entry, seen_by=None))
                break
        draft.revealed()

    def stop(self, reason: str) -> NoReturn:
        """End the step here, keep what it has done, and log `reason`, such as "it is summer"."""
        self._draft.stop(reason)

    # Further steps

    def then(self, *steps: Step | EventRef, subject: str | None = None) -> None:
        """Schedule steps or events. Each runs in full, in order, and sees the effects before it.

        They read `subject` as `ctx.subject`. By default they have this step's.
        """
        if subject is not None:
            with self._draft.about(subject):
                return self.then(*steps)
        draft = self._draft
        for given in steps:
            step = checked_step(draft.game, given)
            draft.schedule(self._checked(step, Step) if type(step) in draft.game.types else step)

    def notify(self, signal: Signal) -> None:
        """Send a signal to the lasting values after this step, as a host would."""
        self._draft.schedule(Announce(self._checked(signal, Signal)))

    def roll_on(
        self,
        table: str,
        *,
        modifiers: Modifiers = (),
        different: int = 0,
        subject: str | None = None,
    ) -> None:
        """Roll on a table now. Its event follows this step. `then(RollOn(table))` rolls later.

        `modifiers` are added to the roll, each with its reason: `{"winter": 2}`, or such pairs.
        `different=2` rolls twice, and rolls again for a repeated event or for the running one.
        `subject` is whom or what the roll is about. The row's event reads it as `ctx.subject`.
        """
        step = cast("RollOn", checked_step(self._draft.game, RollOn(table, modifiers=modifiers)))
        seen = {self._draft.task.event or ""} if different else None
        with self._draft.about(subject):
            for _ in range(max(different, 1)):
                tables.roll_on(self._draft, self._context(), step, seen)

    def _roll_on(self, step: RollOn) -> None:
        """Carry out a step from the agenda, whose names are checked already."""
        if step.subject is not None:
            self._draft.task = attrs.evolve(self._draft.task, subject=str(step.subject))
        tables.roll_on(self._draft, self._context(), step)

    # Cards

    def deck(self, id: str) -> DeckInPlay:
        """Return a deck, to read it, deal from it, shuffle it or change its cards."""
        found = self._deck(id)
        return DeckInPlay(self._draft, self._context(), found, not isinstance(self, Context))

    def draw(self, deck: str, *, subject: str | None = None) -> None:
        """Draw a card now. Its event follows this step. `then(DrawFrom(deck))` draws later.

        The event reads `subject` as `ctx.subject`.
        """
        if subject is not None:
            with self._draft.about(subject):
                return self.draw(deck)
        dealing.draw(self._draft, self._context(), self._deck(deck))

    def top_back(self, deck: str) -> str:
        """Return the back of the card that is on top of a deck. Without one, the step stops."""
        back = self.deck(deck).top_back
        if back is None:
            self.stop(say("no card shows its back"))
        return back

    def put_back(self, deck: str, part: Part = "anywhere") -> None:
        """Move this event's card from the discards to a random place in `part` of the pile.

        `part` is "anywhere", "top", "top half", "bottom half" or "bottom". The middle card
        of an odd pile belongs to the top half.
        """
        part = find_name(part, PARTS, "part")
        dealing.put_back(self._draft, self._deck(deck).id, self._event_id(None), part)

    def _deck(self, id: str) -> LoadedDeck:
        known = self._draft.game.decks
        found = known.get(id) or known[find_name(id, known, "deck")]
        if found.id not in self._draft.piles:  # This is a ruling before the first turn.
            dealing.set_up(self._draft, self._context())
        return found

    def _context(self) -> Context[W_co]:
        """Return the `ctx` for the conditions of an event that comes up."""
        return self if isinstance(self, Context) else Context(self._draft)

    def _event_id(self, event: EventRef | None) -> str:
        return self._draft.game.event(event or self._draft.task.event or "").id

    def _read(self, secret_to: SecretTo) -> SeenBy:
        if secret_to is None:
            return None
        seen_by = self._draft.audience(secret_to)
        self._draft.read_secret(seen_by)
        return seen_by

    def _checked(self, value: V, kind: type) -> V:
        """Return a value that enters the game, or refuse it."""
        if not isinstance(value, kind):
            raise InputError(f"{value!r} is no instance of eventcore.{kind.__name__}")
        draft = self._draft
        if not draft.rules.is_usual[type(value)](value, 0):
            draft.rules.check_savable(value, kind, is_trial=draft.engine.is_trial)
        return value


class Context(Actions[W_co]):
    """The `ctx` of a step. Annotate it with the game's World: `ctx: Context[World]`.

    Nothing takes effect until the step returns. The world does not show the step's own effects
    yet, so work that depends on them goes into `then`. Lasting values, marks and decks do show
    its changes.

    A step that waits for an answer runs again from its first line, so it must depend on
    nothing but `self` and `ctx`.
    """

    __slots__ = ()

    @property
    def players(self) -> tuple[str, ...]:
        """This session's players, in order. A game that lists none needs its host to seat some."""
        if not (players := self._draft.engine.players):
            raise InputError("No players are seated. Name them with players=, or with --players.")
        return players

    @property
    def subject(self) -> str | None:
        """Whom or what this step is about, as the roll or the draw that led to it has said."""
        return self._draft.task.subject

    @property
    def played_by(self) -> str | None:
        """In an event's `skip` and `happen`: the player who has played its card from their hand.

        It is `None` if the event came up in another way, such as by `Session.trigger`.
        """
        step = self._draft.task.step
        return step.played_by if isinstance(step, Happen) else None

    @overload
    def ask(
        self,
        player: str,
        prompt: str,
        options: Mapping[str, V],
        *,
        secret: Literal[False] = ...,
        default: object = ...,
        weights: Weights[Any] | None = ...,
    ) -> V: ...
    @overload
    def ask(
        self,
        player: str,
        prompt: str,
        options: Iterable[V],
        *,
        secret: Literal[False] = ...,
        default: object = ...,
        weights: Weights[Any] | None = ...,
    ) -> V: ...
    @overload
    def ask(
        self,
        player: str,
        prompt: str,
        options: Iterable[Any],
        *,
        secret: bool,
        default: object = ...,
        weights: Weights[Any] | None = ...,
    ) -> Any: ...
    def ask(
        self,
        player: str,
        prompt: str,
        options: Iterable[Any],
        *,
        secret: bool = False,
        default: object = NO_DEFAULT,
        weights: Weights[Any] | None = None,
    ) -> Any:
        """Have `player` choose one of `options`, and return it.

        A single option is taken without asking, and with none the step stops. But a secret
        question, or one in a step that has read a secret, is always put, since skipping it would
        tell the others something.

        Args:
            player: Who chooses.
            prompt: The question. All players can read it.
            options: Players see each option's `str`, or its key if this is a mapping. Give a
                `range` for an amount.
            secret: Hide the answer from the other players. With no options it is `None`.
            default: The option that a host's timer should take.
            weights: How likely `random_decider` is to take each option, as for `pick`.
        """
        menus = {player: menu_of(options, default, weights)}
        return asking.ask(self._draft, menus, prompt, secret=secret, always=secret)[player]

    def confirm(self, player: str, prompt: str, *, default: bool | None = None) -> bool:
        """Ask `player` a question whose answer is "yes" or "no"."""
        return self.ask(
            player, prompt, _YES_OR_NO, default=NO_DEFAULT if default is None else default
        )

    @overload
    def ask_in_secret(
        self, options: Mapping[Player, Mapping[str, V]], prompt: str, *, default: object = ...
    ) -> dict[Player, V]: ...
    @overload
    def ask_in_secret(
        self, options: Mapping[Player, Iterable[V]], prompt: str, *, default: object = ...
    ) -> dict[Player, V]: ...
    def ask_in_secret(
        self, options: Mapping[Player, Iterable[Any]], prompt: str, *, default: object = NO_DEFAULT
    ) -> dict[Player, Any]:
        """Have several players choose at once, each among their own options.

        A player with no options is asked all the same, and their answer is `None`.
        No view shows another player's answer, even afterwards. Show what the rule shows with
        `note` or `reveal`.
        """
        menus = {player: menu_of(options[player], default) for player in sorted(options)}
        return asking.ask(self._draft, menus, prompt, secret=True)

    @overload
    def ask_several(
        self,
        player: str,
        prompt: str,
        options: Mapping[str, V],
        count: int | range,
        *,
        secret: bool = ...,
    ) -> list[V]: ...
    @overload
    def ask_several(
        self,
        player: str,
        prompt: str,
        options: Iterable[V],
        count: int | range,
        *,
        secret: bool = ...,
    ) -> list[V]: ...
    def ask_several(
        self,
        player: str,
        prompt: str,
        options: Iterable[Any],
        count: int | range,
        *,
        secret: bool = False,
    ) -> list[Any]:
        """Have `player` choose `count` of `options`, one decision after another.

        With a `range` as `count`, the option "(done)" ends the choice early. A secret choice
        always takes as many decisions as the range allows, so nobody sees how many were chosen.
        """
        if not isinstance(count, int | range):
            raise TypeError(f"count is a number or a range, not {count!r}")
        counts = count if isinstance(count, range) else range(count, count + 1)
        left = asking.labelled(options)
        return asking.ask_several(self._draft, player, prompt, left, counts, secret=secret)

    @overload
    def ask_order(
        self, player: str, prompt: str, options: Mapping[str, V], *, secret: bool = ...
    ) -> list[V]: ...
    @overload
    def ask_order(
        self, player: str, prompt: str, options: Iterable[V], *, secret: bool = ...
    ) -> list[V]: ...
    def ask_order(
        self, player: str, prompt: str, options: Iterable[Any], *, secret: bool = False
    ) -> list[Any]:
        """Have `player` put `options` in order, by choosing the first, the second and so on."""
        given = options if isinstance(options, Collection) else list(options)
        return self.ask_several(player, prompt, given, len(given), secret=secret)
