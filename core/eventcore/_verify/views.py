"""Checking a view that a player got during the game against the save."""

from collections.abc import Iterator

import attrs

from eventcore._engine.data.codec import Codec
from eventcore._engine.data.convert import to_data
from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks.moves import Decks
from eventcore._engine.decks.view import view_of_deck
from eventcore._engine.definitions.values import Lasting, is_seen
from eventcore._engine.names import quoted
from eventcore._engine.playing.engine import Engine
from eventcore._engine.saving.codecs import RECORDS, codec_of
from eventcore._engine.saving.layout import Header
from eventcore._engine.version import __version__
from eventcore._verify.faults import Data, Forged
from eventcore._verify.standing import StateFromLog
from eventcore.records import Began, Changed, Record

_CODEC = Codec(RECORDS)
_ASKED = ("player", "prompt", "options", "secret")
_ROLLS = ("roll", "pick", "draw", "cards")


@attrs.frozen
class SeenView:
    """A view as JSON data. Those of version 1.0 lack the fields from `game` on."""

    commitment: str
    log: list[Data]
    player: str | None = None
    turn: int | None = None
    date: str | None = None
    phase: str | None = None
    pending: list[Data] = attrs.field(factory=list)
    waiting_for: list[str] = attrs.field(factory=list)
    in_force: list[Data] | None = None
    marked_off: list[str] | None = None
    decks: Data | None = None
    draft: list[Data] = attrs.field(factory=list)
    game: str | None = None
    options: Data | None = None
    expansions: list[str] | None = None
    since: int = attrs.field(default=0, validator=attrs.validators.ge(0))
    version: str | None = None

    @property
    def length(self) -> int:
        """How long the log was when the player got this view."""
        return self.since + len(self.log)


