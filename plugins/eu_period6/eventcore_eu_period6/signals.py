"""News from the board. Change the board first, then send the signal with `Session.notify`."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from eventcore import Change, InputError, Signal, find_name, say
from eventcore_eu_period6 import names, phases
from eventcore_eu_period6.bonds import against_war
from eventcore_eu_period6.countries import in_game
from eventcore_eu_period6.event_numbers import THIS_PERIOD
from eventcore_eu_period6.vocabulary import SURRENDER, WHITE_PEACE, Cession, Power, Rebels
from eventcore_eu_period6.world import Now

__all__ = [
    "AnnexationDisputed",
    "AnySignal",
    "CapitalCaptured",
    "MonarchDied",
    "PeaceMade",
    "ProvinceCaptured",
    "ProvinceEntered",
    "RevoltEnded",
    "WarDeclared",
]

_OPTIONAL = {"optional": True}  # no translation
_FIGHTING = ("holder", "unbesieged_enemy", "revolts_of", "land_units_of")


@attrs.frozen
class WarDeclared(Signal):
    """One country went to war with another.

    Attributes:
        attacker: Who declared.
        target: On whom.
        ally_of: The country whose war the attacker joins, if it answers a call for allies.
        events: The events whose wars it is part of, such as "9:VI". Empty means none of them.
            If you leave it out, the events work it out. Comparisons ignore it.
    """

    during = (phases.EVENTS, phases.DIPLOMACY)
    attacker: str
    target: str
    ally_of: str | None = None
    events: tuple[str, ...] | None = attrs.field(default=None, eq=False, metadata=_OPTIONAL)

    def __str__(self) -> str:
        return self.say(
            "{attacker} is now at war with {target}, on the side of {ally_of}."
            if self.ally_of
            else "{attacker} is now at war with {target}."
        )

    def changed_answers(self) -> Iterable[Change]:
        return map(Change, ("enemies_of", "stability", "status", "controller", "unbesieged_enemy"))

    def check(self, now: Now) -> None:
        check_countries(now, self.attacker, self.target, self.ally_of or self.attacker)
        _check_events(self.events)
        if self.target in (self.attacker, self.ally_of):
            raise InputError(self.say("{target} cannot be on both sides of a war."))
        if reason := against_war(now, self.attacker, self.target):
            raise InputError(reason)


@attrs.frozen
class PeaceMade(Signal):
    """Each winner's war with each loser is over. Name only those who signed.

    Attributes:
        winners: One side. In a white peace it does not matter which.
        losers: The other side.
        level: From 0, a white peace, to 5, an unconditional surrender.
        cessions: The provinces that changed hands.
        enforced: The losers had no right to refuse.
        events: The events for which the result counts, as in `WarDeclared`.
    """

    during = (phases.PEACE,)
    winners: tuple[str, ...]
    losers: tuple[str, ...]
    level: int = WHITE_PEACE
    cessions: tuple[Cession, ...] = ()
    enforced: bool = False
    events: tuple[str, ...] | None = attrs.field(default=None, eq=False, metadata=_OPTIONAL)

    def __str__(self) -> str:
        if self.level == WHITE_PEACE:
            return self.say(
                "There is now a white peace between {winners} and their enemy {losers}."
            )
        return self.say(
            "An enforced peace of level {level} is won by {winners} against {losers}."
            if self.enforced
            else "A peace of level {level} is won by {winners} against {losers}."
        )

    def margin(self, country: str) -> int:
        """Return the level by which a country won, negative if it lost, and 0 if it did neither."""
        return self.level * ((country in self.winners) - (country in self.losers))

    def opponents(self, country: str) -> tuple[str, ...]:
        """Return those who signed on the other side. It is empty if the country did not sign."""
        if country in self.winners:
            return self.losers
        return self.winners if country in self.losers else ()

    def between(self, country: str, other: str) -> bool:
        """Return True if the two signed on opposite sides."""
        return other in self.opponents(country)

    def check(self, now: Now) -> None:
        if not (self.winners and self.losers):
            raise InputError("Each side of a peace needs at least one country.")
        check_countries(now, *self.winners, *self.losers)
        _check_events(self.events)
        if both := set(self.winners) & set(self.losers):
            raise InputError(
                say("{country} cannot be on both sides of a peace.", country=min(both))
            )
        if not WHITE_PEACE <= self.level <= SURRENDER:
            raise InputError(self.say("A peace has a level from 0 to 5, not {level}."))
        ceded = [cession.province for cession in self.cessions]
        for cession in self.cessions:
            _check_province(now, cession.province)
            if ceded.count(cession.province) > 1:
                raise InputError(
                    say("{province} is ceded twice in one peace.", province=cession.province)
                )
            if not self.between(cession.giver, cession.taker):
                raise InputError(
                    say(
                        "{province} must pass between the two sides of the peace, "
                        "not from {giver!r} to {taker!r}.",
                        province=cession.province,
                        giver=cession.giver,
                        taker=cession.taker,
                    )
                )


@attrs.frozen
class ProvinceEntered(Signal):
    """A country's units entered a province. `army` is whether an A+ or A- is among them."""

    during = (phases.MILITARY,)
    province: str
    by: str
    army: bool = True

    def __str__(self) -> str:
        return self.say(
            "An army of {by} enters {province}."
            if self.army
            else "A detachment of {by} enters {province}."
        )

    def changed_answers(self) -> Iterable[Change]:
        return [Change("unbesieged_enemy"), Change("land_units_of", self.by)]

    def check(self, now: Now) -> None:
        _check_province(now, self.province)
        check_countries(now, self.by)


