"""The tool's hooks. Every command imports this module, so it imports the others only on use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from eventcore import hookimpl

if TYPE_CHECKING:
    from pathlib import Path

    import click


@hookimpl
def eventcore_commands() -> list[click.Command]:
    from eventcore_tables import commands

    return [commands.import_command, commands.export_command]


@hookimpl(trylast=True)
def eventcore_read_game(paths: Sequence[Path]) -> object | None:
    from eventcore_tables.files import LEVEL_DB, SUFFIXES

    if not all(
        it.suffix.lower() in SUFFIXES or it.is_dir() or LEVEL_DB.fullmatch(it.name) for it in paths
    ):
        return None
    from eventcore_tables.game import TableFiles

    return TableFiles(paths)