class ViewCheck:
    """Compares one view with a save.

    Args:
        view: The view.
        header: The save's header.
        state: The save's state, as JSON data.
        log: The save's records, as JSON data.
        engine: The save as its plugins load it, or `None` without them.
    """

    def __init__(
        self, view: SeenView, header: Header, state: Data, log: list[Data], engine: Engine | None
    ) -> None:
        self._view, self._header, self._state, self._log = view, header, state, log
        self._engine = engine
        self._records = engine.log.records(0, len(log)) if engine else []
        # Another version may word the same record otherwise.
        self._same_words = view.version == __version__

    def record_faults(self) -> Iterator[Forged]:
        """Say which of the view's records are not the save's."""
        view, length = self._view, len(self._log)
        for index, shown in enumerate(view.log[: max(length - view.since, 0)], view.since):
            record = self._records[index] if self._records else None
            if not self._shows(shown, self._log[index], record):
                yield Forged(
                    index, f"is not what your view shows there: {quoted(shown.get('text'))}"
                )
        if view.length > length:
            yield Forged(length, f"your view has {view.length} records")

    def other_faults(self, decks: Decks) -> Iterator[str]:
        """Say what else in the view does not fit the save at the time of the view."""
        view, header = self._view, self._header
        then = StateFromLog(self._log, view.length)
        options, expansions = then.rules or (header.options, list(header.expansions))
        for what, shown, saved in (
            ("game", view.game, header.game),
            ("options", view.options, options),
            ("expansions", view.expansions, expansions),
            ("marked-off events", view.marked_off, sorted(then.marked)),
        ):
            if shown not in (None, saved):
                yield f"its {what}: {quoted(shown)}, and the save's: {quoted(saved)}"
        yield from self._time_faults(then)
        yield from self._value_faults(then)
        yield from self._deck_faults(decks)
        yield from self._decision_faults()

    def _shows(self, shown: Data, saved: Data, record: Record | None) -> bool:
        record = record or _core_record(saved)
        forms = [{**saved, "text": record and record.text}]
        if record and not record.is_seen_by(None):
            forms.append(record.hidden().to_data())
        elif "seen_by" in saved:
            forms.append({"kind": "hidden", "turn": saved.get("turn"), "seen_by": saved["seen_by"]})
        text = shown.get("text")
        return any(
            shown == {**form, "text": form.get("text") or text if self._same_words else text}
            for form in forms
        )

    def _time_faults(self, then: StateFromLog) -> Iterator[str]:
        view, engine = self._view, self._engine
        if view.turn is None:
            return
        later = [it.get("turn") for it in self._log[view.length :][:1]]
        last = next((it for it in later if type(it) is int), self._state["now"]["turn"])
        if not then.turn <= view.turn <= last:
            yield f"it is of turn {view.turn}, which does not fit its records"
        if engine is None or engine.origin.rules_changed:
            return
        if self._same_words and view.date != engine.game.date(view.turn):
            yield f"turn {view.turn} is not {quoted(view.date)}"
        timeline = engine.rules.timeline
        first = engine.state.heading or 0 if view.length == len(self._log) else 0
        start = (view.turn - 1) * timeline.length
        ticks = range(max(first, start), min(engine.state.now + 1, start + timeline.length))
        if all(timeline.phase(tick) != view.phase for tick in ticks):
            yield f"play was not in the phase {quoted(view.phase)} then"

    def _value_faults(self, then: StateFromLog) -> Iterator[str]:
        view = self._view
        if view.in_force is None or not then.knows_all_values:
            return
        told = self._records[: view.length]
        values = {it.entry: it.value for it in told if isinstance(it, Began | Changed)}
        shown = list(view.in_force)
        # Another player's secret value may be equal to one that the view must have.
        seen = {id: is_seen(it.get("seen_by"), view.player) for id, it in then.in_force.items()}
        for id, record in sorted(then.in_force.items(), key=lambda it: (not seen[it[0]], it[0])):
            wanted = {"event": record.get("event")}
            if id in then.until:
                wanted["until"] = then.until[id]
                if id in values and self._same_words:
                    wanted["text"] = Began(0, values[id], None, then.until[id]).text
            found = [
                it for it in shown if wanted.items() <= it.items() and self._is(it, values.get(id))
            ]
            if found:
                shown.remove(found[0])
            elif seen[id]:
                yield f"it lacks a value of {quoted(record.get('event'))} that was in force"
        for extra in shown:
            yield f"it has {quoted(extra.get('text'))} in force, unlike the log"

    def _is(self, shown: Data, logged: Lasting | None) -> bool:
        """Return True unless the plugin reads the two values as different to players."""
        if logged is None or self._engine is None or not self._same_words:
            return True
        try:
            value = codec_of(self._engine.game).read(shown.get("value"), Lasting)
        except Unreadable:
            return False
        return str(value) == str(logged)

    def _deck_faults(self, decks: Decks) -> Iterator[str]:
        """A view shows the decks as a waiting step has left them, and that may have been undone."""
        view = self._view
        moved = [it.get(key) for it in view.draft for key in ("deck", "other")]
        for id, shown in (view.decks or {}).items():
            if id in decks and id not in moved:
                forms = [to_data(view_of_deck(decks[id], view.player, it)) for it in (False, True)]
                # Version 1.0 did not show a card that was put on top as seen.
                if not any(shown in (it, _unseen(it)) for it in forms):
                    yield f"its deck {quoted(id)} is not as the log leaves it"

    def _decision_faults(self) -> Iterator[str]:
        """A waiting step may have been restarted or dropped since. What is left must fit."""
        view, waiting = self._view, self._state.get("waiting") or {}
        answered = [it.get("decision", {}) for it in waiting.get("answers", ())]
        still = [*waiting.get("pending", ()), *answered]
        logged = [it for it in self._log[view.length :] if it.get("kind") == "decision"]
        for shown in view.pending:
            id = shown.get("id")
            if type(id) is not int or not 0 < id < self._state["next_decision"]:
                yield f"the game has never put a decision {quoted(id)}"
            for saved in (it for it in (*still, *logged) if it.get("id") == id):
                if any(_differs(shown.get(key), saved[key]) for key in _ASKED if key in saved):
                    yield f"decision {id} was another question"
        if any(it.get("id") == other.get("id") for it in view.pending for other in still):
            rolled = [it for it in waiting.get("records", ()) if it.get("kind") in _ROLLS]
            shown_rolls = [it for it in view.draft if it.get("kind") in _ROLLS]
            for shown in shown_rolls:
                if not any(self._shows(shown, saved, None) for saved in rolled):
                    yield f"the waiting step has no record {quoted(shown.get('text'))}"


def _unseen(deck: Data) -> Data:
    return {key: value for key, value in deck.items() if key != "seen"}


def _differs(shown: object, saved: object) -> bool:
    if isinstance(shown, list) and isinstance(saved, list):
        return sorted(shown, key=str) != sorted(saved, key=str)
    return shown != saved


def _core_record(data: Data) -> Record | None:
    """Return a record that holds no plugin's value."""
    try:
        return _CODEC.read(data, Record)
    except Unreadable:
        return None
