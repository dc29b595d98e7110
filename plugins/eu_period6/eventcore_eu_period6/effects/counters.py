"""Revolts, units, leaders and technology."""

from collections.abc import Iterable
from typing import Literal

import attrs

from eventcore import Change, Effect, joined
from eventcore_eu_period6.vocabulary import Power, Rebels

_COUNTERS = {
    Rebels.JACOBITES: "Use Scottish counters.",
    Rebels.MAZEPPA: "Use a Cossack counter if there is one.",
}


@attrs.frozen
class PlaceRevolt(Effect):
    """A revolt+ or revolt-. With `takes_fortress` the rebels control the province too."""

    province: str
    size: Literal["+", "-"]
    rebels: Rebels
    controller: Power | None = None
    takes_fortress: bool = False

    def __str__(self) -> str:
        rebels = self.rebels.named
        if self.controller:
            return self.say(
                "A revolt{size} of {rebels}, controlled by {controller}, breaks out in {province} "
                "and takes the fortress."
                if self.takes_fortress
                else "A revolt{size} of {rebels}, controlled by {controller}, "
                "breaks out in {province}.",
                rebels=rebels,
            )
        return self.say(
            "A revolt{size} of {rebels} breaks out in {province} and takes the fortress."
            if self.takes_fortress
            else "A revolt{size} of {rebels} breaks out in {province}.",
            rebels=rebels,
        )

    def changed_answers(self) -> Iterable[Change]:
        yield Change("revolts_of", self.rebels, plus=[self.province])
        if self.takes_fortress:
            yield Change("holder", self.province, to=self.rebels)


@attrs.frozen
class PlaceRebels(Effect):
    """A rebel unit: Mazeppa's LDet of 10 cavalry, or the Scottish A- with its leader."""

    province: str
    unit: Literal["LDet", "A-"]
    rebels: Rebels
    controller: Power | None = None
    leader: bool = False

    def __str__(self) -> str:
        unit = "one LDet of 10 cavalry" if self.unit == "LDet" else "one A-"
        order = self.say(
            "Place {counters} of {rebels} in {province}, controlled by {controller}."
            if self.controller
            else "Place {counters} of {rebels} in {province}.",
            counters=[unit, "a leader"] if self.leader else unit,
            rebels=self.rebels.named,
        )
        return joined([order, _COUNTERS[self.rebels]], " ") if self.rebels in _COUNTERS else order

    def changed_answers(self) -> Iterable[Change]:
        return [Change("land_units_of", self.rebels, plus=[self.province])]


@attrs.frozen
class RemoveLandUnits(Effect):
    """A country's land units and generals leave the map. Its other counters stay."""

    country: str

    def __str__(self) -> str:
        return self.say(
            "All land units and generals of {country} are removed. "
            "Its fleets, fortresses and other counters stay."
        )

    def changed_answers(self) -> Iterable[Change]:
        yield Change("land_units_of", self.country, to=[])
        yield from map(Change, ("leader_side", "unbesieged_enemy"))


@attrs.frozen
class LeaderDefects(Effect):
    """A leader's counter is flipped, and he serves another country."""

    leader: str
    country: str

    def __str__(self) -> str:
        return self.say("{leader} goes over to {country}. Flip his counter.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("leader_side", self.leader, to=self.country)]


@attrs.frozen
class SetBasicForce(Effect):
    """A minor country's basic force changes for good."""

    minor: str
    armies: int
    generals: int
    fortress_levels: int

    def __str__(self) -> str:
        return self.say(
            "The basic force of {minor} becomes {armies} A+, {generals} general "
            "and {fortress_levels} levels of fortress."
        )

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class SetNatives(Effect):
    """A province's natives are activated and attack every COL and TP in it, or calm down."""

    province: str
    active: bool

    def __str__(self) -> str:
        return self.say(
            "The natives of {province} rise and attack every COL and TP there this turn."
            if self.active
            else "The natives of {province} calm down."
        )

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class GainTechnology(Effect):
    """A country gains a technology, and the Latin minors' marker moves to the box below it."""

    country: str
    technology: str

    def __str__(self) -> str:
        return self.say(
            "{country} gains the {technology} technology, "
            "and the marker of the Latin minors moves to the box below it."
        )

    def changed_answers(self) -> Iterable[Change]:
        return [Change("has_technology", self.country, self.technology, to=True)]


@attrs.frozen
class AdvanceLatinMinors(Effect):
    """The technology marker of the Latin minors moves up one box."""

    def __str__(self) -> str:
        return "The technology marker of the Latin minors advances one box."

    def changed_answers(self) -> Iterable[Change]:
        return ()
