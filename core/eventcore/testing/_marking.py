"""A made-up language that shows which words no catalogue could translate."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from eventcore import Game, InputError, Plugin, Tool, quoted

_LANGUAGE = "qaa"  # ISO 639 keeps this code for private use.
_PLACEHOLDER_OR_WORDS = re.compile(r"(\{[^{}]*\})|\w(?:[^{}]*\w)?")
_MARKED_OR_WORD = re.compile(r"⟦[^⟧]*⟧|\b([^\W\d_]{2,})\b")


@contextmanager
def marked_language(*owners: Game | str) -> Iterator[str]:
    """Install a language that turns "{a} pays." into "{a} ⟦pays⟧.", and give its code.

    It has what `eventcore translate` finds in eventcore, and in each game or named tool of
    `owners`. Within the `with` block, this process and those that it starts can use it.
    """
    from unittest import mock

    from eventcore._translating import catalogues
    from eventcore._translating.texts import find_tool, texts_of
    from eventcore.languages import FOLDERS

    plugins: list[tuple[Plugin | Tool, Game | None]] = []
    for owner in ("eventcore", *owners):
        if isinstance(owner, Game):
            plugins += [(it, owner) for it in owner.plugins]
        elif tool := find_tool(owner):
            plugins.append((tool, None))
        else:
            raise InputError(f"{quoted(owner)} is no tool. For a game, pass load_game(...).")
    with TemporaryDirectory() as folder, mock.patch.dict(os.environ, {FOLDERS: folder}):
        for plugin, game in plugins:
            catalogue = catalogues.new(plugin.name, _LANGUAGE)
            for it in texts_of(plugin, game).values():
                if it.plural:
                    catalogue.add(
                        (it.english, it.plural), (_marked(it.english), _marked(it.plural))
                    )
                else:
                    catalogue.add(it.english, _marked(it.english))
            Path(folder, f"{plugin.name}.{_LANGUAGE}.mo").write_bytes(catalogues.as_mo(catalogue))
        yield _LANGUAGE


def unmarked(text: str) -> list[str]:
    """Return the words of a text in `marked_language` that were not translated."""
    return [word for word in _MARKED_OR_WORD.findall(text) if word]


def _marked(english: str) -> str:
    return _PLACEHOLDER_OR_WORDS.sub(lambda it: it[1] or f"⟦{it[0]}⟧", english)
