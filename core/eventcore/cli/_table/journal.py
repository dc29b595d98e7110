"""Keeping the file and the screen up to date with a game in progress."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import attrs

from eventcore import Session, records, say
from eventcore.chronicle import Scene, scenes
from eventcore.cli._chronicle import print_in_force, print_log, print_scenes
from eventcore.cli._language import speak
from eventcore.cli._output import Page, print_json
from eventcore.cli._savefile import SaveFile


class Journal:
    """Saves a game and only then prints what happened, so the screen is never ahead of the file.

    People read each record once, as an onlooker may see it. With `as_json`, the log itself is
    printed, one record on each line, and `page` is standard error.
    """

    def __init__(self, session: Session[Any], file: SaveFile | None, *, as_json: bool) -> None:
        speak(game=session.game, players=session.players)
        self.page = Page(stderr=as_json)
        self._game, self._file, self._as_json = session.game, file, as_json
        self._on_the_board = session.missing == "ask"
        self._moves = 0
        self._unsaved: Session[Any] | None = None
        self._unprinted: list[Callable[[], None]] = []
        self._logged = 0
        self._drafted: Sequence[records.Record] = ()
        """The records of a waiting step that have been told already."""
        self._open: records.Record | None = None
        """The heading of a scene that has been told, and goes on after a question."""

    def add(
        self, session: Session[Any], *, may_wait: bool = False, ends_turn: bool = False
    ) -> None:
        """Save a move and print it. After a turn, also list what is still in force.

        Moves that nobody took part in follow from the seed, so they `may_wait`, and are saved
        after 1, 2, 4, 8 ... of them. The bytes written then grow with the game, not with its
        square.
        """
        self._collect(session, ends_turn=ends_turn)
        self._moves += 1
        if self._file and may_wait and self._moves.bit_count() > 1:
            # Ctrl-C may leave the session itself halfway through an effect.
            self._unsaved = session.fork()
        else:
            self._write(session)

    def flush(self) -> None:
        """Save and print the moves that wait."""
        if self._unsaved is not None:
            self._write(self._unsaved)

    def catch_up(self, session: Session[Any]) -> None:
        """Print all that people must know before they are asked."""
        self.flush()
        self._collect(session)
        self._print()

    def skip_to_end(self, session: Session[Any]) -> None:
        """Count all that has happened so far as printed."""
        self._logged, self._open = len(session.log), None
        self._drafted = () if _asks_the_board(session) else session.view(since=self._logged).draft

    def recall_turn(self, session: Session[Any]) -> None:
        """Go on from a save, and repeat the turn in progress as a reminder."""
        log = session.log
        start = self._logged = len(log)
        if self._as_json:
            return
        while start > log.start and log[start - 1].turn == session.turn:
            start -= 1
        found = scenes(self._game, session.view(since=start).log)
        print_scenes(self.page, found, say("Done already:") if self._on_the_board else ">")
        self._open = _still_open(session, found)

    def rewind(self, session: Session[Any]) -> None:
        """Go on from an earlier state of the game."""
        self._write(session)
        if self._as_json:
            undone = self._logged - len(session.log)
            print_json({"kind": "undo", "turn": session.turn, "records": undone}, indent=None)
        self.skip_to_end(session)

    def _write(self, session: Session[Any]) -> None:
        self._unsaved = None
        if self._file:
            self._file.write(session.dumps())
        self._print()

    def _print(self) -> None:
        unprinted, self._unprinted = self._unprinted, []
        for show in unprinted:
            show()

    def _collect(self, session: Session[Any], *, ends_turn: bool = False) -> None:
        if session.game is not self._game:
            self._game = session.game
            speak(game=session.game, players=session.players)
        since, self._logged = self._logged, len(session.log)
        if self._as_json:
            self._unprinted.append(partial(print_log, session.log[since:]))
            return
        view = session.view(since=since)
        new, told, held = [], [*reversed(self._drafted)], 0
        for record in (*view.log, *view.draft):
            if told and record == told[-1]:
                told.pop()
            else:
                new.append(record)
        if view.draft and _asks_the_board(session):
            # A step asks about the board as it was before the step's own effects.
            last = new[-len(view.draft) :]
            held = next((len(last) - at for at, it in enumerate(last) if it.kind == "effect"), 0)
            del new[len(new) - held :]
        self._drafted = view.draft[: len(view.draft) - held]
        found = scenes(self._game, [self._open, *new] if self._open else new)
        was_open, self._open = self._open, _still_open(session, found)
        if was_open:
            found[0] = attrs.evolve(found[0], heading=None, rule="")
        order = say("On the board:") if self._on_the_board else ">"
        self._unprinted.append(partial(print_scenes, self.page, found, order))
        if ends_turn:
            self._unprinted.append(partial(print_in_force, self.page, view.in_force))


def _asks_the_board(session: Session[Any]) -> bool:
    return any(it.kind == "board" for it in session.pending)


def _still_open(session: Session[Any], found: Sequence[Scene]) -> records.Record | None:
    """Return the heading of the last scene, if the step that waits is a part of it."""
    waits = session.unfinished or any(it.event for it in session.pending)
    return found[-1].heading if waits and found and found[-1].kind in ("event", "news") else None
