"""Counted units, as the log's sentences show them."""

from collections.abc import Callable

from eventcore import say_n
from eventcore_global40.vocabulary import Power, Unit

_NATIONALITIES = {
    Power.GERMANY: "German",
    Power.USSR: "Soviet",
    Power.JAPAN: "Japanese",
    Power.USA: "US",
    Power.CHINA: "Chinese",
    Power.UK: "British",
    Power.ITALY: "Italian",
}
_UNITS: dict[Unit, Callable[[int, str], str]] = {
    Unit.INFANTRY: lambda n, whose: say_n(
        "{n} {whose} infantry", "{n} {whose} infantry", n, whose=whose
    ),
    Unit.ARTILLERY: lambda n, whose: say_n(
        "{n} {whose} artillery", "{n} {whose} artillery", n, whose=whose
    ),
    Unit.MECHANIZED_INFANTRY: lambda n, whose: say_n(
        "{n} {whose} mechanized infantry", "{n} {whose} mechanized infantry", n, whose=whose
    ),
    Unit.TANK: lambda n, whose: say_n("{n} {whose} tank", "{n} {whose} tanks", n, whose=whose),
    Unit.ANTIAIRCRAFT_GUN: lambda n, whose: say_n(
        "{n} {whose} antiaircraft gun", "{n} {whose} antiaircraft guns", n, whose=whose
    ),
    Unit.FIGHTER: lambda n, whose: say_n(
        "{n} {whose} fighter", "{n} {whose} fighters", n, whose=whose
    ),
    Unit.TACTICAL_BOMBER: lambda n, whose: say_n(
        "{n} {whose} tactical bomber", "{n} {whose} tactical bombers", n, whose=whose
    ),
    Unit.STRATEGIC_BOMBER: lambda n, whose: say_n(
        "{n} {whose} strategic bomber", "{n} {whose} strategic bombers", n, whose=whose
    ),
    Unit.SUBMARINE: lambda n, whose: say_n(
        "{n} {whose} submarine", "{n} {whose} submarines", n, whose=whose
    ),
    Unit.TRANSPORT: lambda n, whose: say_n(
        "{n} {whose} transport", "{n} {whose} transports", n, whose=whose
    ),
    Unit.DESTROYER: lambda n, whose: say_n(
        "{n} {whose} destroyer", "{n} {whose} destroyers", n, whose=whose
    ),
    Unit.CRUISER: lambda n, whose: say_n(
        "{n} {whose} cruiser", "{n} {whose} cruisers", n, whose=whose
    ),
    Unit.CARRIER: lambda n, whose: say_n(
        "{n} {whose} carrier", "{n} {whose} carriers", n, whose=whose
    ),
    Unit.BATTLESHIP: lambda n, whose: say_n(
        "{n} {whose} battleship", "{n} {whose} battleships", n, whose=whose
    ),
}


def units(count: int, power: Power, unit: Unit) -> str:
    """Return text such as "2 German tanks".

    Each unit has its own template, since in many languages the adjective changes with the noun.
    """
    return _UNITS[unit](count, _NATIONALITIES.get(power, power))
