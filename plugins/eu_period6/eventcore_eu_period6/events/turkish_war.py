"""Event 13: a war against Turkey."""

from typing import ClassVar

import attrs

from eventcore import end_of, event, on
from eventcore_eu_period6 import history
from eventcore_eu_period6.countries import at_war, inactive
from eventcore_eu_period6.declarations import Declare
from eventcore_eu_period6.event_numbers import TURKISH_WAR
from eventcore_eu_period6.grants import through_turn
from eventcore_eu_period6.modifiers import CasusBelli
from eventcore_eu_period6.names import AUSTRIA, VENICE
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.phases import INTERPHASE
from eventcore_eu_period6.running_war import RunningWar
from eventcore_eu_period6.under_way import UnderWay
from eventcore_eu_period6.vocabulary import Power
from eventcore_eu_period6.wars import War
from eventcore_eu_period6.world import Ctx


@event(title="War against Turkey", once=True)
class WarAgainstTurkey(NumberedEvent):
    """AUT may attack TUR. Failing that, the Austrian minor does, or else Venice."""

    number = TURKISH_WAR

    def start(self, ctx: Ctx) -> None:
        world = ctx.world
        if Power.TUR not in world.powers():
            ctx.stop("TUR is not in play")
        attacker: str
        war = War.around(ctx, Power.TUR, may_oppose=())
        offered = Power.AUT in world.powers() and not at_war(world, Power.AUT, Power.TUR)
        if offered and ctx.confirm(Power.AUT, "Take a free CB against TUR?"):
            # Events 1a: AUT has the first choice.
            attacker = Power.AUT
            through_turn(
                ctx, war.first_turn, CasusBelli(Power.AUT, Power.TUR, events=(TURKISH_WAR,))
            )
        else:
            # Events 1b and 1c: the first of Austria and Venice that is at peace must attack.
            attacker = next((it for it in (AUSTRIA, VENICE) if inactive(world, it)), "")
            if not attacker:
                ctx.stop("neither Austria nor Venice is free to attack")
            ctx.then(Declare(attacker, Power.TUR, events=(TURKISH_WAR,)))
        history.take_effect(ctx, TURKISH_WAR)
        ctx.begin(TurkishWar(attrs.evolve(war, may_oppose=(attacker,))))

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        named = (Power.AUT, AUSTRIA, VENICE)
        attackers = state.opponents or [it for it in named if at_war(ctx.world, it, Power.TUR)]
        war = War.around(ctx, Power.TUR, may_oppose=(attackers[0] if attackers else Power.AUT,))
        running = TurkishWar(war).resumed(ctx, state)
        ctx.begin(running)
        if not running.war.enemies:  # AUT has taken the CB, and has yet to use it.
            running.give_cb(ctx, Power.AUT, Power.TUR)


@attrs.frozen
class TurkishWar(RunningWar):
    """The war against Turkey, which adds nothing to its peace."""

    event: ClassVar[str] = TURKISH_WAR
    name: ClassVar[str] = "The war against Turkey"
    waits_for_an_attack: ClassVar[bool] = True

    @on(end_of(INTERPHASE))
    def end_if_unopposed(self, ctx: Ctx) -> None:
        if self.war.turn(ctx) >= 1 and not self.war.foes:
            self.close(ctx)
