"""Checks on a board that is limited to what its protocol promises."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from functools import partial
from inspect import signature
from random import Random
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from eventcore import Effect, Question, questions
from eventcore.testing._conformance.differences import Fault, first_difference, require_same
from eventcore.testing._conformance.inside import (
    UNKNOWN,
    answer_of,
    answers_after,
    key_of,
    protocol_methods,
)
from eventcore.testing._conformance.playthrough import CheckRun, Playthrough

_UNORDERED: dict[Any, Callable[[Any, list[Any]], object]] = {
    Collection: lambda answer, items: items,
    Iterable: lambda answer, items: iter(items),
    Set: lambda answer, items: dict.fromkeys(items).keys(),
    Mapping: lambda answer, items: {key: answer[key] for key in items},
}
"""For each annotation that promises no order, how to make one from the shuffled items."""
_EMIT = "Only apply may change the world: send it an effect with ctx.emit."


class OutsideProtocol(BaseException):
    """An event used what only the reference world has. No handler in a plugin can swallow it."""


class _StrictGame(Playthrough):
    """A game in which a step that would run on a host's board can only ask the World's questions.

    Attributes:
        shuffled: How many answers were given in another order.
        asked: If it is a list, it gets each question's name and method, and its arguments.
    """

    def __init__(self, run: CheckRun, *, shuffle: bool = False) -> None:
        super().__init__(run)
        protocol = run.game.info.world or object
        annotated = (it for base in protocol.__mro__ for it in getattr(base, "__annotations__", ()))
        self.shuffled = 0
        self.asked: list[tuple[str, Any, Any, Any]] | None = None
        self._names = {*dir(protocol), *annotated} - {"apply"}
        self._makers = {name: _maker(it) for name, it in protocol_methods(protocol).items()}
        self._random = Random(run.seed) if shuffle else None
        self._lent: list[tuple[str, Callable[[], object], object, object]] = []

    def step(self) -> bool:
        if not self.inside.runs_on_any_board or self.run.game.info.world is None:
            return super().step()
        with self.inside.showing(_Proxy(self._look_up)):
            return super().step()

    def changed_answers(self) -> list[str]:
        """Return the questions whose answer was the world's own collection, and has changed."""
        lent, self._lent = self._lent, []
        return [name for name, ask, answer, was in lent if answer != was and ask() is answer]

    def _look_up(self, name: str) -> object:
        if name not in self._names:
            raise OutsideProtocol(name)
        member = getattr(self.session.world, name)
        return partial(self._ask, name, member) if name in self._makers else member

    def _ask(self, name: str, member: Any, /, *arguments: object, **keywords: object) -> object:
        if self.asked is not None:
            self.asked.append((name, member, arguments, keywords))
        answer, maker = member(*arguments, **keywords), self._makers[name]
        if maker and self._random and answer is not None:
            items = list(answer)
            self._random.shuffle(items)
            self.shuffled += len(items) > 1
            return maker(answer, items)
        if isinstance(answer, list | set | dict):
            self._lent.append(
                (name, partial(member, *arguments, **keywords), answer, answer.copy())
            )
        return answer


class _Proxy:
    """What events get as `ctx.world`. It has no names of its own to get in the way."""

    def __init__(self, look_up: Callable[[str], object]) -> None:
        object.__setattr__(self, "_Proxy__look_up", look_up)

    def __getattr__(self, name: str) -> object:
        return self.__look_up(name)  # type: ignore[operator]

    def __setattr__(self, name: str, value: object) -> None:
        raise OutsideProtocol(f"{name} = ...")


def _maker(question: Callable[..., Any]) -> Callable[[Any, list[Any]], object] | None:
    try:
        hint = get_type_hints(question).get("return")
    except NameError:
        return None
    if get_origin(hint) in (Union, UnionType):
        others = [it for it in get_args(hint) if it is not type(None)]
        hint = others[0] if len(others) == 1 else None
    return _UNORDERED.get(get_origin(hint) or hint)


