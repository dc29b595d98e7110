"""The ASGI application, and the list of all its addresses."""

import os
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from eventcore_web import network
from eventcore_web.campaigns import Campaigns
from eventcore_web.checklists import Checklists
from eventcore_web.database import Database
from eventcore_web.guards import MAX_UPLOAD_BYTES
from eventcore_web.languages import Languages
from eventcore_web.library import Library
from eventcore_web.links import Links
from eventcore_web.pages import balance, board, home, referee, sharing, table, workbench
from eventcore_web.serving import Gate
from eventcore_web.sessions import Sessions
from eventcore_web.simulations import Simulations
from eventcore_web.site import Site
from eventcore_web.store import Store
from eventcore_web.updates import EVERYTHING, Updates
from eventcore_web.uploads import Uploads
from eventcore_web.workers import Workers


class App:
    """The browser pages, as an ASGI application that can be mounted under any path.

    Args:
        data: The SQLite file for campaigns and links. It is made if it does not exist.
        game: A game to list first. All installed games are offered anyway.
        plugins: An unpackaged game and its expansions, as for `load_game`.
        hosts: More host names to answer to, without ports. It always answers to `localhost`, to
            the server's own IP address, and to the host of `address`.
        address: What players' links start with, such as "https://games.example". It has no path:
            the one that the application is mounted under is added. By default it is the address
            at which the referee opened the page.
        reload: Import plugins again when their files change. Leave it off in a program that
            uses the same plugins itself.

    Raises:
        SaveError: The data file cannot be used.
        InputError: The game is unknown, or `address` is not such a URL.
        PluginError: One of `plugins` cannot be loaded.
    """

    def __init__(
        self,
        data: str | os.PathLike[str],
        *,
        game: str | None = None,
        plugins: Iterable[object] = (),
        hosts: Iterable[str] = (),
        address: str | None = None,
        reload: bool = False,
    ) -> None:
        names = [hosts] if isinstance(hosts, str) else [*hosts]
        if address is not None:
            address = network.origin_of(address)
            names.append(str(urlsplit(address).hostname))
        if isinstance(plugins, str | os.PathLike):
            plugins = [plugins]
        library, updates = Library(game, plugins), Updates()
        self._database = Database(Path(data))
        store, uploads, workers = Store(self._database), Uploads(), Workers(library)
        sessions = Sessions(store, library, uploads)
        self._site = Site(
            library,
            Languages(library),
            uploads,
            store,
            Checklists(self._database),
            sessions,
            Campaigns(store, sessions, library, updates),
            Links(self._database),
            workers,
            Simulations(workers, updates),
            updates,
            hosts={name.lower() for name in names},
            address=address,
        )
        gate = Gate(self._site)
        self._starlette = Starlette(
            routes=routes(gate), exception_handlers={HTTPException: gate.refuse}
        )
        self._starlette.router.redirect_slashes = False
        if reload:
            library.watch(lambda: updates.announce(EVERYTHING))

    @property
    def referee_path(self) -> str:
        """The referee's link, relative to where the application is mounted. Keep it secret."""
        return f"/{self._site.links.referee().secret}/"

    def end_streams(self) -> None:
        """End what a stopping server would wait for: update streams, trials and endless rules."""
        self._site.updates.close()
        self._site.simulations.close()
        self._site.workers.close()
        self._site.library.watchdog.close()

    def close(self) -> None:
        """Stop all work in the background, and close the data file."""
        self.end_streams()
        self._site.library.close()
        self._site.uploads.close()
        self._database.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._starlette(scope, receive, send)


def routes(gate: Gate) -> list[BaseRoute]:
    """Return every route. One is for the referee alone unless it says `guests=True`."""
    get, post = gate.get, gate.post
    campaign = "/campaigns/{campaign}"

    def workbench_of(position: str) -> list[Route]:
        return [
            get(f"{position}/workbench", workbench.catalogue, english=True),
            get(f"{position}/events/{{event}}", workbench.event, english=True),
            get(f"{position}/simulations", balance.form, english=True),
            post(f"{position}/simulations", balance.start, english=True),
        ]

    return [
        Mount("/static", StaticFiles(packages=[("eventcore_web", "static")])),
        get("", home.first_page, guests=True),
        get("/", home.first_page, guests=True),
        post("/language", home.choose_language, guests=True),
        post("/replace-link", home.replace_own_link),
        get("/games/{game}/new", home.new_campaign),
        post("/games/{game}/new", home.start_from_game, max_bytes=MAX_UPLOAD_BYTES),
        post("/from-save", home.start_from_save, max_bytes=MAX_UPLOAD_BYTES),
        post("/from-tables", home.start_from_tables, max_bytes=MAX_UPLOAD_BYTES),
        get(campaign, table.game_page, guests=True),
        get(f"{campaign}/chronicle", table.chronicle, guests=True),
        post(f"{campaign}/answer", table.answer, guests=True),
        post(f"{campaign}/word", table.add_word, guests=True),
        post(f"{campaign}/tick", table.tick, guests=True),
        get(f"{campaign}/board", board.answers),
        post(f"{campaign}/board", board.correct),
        post(f"{campaign}/map", board.read_map, max_bytes=MAX_UPLOAD_BYTES),
        post(f"{campaign}/play", referee.play_on),
        post(f"{campaign}/answer-and-play", referee.answer_and_play_on),
        post(f"{campaign}/next-phase", referee.next_phase),
        post(f"{campaign}/roll", referee.roll_or_draw),
        post(f"{campaign}/use", referee.use),
        post(f"{campaign}/ask-again", referee.ask_again),
        post(f"{campaign}/undo", referee.undo),
        get(f"{campaign}/news", referee.news_form),
        post(f"{campaign}/news", referee.report_news),
        get(f"{campaign}/rulings", referee.ruling_form),
        post(f"{campaign}/rulings", referee.make_ruling),
        get(f"{campaign}/share", sharing.links),
        post(f"{campaign}/replace-link", sharing.replace_link),
        get(f"{campaign}/save", sharing.download_save),
        get(f"{campaign}/uploads/{{upload}}", sharing.download_upload),
        post(f"{campaign}/delete", sharing.delete_campaign),
        get(f"{campaign}/history", workbench.history, english=True),
        *workbench_of(campaign),
        *workbench_of("/games/{game}"),
        get("/simulations/{simulation}", balance.result, english=True),
        post("/simulations/{simulation}/cancel", balance.cancel, english=True),
    ]
