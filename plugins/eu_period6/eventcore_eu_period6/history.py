"""Which events have taken effect, are running or were cancelled. The core keeps the marks."""

import re

import attrs

from eventcore import InputError, Lasting, Ruling, Signal, quoted, say
from eventcore_eu_period6.effects import CancelEvent
from eventcore_eu_period6.world import Ctx, Now, World


@attrs.frozen
class Played(Lasting):
    """An event of this period, such as "8:VI", last took effect in `turn`."""

    quiet = True
    event: str
    turn: int
    running: bool
    cancelled: bool = False

    def __str__(self) -> str:
        return self.say(
            "Event {event} is cancelled." if self.cancelled else "Event {event} has taken effect."
        )


@attrs.frozen
class History(Lasting):
    """The records of all events that have taken effect."""

    # One value holds them all, because every step's cost grows with the number of values in force.
    quiet = True
    records: tuple[Played, ...]

    def __str__(self) -> str:
        return say(
            "Events that have taken effect: {events}.", events=[it.event for it in self.records]
        )


class Running(Lasting):
    """The base of a value that stands for a running event, which cannot start a second time."""

    __slots__ = ()

    @property
    def event(self) -> str:
        """The event's number, such as "9:VI"."""
        raise NotImplementedError

    def catch_up(self, ctx: Ctx) -> None:
        """Put this turn's rolls and limits in force, for a group that joins after they were due."""


@attrs.frozen
class JacobitesWon(Lasting):
    """ENG has been defeated in the rebellion of event 10."""

    def __str__(self) -> str:
        return "The Jacobites have won the English crown."


@attrs.frozen
class EventOver(Signal):
    """An event is over. The modifiers that last as long as it end with this signal."""

    internal = True
    event: str

    def __str__(self) -> str:
        return self.say("Event {event} is over.")

    def check(self, now: Now) -> None:
        raise InputError("Only an event can say that it is over. Report the peace instead.")


def played(now: Now, event: str) -> Played | None:
    """Return the record of an event of this period, if it has taken effect."""
    for history in now.in_force(History):
        for record in history.records:
            if record.event == event:
                return record
    # A save of 1.0 or a ruling holds a record as a value of its own.
    return next((it for it in now.in_force(Played) if it.event == event), None)


def took_effect(now: Now, event: str) -> bool:
    """Return True if an event of any period was played, whatever became of it."""
    if event.endswith(":VI"):  # no translation
        return played(now, event) is not None
    facts = now.world.earlier_event(event)
    return facts.took_effect or facts.running or facts.cancelled


def running(now: Now, event: str) -> bool:
    """Return True if an event of any period is still in effect."""
    if event.endswith(":VI"):  # no translation
        record = played(now, event)
        return record is not None and record.running
    return now.world.earlier_event(event).running


def take_effect(ctx: Ctx | Ruling[World], event: str, *, lasts: bool = True) -> None:
    """Record that an event, such as "3:VI", is played. If it `lasts`, it runs until `finish`.

    A referee can pass a ruling as `ctx`, for an event that was played before the session began.
    """
    keep(ctx, Played(_as_written(ctx, event), ctx.turn, running=lasts))


def finish(ctx: Ctx | Ruling[World], event: str) -> None:
    """Record that a running event is over."""
    event = _as_written(ctx, event)
    if record := played(ctx, event):
        keep(ctx, Played(event, record.turn, running=False))
        ctx.notify(EventOver(event))


def cancel(ctx: Ctx, event: str) -> None:
    """Cancel an event of any period, if it is in effect."""
    if not running(ctx, event):
        return
    if record := played(ctx, event):
        keep(ctx, attrs.evolve(record, running=False, cancelled=True))
    else:
        ctx.emit(CancelEvent(event))


def _as_written(ctx: Ctx | Ruling[World], event: str) -> str:
    """Respell the number that a referee has typed. An expansion's code may use any name."""
    if not isinstance(ctx, Ruling):
        return event
    if not re.fullmatch(r"\d+:VI", number := event.replace(" ", "").upper()):
        raise InputError(
            say('Name the event by its number, such as "8:VI", not {event}.', event=quoted(event))
        )
    return number


def keep(ctx: Ctx | Ruling[World], record: Played) -> None:
    """Store an event's record, in place of any earlier one."""
    for old in ctx.in_force(History):
        others = [it for it in old.records if it.event != record.event]
        return ctx.replace(old, History((record, *others)))
    return ctx.begin(History((record,)))
