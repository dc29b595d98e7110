"""What binds a country for good, and so rules out a war or a change of control."""

from collections.abc import Iterable

from eventcore import say
from eventcore_eu_period6.countries import sovereign
from eventcore_eu_period6.modifiers import NoWar, PermanentVassal, StatusLimit
from eventcore_eu_period6.vocabulary import Power, Status
from eventcore_eu_period6.world import Now


def master(now: Now, country: str) -> Power | None:
    """Return the power that always plays a country: itself, a Habsburg's or a permanent vassal's.

    For any other minor it is None, and its player can give it up.
    """
    if power := sovereign(now.world, country):
        return power
    for vassal in now.in_force(PermanentVassal):
        if vassal.minor == country:
            return vassal.power
    return None


def tied(now: Now, country: str, others: Iterable[str]) -> list[str]:
    """Return those of `others` that have the same player as a country, and always will."""
    power = master(now, country)
    return [it for it in others if master(now, it) == power] if power else []


def against_tie(now: Now, country: str, others: Iterable[str]) -> str | None:
    """Return why a country can never be on the other side from `others`, if that is so."""
    if not (bound := tied(now, country, others)):
        return None
    return say(
        "{country} and {other} cannot be on opposite sides of a war: "
        "{power} plays both, and can give up neither.",
        country=country,
        other=bound[0],
        power=master(now, country),
    )


def against_war(now: Now, attacker: str, target: str) -> str | None:
    """Return why one country may not declare war on another, if it may not."""
    if NoWar(attacker, target) in now.in_force(NoWar):
        return say(
            "An event forbids this war: {attacker} may not declare war on {target}.",
            attacker=attacker,
            target=target,
        )
    return against_tie(now, attacker, [target])


def allows_status(now: Now, minor: str, status: Status, power: Power | None) -> bool:
    """Return True if the events let a minor move to that box of a power's track, or to neutral."""
    for vassal in now.in_force(PermanentVassal):
        if vassal.minor == minor:
            return (status, power) == (Status.VA, vassal.power)
    rank = list(Status).index
    limits = [it.highest for it in now.in_force(StatusLimit) if it.minor == minor]
    return all(rank(status) <= rank(highest) for highest in limits)
