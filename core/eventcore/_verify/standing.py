"""Checking that a save's state, or a player's view, is where its log leads."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from eventcore._engine.decks.moves import Decks
from eventcore._engine.names import quoted
from eventcore._engine.playing.state import BoardAnswers
from eventcore._engine.saving.codecs import Moment
from eventcore._verify.faults import Data


@attrs.frozen
class SavedEntry:
    """An entry of the ledger, with its value as data."""

    id: int
    value: Data
    event: str | None
    until: str
    seen_by: list[str] | None = None


@attrs.frozen
class WaitingStep:
    """A step that waits for an answer. Its outcomes have moved the dice, but are not logged."""

    position: int
    records: list[Data]
    pending: list[Data] = attrs.field(factory=list)
    answers: list[Data] = attrs.field(factory=list)
    piles: Decks | None = None


@attrs.frozen
class SavedState:
    """The fields of the state that the log tells of."""

    now: Moment
    heading: Moment | None
    marked: list[str]
    ledger: list[SavedEntry]
    next_entry: int
    next_decision: int
    piles: Decks = attrs.field(factory=dict)
    waiting: WaitingStep | None = None
    board: BoardAnswers = attrs.field(factory=BoardAnswers)


class StateFromLog:
    """What is true after some records, as far as they tell.

    Attributes:
        in_force: For each entry of the ledger that the log shows, its latest record.
        until: The expiry of each, in words.
        rules: The options and expansions, if a ruling in the whole log has named them.
        knows_all_values: False if there are records of version 1.0, which name no entry.
    """

    def __init__(self, log: Sequence[Data], length: int) -> None:
        self.turn = 0
        self.marked: set[str] = set()
        self.in_force: dict[Any, Data] = {}
        self.until: dict[Any, Any] = {}
        self.rules: tuple[Any, Any] | None = None
        self.knows_all_values = True
        self.is_upgraded = False
        for record in log[:length]:
            self._follow(record)
        later = next((it for it in log[length:] if it.get("kind") in ("rules", "upgraded")), None)
        if self.rules is None and later:
            self.rules = later.get("old_options"), later.get("old_expansions")

    def _follow(self, record: Data) -> None:
        kind, entry = record.get("kind"), record.get("entry")
        if kind == "turn" and type(record.get("turn")) is int:
            self.turn = record["turn"]
        elif kind == "marked":
            change = self.marked.add if record.get("marked") else self.marked.discard
            change(str(record.get("event")))
        elif kind in ("rules", "upgraded"):
            self.rules = record.get("options"), record.get("expansions")
            if isinstance(ids := record.get("renamed"), dict):
                self.is_upgraded, self.marked = True, {str(ids.get(it, it)) for it in self.marked}
                for id, told in self.in_force.items():
                    event = told.get("event")
                    self.in_force[id] = {**told, "event": ids.get(str(event), event)}
        elif kind in ("began", "changed", "ended") and type(entry) is not int:
            self.knows_all_values = False
        elif kind == "ended":
            self.in_force.pop(entry, None)
        elif kind in ("began", "changed"):
            self.in_force[entry] = record
            if kind == "began":
                self.until[entry] = record.get("until")


def state_faults(state: SavedState, rules: tuple[Any, Any], log: StateFromLog) -> Iterator[str]:
    """Say where the state differs from its log. These checks need no plugin."""
    if (state.heading.turn if state.heading else 0) != log.turn or state.now.turn < log.turn:
        yield f"it is in turn {state.now.turn}, and the log's last turn is {log.turn}"
    for event in sorted(log.marked ^ set(state.marked)):
        yield f"the log and the state differ on whether {quoted(event)} is marked off"
    if log.rules not in (None, rules):
        yield "its options or expansions are not those of the last ruling that changed them"
    entries = {entry.id: entry for entry in state.ledger}
    if len(entries) < len(state.ledger) or max(entries, default=0) >= state.next_entry:
        yield "a value is in force that never began"
    for id, record in log.in_force.items():
        entry, name = entries.get(id), _name(record.get("value"))
        if entry is None:
            yield f"the value {name} has begun and not ended, but is not in force"
        elif (entry.event, entry.seen_by) != (record.get("event"), record.get("seen_by")):
            yield f"the value {name} has another event, or is seen by others, than in the log"
        elif log.until.get(id, entry.until) != entry.until:
            yield f"the value {name} ends at another time than the log says"


def _name(value: object) -> str:
    return quoted(value.get("type") if isinstance(value, Mapping) else value)