def world(run: CheckRun) -> str:
    """Compare the world before and after each step."""
    steps = 0
    for _ in run.seeds():
        game, before = _StrictGame(run), None
        while game.goes_on():
            if game.inside.next_step is not None:
                before = before or game.world_data()
                _step_without_change(game, before)
                steps += 1
            else:
                before = before if game.inside.next_effect is None else None
                game.step()
    return f"steps: {steps:,}"


def _step_without_change(game: _StrictGame, before: object) -> None:
    author = game.inside.author
    try:
        game.step()
    except OutsideProtocol as outside:
        raise Fault(_explain(author, str(outside))) from outside
    if (after := game.world_data()) != before:
        where = first_difference(before, after, "world")
        raise Fault(f"The {author} changes the world outside apply.\n  {where}\n{_EMIT}")
    for name in game.changed_answers():
        raise Fault(f"The {author} changes what ctx.world.{name} has returned.\n{_EMIT}")


def _explain(author: str, name: str) -> str:
    if name == "apply":
        return f"The {author} changes the world by calling apply itself.\n{_EMIT}"
    if "=" in name:
        return f"The {author} changes the world outside apply: ctx.world.{name}\n{_EMIT}"
    return (
        f"The {author} uses ctx.world.{name}, which is not in the World protocol, so a host's "
        f"world need not have it.\nTo read it, add a question to the protocol. {_EMIT}"
    )


def order(run: CheckRun) -> str:
    shuffled = 0
    for _ in run.seeds():
        game = _StrictGame(run, shuffle=True).play()
        require_same(
            run.transcript(),
            game.transcript(),
            "when the world lists things in another order",
            "It relies on the order of an answer that is annotated as having none. Sort the "
            "answer, use ctx.pick, or annotate the question with Sequence.",
        )
        shuffled += game.shuffled
    return f"answers shuffled: {shuffled:,}"


def answers(run: CheckRun) -> str:
    """Test `Effect.changed_answers`, which a real board relies on, once for each class and game.

    Before and after an effect, the board gets each question that any step has asked.
    """
    known, keys, count = questions(run.game.info.world), dict[str, None](), 0
    for _ in run.seeds() if run.game.info.world else ():
        game, tried = _StrictGame(run), set[type]()
        game.asked = []
        while game.goes_on():
            while game.asked:
                name, method, given, named = game.asked.pop()
                if named or len(given) != len(known[name].parameters):
                    bound = signature(method).bind(*given, **named)
                    bound.apply_defaults()
                    given = bound.args
                keys[key_of(name, given)] = None
            if (effect := game.inside.next_effect) is None or type(effect) in tried:
                game.step()
            else:
                tried.add(type(effect))
                _try_effect(game, effect, known, keys)
        count += len(tried)
    return f"questions: {len(keys):,}, effects: {count:,}"


def _try_effect(
    game: Playthrough, effect: Effect, known: Mapping[str, Question], keys: Iterable[str]
) -> None:
    """Deliver the effect, and fail if an answer is then not the one that a real board keeps."""
    rules, board, changes = game.session.game, game.session.world, effect.changed_answers()
    if changes is None:
        keys = [it for it in keys if known[json.loads(it)[0]].constant]
    for change in changes or ():
        question = known.get(change.question)
        if question is None or len(change.arguments) > len(question.parameters):
            raise Fault(
                f"{effect!r} says that it changes {change.question}{change.arguments!r}, "
                "which is no question of the World."
            )
    kept = answers_after(rules, {it: answer_of(rules, board, it) for it in keys}, effect)
    game.step()
    for key, expected in kept.items():
        found, (name, *arguments) = answer_of(rules, board, key), json.loads(key)
        if found is not UNKNOWN and _in_any_order(found) != _in_any_order(expected):
            why = "It is marked as constant, so" if known[name].constant else ""
            raise Fault(
                f"After {effect!r}, {name}({repr(arguments)[1:-1]}) is {found!r}. "
                f"{why or 'By its changed_answers(),'} a real board would say {expected!r}."
            )


def _in_any_order(data: object) -> object:
    return sorted(data, key=repr) if isinstance(data, list) else data
