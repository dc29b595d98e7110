"""What one player may know."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from eventcore._engine.data.convert import to_data
from eventcore._engine.decks.view import DeckView, view_of_deck
from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.definitions.values import Lasting, Signal, is_seen
from eventcore._engine.playing.decisions import TABLE, Decision
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.log import check_index
from eventcore._engine.playing.news import waiting_news
from eventcore._engine.playing.state import Entry
from eventcore._engine.version import __version__
from eventcore.records import Began, Notified, Record

if TYPE_CHECKING:
    from eventcore.languages import Translator


@attrs.frozen
class InForce:
    """A lasting value as players see it.

    Attributes:
        value: The value.
        event: The id of the event that began it, or `None`.
        until: When it ends, in words, if that is known.
        one_use: Whether `Session.use` can end it.
        phases: The ids of the phases in which it must be applied, acts or ends.
    """

    value: Lasting
    event: str | None
    until: str
    one_use: bool = False
    phases: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """One line of English."""
        return Began(0, self.value, self.event, self.until).text


@attrs.frozen
class View:
    """The game as one player sees it. It holds no seed, card order or other player's secret.

    Attributes:
        player: Whose view this is; `None` for an onlooker.
        turn: The turn in progress or about to start.
        date: That turn's name.
        phase: The phase in progress; `None` between turns.
        commitment: The published fingerprint of the seed.
        pending: The decisions that this player must make, and those of the whole table.
        waiting_for: Everyone who has a decision to make.
        in_force: The lasting values.
        marked_off: The ids of the events that cannot happen again.
        decks: Each deck, by its id.
        log: The records from index `since` on.
        draft: The records of a step that waits for a decision. They are not final yet.
        game: The game's name.
        options: The value of each option.
        expansions: The names of the expansions that are on.
        since: The index of the first record of `log`.
        version: The version of eventcore that worded the view.
        players: The session's players, in order.
        waiting_news: Signals that were sent while a question was open. They follow its step.
    """

    player: str | None
    turn: int
    date: str
    phase: str | None
    commitment: str
    pending: tuple[Decision, ...]
    waiting_for: tuple[str, ...]
    in_force: tuple[InForce, ...]
    marked_off: tuple[str, ...]
    decks: Mapping[str, DeckView]
    log: tuple[Record, ...]
    draft: tuple[Record, ...]
    game: str = ""
    options: Mapping[str, bool | int | str] = attrs.field(factory=dict)
    expansions: tuple[str, ...] = ()
    since: int = 0
    version: str = __version__
    players: tuple[str, ...] = ()
    waiting_news: tuple[Signal, ...] = ()

    def to_data(self, translator: Translator | None = None) -> dict[str, Any]:
        """Return the view as JSON data. Records and lasting values carry their `text`.

        With a `translator`, "translations" has each text in that language, by its English.
        """
        data = {
            **to_data(attrs.evolve(self, log=(), draft=())),
            "in_force": [{**to_data(entry), "text": entry.text} for entry in self.in_force],
            "waiting_news": [Notified(self.turn, it).to_data() for it in self.waiting_news],
            "log": [record.to_data() for record in self.log],
            "draft": [record.to_data() for record in self.draft],
        }
        if translator:
            data["translations"] = translator.for_players(self.players).of_data(data)
        return data


def view_of(engine: Engine, name: str | None, since: int = 0, secrets: bool = False) -> View:
    """Return the view of the player called `name`, or of an onlooker."""
    player = None if name is None else engine.find_player(name)
    state, game, timeline = engine.state, engine.game, engine.rules.timeline
    waiting, turn = state.waiting, timeline.turn(state.now)
    pending = waiting.pending if waiting else ()
    answered = waiting.forgotten if waiting else ()
    since = min(max(check_index(since), engine.log.start), len(engine.log))
    log, draft = engine.log.records(since, len(engine.log)), draft_of(engine)
    return View(
        player=player,
        turn=turn,
        date=game.date(turn),
        phase=timeline.phase(state.now),
        commitment=engine.origin.commitment,
        pending=tuple(it for it in pending if secrets or it.player in (player, TABLE)),
        waiting_for=tuple({it.player: 0 for it in pending if it.id not in answered}),
        in_force=tuple(
            _in_force(engine, entry)
            for entry in state.ledger
            if not entry.value.quiet and (secrets or is_seen(entry.seen_by, player))
        ),
        marked_off=tuple(sorted(state.marked)),
        decks={
            id: view_of_deck(it, game.decks[id].zones, player, secrets)
            for id, it in state.shown_piles.items()
            if id in game.decks
        },
        log=tuple(log) if secrets else without_secrets(log, player),
        draft=draft if secrets else without_secrets(draft, player),
        game=game.name,
        options=dict(game.options),
        expansions=game.expansions,
        since=since,
        players=engine.players,
        waiting_news=waiting_news(state),
    )


def draft_of(engine: Engine) -> tuple[Record, ...]:
    """Return what a waiting step has done so far, as it will enter the log."""
    state = engine.state
    if state.waiting is None or not engine.logs:
        return engine.log.unlogged
    return (
        *engine.log.unlogged,
        *engine.rules.headings(state.heading, state.now),
        *state.waiting.records,
    )


def without_secrets(records: Iterable[Record], player: str | None) -> tuple[Record, ...]:
    """Return the records as `player` sees them."""
    return tuple(it if it.is_seen_by(player) else it.hidden() for it in records)


def _in_force(engine: Engine, entry: Entry) -> InForce:
    rules, kind = engine.rules, type(entry.value)
    phases = {it.phase for it in rules.handlers[kind] if isinstance(it, Boundary)}
    if entry.ends_at is not None:
        phases.add(rules.timeline.phase(entry.ends_at))
    during = kind.during if isinstance(kind.during, tuple) else ()
    in_order = tuple(it.id for it in rules.game.phases if it.id in phases or it.id in during)
    until = entry.until
    if until and type(until) is str:  # A save of version 1.1 has only the English.
        words = rules.ending(entry.ends_at, entry.ends_on, entry.ends_on_type, entry.one_use)
        until = words if words == until else until
    return InForce(entry.value, entry.event, until, entry.one_use, in_order)
