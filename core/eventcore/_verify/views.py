"""Checking a view that a player got during the game against the save."""

from collections.abc import Iterator
from itertools import takewhile
from operator import contains

import attrs

from eventcore._engine.data.convert import to_data
from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.decks.moves import Decks
from eventcore._engine.decks.view import view_of_deck
from eventcore._engine.definitions.deck import HAND
from eventcore._engine.definitions.values import Lasting
from eventcore._engine.names import quoted
from eventcore._engine.saving.codecs import CORE_CODEC, VALUE_FIELDS, codec_of
from eventcore._engine.saving.layout import Header
from eventcore._engine.version import __version__
from eventcore._verify.faults import Data, Fault
from eventcore._verify.standing import SavedState, StateFromLog, WaitingStep
from eventcore._verify.with_rules import WithRules
from eventcore.records import Began, Record, Upgraded

_ASKED = ("player", "prompt", "secret")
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
    translations: Data | None = None

    @property
    def length(self) -> int:
        """How long the log was when the player got this view."""
        return self.since + len(self.log)


class ViewCheck:
    """Compares one view with a save.

    Args:
        view: The view.
        header: The save's header.
        state: Its state.
        log: Its records.
        rules: The save as its plugins read it, or `None` without them.
    """

    def __init__(
        self,
        view: SeenView,
        header: Header,
        state: SavedState,
        log: list[Data],
        rules: WithRules | None,
    ) -> None:
        self._view, self._header, self._state = view, header, state
        self._log, self._rules = log, rules
        # Another version may word the same record otherwise.
        self._same_words = view.version == __version__
        # Between a load and the next move, a view shows an upgrade that is not in the log yet.
        self._is_ahead = any(it.get("kind") == Upgraded.kind for it in view.draft)
        before = [it.before for it in header.old_records if it.before <= view.length]
        self._migrated = view.length if self._is_ahead else max(before, default=0)

    def record_faults(self) -> Iterator[Fault]:
        """Say which of the view's records are not the save's."""
        view, length = self._view, len(self._log)
        for index, shown in enumerate(view.log[: max(length - view.since, 0)], view.since):
            is_same = self._shows(shown, self._log[index], index < self._migrated)
            if not (is_same and self._reads(shown, index)):
                text = quoted(shown.get("text"))
                yield Fault(index, f"is not what your view shows there: {text}")
        if view.length > length:
            yield Fault(length, f"your view has {view.length} records")

    def other_faults(self, decks: Decks) -> Iterator[str]:
        """Say what else in the view does not fit the save at the time of the view."""
        view, header = self._view, self._header
        if self._is_ahead:
            return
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

    def _shows(self, shown: Data, saved: Data, is_migrated: bool = False) -> bool:
        """Return True if a view's record is the saved one, or what is left of it as a secret."""
        record = _core_record(saved)
        forms = [{**saved, "text": record and record.text}]
        if record and not record.is_seen_by(self._view.player):
            forms.append(record.hidden().to_data())
        elif not record and not self._sees(saved):
            forms.append({"kind": "hidden", "turn": saved.get("turn"), "seen_by": saved["seen_by"]})
        for form in forms:
            free = {"text"} if not (self._same_words and form.get("text")) else set()
            free |= {"text", "event", "events", *VALUE_FIELDS} if is_migrated else set()
            # A value may show more than was saved, since its class may have got fields.
            free |= {it for it in VALUE_FIELDS if it in form and _holds(shown.get(it), form[it])}
            if all(shown.get(key) == form.get(key) for key in {*shown, *form} - free):
                return True
        return False

    def _sees(self, record: Data) -> bool:
        seen_by = record.get("seen_by")
        return not isinstance(seen_by, list) or self._view.player in seen_by

    def _reads(self, shown: Data, index: int) -> bool:
        """Return False for words of a plugin that are not those which it had and still has."""
        rules, is_hidden = self._rules, shown.get("kind") == "hidden"
        if is_hidden or not (rules and self._same_words and rules.words_as_written(index)):
            return True
        return index < self._migrated or shown.get("text") == rules.records[index].text

    def _time_faults(self, then: StateFromLog) -> Iterator[str]:
        view, rules = self._view, self._rules
        if view.turn is None:
            return
        later = [it.get("turn") for it in self._log[view.length :][:1]]
        last = next((it for it in later if type(it) is int), self._state.now.turn)
        if not then.turn <= view.turn <= last:
            yield f"it is of turn {view.turn}, which does not fit its records"
        if rules is None or not rules.same_times:
            return
        engine = rules.engine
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
        rules, values = self._rules, {}
        if rules and self._same_words:
            told = rules.last_told(view.length).items()
            values = {
                id: it.value
                for id, (at, it) in told
                if at >= rules.migrated and rules.words_as_written(at)
            }
        shown = list(view.in_force)
        # Another player's secret value may be equal to one that the view must have.
        seen = {id: self._sees(it) for id, it in then.in_force.items()}
        for id, record in sorted(then.in_force.items(), key=lambda it: (not seen[it[0]], it[0])):
            wanted = {"event": record.get("event")}
            if id in then.until:
                wanted["until"] = then.until[id]
                if id in values:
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
        if logged is None or self._rules is None:
            return True
        codec = codec_of(self._rules.engine.game, keeps_unknown=True)
        try:
            return str(codec.read(shown.get("value"), Lasting)) == str(logged)
        except Unreadable:
            return False

    def _deck_faults(self, decks: Decks) -> Iterator[str]:
        """A view shows the decks as a waiting step has left them, and that may have been undone."""
        view = self._view
        moved = [it.get(key) for it in view.draft for key in ("deck", "other")]
        if any(it.get("kind") == Upgraded.kind for it in self._log[view.length :]):
            # The setup of a deck that has no record yet may have started over, with other cards.
            used = [it.get("deck") for it in self._log[: view.length]]
            moved += [id for id in decks if id not in used]
        for id, shown in (view.decks or {}).items():
            if id in decks and id not in moved and not _fits(shown, decks[id], view.player):
                yield f"its deck {quoted(id)} is not as the log leaves it"

    def _decision_faults(self) -> Iterator[str]:
        """A waiting step may have been restarted or dropped since. What is left must fit."""
        view, state, later = self._view, self._state, self._log[self._view.length :]
        waiting = state.waiting or WaitingStep(0, [])
        answered = [it.get("decision") for it in waiting.answers]
        still = [it for it in (*waiting.pending, *answered) if isinstance(it, dict)]
        logged = [it for it in later if it.get("kind") == "decision"]
        # An upgrade while the step waited may have changed its options and its rolls.
        kinds = (it.get("kind") for it in reversed(self._log))
        is_upgraded = Upgraded.kind in takewhile(lambda it: it != "decision", kinds)
        asked = _ASKED if is_upgraded else (*_ASKED, "options")
        for shown in view.pending:
            id = shown.get("id")
            if not (state.board.has_put(id) or (type(id) is int and 0 < id < state.next_decision)):
                yield f"the game has never put a decision {quoted(id)}"
            for saved in (it for it in (*still, *logged) if it.get("id") == id):
                if any(_sorted(shown.get(k)) != _sorted(saved[k]) for k in asked if k in saved):
                    yield f"decision {id} was another question"
        still_waits = any(it.get("id") == other.get("id") for it in view.pending for other in still)
        if still_waits and not is_upgraded:
            for shown in (it for it in view.draft if it.get("kind") in _ROLLS):
                rolled = (it for it in waiting.records if it.get("kind") in _ROLLS)
                if not any(self._shows(shown, saved) for saved in rolled):
                    yield f"the waiting step has no record {quoted(shown.get('text'))}"


