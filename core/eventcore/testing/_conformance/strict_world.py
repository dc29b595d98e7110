"""The reference world, limited to what its protocol promises."""

from collections.abc import Callable, Collection, Iterable, Mapping, Set
from functools import partial
from random import Random
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from eventcore.testing._conformance.check_run import CheckRun
from eventcore.testing._conformance.inside import protocol_methods
from eventcore.testing._conformance.playthrough import Playthrough

_UNORDERED: dict[Any, Callable[[Any, list[Any]], object]] = {
    Collection: lambda answer, items: items,
    Iterable: lambda answer, items: iter(items),
    Set: lambda answer, items: dict.fromkeys(items).keys(),
    Mapping: lambda answer, items: {key: answer[key] for key in items},
}
"""For each annotation that promises no order, how to make one from the shuffled items."""


class OutsideProtocol(BaseException):
    """An event used what only the reference world has. No handler in a plugin can swallow it."""


class StrictWorld:
    """Answers the protocol's questions from `real`, and nothing else."""

    def __init__(self, protocol: type, random: Random | None) -> None:
        self.real: object = None
        self.shuffled = 0
        self._lent: list[tuple[str, Callable[[], object], object, object]] = []
        self.asked: list[tuple[str, Any, Any, Any]] | None = None
        self._random = random
        self._methods = protocol_methods(protocol)
        annotated = (it for base in protocol.__mro__ for it in getattr(base, "__annotations__", ()))
        self._names = {*dir(protocol), *annotated} - {"apply"}
        self._makers = {name: _maker(method) for name, method in self._methods.items()}

    def look_up(self, name: str) -> object:
        if name not in self._names:
            raise OutsideProtocol(name)
        member = getattr(self.real, name)
        return partial(self._ask, name, member) if name in self._methods else member

    def changed_answers(self) -> list[str]:
        """Return the questions whose answer was the world's own collection, and has changed."""
        lent, self._lent = self._lent, []
        return [name for name, ask, answer, was in lent if answer != was and ask() is answer]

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

    def __init__(self, world: StrictWorld) -> None:
        object.__setattr__(self, "_Proxy__world", world)

    def __getattr__(self, name: str) -> object:
        return self.__world.look_up(name)  # type: ignore[attr-defined]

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


class OnStrictWorld(Playthrough):
    """A game in which every step that would run on a host's world gets the strict one."""

    def __init__(self, run: CheckRun, *, shuffle: bool = False) -> None:
        super().__init__(run)
        protocol = run.game.info.world or type(self.session.world)
        self.world = StrictWorld(protocol, Random(self.seed) if shuffle else None)
        self._proxy = _Proxy(self.world)

    def step(self) -> bool:
        if not self.inside.runs_on_any_board or self.session.game.info.world is None:
            return super().step()
        self.world.real = self.session.world
        with self.inside.showing(self._proxy):
            return super().step()
