"""The host: it changes a copy of the game, and commits that before anybody is told.

So there is nothing that a crash could lose, and nothing that a failed request could leave half
changed.
"""

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import attrs

import eventcore
from eventcore import EventcoreError, InputError, Session, records, say
from eventcore_web import pacing, receipts, story
from eventcore_web.errors import Stale
from eventcore_web.library import Library
from eventcore_web.sessions import Sessions
from eventcore_web.source import Fault
from eventcore_web.store import Campaign, Move, Store, Undo
from eventcore_web.updates import Updates


@attrs.frozen
class Plan:
    """A move to make.

    Attributes:
        label: What it is called. It tells no secret.
        act: Changes a session.
        moves_on: The game page stops showing what happened before it.
        plays_on: Play goes on to the end of the turn, or until something waits for news.
        cause: What a player is told who must answer again because of it.
        receipt: The answer that it gives.
    """

    label: str
    act: Callable[[Session[Any]], object]
    moves_on: bool = attrs.field(default=False, kw_only=True)
    plays_on: bool = attrs.field(default=False, kw_only=True)
    cause: receipts.Cause = attrs.field(default="change", kw_only=True)
    receipt: receipts.Receipt | None = attrs.field(default=None, kw_only=True)


Planner = Callable[[Session[Any]], Plan]
"""Reads the game as it is, and returns the move to make."""


class Campaigns:
    """Starts and changes campaigns.

    Attributes:
        hidden_faults: By campaign, an error that a player has met since the last change, and
            that only the referee may read.
    """

    def __init__(
        self, store: Store, sessions: Sessions, library: Library, updates: Updates
    ) -> None:
        self._store = store
        self._sessions = sessions
        self._library = library
        self._updates = updates
        self._locks = defaultdict[int, threading.Lock](threading.Lock)
        self.hidden_faults: dict[int, Fault] = {}

    def start(self, name: str, session: Session[Any], uploads: Mapping[str, bytes]) -> int:
        """Keep a session as a new campaign and return its id, unless it would not open again."""
        start = _snapshot(session, 0, say("The start"), _start_of_last_turn(session))
        lines = session.sealed_lines()
        self._sessions.read_save(start.state, uploads, accept_changes=True)
        return self._store.create(name, session.game.title, start, lines, uploads)

    def save(self, campaign: Campaign) -> str:
        """Return the whole game as a save, which the command line resumes and verifies."""
        lines = self._store.lines(campaign.id, 0, campaign.last.records)
        return eventcore.join_save(campaign.last.state, lines)

    def move(self, id: int, version: int, planner: Planner) -> None:
        """Make one of the referee's moves, unless the campaign has changed since `version`."""
        with self._locks[id]:
            campaign = self._store.campaign(id)
            if version != campaign.version:
                raise Stale
            self._change(campaign, planner)

    def answer(self, id: int, epoch: int, planner: Planner) -> None:
        """Answer a decision, unless a move has been undone since `epoch`."""
        with self._locks[id]:
            campaign = self._store.campaign(id)
            if epoch != campaign.epoch:
                raise Stale
            self._change(campaign, planner)

    def undo(self, id: int, version: int, to: int | None = None) -> None:
        """Take back the latest move, or all after the move `to`. The dice will fall as they did."""
        with self._locks[id]:
            campaign = self._store.campaign(id)
            if version != campaign.version:
                raise Stale
            to = campaign.last.number - 1 if to is None else to
            if not 0 <= to < campaign.last.number:
                raise InputError(say("There is no move to undo."))
            move = self._store.move(id, to)
            self._store.go_back(campaign, move, self._trace(campaign, move))
        self._announce(id)

    def delete(self, id: int) -> None:
        """Delete a campaign for good."""
        self._store.delete(id)
        self._announce(id)

    def tell_the_referee(self, id: int, fault: Fault) -> None:
        """Keep an error that a player may not read, for the referee's page."""
        self._announce(id, fault)

    def _change(self, campaign: Campaign, planner: Planner) -> None:
        reloads, last = self._library.reloads, campaign.last
        before = self._sessions.after(campaign.id, last)
        session = before.fork()
        session.observed = True
        move, failure = self._library.watchdog.run(
            lambda: _carry_out(planner(before), last, before, session)
        )
        self._store.add_move(
            campaign, move, session.sealed_lines(last.records), session.log[last.records :]
        )
        self._sessions.keep(campaign.id, move, session, reloads)
        self._announce(campaign.id)
        if failure:
            raise failure

    def _trace(self, campaign: Campaign, move: Move) -> Undo:
        """Return what is lost by going back to `move`."""
        headlines, changes = list[str](), []
        # Undo must work even if a changed plugin cannot read the latest move.
        with suppress(EventcoreError):
            kept = self._sessions.after(campaign.id, move).view(since=move.records).draft
            session = self._sessions.after(campaign.id, campaign.last, since=move.records)
            view = session.view(since=move.records)
            headlines = [it.text for it in story.headlines(_after(kept, [*view.log, *view.draft]))]
            changes = [
                (it.text, it.seen_by)
                for it in reversed(session.log[move.records :])
                if isinstance(it, records.Emitted)
            ]
        labels = self._store.labels_after(campaign.id, move.number)
        return Undo(campaign.version + 1, move.records, move.date, labels, headlines, changes)

    def _announce(self, id: int, fault: Fault | None = None) -> None:
        if fault:
            self.hidden_faults[id] = fault
        else:
            self.hidden_faults.pop(id, None)
        self._updates.announce(("campaign", str(id)))


def _carry_out(
    plan: Plan, last: Move, before: Session[Any], session: Session[Any]
) -> tuple[Move, EventcoreError | None]:
    """Make a move on `session`, a fork of `before`. Return it, and the error that cut it short."""
    first_shown = last.records if plan.moves_on else last.first_shown
    plays_on, failure = plan.plays_on or last.plays_on, None
    try:
        plan.act(session)
        plays_on = plays_on and pacing.play_until_news(session, first_shown)
    except EventcoreError as error:
        # Where a step fails, the steps before it count, and the referee can rule past it.
        if session.dumps(log=False) == before.fork().dumps(log=False):
            raise
        plays_on, failure = plays_on and session.unfinished, error
    given = [*last.receipts, *filter(None, [plan.receipt])]
    return attrs.evolve(
        _snapshot(session, last.number + 1, plan.label, first_shown),
        played_in=session.date if session.phase else last.date,
        plays_on=plays_on,
        receipts=[*receipts.after_move(given, before, session, plan.cause)],
    ), failure


def _snapshot(session: Session[Any], number: int, label: str, first_shown: int) -> Move:
    game = session.game
    plugins = [(it.name, it.info.fingerprint) for it in game.plugins]
    rules = json.dumps([plugins, dict(game.options), [*game.retired]])
    state = session.dumps(log=False)
    return Move(number, label, session.date, rules, first_shown, len(session.log), state)


def _start_of_last_turn(session: Session[Any]) -> int:
    log = session.log
    turns = (at for at in reversed(range(len(log))) if isinstance(log[at], records.NewTurn))
    return next(turns, 0)


def _after(kept: Sequence[records.Record], told: list[records.Record]) -> list[records.Record]:
    """Return `told` without the records of the step that still waits."""
    for record in kept:
        with suppress(ValueError):
            told.remove(record)
    return told
