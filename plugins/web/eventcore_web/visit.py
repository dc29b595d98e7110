"""What a page's function is given, and what it returns."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

import attrs
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse

from eventcore import EventcoreError, Game, say
from eventcore_web.drawing import with_query
from eventcore_web.errors import NotFound
from eventcore_web.fields import Number, Sent, Values, text_of
from eventcore_web.links import Link
from eventcore_web.site import Site
from eventcore_web.words import Words


class Page:
    """A template and its values."""

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template, self.values = template, values


@attrs.frozen
class Visit:
    """A request that has passed the gate.

    Attributes:
        site: The server.
        link: Whose request it is.
        request: The request.
        values: Its form, or else its query string.
        language: The reader's, or `None` on a page that is never translated.
    """

    site: Site
    link: Link
    request: Request
    values: Values
    language: str | None

    @cached_property
    def sent(self) -> Sent:
        """The values, for fields to read."""
        return Sent(self.values, words=lambda: self.words)

    @cached_property
    def game(self) -> Game[Any] | None:
        """The game that the address names, if it can be loaded."""
        site, names = self.site, self.request.path_params
        with suppress(EventcoreError, HTTPException):
            if "campaign" in names:
                return site.sessions.game(self.campaign, site.store.campaign(self.campaign).last)
            if "game" in names:
                return site.library.offer(names["game"]).game
        return None

    @property
    def words(self) -> Words:
        """The reader's words for that game."""
        return self.words_for(self.game)

    def words_for(self, game: Game[Any] | None) -> Words:
        """Return the reader's words for a game, or for pages that show none."""
        words = self.site.languages.words(self.language or "en", game)
        seats_people = game and not game.info.players and words.language != "en"
        return words.for_people(self._players) if seats_people and self._players else words

    @cached_property
    def _players(self) -> tuple[str, ...]:
        """Who is seated in the campaign that the address names, if it can be loaded."""
        site = self.site
        with suppress(EventcoreError, HTTPException):
            if "campaign" in self.request.path_params:
                last = site.store.campaign(self.campaign).last
                return tuple(site.sessions.after(self.campaign, last).players)
        return ()

    @property
    def root(self) -> str:
        """The path under which the application is mounted."""
        return str(self.request.scope.get("root_path", ""))

    @property
    def home(self) -> str:
        """The path that all addresses of this link start with."""
        return f"{self.root}/{self.link.secret}"

    @property
    def campaign(self) -> int:
        """The id of the campaign that the address names."""
        return self.number_in_path("campaign")

    @property
    def table(self) -> str:
        """The path of that campaign's game page."""
        return f"{self.home}/campaigns/{self.campaign}"

    def in_path(self, name: str) -> str:
        """Return what stands for `{name}` in the address."""
        return str(self.request.path_params[name])

    def number_in_path(self, name: str) -> int:
        """Return the number that stands for `{name}` in the address."""
        text = self.in_path(name)
        # One spelling only, since updates are announced under it.
        if not re.fullmatch(r"[1-9][0-9]{0,14}", text):
            raise NotFound(say("page"))
        return int(text)

    def text(self, name: str) -> str:
        """Return what was sent under a name, or an empty text."""
        return text_of(self.values, name)

    def number(self, name: str, default: int | None = None) -> int:
        """Return the whole number that was sent under a name."""
        if default is not None and not self.text(name):
            return default
        number: int = Number().read(self.sent, name, name.capitalize())
        return number

    def files(self, name: str) -> dict[str, bytes]:
        """Return the files that were uploaded under a name. Their names are not to be trusted."""
        uploads = [it for it in self.values.getlist(name) if isinstance(it, UploadFile)]
        return {it.filename: it.file.read() for it in uploads if it.filename}


def go_to(path: str, *queries: Mapping[str, object]) -> RedirectResponse:
    """Return the response that ends a form: the browser loads that address."""
    return RedirectResponse(with_query(path, *queries), 303)