def _fits(shown: object, deck: DeckState, player: str | None) -> bool:
    """Compare a deck with the view of it. Only the rules can say who sees which zone."""
    if not (isinstance(shown, dict) and isinstance(zones := shown.get("zones", []), list)):
        return False
    own, whole = (to_data(view_of_deck(deck, {HAND.id: HAND}, player, it)) for it in (False, True))
    forms = [*zip(own.pop("zones", ()), map(_sorted_cards, whole.pop("zones", ())), strict=True)]
    if len(zones) != len(forms) or not all(map(contains, forms, map(_sorted_cards, zones))):
        return False
    rest = {key: it for key, it in shown.items() if key != "zones"}
    # Version 1.0 did not show a card that was put on top as seen.
    return any(rest in (it, {key: it[key] for key in it if key != "seen"}) for it in (own, whole))


def _sorted_cards(zone: object) -> object:
    return {**zone, "cards": _sorted(zone.get("cards"))} if isinstance(zone, dict) else zone


def _sorted(data: object) -> object:
    return sorted(data, key=str) if isinstance(data, list) else data


def _holds(shown: object, saved: object) -> bool:
    """Return True if JSON data has all that `saved` has, and perhaps further fields."""
    if isinstance(shown, dict) and isinstance(saved, dict):
        return all(key in shown and _holds(shown[key], it) for key, it in saved.items())
    if isinstance(shown, list) and isinstance(saved, list):
        return len(shown) == len(saved) and all(map(_holds, shown, saved))
    return shown == saved


def _core_record(data: Data) -> Record | None:
    """Return a record that holds no plugin's value."""
    try:
        return CORE_CODEC.read(data, Record)
    except Unreadable:
        return None
