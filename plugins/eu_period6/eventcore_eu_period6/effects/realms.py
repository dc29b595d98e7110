"""Changes to the map and to crowns."""

from collections.abc import Iterable

import attrs

from eventcore import Change, Effect
from eventcore_eu_period6.event_numbers import CANCELLED_TITLES
from eventcore_eu_period6.vocabulary import Power, Religion, RulerValues

_OWNED = ("provinces_of", "colonies_of", "trading_posts_of")


@attrs.frozen
class Annex(Effect):
    """A province, COL or TP gets a new owner.

    The new owner controls it too, unless it is occupied by rebels or by a country that is
    still at war with the old or the new owner.
    """

    place: str
    country: str

    def __str__(self) -> str:
        return self.say("{country} annexes {place}.")

    def changed_answers(self) -> Iterable[Change]:
        yield from _changes_owner(self.place, self.country)
        yield from (Change(it, self.country) for it in _OWNED)
        if self.country == Power.SPA:
            yield Change("spanish_lot")


@attrs.frozen
class ReturnProvince(Effect):
    """A conquered province goes back under its owner's control."""

    province: str

    def __str__(self) -> str:
        return self.say("{province} is handed back to its owner.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("holder", self.province)]


@attrs.frozen
class FreeProvince(Effect):
    """A province loses its owner and becomes an independent native area."""

    province: str

    def __str__(self) -> str:
        return self.say("{province} becomes an independent native area.")

    def changed_answers(self) -> Iterable[Change]:
        return [*_changes_owner(self.province, None), Change("colonies_in")]


@attrs.frozen
class MakeNational(Effect):
    """Provinces count as national provinces of `country`, whoever owns them."""

    provinces: tuple[str, ...]
    country: str

    def __str__(self) -> str:
        return self.say(
            "The national provinces of {country} now include {provinces}, whoever owns them."
        )

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class RemoveCountry(Effect):
    """A minor country leaves the game with all its counters, commercial fleets included."""

    minor: str

    def __str__(self) -> str:
        return self.say(
            "{minor} leaves the game with all its counters, commercial fleets included."
        )

    def changed_answers(self) -> Iterable[Change]:
        yield Change("exists", self.minor, to=False)
        yield Change("land_units_of", self.minor, to=[])
        yield from (Change(it, minus=[self.minor]) for it in ("catholic_minors", "hre_minors"))
        yield from (Change(it, self.minor) for it in ("status", "controller"))
        yield from map(Change, ("leader_side", "unbesieged_enemy", "revolt_places"))


@attrs.frozen
class RestoreCountry(Effect):
    """A removed minor country is back in the game, neutral and as yet without provinces."""

    minor: str

    def __str__(self) -> str:
        return self.say("{minor} is back in the game.")

    def changed_answers(self) -> Iterable[Change]:
        yield Change("exists", self.minor, to=True)
        yield from (
            Change(it, self.minor) for it in ("status", "controller", "religion", "capital")
        )
        yield from map(Change, ("catholic_minors", "hre_minors"))


@attrs.frozen
class Enthrone(Effect):
    """A country's crown passes to `monarch`, who is described in words."""

    country: str
    monarch: str

    def __str__(self) -> str:
        return self.say("The crown of {country} goes to {monarch}.")

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class MakeKingdom(Effect):
    """A minor country gains a royal crown."""

    minor: str

    def __str__(self) -> str:
        return self.say("{minor} becomes a kingdom.")

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class MakeEmperor(Effect):
    """The imperial crown goes to a country for the rest of the game."""

    country: str

    def __str__(self) -> str:
        return self.say("{country} holds the imperial crown for the rest of the game.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("emperor", to=self.country)]


@attrs.frozen
class DynasticCrisis(Effect):
    """A power's monarch dies without a roll, and it suffers a dynastic crisis."""

    power: Power

    def __str__(self) -> str:
        return self.say("The monarch of {power} dies, and a dynastic crisis follows.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("stability", self.power)]


@attrs.frozen
class RollSuccessorFrom(Effect):
    """The new monarch's values are rolled from `values`, not from the dead monarch's."""

    power: Power
    values: RulerValues

    def __str__(self) -> str:
        return self.say("The values of the new monarch of {power} are rolled from {values}.")

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class Convert(Effect):
    """A power changes its religion, and the special advantages that go with it."""

    power: Power
    religion: Religion

    def __str__(self) -> str:
        return self.say("{power} becomes {religion}, and its special advantages change with that.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("religion", self.power, to=self.religion)]


@attrs.frozen
class CancelEvent(Effect):
    """An event of an earlier period, such as "16:V", is no longer in effect."""

    event: str

    def __str__(self) -> str:
        if title := CANCELLED_TITLES.get(self.event):
            return self.say("Event {event}, {title}, is cancelled.", title=title)
        return self.say("Event {event} is cancelled.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("earlier_event", self.event)]


def _changes_owner(place: str, owner: str | None) -> Iterable[Change]:
    yield Change("owner", place, to=owner)
    yield from (Change(it, place) for it in ("holder", "unbesieged_enemy"))
    yield from (Change(it, minus=[place]) for it in (*_OWNED, "spanish_lot"))
    follow = ("lost_provinces_of", "border_provinces", "trade_zones_of", "revolt_places")
    yield from map(Change, follow)
