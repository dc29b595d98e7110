"""From stored moves to sessions. The latest one of each campaign is kept in memory.

Sessions from here are shared by all requests, so they are only read. A move is made on a fork.
"""

import json
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple

import eventcore
from eventcore import Game, Session
from eventcore_web.errors import Stale
from eventcore_web.library import Library
from eventcore_web.store import Move, Store
from eventcore_web.uploads import UPLOAD_SECONDS, Uploads

MOST_RECENT = 400
"""The most records that the game page shows as what just happened."""

_EARLIER = 30
_MOST_SESSIONS = 200
_MOST_RECORDS_HELD = 2000


class _Kept(NamedTuple):
    state: str
    reloads: int
    session: Session[Any]


class Sessions:
    """Opens the game of a campaign after any of its moves."""

    def __init__(self, store: Store, library: Library, uploads: Uploads) -> None:
        self._store = store
        self._library = library
        self._uploads = uploads
        self._kept: dict[int, _Kept] = {}
        self._lock = threading.Lock()

    def after(self, campaign: int, move: Move, *, since: int | None = None) -> Session[Any]:
        """Return the game after a move. It has the records from `since` on, or the recent ones."""
        since = first_recent(move) if since is None else since
        kept, reloads = self._kept.get(campaign), self._library.reloads
        if kept and kept[:2] == (move.state, reloads) and kept.session.log.start <= since:
            return kept.session
        session = self._load(campaign, move, move.state, since, move.records)
        self._keep(campaign, _Kept(move.state, reloads, session))
        return session

    def with_records(self, campaign: int, move: Move, start: int, stop: int) -> Session[Any]:
        """Return the game after a move, with a log that ends at `stop`. It cannot be played on.

        So reading old records costs the same, however many have followed them.
        """
        if stop in (start, move.records):
            return self.after(campaign, move, since=start if start < stop else None)
        for line in self._store.lines(campaign, stop - 1, stop):
            ending = {"log_length": stop, "seal": json.loads(line)["seal"], "save_seal": None}
            return self._load(
                campaign, move, json.dumps(json.loads(move.state) | ending), start, stop
            )
        raise Stale

    def game(self, campaign: int, move: Move) -> Game[Any]:
        """Return the rules after a move."""
        # An upload stays as it is when the author changes a given file that was once the same.
        uploads = self._store.uploads
        return self._library.remembered(
            json.dumps([move.rules, campaign if self._store.upload_names(campaign) else None]),
            lambda: self.read_save(move.state, uploads(campaign), accept_changes=True).game,
        )

    def keep(self, campaign: int, move: Move, session: Session[Any], reloads: int) -> None:
        """Keep the session that has made a move, with the plugins after that many reloads."""
        self._keep(campaign, _Kept(move.state, reloads, session))

    def read_save(
        self, save: str | bytes, uploads: Mapping[str, bytes], **how: Any
    ) -> Session[Any]:
        """Load a save with its game. Uploaded tables replace a given plugin of their name."""

        def load() -> Session[Any]:
            read = [self._uploads.read_tables(uploads)] if uploads else []
            plugins = {it.name: it for it in [*self._library.given, *read]}
            return Session.loads(save, plugins=plugins.values(), **how)

        return self._library.guarded(load, UPLOAD_SECONDS)

    def _keep(self, campaign: int, kept: _Kept) -> None:
        log = kept.session.log
        with self._lock:
            self._kept.pop(campaign, None)
            if len(log) - log.start <= _MOST_RECORDS_HELD:
                self._kept[campaign] = kept
            if len(self._kept) > _MOST_SESSIONS:
                del self._kept[next(iter(self._kept))]

    def _load(self, campaign: int, move: Move, state: str, start: int, stop: int) -> Session[Any]:
        lines = self._store.lines(campaign, start, stop)
        if len(lines) != stop - start:
            raise Stale  # The move has just been undone.
        save = eventcore.join_save(state, lines, start=start)
        # A file that has changed since the move is an author at work, not a mix-up.
        return Session.loads(save, game=self.game(campaign, move), accept_changes=True)


def first_recent(move: Move) -> int:
    """Return the index of the first record that the game page needs."""
    return max(max(move.first_shown, move.records - MOST_RECENT) - _EARLIER, 0)
