"""Counted things, as the log's sentences show them."""

from eventcore import say_n
from eventcore_eia.vocabulary import Ship, Troop


def factors(count: int, troop: Troop) -> str:
    """Return text such as "1 guard factor" or "2 militia factors"."""
    return say_n("{n} {troop} factor", "{n} {troop} factors", count, troop=troop)


def ships(count: int, ship: Ship) -> str:
    """Return text such as "1 frigate" or "2 frigates"."""
    if ship == Ship.HEAVY:
        return say_n("{n} heavy ship", "{n} heavy ships", count)
    if ship == Ship.FRIGATE:
        return say_n("{n} frigate", "{n} frigates", count)
    return say_n("{n} transport", "{n} transports", count)


def points(count: int) -> str:
    """Return text such as "1 political point", for what a power gains, loses or pays."""
    return say_n("{n} political point", "{n} political points", count)
