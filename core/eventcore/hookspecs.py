"""Every hook that a plugin can implement.

A plugin is a module, or any other object, whose functions have these names and are marked with
`@eventcore.hookimpl`. A function may leave out the arguments that it does not need.

The first six hooks give definitions, and are called once, when a game loads. Each may return
one definition, several, or `None`. The next two are rules, and are called during play. The last
three belong to tool plugins, which define no game and which no save depends on.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from pathlib import Path
    from types import ModuleType

    import click

    from eventcore import (
        Context,
        Deck,
        Event,
        ExpansionInfo,
        GameInfo,
        LoadedTable,
        Phase,
        Session,
        Setup,
        Skip,
        Table,
    )
    from eventcore.records import Record

__all__ = [
    "eventcore_commands",
    "eventcore_decks",
    "eventcore_events",
    "eventcore_games",
    "eventcore_modifiers",
    "eventcore_phases",
    "eventcore_read_game",
    "eventcore_recorded",
    "eventcore_skip",
    "eventcore_tables",
    "eventcore_types",
    "flatten",
]

hookimpl = pluggy.HookimplMarker("eventcore")
_hookspec = pluggy.HookspecMarker("eventcore")


@_hookspec
def eventcore_games() -> GameInfo | ExpansionInfo | None:
    """Say which game or expansion this plugin is. Without it, a game is named after its file."""


@_hookspec
def eventcore_phases(game: Setup) -> Iterable[Phase] | None:
    """Give the phases of a turn, in order.

    Without any, a turn is one phase, "events". It rolls on each table that is not a
    sub-table, and draws a card from each deck.
    """


@_hookspec
def eventcore_events(game: Setup) -> Iterable[Event | type[Event]] | None:
    """Give events.

    You need not list an event that a table, a deck or a phase holds, or one without fields in
    the plugin's modules. Only an event that an expansion lists here replaces the game's of
    the same id.
    """


@_hookspec
def eventcore_tables(game: Setup) -> Iterable[Table] | None:
    """Give tables. An expansion's table replaces rows of the game's table of the same id."""


@_hookspec
def eventcore_decks(game: Setup) -> Iterable[Deck] | None:
    """Give decks. An expansion's deck changes the cards of the game's deck of the same id."""


@_hookspec
def eventcore_types(game: Setup) -> Iterable[type | ModuleType] | None:
    """Give effects, signals, lasting values and steps, or modules that hold them.

    You need not list those in the plugin's own module and in the modules of its events.
    """


@_hookspec(firstresult=True)
def eventcore_skip(ctx: Context[Any], event: Event) -> Skip | None:
    """Return a `Skip` to veto an event that has come up. The first `Skip` counts."""


@_hookspec
def eventcore_modifiers(ctx: Context[Any], table: LoadedTable) -> Iterable[tuple[str, int]] | None:
    """Give `(reason, amount)` pairs for a table that is about to be rolled. All are added up."""


@_hookspec
def eventcore_recorded(session: Session[Any], records: Sequence[Record]) -> None:
    """Observe the records that a call has just added to a session's log.

    The records include secret ones. Forks, odds and simulations are not observed. If this
    raises, the plugin is named in a warning and the game goes on.
    """


@_hookspec
def eventcore_commands() -> Iterable[click.Command] | None:
    """Give click commands to add to the `eventcore` command line."""


@_hookspec(firstresult=True)
def eventcore_read_game(paths: Sequence[Path]) -> object | None:
    """Read a game or an expansion from data files or folders, which are all given together.

    Return a plugin: any object with marked hooks. Return `None` if the files are not of your
    kind, and raise `InputError` if they are but have a mistake.
    """


def flatten(results: Iterable[Any]) -> list[Any]:
    """Return the definitions in a hook's results as one list.

    A wrapper receives one result from each plugin, and each is a definition or several.
    `for table in flatten((yield))` goes through them all.
    """
    return [
        item
        for result in results
        if result is not None
        for item in (flatten(result) if _holds_several(result) else [result])
    ]


def _holds_several(result: object) -> bool:
    return isinstance(result, Iterable) and not isinstance(result, str | bytes | type)
