"""Questions to players, as data."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, TypeAlias

import attrs

from eventcore._engine.data.convert import to_data
from eventcore._engine.definitions.values import OPTIONAL
from eventcore._engine.errors import AnswerError, InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.messages import joined, say
from eventcore._engine.names import find_name, quoted, slug
from eventcore._engine.playing.chance import digest, read_seed, weighted_index

Answer: TypeAlias = int | str
Options: TypeAlias = tuple[int | str, ...] | range
DecisionKind: TypeAlias = Literal["choice", "roll", "pick", "card", "board"]

TABLE = say("table")
"""The `player` who is asked for physical dice and cards, and about the board."""
REFEREE = say("referee")
"""The `player` who is asked for a physical outcome that no player may see."""
_NUMBER = re.compile(r"\s*[+-]?[0-9]{1,39}\s*")
_MOST_SHOWN = 40
_LONGEST_NAME = 100


@attrs.frozen
class Decision:
    """A question that play waits for.

    Attributes:
        id: What `Session.answer` takes. No two decisions of a game share one.
        player: Who decides. It is "table" for physical dice and for questions about the board.
        prompt: The question, in English.
        options: The possible answers: a tuple of words or numbers, or a `range`. A question
            about the board has none.
        event: The id of the event that asks, if one does.
        secret: Whether the answer is hidden from the other players.
        kind: "choice" for a player's own; "roll", "pick" or "card" with physical dice;
            "board" with `missing="ask"`.
        default: The answer to give if nobody answers in time. For a question about the board
            it is an earlier answer that no effect has made false, or a fact of the printed
            game, as JSON data.
        has_default: Whether there is a default. About the board, `None` may be one.
        weights: How likely `random_decider` is to take each option. Empty means equally.
        question: For a question about the board, the name of the World's method.
        arguments: That method's arguments as JSON data, by the names of its parameters.
    """

    id: int
    player: str
    prompt: str
    options: Options
    event: str | None = None
    secret: bool = False
    kind: DecisionKind = "choice"
    default: Any = attrs.field(default=None, kw_only=True, hash=False, metadata=OPTIONAL)
    weights: tuple[int, ...] = attrs.field(default=(), kw_only=True, metadata=OPTIONAL)
    question: str | None = attrs.field(default=None, kw_only=True, metadata=OPTIONAL)
    arguments: Mapping[str, Any] = attrs.field(
        factory=dict, kw_only=True, hash=False, metadata=OPTIONAL
    )
    has_default: bool = attrs.field(default=False, kw_only=True, metadata=OPTIONAL)

    def __attrs_post_init__(self) -> None:
        if self.default is not None:
            object.__setattr__(self, "has_default", True)

    def to_data(self) -> dict[str, Any]:
        """Return the decision as JSON data. A `range` is `{"low", "high"}`, both included."""
        return dict(to_data(self))


Decider: TypeAlias = Callable[[Decision], Answer | None]
"""A function that answers decisions at once. Returning `None` leaves that one pending."""


def read_answer(decision: Decision, given: object) -> Answer:
    """Return the option that `given` means. Words match in any case; `True` is "yes"."""
    try:
        return _option_meant(decision, given)
    except AnswerError as error:
        error.seen_by = None if decision.player == TABLE else (decision.player,)
        raise


def _option_meant(decision: Decision, given: object) -> Answer:
    options = decision.options
    if isinstance(given, bool) and (isinstance(options, range) or str(given) not in options):
        given = "yes" if given else "no"
    if isinstance(options, range) and isinstance(given, str) and _NUMBER.fullmatch(given):
        given = int(given)  # A form sends text, and so does JSON for a large number.
    if type(given) is not bool and isinstance(given, int) and given in options:
        return given
    if isinstance(options, range):
        raise AnswerError(
            say(
                "Decision {id} takes a whole number from {low} to {high}, not {given}.",
                id=decision.id,
                low=options[0],
                high=options[-1],
                given=quoted(given),
            )
        )
    # An option that is no number was offered as its `str`.
    with suppress(ValueError):  # Python refuses to print an integer of thousands of digits.
        if str(given) in options:
            return options[options.index(str(given))]
    by_text = {str(option): option for option in options}
    numbers = sorted(option for option in options if isinstance(option, int))
    if len(numbers) == len(options):  # As names, "-1" and "1" would be the same.
        if isinstance(given, str) and (text := given.strip().removeprefix("+")) in by_text:
            return by_text[text]
        shown = numbers if len(numbers) <= _MOST_SHOWN else [*numbers[:6], "...", numbers[-1]]
        words = {"id": decision.id, "allowed": joined(shown), "given": quoted(given)}
        raise AnswerError(say("Decision {id} takes one of {allowed}, not {given}.", **words))
    what = say("answer to decision {id}:", id=decision.id)
    return by_text[find_name(given, by_text, what, error=AnswerError)]


def seated(game: Game[Any], names: Iterable[str]) -> tuple[str, ...]:
    """Return the players that a host has given for a session, checked and respelt."""
    given = [*names] if isinstance(names, Iterable) and not isinstance(names, str) else []
    if not given or not all(
        isinstance(it, str) and 0 < len(it.strip()) <= _LONGEST_NAME for it in given
    ):
        raise InputError(
            f"players is a list of names of 1 to {_LONGEST_NAME} characters, not {quoted(names)}."
        )
    known = game.info.players
    players = [str(find_name(it, known, "player") if known else it).strip() for it in given]
    keys = [slug(it) or it for it in (TABLE, REFEREE, *players)]
    for nth, name in enumerate(players, 2):
        if keys[nth] in keys[:nth]:
            problem = say(
                "The name {name!r} is taken already, perhaps in another spelling.", name=name
            )
            raise InputError(problem)
    return tuple(players)


def same_question(one: Decision, other: Decision) -> bool:
    """Return True if two decisions ask the same, in whatever order they list their options."""
    return (one.player, one.prompt, one.kind) == (other.player, other.prompt, other.kind) and (
        one.options == other.options or _in_order(one.options) == _in_order(other.options)
    )


def _in_order(options: Options) -> Sequence[Answer]:
    return options if isinstance(options, range) else sorted(options, key=str)


def random_decider(seed: int | str | None = None) -> Decider:
    """Return a decider that makes every player's choice at random, by its `weights` if it has any.

    It leaves physical dice and questions about the board pending.

    Each answer follows from `seed` and the decision alone, so a resumed game equals an
    unbroken one, and the session's own dice are not touched.
    """
    return RandomDecider(digest(read_seed(seed), b"eventcore-decide"))


@attrs.frozen
class RandomDecider:
    """What `random_decider` returns."""

    _key: bytes = attrs.field(repr=False)

    def __call__(self, decision: Decision) -> Answer | None:
        return self.choose(decision) if decision.kind == "choice" else None

    def choose(self, decision: Decision) -> Answer:
        """Return one of the decision's options."""
        number = int.from_bytes(digest(f"{decision.id} {decision.player}", b"", self._key))
        if decision.weights:
            pairs = sorted(zip(decision.options, decision.weights, strict=True), key=str)
            return pairs[weighted_index([it for _, it in pairs], number % sum(decision.weights))][0]
        options = _in_order(decision.options)
        return options[number % len(options)]
