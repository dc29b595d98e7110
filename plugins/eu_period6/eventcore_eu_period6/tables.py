"""The table of the 18 events, and the draw of each events phase."""

import attrs

from eventcore import Event, RollOn, Step, Table
from eventcore_eu_period6.control import SettleTheBoard
from eventcore_eu_period6.dates import PERIOD_TURNS
from eventcore_eu_period6.events import england, ministers, overseas
from eventcore_eu_period6.events.austrian_succession import AustrianSuccession
from eventcore_eu_period6.events.jacobites import JacobiteRebellion
from eventcore_eu_period6.events.northern_war import GreatNorthernWar
from eventcore_eu_period6.events.polish_succession import PolishSuccession
from eventcore_eu_period6.events.prussian_crown import KingdomOfPrussia
from eventcore_eu_period6.events.seven_years_war import SevenYearsWar
from eventcore_eu_period6.events.spanish_succession import SpanishSuccession
from eventcore_eu_period6.events.turkish_war import WarAgainstTurkey
from eventcore_eu_period6.history import History
from eventcore_eu_period6.options import EVENTS_PER_TURN
from eventcore_eu_period6.world import Ctx

NUMBERED: dict[int, type[Event]] = {
    1: GreatNorthernWar,
    2: overseas.MogolEmpireFalls,
    3: SpanishSuccession,
    4: PolishSuccession,
    5: KingdomOfPrussia,
    6: england.HanoverVassal,
    7: england.TreatyOfMethuen,
    8: england.ActOfUnion,
    9: AustrianSuccession,
    10: JacobiteRebellion,
    11: SevenYearsWar,
    12: overseas.SlaveRevolts,
    13: WarAgainstTurkey,
    14: overseas.BantuRaids,
    15: ministers.WilliamPitt,
    16: england.ActOfEstablishment,
    17: england.BillOfTest,
    18: ministers.HeinsiusKaunitz,
}

BY_NUMBER = {f"{number}:VI": event for number, event in NUMBERED.items()}

TABLE = Table("events", "1d18", NUMBERED, title="Period VI events", reroll_marked=True)


@attrs.frozen
class DrawEvents(Step):
    """The turn's events, for as long as the period lasts."""

    def happen(self, ctx: Ctx) -> None:
        # Only before the first events, since a real table is asked for each power's wars.
        if ctx.turn == 1 or not ctx.in_force(History):
            ctx.then(SettleTheBoard())
        if ctx.turn <= PERIOD_TURNS:
            ctx.then(*[RollOn(TABLE.id)] * ctx.option(EVENTS_PER_TURN))
