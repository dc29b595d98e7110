"""Lasting values that affect wars, alliances and peace."""

import attrs

from eventcore import Context, Lasting, on, say, turns
from eventcore_eia.effects import CancelPeaceCondition
from eventcore_eia.phases import POLITICAL
from eventcore_eia.signals import AllianceBroken, PeaceMade, WarDeclared
from eventcore_eia.vocabulary import Power
from eventcore_eia.world import World


@attrs.frozen
class MarriageTie(Lasting):
    """The next declaration of war between two powers costs 1 more."""

    during = (POLITICAL,)
    couple: tuple[Power, Power]

    def __str__(self) -> str:
        return self.say(
            "The next declaration of war between {couple} costs 1 more political point."
        )

    @on(WarDeclared)
    def _end_on_war(self, ctx: Context[World], war: WarDeclared) -> None:
        if war.attacker in self.couple and war.target in self.couple:
            ctx.end(self)


@attrs.frozen
class Pretext(Lasting):
    """A power's first declaration of war costs 1 less."""

    during = (POLITICAL,)
    power: Power

    def __str__(self) -> str:
        return self.say("One declaration of war by {power} costs 1 political point less.")

    @on(WarDeclared)
    def _end_on_war(self, ctx: Context[World], war: WarDeclared) -> None:
        if war.attacker == self.power:
            ctx.end(self)


@attrs.frozen
class PapalBan(Lasting):
    """Going to war costs a power 2 more, once. Turkey and those who have paid are `exempt`."""

    during = (POLITICAL,)
    exempt: tuple[Power, ...] = (Power.TURKEY,)

    def __str__(self) -> str:
        return self.say(
            "Going to war costs 2 more political points, except for {exempt}. "
            "A power pays this once, however many wars it declares."
        )

    @on(WarDeclared)
    def _exempt_attacker(self, ctx: Context[World], war: WarDeclared) -> None:
        if war.attacker not in self.exempt:
            ctx.replace(self, PapalBan((*self.exempt, war.attacker)))


@attrs.frozen
class HolyWar(Lasting):
    """Turkey may attack the holders of African or Turkish land at no cost."""

    during = (POLITICAL,)

    def __str__(self) -> str:
        return (
            "Turkey may declare war at no cost on any major power that holds an African minor "
            "country or a Turkish province, in spite of an alliance or an enforced peace."
        )


@attrs.frozen
class Insulted(Lasting):
    """A power may break one alliance for free. Once `taken`, `AllySurchargeWaived` follows."""

    during = (POLITICAL,)
    power: Power
    taken: bool = False

    def __str__(self) -> str:
        if self.taken:
            return self.say(
                "{power} has broken an alliance for free. "
                "It pays nothing extra to declare war on an ally in the next two turns."
            )
        return self.say(
            "{power} may break an alliance for free. "
            "If it does, it pays nothing extra to declare war on an ally in the next two turns."
        )

    @on(AllianceBroken)
    def _take(self, ctx: Context[World], news: AllianceBroken) -> None:
        if news.breaker == self.power:
            ctx.replace(self, Insulted(self.power, taken=True))

    def expire(self, ctx: Context[World]) -> None:
        if self.taken:
            # The turn that is ending counts as the first of the three.
            ctx.begin(AllySurchargeWaived(self.power), until=turns(3))


@attrs.frozen
class AllySurchargeWaived(Lasting):
    """A power pays nothing extra for declaring war on an ally."""

    during = (POLITICAL,)
    power: Power

    def __str__(self) -> str:
        return self.say("{power} pays nothing extra to declare war on an ally.")


@attrs.frozen
class FragilePeace(Lasting):
    """Each condition of a `PeaceMade` is cancelled on a roll of 1."""

    during = (POLITICAL,)

    def __str__(self) -> str:
        return "Roll 1d6 for each condition of a peace. It is cancelled on a 1."

    @on(PeaceMade)
    def _roll_for_conditions(self, ctx: Context[World], peace: PeaceMade) -> None:
        for condition in peace.conditions:
            if ctx.roll("1d6", say('"{condition}" is cancelled on 1', condition=condition)) == 1:
                ctx.emit(CancelPeaceCondition(peace.winner, peace.loser, condition))
