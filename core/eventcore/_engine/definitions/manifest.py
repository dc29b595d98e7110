"""A plugin's description of itself, as a game or as an expansion of one."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

import attrs
from attrs.validators import deep_iterable, instance_of, matches_re

from eventcore._engine.definitions.option import Option, T
from eventcore._engine.definitions.world import ReferenceWorld

if TYPE_CHECKING:
    from eventcore._upgrading.old_save import OldSave


def _several(kind: type) -> Any:
    return deep_iterable(instance_of(kind), instance_of((list, tuple)))


class Setup(Protocol):
    """The `game` argument of the hooks: the name and options of the game that is being loaded."""

    @property
    def name(self) -> str:
        """The game's name."""

    def option(self, option: Option[T]) -> T:
        """Return the value of one of its options."""


@attrs.frozen
class Manifest:
    """What games and expansions have in common.

    Attributes:
        name: As in the entry point. Lower case, with underscores.
        title: The name for people.
        credit: Who wrote the rules, and where they come from.
        options: The settings that it adds.
        rules_version: Increase it when old saves need a migration. Most changes need none.
        migrations: For each older rules version, a function that brings an `OldSave` to the
            version after it.
        needs_core: The oldest eventcore that it runs on.
        fingerprint: For a plugin that is read from data files, a hash of their content. A save
            keeps it, and notices when the files have changed.
        reopen: For such a plugin, a function of the name and the fingerprint in a save, where
            they are not its own. If it has the same files, it returns a plugin of that name.
    """

    name: str = attrs.field(validator=matches_re(r"[\w -]+"))
    title: str = attrs.field(kw_only=True, default="")
    credit: str = attrs.field(kw_only=True, default="")
    options: Sequence[Option[Any]] = attrs.field(
        kw_only=True, default=(), validator=_several(Option)
    )
    rules_version: int = attrs.field(kw_only=True, default=1)
    migrations: Mapping[int, Callable[[OldSave], None]] = attrs.field(kw_only=True, factory=dict)
    needs_core: str = attrs.field(kw_only=True, default="1.0", validator=instance_of(str))
    fingerprint: str = attrs.field(kw_only=True, default="", validator=instance_of(str))
    reopen: Callable[[str, str], object] | None = attrs.field(kw_only=True, default=None)


@attrs.frozen
class GameInfo(Manifest):
    """A game, as `eventcore_games` returns it. Only the name is required.

    Attributes:
        players: Who can be asked to decide, and who has a view. A session may seat only some.
        referee_plays_rest: The rules may also address those who are not seated, as when every
            country is always on the board. The referee answers for them.
        world: The Protocol that a host's world must meet.
        reference_world: The class of the game's own board. Its `demo()` is the default position.
        measures: The units in which effects report their `gains`, such as "money". The main
            one comes first.
        queries: Its helper functions for hosts, each taking a `Situation` first. Listing them
            lets hosts in other languages call them.
        turns: The length of a usual game, for `play` and `simulate`.
        date: Given the game and a turn's number, that turn's name, such as "March 1798".
    """

    players: Sequence[str] = attrs.field(kw_only=True, default=(), validator=_several(str))
    referee_plays_rest: bool = attrs.field(kw_only=True, default=False)
    world: type | None = attrs.field(kw_only=True, default=None)
    reference_world: type[ReferenceWorld] | None = attrs.field(kw_only=True, default=None)
    measures: Sequence[str] = attrs.field(kw_only=True, default=(), validator=_several(str))
    queries: Sequence[Callable[..., Any]] = attrs.field(kw_only=True, default=())
    turns: int = attrs.field(kw_only=True, default=10)
    date: Callable[[Setup, int], str] | None = attrs.field(kw_only=True, default=None)

    def __attrs_post_init__(self) -> None:
        reference = self.reference_world
        if reference and not (
            isinstance(reference, type) and issubclass(reference, ReferenceWorld)
        ):
            raise TypeError("reference_world must be a subclass of eventcore.ReferenceWorld")


@attrs.frozen
class ExpansionInfo(Manifest):
    """An expansion, as `eventcore_games` returns it.

    Attributes:
        expands: The name of the game that it changes.
    """

    expands: str = attrs.field(kw_only=True)
