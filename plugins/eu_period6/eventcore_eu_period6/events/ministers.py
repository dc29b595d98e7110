"""Events 15 and 18: the excellent ministers."""

import attrs

from eventcore import Lasting, end_of, event, on, say, turns
from eventcore_eu_period6 import history
from eventcore_eu_period6.effects import RollSuccessorFrom
from eventcore_eu_period6.event_numbers import HEINSIUS_KAUNITZ, WILLIAM_PITT
from eventcore_eu_period6.grants import this_turn, withdraw
from eventcore_eu_period6.history import EventOver
from eventcore_eu_period6.modifiers import ExtraBasicForce, MayIgnoreCall, Minister
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.phases import ADMINISTRATION, MONARCHS
from eventcore_eu_period6.signals import MonarchDied
from eventcore_eu_period6.under_way import CannotJoin, UnderWay
from eventcore_eu_period6.vocabulary import Power, RulerValues
from eventcore_eu_period6.world import Ctx

LONGEST_TERM = 6
TERMS = (
    "His values are used in place of the monarch's, which do not change. If the monarch dies, the "
    "next one's values are rolled from his. He can be dismissed after any later monarch survival "
    "phase."
)
PITT = Minister("Pitt", Power.ENG, RulerValues(9, 8, 8))
HEINSIUS = Minister("Heinsius", Power.HOL, RulerValues(9, 8, 7))
KAUNITZ = Minister("Kaunitz", Power.AUT, RulerValues(9, 8, 7))


@event(title="William Pitt", once=True)
class WilliamPitt(NumberedEvent):
    """ENG may take a 9/8/8 minister for up to six turns, who adds to its forces in a war."""

    number = WILLIAM_PITT

    def start(self, ctx: Ctx) -> None:
        self.resume(ctx, _offer(ctx, WILLIAM_PITT, PITT))

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        _put_in_office(ctx, PITT, state)
        ctx.begin(PittsLevies(), until=EventOver(WILLIAM_PITT))


@event(id="heinsius-kaunitz", title="Heinsius/Kaunitz", once=True)
class HeinsiusKaunitz(NumberedEvent):
    """HOL, or else AUT, may take a 9/8/7 minister for up to six turns."""

    number = HEINSIUS_KAUNITZ

    def start(self, ctx: Ctx) -> None:
        self.resume(ctx, _offer(ctx, HEINSIUS_KAUNITZ, HEINSIUS, KAUNITZ))

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        if state.power not in (Power.HOL, Power.AUT):
            raise CannotJoin(say("To join event 18:VI, give its power: HOL or AUT."))
        _put_in_office(ctx, HEINSIUS if state.power == Power.HOL else KAUNITZ, state)
        if state.power == Power.HOL and not state.call_ignored:
            # Diplomacy 1: HOL may once ignore an ally's call at no cost.
            ctx.begin(MayIgnoreCall(Power.HOL), until=EventOver(HEINSIUS_KAUNITZ), one_use=True)


def _offer(ctx: Ctx, number: str, *ministers: Minister) -> UnderWay:
    """Return the term of the first minister whose power accepts him, or else stop the event."""
    for minister in ministers:
        question = say(
            "Take {name} ({values}) as your minister?", name=minister.name, values=minister.values
        )
        if minister.power in ctx.world.powers() and ctx.confirm(minister.power, question):
            term = min(ctx.roll("1d10", say("{name}'s term", name=minister.name)), LONGEST_TERM)
            history.take_effect(ctx, number)
            return UnderWay(number, ctx.turn, term=term, power=minister.power)
    ctx.stop("no power takes the minister")


def _put_in_office(ctx: Ctx, minister: Minister, state: UnderWay) -> None:
    served = ctx.turn - state.since
    if state.term is None or not served < state.term <= LONGEST_TERM:
        text = (
            "Give the term of {name}: more than the {served} turns that he has served, "
            "and at most {longest}."
        )
        raise CannotJoin(say(text, name=minister.name, served=served, longest=LONGEST_TERM))
    until = turns(state.term - served)
    ctx.begin(minister, until=until)
    ctx.begin(TermOfOffice(state.number, minister, state.since), until=until)
    ctx.note(TERMS)


@attrs.frozen
class TermOfOffice(history.Running):
    """A minister's term, until it is up or he is dismissed."""

    quiet = True
    event: str
    minister: Minister
    appointed: int

    def __str__(self) -> str:
        return say("{name} is in office.", name=self.minister.name)

    @on(end_of(MONARCHS))  # Monarch survival 1: he can be dismissed in any later turn.
    def offer_dismissal(self, ctx: Ctx) -> None:
        power, name = self.minister.power, self.minister.name
        ended_by_ruling = self.minister not in ctx.in_force(Minister)
        if ended_by_ruling or (
            ctx.turn > self.appointed
            and not ctx.confirm(power, say("Keep {name} in office?", name=name))
        ):
            ctx.end(self)
            withdraw(ctx, self.minister)
            history.finish(ctx, self.event)

    @on(MonarchDied)  # Events 2: a new monarch's values are rolled from the minister's.
    def pass_on_values(self, ctx: Ctx, news: MonarchDied) -> None:
        if news.power == self.minister.power:
            ctx.emit(RollSuccessorFrom(self.minister.power, self.minister.values))

    def expire(self, ctx: Ctx) -> None:
        history.finish(ctx, self.event)


@attrs.frozen
class PittsLevies(Lasting):
    """Adds to England's basic force in each turn of war."""

    def __str__(self) -> str:
        return "In each turn in which ENG is at war, its basic force is larger by F- and A+."

    @on(ADMINISTRATION)  # Administration 1: an F- and an A+ more in each turn of war.
    def levy(self, ctx: Ctx) -> None:
        if PITT not in ctx.in_force(Minister):
            # A ruling has ended his term, or moved time past it.
            history.finish(ctx, WILLIAM_PITT)
        elif ctx.world.enemies_of(Power.ENG):
            this_turn(ctx, ExtraBasicForce(Power.ENG, ("F-", "A+")))
