"""Checking a save against its seed, its seals and its own log.

It works on the save's raw data, so a player needs only eventcore to run it, and a forged record
is named as such instead of making the load fail. With the game's plugins it checks a little more.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks.consistency import check_shape
from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.decks.pile import Pile
from eventcore._engine.errors import InputError, SaveError
from eventcore._engine.names import quoted
from eventcore._engine.playing.chance import commitment_to
from eventcore._engine.saving import layout, seals
from eventcore._engine.saving.codecs import CORE_CODEC
from eventcore._engine.saving.reading import open_save
from eventcore._verify.faults import Data, Fault
from eventcore._verify.outcomes import OutcomeCheck
from eventcore._verify.proof import Proof
from eventcore._verify.standing import (
    SavedEntry,
    SavedState,
    StateFromLog,
    WaitingStep,
    state_faults,
)
from eventcore._verify.views import SeenView, ViewCheck
from eventcore._verify.with_rules import WithRules
from eventcore.records import Ruling, Upgraded


def check_save(
    text: str | bytes,
    commitment: str | None,
    view_data: object,
    allow_rulings: bool,
    plugins: Iterable[object],
) -> Proof:
    """Do the work of `eventcore.verify`."""
    view = None if view_data is None else _read_view(view_data)
    try:
        data, header = open_save(text)
        log = seals.unsealed(data["log"])
        state = _read_state(data["state"])
        piles = _decks_of(state)
    except Unreadable as problem:
        raise problem.as_error(SaveError, "Cannot read the save: ") from problem
    _check_seed(header, commitment, view)
    reading = WithRules.of(text, plugins, data["log"])
    viewed = view and ViewCheck(view, header, state, log, reading)

    outcomes = OutcomeCheck(
        header,
        piles,
        seeded_only=commitment is not None,
        allow_rulings=allow_rulings,
        decks_at=view.length if view else 0,
    )
    faults = [*outcomes.faults(log, state.waiting), *_seal_faults(data, header)]
    faults += viewed.record_faults() if viewed else ()
    if faults:
        first = min(faults, key=lambda it: it.at)
        raise SaveError(_report(first, log), remedy=first.remedy)

    if header.broken_seal or header.save_seal not in (None, seals.seal_of_save(data)):
        when = "before it was last loaded" if header.broken_seal else "outside its log"
        raise SaveError(f"The save was edited {when}: its seal is broken.")
    standing = StateFromLog(log, len(log))
    rules = header.options, list(header.expansions)
    for how in (
        *state_faults(state, rules, standing),
        *(reading.value_faults(standing) if reading else ()),
    ):
        raise SaveError(f"The save's state does not fit its log: {how}.")
    for how in viewed.other_faults(outcomes.decks_then) if viewed else ():
        raise SaveError(f"Your view does not fit the save: {how}.")
    untold = sum(standing.in_force.get(it.id, {}).get("value") != it.value for it in state.ledger)
    return Proof(
        header.commitment,
        header.dice.seed,
        len(log),
        outcomes.words,
        outcomes.proved,
        outcomes.unproved,
        tuple(outcomes.rerolled),
        {
            index: Ruling(it.get("turn", 0), str(it.get("why")))
            for index, it in enumerate(log)
            if it.get("kind") == Ruling.kind
        },
        tuple(_not_proved(data, header, untold, reading is not None)),
        has_own_seal=header.save_seal is not None,
        unchecked=("its translations",) if view and view.translations else (),
    )


def _check_seed(header: layout.Header, commitment: str | None, view: SeenView | None) -> None:
    if header.log_start:
        raise SaveError(f"The save lacks its first {header.log_start} records.", remedy="join_save")
    if header.has_gaps:
        raise SaveError("The game was played without a log for a time, so nothing proves it.")
    if commitment_to(header.dice.seed) != header.commitment:
        raise SaveError("The seed was swapped: it is not the one that the save's commitment fixes.")
    for published in (commitment, view and view.commitment):
        if published not in (None, header.commitment):
            raise SaveError("The seed was swapped: it is not the one that your commitment fixes.")


def _seal_faults(data: Data, header: layout.Header) -> Iterator[Fault]:
    broken = seals.first_broken(data["log"], header.commitment, header.seal)
    if broken == len(data["log"]):
        yield Fault(broken, "the last seal is wrong")
    elif broken is not None:
        yield Fault(broken, "was changed, or the record before it removed: its seal is wrong")


def _not_proved(data: Data, header: layout.Header, untold: int, has_plugins: bool) -> Iterator[str]:
    yield "what each event did with its rolls and answers"
    if upgrades := sum(it.get("kind") == Upgraded.kind for it in data["log"]):
        yield f"what upgrades of the plugins have changed ({upgrades})"
    if data["world"] is not None:
        yield "the board"
    if untold:
        yield f"quiet values, and details of values that the log does not show ({untold})"
    if data["state"].get("agenda"):
        yield "the steps that are due"
    if coming := len(header.dice.script) + len(header.dice.picks):
        yield f"fixed outcomes that are still to come ({coming})"
    if not has_plugins:
        yield f"the words and expiries of values: {quoted(header.game)} cannot load the save here"


def _read_state(data: Any) -> SavedState:
    if isinstance(state := _only(SavedState, data), dict):
        state["waiting"] = _only(WaitingStep, state.get("waiting"))
        if isinstance(state.get("ledger"), list):
            state["ledger"] = [_only(SavedEntry, it) for it in state["ledger"]]
    return CORE_CODEC.read(state, SavedState, "$.state")


def _decks_of(state: SavedState) -> dict[str, DeckState]:
    """Return the decks before the waiting step, with those that it sets up."""
    piles = dict(state.piles)
    for id, deck in ((state.waiting and state.waiting.piles) or {}).items():
        piles.setdefault(id, DeckState(Pile(deck.first_cards)))
    for id, deck in piles.items():
        check_shape(deck, f"$.state.piles[{quoted(id)}]")
    return piles


def _read_view(data: object) -> SeenView:
    try:
        return CORE_CODEC.read(_only(SeenView, data), SeenView)
    except Unreadable as problem:
        raise InputError(f"That is no view from `eventcore view --json`: {problem}.") from problem


def _only(kind: type[attrs.AttrsInstance], data: object) -> object:
    """Return `data` without the fields that `kind` has no use for."""
    names = attrs.fields_dict(kind)
    return {it: data[it] for it in names if it in data} if isinstance(data, dict) else data


def _report(fault: Fault, log: list[Data]) -> str:
    if fault.at >= len(log):
        after = f"after log[{len(log) - 1}]" if log else "from its start"
        return f"The log is wrong or cut short {after}: {fault.how}."
    record = log[fault.at]
    what = f"{quoted(record.get('kind'))} in turn {quoted(record.get('turn'))}"
    return f"Record log[{fault.at}] ({what}) {fault.how}."
