"""What a group says of an event that was drawn before the session began, and is still running."""

from collections.abc import Mapping

import attrs

from eventcore import InputError, Lasting, find_name
from eventcore_eu_period6.event_numbers import THIS_PERIOD
from eventcore_eu_period6.signals import PeaceMade, check_countries
from eventcore_eu_period6.vocabulary import Lot, Plan, Power
from eventcore_eu_period6.world import Now

_WARS = (1, 3, 4, 9, 11, 13)


class CannotJoin(InputError):
    """What a group has said of an event does not fit the event or the board."""


def _only_for(*numbers: int) -> dict[str, list[str]]:
    return {"for": [f"{it}:VI" for it in numbers]}  # no translation


@attrs.frozen
class UnderWay(Lasting):
    """What the board does not show of a running event. Give it to `join`.

    Attributes:
        event: Its number, such as "11:VI".
        since: The session's turn in which it was drawn.
        side: A war: all who have fought beside the country that it is about.
        opponents: A war: all who have fought on the other side, in the order in which they
            joined. By default, those whom the event names and who are at war with that country.
        fronts: A war: each two countries that still fight each other in it. By default, all on
            opposite sides that are at war on the board.
        peaces: A war: its separate peaces so far, oldest first.
        players: A war: for a minor that has left it, the power that played it then.
        saxon_king: Event 1: whether 16:V was in effect when it was drawn. By default, as now.
        truce: Event 1: the turn in which the Danish truce was made, while that truce stands.
        cossacks_raised: Event 1: Sweden has claimed the Cossacks or raised Mazeppa, even if the
            board no longer shows it.
        heir: Event 3: the country that has accepted the crown.
        plan: Event 3: the heir's plan.
        shares: Event 3: who is to get which lot under that plan.
        habsburgs: Event 4: Austria has fought as the Habsburgs, even if that bond has ended.
        saxon_ally: Event 4: the power on whose track Saxony stood before it joined.
        crowned: Event 5: Prussia has its royal crown.
        term: Events 15 and 18: the minister's whole term, in turns.
        power: Event 18: HOL or AUT.
        call_ignored: Event 18: HOL has used its right to ignore a call.
    """

    quiet = True
    event: str
    since: int
    side: tuple[str, ...] = attrs.field(default=(), metadata=_only_for(*_WARS))
    opponents: tuple[str, ...] = attrs.field(default=(), metadata=_only_for(*_WARS))
    fronts: tuple[tuple[str, str], ...] = attrs.field(default=(), metadata=_only_for(*_WARS))
    peaces: tuple[PeaceMade, ...] = attrs.field(default=(), metadata=_only_for(*_WARS))
    players: Mapping[str, Power] = attrs.field(factory=dict, metadata=_only_for(*_WARS))
    saxon_king: bool | None = attrs.field(default=None, metadata=_only_for(1))
    truce: int | None = attrs.field(default=None, metadata=_only_for(1))
    cossacks_raised: bool = attrs.field(default=False, metadata=_only_for(1))
    heir: str | None = attrs.field(default=None, metadata=_only_for(3))
    plan: Plan | None = attrs.field(default=None, metadata=_only_for(3))
    shares: Mapping[Lot, Power] = attrs.field(factory=dict, metadata=_only_for(3))
    habsburgs: bool = attrs.field(default=False, metadata=_only_for(4))
    saxon_ally: Power | None = attrs.field(default=None, metadata=_only_for(4))
    crowned: bool = attrs.field(default=False, metadata=_only_for(5))
    term: int | None = attrs.field(default=None, metadata=_only_for(15, 18))
    power: Power | None = attrs.field(default=None, metadata=_only_for(18))
    call_ignored: bool = attrs.field(default=False, metadata=_only_for(18))

    def __str__(self) -> str:
        return self.say("Event {event} has been running since turn {since}, and goes on as it is.")

    @property
    def number(self) -> str:
        """The event's number in its usual spelling."""
        return find_name(self.event, THIS_PERIOD, "event of period VI", error=CannotJoin)

    def check(self, now: Now) -> None:
        """Raise `InputError` if a field does not fit the event, or names something unknown."""
        for field in attrs.fields(UnderWay):
            events = field.metadata.get("for", THIS_PERIOD)  # no translation
            if getattr(self, field.name) and self.number not in events:
                text = "{field} is only for {events}, not {number}."
                raise CannotJoin(self.say(text, field=field.name, events=events))
        if not 1 <= self.since <= now.turn:
            text = (
                "since is a turn from 1 to the present {now}, not {since}. "
                "Move to the present turn with skip_to first."
            )
            raise CannotJoin(self.say(text, now=now.turn))
        try:
            heirs = [self.heir] if self.heir else []
            check_countries(now, *self.side, *self.opponents, *self.players, *heirs)
            for peace in self.peaces:
                peace.check(now)
        except InputError as problem:
            raise CannotJoin(problem.problem) from None