@attrs.frozen
class ProvinceCaptured(Signal):
    """A province was conquered, or, if `by` is its owner, won back.

    Attributes:
        province: The province.
        by: Who holds it now.
        events: The events for which the conquest counts, as in `WarDeclared`.
    """

    during = (phases.MILITARY,)
    province: str
    by: str
    events: tuple[str, ...] | None = attrs.field(default=None, eq=False, metadata=_OPTIONAL)

    def __str__(self) -> str:
        return self.say("{by} has taken {province}.")

    def changed_answers(self) -> Iterable[Change]:
        return map(Change, _FIGHTING)

    def check(self, now: Now) -> None:
        _check_province(now, self.province)
        check_countries(now, self.by)
        _check_events(self.events)


@attrs.frozen
class CapitalCaptured(Signal):
    """The same as `ProvinceCaptured` for the province that holds a country's capital."""

    during = (phases.MILITARY,)
    country: str
    by: str
    events: tuple[str, ...] | None = attrs.field(default=None, eq=False, metadata=_OPTIONAL)

    def __str__(self) -> str:
        return self.say("{by} has taken the capital of {country}.")

    def changed_answers(self) -> Iterable[Change]:
        return map(Change, _FIGHTING)

    def check(self, now: Now) -> None:
        check_countries(now, self.country, self.by)
        _check_events(self.events)
        if now.world.capital(self.country) is None:
            raise InputError(self.say("The world knows no capital of {country}."))


@attrs.frozen
class RevoltEnded(Signal):
    """A revolt counter, or a unit of the rebels, has left the map."""

    during = (phases.MILITARY, phases.REDEPLOYMENT)
    province: str
    rebels: Rebels

    def __str__(self) -> str:
        return self.say("The revolt of {rebels} in {province} is over.", rebels=self.rebels.named)

    def changed_answers(self) -> Iterable[Change]:
        return map(Change, _FIGHTING)

    def check(self, now: Now) -> None:
        _check_province(now, self.province)
        find_name(self.rebels, Rebels, "rebels", exact=True)


@attrs.frozen
class MonarchDied(Signal):
    """A major power's monarch died. Send it before rolling the successor's values."""

    during = (phases.MONARCHS,)
    power: Power

    def __str__(self) -> str:
        return self.say("The monarch of {power} has died.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("stability", self.power), Change("emperor")]

    def check(self, now: Now) -> None:
        find_name(self.power, now.world.powers(), "major power", exact=True)


@attrs.frozen
class AnnexationDisputed(Signal):
    """An ally disputes what RUS annexed at Prussia's surrender in the Seven Years War."""

    during = (phases.PEACE,)
    by: Power

    def __str__(self) -> str:
        return self.say("{by} disputes the Russian annexations.")

    def changed_answers(self) -> Iterable[Change]:
        return ()

    def check(self, now: Now) -> None:
        find_name(self.by, set(now.world.powers()) - {Power.RUS}, "ally of RUS", exact=True)


AnySignal: TypeAlias = (
    WarDeclared
    | PeaceMade
    | ProvinceEntered
    | ProvinceCaptured
    | CapitalCaptured
    | RevoltEnded
    | MonarchDied
    | AnnexationDisputed
)


def check_countries(now: Now, *countries: str) -> None:
    """Raise `InputError` for a name that is no country."""
    # A country that the events name may have been annexed by the very peace that is reported.
    for country in countries:
        if not in_game(now.world, country):
            find_name(country, (*now.world.powers(), *names.MINORS), "country", exact=True)


def _check_events(events: tuple[str, ...] | None) -> None:
    for event in events or ():
        find_name(event, THIS_PERIOD, "event of period VI", exact=True)


def _check_province(now: Now, province: str) -> None:
    if not now.world.on_map(province):
        find_name(province, filter(now.world.on_map, names.PROVINCES), "province", exact=True)
