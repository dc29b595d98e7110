"""How far Play on goes."""

from collections.abc import Iterable, Mapping
from typing import Any

from eventcore import Session, Signal, records, tabletop


def start_to_play(session: Session[Any]) -> None:
    """Enter this turn's next phase, or else finish the turn."""
    if session.next_phase is None:
        session.play_turn()
    else:
        session.advance()


def play_until_news(session: Session[Any], since: int) -> bool:
    """Play to the end of the turn, but stop in a phase in which news could otherwise be missed.

    Args:
        session: A game whose board the program holds.
        since: The length of the log when the referee last had the chance to report news.

    Returns:
        True if a question or an error is in the way, so that play must go on after it.
    """
    while not (session.pending or session.unfinished):
        if session.phase is None or _must_stop_for_news(session, since):
            return False
        start_to_play(session)
    return True


def play_until_needed(session: Session[Any]) -> None:
    """On the real board, go to the next phase that has an event, a question or a new reminder."""
    length = len(session.log)
    session.advance()
    _pass_quiet_phases(session, length)


def answer_for_the_table(session: Session[Any], answers: Mapping[int, object]) -> None:
    """Give a form's answers. If they only end a phase, play goes on to one that needs the table."""
    length, moment = len(session.log), (session.turn, session.phase)
    tabletop.answer_together(session, answers)
    if session.missing == "ask" and (session.turn, session.phase) != moment:
        _pass_quiet_phases(session, length)


def tell_nothing(new: Iterable[records.Record]) -> bool:
    """Return True if people need not read some records before play goes on."""
    return all(it.kind in ("turn", "phase", "ended", "changed") for it in new)


def _pass_quiet_phases(session: Session[Any], length: int) -> None:
    while tell_nothing(session.log[length:]) and not _needs_the_table(session):
        session.advance()


def awaited_now(session: Session[Any]) -> list[type[Signal]]:
    """Return the kinds of news that something in force waits for, and that can arise now."""
    return [it for it in session.awaited_signals if not it.during or session.phase in it.during]


def _must_stop_for_news(session: Session[Any], since: int) -> bool:
    """News of any phase can be reported between turns, unless what waits for it is new."""
    awaited = awaited_now(session)
    return any(
        kind.during
        or any(
            isinstance(it, records.Began | records.Changed) and it.seen_by is None
            for it in session.log[since:]
        )
        for kind in awaited
    )


def _needs_the_table(session: Session[Any]) -> bool:
    """A reminder or awaited news that goes on from the phase before has been shown there."""
    phase, log = session.phase, session.log
    if session.pending or phase is None:
        return True
    phases = [it.id for it in session.game.phases if not it.when or it.when(session.turn)]
    pair = {*phases[: phases.index(phase) + 1][-2:]}

    def goes_on(during: tuple[str, ...]) -> bool:
        return len(pair) == 2 and pair <= {*during}

    in_force = session.view(since=len(log)).in_force
    # A value that only acts in a phase stops play by what it asks or does there.
    reminders = [it.phases if it.one_use else it.value.during for it in in_force]
    turn_is_silent = len(log) == log.start or log[-1].turn < session.turn
    return (
        any(phase in it and not goes_on(it) for it in reminders)
        or any(phase in it.during and not goes_on(it.during) for it in session.awaited_signals)
        or (session.next_phase is None and turn_is_silent)
    )
