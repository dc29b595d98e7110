"""What the events do to the board. `World.apply` receives one of `AnyEffect`."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

from eventcore import Effect
from eventcore_eu_period6.terms import (
    SURRENDER,
    Power,
    Privilege,
    Rebels,
    Religion,
    RulerValues,
    Status,
    listed,
)

# Scores


@attrs.frozen
class GainVP(Effect):
    """Victory points, lost if `amount` is negative."""

    power: Power
    amount: int
    reason: str

    def __str__(self) -> str:
        verb = "gains" if self.amount >= 0 else "loses"
        return f"{self.power} {verb} {abs(self.amount)} VP for {self.reason}."

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [(self.power.value, "VP", self.amount)]


@attrs.frozen
class LoseStability(Effect):
    """A loss of stability. It never takes a power below -3."""

    power: Power
    levels: int

    def __str__(self) -> str:
        return f"{self.power} loses {self.levels} stability."

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [(self.power.value, "stability", -self.levels)]


# War and peace


@attrs.frozen
class DeclareWar(Effect):
    """A war starts at no cost. With `call_allies`, the host holds the normal call for allies."""

    attacker: str
    defender: str
    ally_of: str | None = None
    call_allies: bool = True

    def __str__(self) -> str:
        ally = f" as an ally of {self.ally_of}" if self.ally_of else ""
        call = "" if self.call_allies else ", with no call for allies"
        return f"{self.attacker} declares war on {self.defender}{ally}{call}."


@attrs.frozen
class MakePeace(Effect):
    """Each winner's war with each loser ends. Provinces change hands by `Annex`."""

    winners: tuple[str, ...]
    losers: tuple[str, ...]
    level: int = 0
    informal: bool = False

    def __str__(self) -> str:
        winners, losers = listed(self.winners), listed(self.losers)
        if not self.level:
            kind = "An informal" if self.informal else "A white"
            return f"{kind} peace ends the war of {winners} with {losers}."
        kind = "an unconditional surrender" if self.level == SURRENDER else "a defeat"
        return f"The war with {winners} ends in {kind} for {losers}."


@attrs.frozen
class MakeTruce(Effect):
    """Two countries stop being at war, and each goes on holding what it has conquered."""

    country: str
    other: str

    def __str__(self) -> str:
        return f"{self.country} and {self.other} make a truce."


@attrs.frozen
class LeaveCoalition(Effect):
    """A minor country fights on in its present wars as a non-aligned power."""

    minor: str

    def __str__(self) -> str:
        return f"{self.minor} leaves its coalition and fights on as a non-aligned power."


# Diplomacy


@attrs.frozen
class SetStatus(Effect):
    """A minor country moves to a box of `power`'s track, or, with none, becomes neutral."""

    minor: str
    status: Status
    power: Power | None = None

    def __str__(self) -> str:
        if self.power is None:
            return f"{self.minor} becomes neutral."
        return f"{self.minor} goes to {self.status} of {self.power}."


@attrs.frozen
class GiveControl(Effect):
    """A power plays a neutral minor country during its war. The minor stays neutral."""

    minor: str
    power: Power

    def __str__(self) -> str:
        return f"{self.power} controls the neutral {self.minor}."


@attrs.frozen
class EndHabsburgBond(Effect):
    """The Habsburgs become Austria, an ordinary and neutral minor country."""

    def __str__(self) -> str:
        return "The bond between SPA and the Habsburgs ends, and Austria is a neutral minor."


@attrs.frozen
class MakeDynasticAlliance(Effect):
    """Two powers are bound by marriage."""

    power: Power
    other: Power

    def __str__(self) -> str:
        return f"{self.power} makes a dynastic alliance with {self.other}."


@attrs.frozen
class GrantPrivilege(Effect):
    """A Spanish right passes to another country."""

    privilege: Privilege
    country: str

    def __str__(self) -> str:
        return f"{self.country} receives {self.privilege} from SPA."


# The map


@attrs.frozen
class Annex(Effect):
    """A province, COL or TP gets a new owner, who also controls it."""

    place: str
    country: str

    def __str__(self) -> str:
        return f"{self.country} annexes {self.place}."


@attrs.frozen
class ReturnProvince(Effect):
    """A conquered province goes back under its owner's control."""

    province: str

    def __str__(self) -> str:
        return f"{self.province} is handed back to its owner."


@attrs.frozen
class FreeProvince(Effect):
    """A province loses its owner and becomes an independent native area."""

    province: str

    def __str__(self) -> str:
        return f"{self.province} becomes an independent native area."


@attrs.frozen
class MakeNational(Effect):
    """Provinces count as national provinces of `country`, whoever owns them."""

    provinces: tuple[str, ...]
    country: str

    def __str__(self) -> str:
        return f"The national provinces of {self.country} now include {listed(self.provinces)}."


@attrs.frozen
class RemoveCountry(Effect):
    """A minor country leaves the game with all its counters, commercial fleets included."""

    minor: str

    def __str__(self) -> str:
        return f"{self.minor} and all its counters are removed from the game."


@attrs.frozen
class RestoreCountry(Effect):
    """A removed minor country is back in the game, neutral and as yet without provinces."""

    minor: str

    def __str__(self) -> str:
        return f"{self.minor} is back in the game."


