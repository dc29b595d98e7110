"""The price of wars and broken alliances, in political points."""

from eventcore import InputError, Situation
from eventcore_eia import modifiers
from eventcore_eia.queries.arguments import as_country, as_power
from eventcore_eia.signals import WarDeclared
from eventcore_eia.vocabulary import Power
from eventcore_eia.world import World

_WAR_ON_A_POWER = 3
_ALLY_SURCHARGE = 2
_PAPAL_SURCHARGE = 2
_BROKEN_ALLIANCE = 2


def war_cost(
    now: Situation[World],
    attacker: Power,
    target: str,
    base: int | None = None,
    *,
    as_ally: bool = False,
) -> int:
    """Return what a declaration of war costs. Send `WarDeclared` before you price another.

    Args:
        now: The session.
        attacker: Who declares the war.
        target: A major power, a minor country or "USA".
        base: The usual price. It is 3 against a major power, and must be given for any other.
        as_ally: The surcharge against an ally applies, even though the alliance is over.
    """
    attacker, target = as_power(attacker), as_country(now, target)
    WarDeclared(attacker, target).check(now)
    if base is None and not isinstance(target, Power):
        raise InputError(f"Give the usual price of a war on {target} as base.")  # no translation
    if is_jihad(now, attacker, target):
        return 0
    cost = _WAR_ON_A_POWER if base is None else base
    waived = modifiers.AllySurchargeWaived(attacker) in now.in_force(modifiers.AllySurchargeWaived)
    if (as_ally or target in now.world.allies_of(attacker)) and not waived:
        cost += _ALLY_SURCHARGE
    cost += sum({*tie.couple} == {attacker, target} for tie in now.in_force(modifiers.MarriageTie))
    cost -= sum(pretext.power == attacker for pretext in now.in_force(modifiers.Pretext))
    banned = any(attacker not in ban.exempt for ban in now.in_force(modifiers.PapalBan))
    return max(cost, 0) + (_PAPAL_SURCHARGE if banned else 0)


def is_jihad(now: Situation[World], attacker: Power, target: str) -> bool:
    """Return True if this war costs nothing, and may break an alliance or an enforced peace."""
    attacker, target = as_power(attacker), as_country(now, target)
    if attacker != Power.TURKEY or target == attacker or not now.in_force(modifiers.HolyWar):
        return False
    return isinstance(target, Power) and now.world.holds_african_or_turkish_land(target)


def alliance_break_cost(now: Situation[World], power: Power) -> int:
    """Return what it costs a power to break an alliance. Then send `AllianceBroken`."""
    free = modifiers.Insulted(as_power(power)) in now.in_force(modifiers.Insulted)
    return 0 if free else _BROKEN_ALLIANCE
