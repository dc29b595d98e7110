"""What applies to raising, moving and supplying troops."""

from collections import Counter
from functools import reduce

import attrs

from eventcore import Lasting, joined, say, say_n
from eventcore_eu_period6.phases import ADMINISTRATION, MILITARY
from eventcore_eu_period6.vocabulary import Movement, Power, Rebels, Stance

_LANDS = {"HRE": "neutral HRE and Habsburg land", "Cossacks": "the land of the Cossacks"}


@attrs.frozen
class Reinforcements(Lasting):
    """What a minor country or a rebellion rolls for reinforcements, in place of the normal roll.

    Attributes:
        side: The country or the rebels.
        rolls: The status of each roll. Empty means no reinforcements.
        movement: Which status limits its moves.
        friendly: Further provinces that count as friendly for those limits.
        placed_in: If not empty, the new units must go to these provinces.
        royalist_counters: The Royalist counters may stand for its units.
    """

    during = (ADMINISTRATION, MILITARY)
    side: str
    rolls: tuple[Stance, ...]
    movement: Movement = Movement.AS_ROLLED
    friendly: tuple[str, ...] = ()
    placed_in: tuple[str, ...] = ()
    royalist_counters: bool = False

    def __str__(self) -> str:
        if not self.rolls:
            return self.say("There are no reinforcements for {side}.")
        rolls = [_times(count, stance) for stance, count in Counter(self.rolls).items()]
        parts = [self.say("Reinforcements for {side} are rolled {rolls} status", rolls=rolls)]
        if self.movement is not Movement.AS_ROLLED:
            parts.append(self.say("it moves {movement}"))
        if self.friendly:
            parts.append(
                self.say("for the limits of that status, friendly land includes {friendly}")
            )
        if self.placed_in:
            parts.append(say("they arrive in {places}", places=reduce(_either, self.placed_in)))
        if self.royalist_counters:
            parts.append("Royalist counters may be used")
        return say("{clauses}.", clauses=joined(parts, "; "))


def _times(count: int, stance: Stance) -> str:
    if count == 2:
        return say("twice in {stance}", stance=stance)
    return say_n("once in {stance}", "{n} times in {stance}", count, stance=stance)


def _either(others: str, last: str) -> str:
    return say("{others} or {last}", others=others, last=last)


@attrs.frozen
class FreeMercenary(Lasting):
    """A power draws one more random mercenary general, at no cost and above its allowance."""

    during = (ADMINISTRATION,)
    power: Power

    def __str__(self) -> str:
        return self.say("{power} has one random mercenary general above its allowance, at no cost.")


@attrs.frozen
class ExtraBasicForce(Lasting):
    """Counters that are added to a power's basic force."""

    during = (ADMINISTRATION,)
    power: Power
    counters: tuple[str, ...]

    def __str__(self) -> str:
        return self.say("The basic force of {power} is larger by {counters}.")


@attrs.frozen
class Cooperation(Lasting):
    """Two minor countries' units act as allies, even if no power that plays them is at war."""

    during = (MILITARY,)
    country: str
    other: str

    def __str__(self) -> str:
        return self.say(
            "The units of {country} and {other} co-operate as allies, "
            "even if the powers that play them are not in the war."
        )


@attrs.frozen
class Passage(Lasting):
    """A right to cross foreign land. It never gives supply.

    Attributes:
        countries: Who has it. "HRE" stands for each minor country of the Empire.
        through: A country, or "HRE" for the neutral land of the Empire and the Habsburgs.
        route: If given, it holds only on a direct way between these two countries.
        counts_for_supply: Whether that land adds to the length of a supply route.
    """

    during = (MILITARY,)
    countries: tuple[str, ...]
    through: str
    route: tuple[str, str] | None = None
    counts_for_supply: bool = True

    def __str__(self) -> str:
        land = _LANDS.get(self.through, self.through)
        if self.route:
            land = self.say("{land} on a direct route between {route}", land=land)
        return say(
            "Troops of {countries} may cross {land}, which gives no supply."
            if self.counts_for_supply
            else "Troops of {countries} may cross {land}, which gives no supply "
            "and adds nothing to a supply route's length.",
            countries=["the HRE" if it == "HRE" else it for it in self.countries],
            land=land,
        )


@attrs.frozen
class NotFought(Lasting):
    """A war among these minor countries is not conducted, and no troops are placed for it."""

    during = (ADMINISTRATION, MILITARY)
    countries: tuple[str, ...]

    def __str__(self) -> str:
        return self.say("The war among {countries} is not fought: place no troops for it.")


@attrs.frozen
class NoCossackRule(Lasting):
    """RUS has no benefit from the Cossack rule."""

    during = (ADMINISTRATION, MILITARY)

    def __str__(self) -> str:
        return "RUS cannot benefit from the Cossack rule."


@attrs.frozen
class ServesOverseas(Lasting):
    """A minor country's units may be used on the ROTW map while it is at war."""

    during = (ADMINISTRATION, MILITARY)
    minor: str

    def __str__(self) -> str:
        return self.say("While {minor} is at war, its units may be used on the ROTW map.")


@attrs.frozen
class RevoltsSupply(Lasting):
    """Revolts are sources of supply, unless an unbesieged enemy is in their province."""

    during = (MILITARY,)
    rebels: Rebels

    def __str__(self) -> str:
        return say(
            "Revolts of {rebels} give supply where no unbesieged enemy stands.",
            rebels=self.rebels.named,
        )


@attrs.frozen
class NativeForce(Lasting):
    """The natives of some provinces have this strength, whatever is printed, and a leader."""

    during = (ADMINISTRATION, MILITARY)
    provinces: tuple[str, ...]
    strength: int

    def __str__(self) -> str:
        return self.say(
            "The natives of {provinces} have a leader and a strength of {strength}, "
            "whatever is printed."
        )
