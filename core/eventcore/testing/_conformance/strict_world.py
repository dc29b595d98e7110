"""Checks on a board that is limited to what its protocol promises."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from functools import partial
from inspect import signature
from random import Random
from types import NoneType, UnionType
from typing import Any, TypeAlias, Union, get_args, get_origin, get_type_hints

from eventcore import Effect, Question, questions
from eventcore.testing._conformance.differences import Fault, first_difference
from eventcore.testing._conformance.inside import (
    UNKNOWN,
    answer_of,
    answers_after,
    key_of,
    protocol_methods,
)
from eventcore.testing._conformance.playthrough import CheckRun, Playthrough

Ask: TypeAlias = "Callable[[str, partial[Any]], object]"
"""Gets a question's name and the call that answers it. Returns what the step is to get."""

_UNORDERED: dict[Any, Callable[[Any, list[Any]], object]] = {
    Collection: lambda answer, items: items,
    Iterable: lambda answer, items: iter(items),
    Set: lambda answer, items: dict.fromkeys(items).keys(),
    Mapping: lambda answer, items: {key: answer[key] for key in items},
}
"""For each annotation that promises no order, how to make one from the shuffled items."""


def _strict_game(run: CheckRun, ask: Ask) -> Playthrough:
    """Return a game whose events can only put the World's questions, and only through `ask`."""
    game, protocol = Playthrough(run), run.game.info.world or object
    annotated = (it for base in protocol.__mro__ for it in getattr(base, "__annotations__", ()))
    names, methods = {*dir(protocol), *annotated}, protocol_methods(protocol)

    class Proxy:
        """What events get as `ctx.world`. It has no names of its own to get in the way."""

        def __getattr__(self, name: str) -> object:
            if name == "apply":
                raise _misuse(run, "changes the world by calling apply itself.")
            if name not in names:
                raise _misuse(
                    run,
                    f"uses ctx.world.{name}, which is not in the World protocol, so a host's "
                    "world need not have it.\nTo read it, add a question to the protocol.",
                )
            member = getattr(game.session.world, name)
            if name not in methods:
                return member
            return lambda *given, **named: ask(name, partial(member, *given, **named))

        def __setattr__(self, name: str, value: object) -> None:
            raise _misuse(run, f"changes the world outside apply: ctx.world.{name} = ...")

    game.proxy = Proxy() if run.game.info.world else None
    return game


def _misuse(run: CheckRun, what: str) -> Fault:
    advice = "Only apply may change the world: send it an effect with ctx.emit."
    return Fault(f"The {run.author} {what}\n{advice}")


def world(run: CheckRun) -> str:
    """Compare the world, and each collection that it has lent, before and after each step."""
    steps, lent = 0, list[tuple[str, Callable[[], object], object, object]]()

    def lend(name: str, call: Callable[[], object]) -> object:
        if isinstance(answer := call(), list | set | dict):
            lent.append((name, call, answer, answer.copy()))
        return answer

    for _ in run.seeds():
        game, before = _strict_game(run, lend), None
        while game.goes_on():
            if game.next_step is None:
                before = before if game.next_effect is None else None
                game.step()
                continue
            before, steps = before or game.world_data(), steps + 1
            game.step()
            if (after := game.world_data()) != before:
                where = first_difference(before, after, "world")
                raise _misuse(run, f"changes the world outside apply.\n  {where}")
            for name, call, answer, was in lent:
                if answer != was and call() is answer:
                    raise _misuse(run, f"changes what ctx.world.{name} has returned.")
            lent.clear()
    return f"steps: {steps:,}"


def order(run: CheckRun) -> str:
    """Shuffle each answer that is annotated as having no order."""
    makers = {name: _maker(it) for name, it in protocol_methods(run.game.info.world).items()}
    random, shuffled = Random(), 0

    def shuffle(name: str, call: Callable[[], Any]) -> object:
        nonlocal shuffled
        answer, maker = call(), makers[name]
        if maker is None or answer is None:
            return answer
        random.shuffle(items := list(answer))
        shuffled += len(items) > 1
        return maker(answer, items)

    for seed in run.seeds():
        random.seed(seed)
        _strict_game(run, shuffle).play().require_usual(
            "when the world lists things in another order",
            "It relies on the order of an answer that is annotated as having none. Sort the "
            "answer, use ctx.pick, or annotate the question with Sequence.",
        )
    return f"answers shuffled: {shuffled:,}"


def _maker(question: Callable[..., Any]) -> Callable[[Any, list[Any]], object] | None:
    try:
        hint = get_type_hints(question).get("return")
    except NameError:
        return None
    if get_origin(hint) in (Union, UnionType):
        others = [it for it in get_args(hint) if it is not NoneType]
        hint = others[0] if len(others) == 1 else None
    return _UNORDERED.get(get_origin(hint) or hint)


def answers(run: CheckRun) -> str:
    """Test `Effect.changed_answers`, which a real board relies on, once for each class and game.

    Before and after an effect, the board gets each question that any step has asked.
    """
    try:
        known, keys, count = questions(run.game.info.world), dict[str, None](), 0
    except NameError as error:  # Such a game is sound, as long as no real board plays it.
        return f"not checked: the World's annotations name what only a type checker sees: {error}"

    def note(name: str, call: "partial[Any]") -> object:
        answer, given = call(), call.args
        if call.keywords or len(given) != len(known[name].parameters):
            bound = signature(call.func).bind(*given, **call.keywords)
            bound.apply_defaults()
            given = bound.args
        keys[key_of(name, given)] = None
        return answer

    for _ in run.seeds() if run.game.info.world else ():
        game, tried = _strict_game(run, note), set[type]()
        while game.goes_on():
            if (effect := game.next_effect) is None or type(effect) in tried:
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