# Crowns


@attrs.frozen
class Enthrone(Effect):
    """A country's crown passes to `monarch`, who is described in words."""

    country: str
    monarch: str

    def __str__(self) -> str:
        return f"The crown of {self.country} goes to {self.monarch}."


@attrs.frozen
class MakeKingdom(Effect):
    """A minor country gains a royal crown."""

    minor: str

    def __str__(self) -> str:
        return f"{self.minor} becomes a kingdom."


@attrs.frozen
class MakeEmperor(Effect):
    """The imperial crown goes to a country for the rest of the game."""

    country: str

    def __str__(self) -> str:
        return f"{self.country} holds the imperial crown for the rest of the game."


@attrs.frozen
class DynasticCrisis(Effect):
    """A power's monarch dies without a roll, and it suffers a dynastic crisis."""

    power: Power

    def __str__(self) -> str:
        return f"The monarch of {self.power} dies, and a dynastic crisis follows."


@attrs.frozen
class RollSuccessorFrom(Effect):
    """The new monarch's values are rolled from `values`, not from the dead monarch's."""

    power: Power
    values: RulerValues

    def __str__(self) -> str:
        return f"The values of the new monarch of {self.power} are rolled from {self.values}."


@attrs.frozen
class Convert(Effect):
    """A power changes its religion, and the special advantages that go with it."""

    power: Power
    religion: Religion

    def __str__(self) -> str:
        return f"The religion of {self.power} becomes {self.religion}."


@attrs.frozen
class CancelEvent(Effect):
    """An event of an earlier period, such as "16:V", is no longer in effect."""

    event: str

    def __str__(self) -> str:
        return f"Event {self.event} is cancelled."


# Counters


@attrs.frozen
class PlaceRevolt(Effect):
    """A revolt+ or revolt-. With `takes_fortress` the rebels control the province too."""

    province: str
    size: Literal["+", "-"]
    rebels: Rebels
    controller: Power | None = None
    takes_fortress: bool = False

    def __str__(self) -> str:
        played = f", controlled by {self.controller}," if self.controller else ""
        fortress = " and takes the fortress" if self.takes_fortress else ""
        revolt = f"A revolt{self.size} of the {self.rebels}{played}"
        return f"{revolt} breaks out in {self.province}{fortress}."


@attrs.frozen
class PlaceRebels(Effect):
    """A rebel unit: Mazeppa's LDet of 10 cavalry, or the Scottish A- with its leader."""

    province: str
    unit: Literal["LDet", "A-"]
    rebels: Rebels
    controller: Power | None = None
    leader: bool = False

    def __str__(self) -> str:
        leader = " and a leader" if self.leader else ""
        return f"The {self.rebels} place one {self.unit}{leader} in {self.province}."


@attrs.frozen
class RemoveLandUnits(Effect):
    """A country's land units and generals leave the map. Its other counters stay."""

    country: str

    def __str__(self) -> str:
        return f"All land units and generals of {self.country} are removed."


@attrs.frozen
class LeaderDefects(Effect):
    """A leader's counter is flipped, and he serves another country."""

    leader: str
    country: str

    def __str__(self) -> str:
        return f"{self.leader} goes over to {self.country}."


@attrs.frozen
class SetBasicForce(Effect):
    """A minor country's basic force changes for good."""

    minor: str
    armies: int
    generals: int
    fortress_levels: int

    def __str__(self) -> str:
        return (
            f"The basic force of {self.minor} becomes {self.armies} A+, {self.generals} general "
            f"and {self.fortress_levels} levels of fortress."
        )


@attrs.frozen
class SetNatives(Effect):
    """A province's natives are activated and attack every COL and TP in it, or calm down."""

    province: str
    active: bool

    def __str__(self) -> str:
        doing = "rise and attack every COL and TP there" if self.active else "calm down"
        return f"The natives of {self.province} {doing}."


@attrs.frozen
class GainTechnology(Effect):
    """A country gains a technology, and the Latin minors' marker moves to the box below it."""

    country: str
    technology: str

    def __str__(self) -> str:
        return (
            f"{self.country} gains the {self.technology} technology, "
            "and the marker of the Latin minors moves to the box below it."
        )


@attrs.frozen
class AdvanceLatinMinors(Effect):
    """The technology marker of the Latin minors moves up one box."""

    def __str__(self) -> str:
        return "The technology marker of the Latin minors advances one box."


AnyEffect: TypeAlias = (
    GainVP
    | LoseStability
    | DeclareWar
    | MakePeace
    | MakeTruce
    | LeaveCoalition
    | SetStatus
    | GiveControl
    | EndHabsburgBond
    | MakeDynasticAlliance
    | GrantPrivilege
    | Annex
    | ReturnProvince
    | FreeProvince
    | MakeNational
    | RemoveCountry
    | RestoreCountry
    | Enthrone
    | MakeKingdom
    | MakeEmperor
    | DynasticCrisis
    | RollSuccessorFrom
    | Convert
    | CancelEvent
    | PlaceRevolt
    | PlaceRebels
    | RemoveLandUnits
    | LeaderDefects
    | SetBasicForce
    | SetNatives
    | GainTechnology
    | AdvanceLatinMinors
)
