"""What is in force over wars, alliances and peace."""

import attrs

from eventcore import Context, Lasting, listed, on, turns
from eventcore_eia.effects import CancelPeaceCondition
from eventcore_eia.signals import AllianceBroken, PeaceMade, WarDeclared
from eventcore_eia.vocabulary import Power
from eventcore_eia.world import World


@attrs.frozen
class MarriageTie(Lasting):
    """The next declaration of war between two powers costs 1 more."""

    couple: tuple[Power, Power]

    def __str__(self) -> str:
        return f"The next war between {listed(self.couple)} costs 1 more political point."

    @on(WarDeclared)
    def _sever(self, ctx: Context[World], war: WarDeclared) -> None:
        if war.attacker in self.couple and war.target in self.couple:
            ctx.end(self)


@attrs.frozen
class Pretext(Lasting):
    """A power's first declaration of war costs 1 less."""

    power: Power

    def __str__(self) -> str:
        return f"One declaration of war by {self.power} costs 1 political point less."

    @on(WarDeclared)
    def _spend(self, ctx: Context[World], war: WarDeclared) -> None:
        if war.attacker == self.power:
            ctx.end(self)


@attrs.frozen
class PapalBan(Lasting):
    """Going to war costs a power 2 more, once. Turkey and those who have paid are `exempt`."""

    exempt: tuple[Power, ...] = (Power.TURKEY,)

    def __str__(self) -> str:
        return f"Going to war costs 2 more political points, except for {listed(self.exempt)}."

    @on(WarDeclared)
    def _absolve(self, ctx: Context[World], war: WarDeclared) -> None:
        if war.attacker not in self.exempt:
            ctx.replace(self, PapalBan((*self.exempt, war.attacker)))


@attrs.frozen
class HolyWar(Lasting):
    """Turkey may attack the holders of African or Turkish land freely."""

    def __str__(self) -> str:
        return (
            "Turkey may declare war on holders of African or Turkish land at no cost, "
            "in spite of any treaty."
        )


@attrs.frozen
class Insulted(Lasting):
    """A power may break one alliance for free. Once that is `taken`, a waiver follows."""

    power: Power
    taken: bool = False

    def __str__(self) -> str:
        return f"{self.power} {'has broken' if self.taken else 'may break'} an alliance for free."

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

    power: Power

    def __str__(self) -> str:
        return f"{self.power} pays nothing extra to declare war on an ally."


@attrs.frozen
class FragilePeace(Lasting):
    """Each condition of a `PeaceMade` is cancelled on a roll of 1."""

    def __str__(self) -> str:
        return "Each peace condition has a 1 in 6 chance of being cancelled."

    @on(PeaceMade)
    def _undermine(self, ctx: Context[World], peace: PeaceMade) -> None:
        for condition in peace.conditions:
            if ctx.roll("1d6", f'"{condition}" is cancelled on 1') == 1:
                ctx.emit(CancelPeaceCondition(peace.winner, peace.loser, condition))
