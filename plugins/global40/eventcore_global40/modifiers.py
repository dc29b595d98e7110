"""The lasting values. The helpers, such as `income`, apply them for a host."""

from collections.abc import Sequence

import attrs

from eventcore import Context, Lasting, joined, on, say, say_n
from eventcore_global40.geography import RUSSIA, within
from eventcore_global40.phases import PLAYER_PHASES, turn_of
from eventcore_global40.signals import TerritoryCaptured
from eventcore_global40.vocabulary import Power
from eventcore_global40.world import World

__all__ = [
    "BurmaRoadClosed",
    "ExtraIncome",
    "InfantryPrice",
    "NoCombat",
    "NoLandCombatInChina",
    "RailwaysCut",
    "SuppliesCut",
    "TerritoryValue",
]

OPEN_RAILWAYS = 3
"""In how many Russian territories Germany can still move while the railways are cut."""


@attrs.frozen
class TerritoryValue(Lasting):
    """A territory yields `value`: to anyone, or only `while_held_by` one power."""

    during = PLAYER_PHASES
    territory: str
    value: int
    while_held_by: Power | None = None

    def __str__(self) -> str:
        if self.while_held_by:
            return self.say(
                "The territory {territory} is worth {value} IPC whenever {while_held_by} holds it."
            )
        return self.say("The territory {territory} is worth {value} IPC.")


@attrs.frozen
class ExtraIncome(Lasting):
    """A treasury collects `amount` more at the end of its turn."""

    power: Power
    amount: int

    def __str__(self) -> str:
        return self.say("{power} collects {amount} extra IPC with its income.")


@attrs.frozen
class InfantryPrice(Lasting):
    """Infantry costs a player `price`, from any of its treasuries."""

    power: Power
    price: int

    def __str__(self) -> str:
        return self.say("Infantry costs {power} {price} IPC.", power=_whole(self.power))


@attrs.frozen
class NoCombat(Lasting):
    """A player makes no combat moves."""

    power: Power

    def __str__(self) -> str:
        return say("{power} may make non-combat moves only.", power=_whole(self.power))


@attrs.frozen
class NoLandCombatInChina(Lasting):
    """Japan's land units make no combat move into, out of or through Chinese territory."""

    during = (turn_of(Power.JAPAN),)

    def __str__(self) -> str:
        return (
            "Japan may make no combat moves in China, except with air units. "
            "Non-combat moves are allowed."
        )


@attrs.frozen
class BurmaRoadClosed(Lasting):
    """China has neither the income nor the artillery of the Burma Road."""

    during = (turn_of(Power.CHINA),)

    def __str__(self) -> str:
        return (
            "The Burma Road is closed: China gets no 6 IPC bonus and may not buy artillery. "
            "Units may still move and fight along it."
        )


@attrs.frozen
class SuppliesCut(Lasting):
    """Italy collects half from Africa, and half from Europe beyond a land route to Rome."""

    during = (turn_of(Power.ITALY),)

    def __str__(self) -> str:
        return (
            "Italy collects half, rounded up, of its African income, and likewise of its "
            "European income that has no Axis land route to Rome, islands included."
        )


@attrs.frozen
class RailwaysCut(Lasting):
    """In Russia, German land units make non-combat moves only in the territories still `open`."""

    during = (turn_of(Power.GERMANY),)
    open: tuple[str, ...]

    def __str__(self) -> str:
        return say(
            "German land units may make non-combat moves in only {most} Russian "
            "territories: {places}. Air units are not affected.",
            most=OPEN_RAILWAYS,
            places=_with_places_to_come(self.open),
        )

    @on(TerritoryCaptured)
    def extend(self, ctx: Context[World], capture: TerritoryCaptured) -> None:
        """Combat comes before the non-combat move, so Germany may pick what it has just won."""
        won = within(RUSSIA, [capture.territory]).difference(self.open)
        if capture.by != Power.GERMANY or not won:
            return
        territories = [*self.open, *won]
        if len(territories) > OPEN_RAILWAYS:
            prompt = "Which of these does Germany close to its non-combat moves?"
            territories.remove(ctx.ask(Power.GERMANY, prompt, territories))
        ctx.replace(self, RailwaysCut(tuple(sorted(territories))))


def _whole(power: Power) -> str:
    return "UK (Europe and Pacific)" if power is Power.UK else power.value


def _with_places_to_come(territories: Sequence[str]) -> str:
    spare = OPEN_RAILWAYS - len(territories)
    if not territories:
        return "any that it captures"
    if not spare:
        return joined(territories)
    return say_n(
        "{places} and {n} more that it captures",
        "{places} and {n} more that it captures",
        spare,
        places=joined(territories),
    )
