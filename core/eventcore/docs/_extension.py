"""The Markdown extension `eventcore`. MkDocs and Zensical both run such extensions."""

import re
from pathlib import Path

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from eventcore import load_game
from eventcore.docs import catalogue, options, world

_PAGES = {"catalogue": catalogue, "options": options, "world": world}
_FENCE_OR_MARK = re.compile(
    rf"^(```+)(?s:.*?)^\1|^<!-- *({'|'.join(_PAGES)}): *(.+?) *-->$", re.MULTILINE
)
_BEFORE_FENCES_AND_COMMENTS = 31


class Pages(Extension, Preprocessor):
    """Replaces each line `<!-- PAGE: GAME -->` outside a code block.

    GAME is an installed game, `GAME.EXPANSION`, or a file's path from where the site is built.
    """

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(self, "eventcore", _BEFORE_FENCES_AND_COMMENTS)

    def run(self, lines: list[str]) -> list[str]:
        text = _FENCE_OR_MARK.sub(
            lambda it: _page(it[2], it[3]) if it[2] else it[0], "\n".join(lines)
        )
        return text.split("\n")


def _page(page: str, name: str) -> str:
    if Path(name).suffix and Path(name).exists():
        return _PAGES[page](load_game(plugins=[name]))
    name, _, expansion = name.partition(".")
    game = load_game(name)
    if not expansion:
        return _PAGES[page](game)
    return _PAGES[page](game.with_rules(expansions=[expansion]), without=game)
