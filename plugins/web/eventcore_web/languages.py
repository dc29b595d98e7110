"""Which languages the server speaks, and which of them a browser wants."""

import sys
from collections.abc import Mapping
from typing import Any

from starlette.requests import Request
from werkzeug.http import parse_accept_header

import eventcore
from eventcore import Game, Plugin, Tool
from eventcore.languages import available, translator
from eventcore_web.library import Library
from eventcore_web.words import Words

COOKIE = "eventcore-language"
"""Holds the language that was chosen with the switch."""

_PAGES = Tool("web", sys.modules["eventcore_web"], frozenset(), ())
_CORE = Tool("eventcore", eventcore, frozenset(), ())


class Languages:
    """Has each language for which eventcore, the pages or an offered game has a catalogue."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._loaded: tuple[int, Mapping[str, Words]] = -1, {}

    @property
    def offered(self) -> Mapping[str, Words]:
        """The words for pages that show no game, by their `language`."""
        if self._loaded[0] != (reloads := self._library.reloads):
            plugins = [it for offer in self._library.offers for it in offer.plugins]
            found = [Words(it, translator(it, _PAGES)) for it in available(_PAGES, *plugins)]
            self._loaded = reloads, {it.language: it for it in found}
        return self._loaded[1]

    def wanted_by(self, request: Request) -> str:
        """Return the language of the switch, or else the first of the browser's that is offered."""
        offered = self.offered
        if (chosen := request.cookies.get(COOKIE, "")) in offered:
            return chosen
        for tag, quality in parse_accept_header(request.headers.get("accept-language")):
            # For "de-AT, en", Werkzeug's own best_match would prefer "en" to "de".
            kin = [it for it in offered if it.partition("-")[0] == tag.partition("-")[0].lower()]
            if kin and quality:
                return next((it for it in kin if it.lower() == tag.lower()), kin[0])
        return "en"

    def words(self, language: str, game: Game[Any] | None = None) -> Words:
        """Return the words for the pages of a game, with those of all its expansions."""
        if game is None:
            return self.offered.get(language) or self.offered["en"]
        return game.cached(_words_of, language, *self._library.plugins_of(game))


def _words_of(game: Game[Any], language: str, *plugins: Plugin) -> Words:
    # The last wins: in a form, "Table" is what dice are rolled on, and not the page of that name.
    of_both = translator(language, _PAGES, _CORE, *plugins, game=game)
    of_game = translator(language, *plugins, game=game)
    return Words(language, translator(language, _PAGES), of_game, of_both)
