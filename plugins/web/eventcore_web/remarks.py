"""What the reader of table files had to guess. It says so in warnings, as a game is loaded."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import eventcore
from eventcore import EventcoreError, Game

_lock = threading.RLock()
"""Warnings are caught for the whole process, so threads take turns."""


@contextmanager
def caught() -> Iterator[list[str]]:
    """Collect remarks, instead of printing them."""
    remarks = list[str]()
    with _lock, warnings.catch_warnings():
        show = warnings.showwarning

        def keep(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
            if category is UserWarning:
                remarks.append(str(message))
            else:
                show(message, category, *place, **more)

        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = keep
        yield remarks


def remarks_on(game: Game[Any]) -> list[str]:
    """Return the remarks on a game's table files, under its present options.

    The files are read anew, since a reader makes each remark only once.
    """
    if not any(it.reader for it in game.plugins):
        return []
    with caught() as remarks, suppress(EventcoreError):
        eventcore.load_game(
            None if game.plugins[0].reader else game.name,
            options=game.options,
            expansions=[it.info.name for it in game.plugins[1:] if not it.reader],
            plugins=[
                eventcore.read_game(it.sources, plugins=[it.reader]) if it.reader else it
                for it in game.plugins
            ],
        )
    return remarks
