"""What a host can ask about the events in force. `now` is a `Session`, or an event's `ctx`."""

import attrs

from eventcore import find_name
from eventcore_eu_period6 import history, modifiers
from eventcore_eu_period6.bonds import against_war, allows_status
from eventcore_eu_period6.countries import at_war
from eventcore_eu_period6.declarations import objection
from eventcore_eu_period6.signals import PeaceMade, WarDeclared
from eventcore_eu_period6.tables import BY_NUMBER
from eventcore_eu_period6.vocabulary import (
    SURRENDER,
    EventFacts,
    Power,
    Rebels,
    RulerValues,
    Status,
)
from eventcore_eu_period6.wars import WarInForce
from eventcore_eu_period6.world import Now


@attrs.frozen
class EventWar:
    """A war that an event has started, with those who are still fighting it.

    Attributes:
        event: The event's number, such as "1:VI". It names the war in a signal's `events`.
        turn: The turn of the war, from 1.
        side: The country that the war is about, such as Sweden, and its allies.
        opponents: The other side.
    """

    event: str
    turn: int
    side: tuple[str, ...]
    opponents: tuple[str, ...]


def event_facts(now: Now, event: str) -> EventFacts:
    """Return what has become of an event of this period, such as "8:VI"."""
    event = find_name(event, BY_NUMBER, "event of period VI")
    marked = now.is_marked_off(BY_NUMBER[event]().id)
    record = history.played(now, event)
    if record is None:
        return EventFacts(marked)
    return EventFacts(marked, True, record.running, record.cancelled)


def event_wars(now: Now) -> list[EventWar]:
    """Return the events' wars that are going on, oldest first."""
    return [
        EventWar(it.event, it.war.turn(now), *it.war.sides)
        for it in now.in_force(WarInForce)
        if it.war.enemies
    ]


# Diplomacy


def casus_belli(now: Now, holder: str) -> list[modifiers.CasusBelli]:
    """Return the CBs that a country could use at this moment, oldest first."""
    rights = dict.fromkeys(it for it in now.in_force(modifiers.CasusBelli) if it.holder == holder)
    return [usable for right in rights if (usable := if_usable(now, right))]


def if_usable(now: Now, right: modifiers.CasusBelli) -> modifiers.CasusBelli | None:
    """Return a CB that is in force as `casus_belli` lists it, or None if it cannot be used."""
    right = _merged(right, now.in_force(modifiers.CasusBelli))
    targets = (right.target, right.together_with) if right.together_with else (right.target,)
    world, holder = now.world, right.holder
    new = [it for it in targets if world.exists(it) and not at_war(world, holder, it)]
    wars = (WarDeclared(holder, it, right.ally_of, right.events) for it in new)
    return right if new and not any(objection(now, it) for it in wars) else None


def _merged(
    right: modifiers.CasusBelli, rights: list[modifiers.CasusBelli]
) -> modifiers.CasusBelli:
    """Return a CB with the events of every equal one, since two events can give the same CB."""
    events = [it.events for it in rights if it == right]
    if len(events) == 1:
        return right
    named = tuple(dict.fromkeys(event for some in events for event in some or ()))
    return attrs.evolve(right, events=None if None in events else named)


def may_declare_war(now: Now, attacker: str, target: str) -> bool:
    """Return False if the Danish truce, a Stuart king or a permanent bond forbids this war."""
    return not against_war(now, attacker, target)


def diplomacy_bonus(now: Now, power: Power, minor: str) -> int:
    """Return what the events add to a power's diplomacy on a minor country."""
    power = find_name(power, Power, "major power")
    bonuses = now.in_force(modifiers.DiplomacyBonus)
    return sum(it.bonus for it in bonuses if it.power == power and minor in it.minors)


def may_have_status(now: Now, minor: str, status: Status, power: Power | None = None) -> bool:
    """Return True if a minor may move to that box of a power's track, or to neutral.

    An event may bind it, and no power gets a minor that it is fighting.
    """
    status = find_name(status, Status, "status")
    power = power and find_name(power, Power, "major power")
    fighting = power and at_war(now.world, power, minor)
    return not fighting and allows_status(now, minor, status, power)


def must_answer_call(now: Now, country: str, caller: Power) -> bool:
    """Return True if a country has to join a war when `caller` asks it to."""
    caller = find_name(caller, Power, "major power")
    binding = modifiers.Alliance(country, caller, offensive=True, binding=True)
    loyal = modifiers.AnswersCalls(country, caller)
    return binding in now.in_force(modifiers.Alliance) or loyal in now.in_force(type(loyal))


# Administration


def reinforcements(now: Now, side: str) -> modifiers.Reinforcements | None:
    """Return this turn's rolls of a minor country or rebels, from the administration phase on.

    None means that the normal rules apply. If two events give rolls, the later one's count.
    """
    orders = [it for it in now.in_force(modifiers.Reinforcements) if it.side == side]
    return orders[-1] if orders else None


def extra_trade_zones(now: Now, power: Power) -> list[str]:
    """Return the STZs in which a power may place commercial fleets, whatever else forbids it."""
    power = find_name(power, Power, "major power")
    partners = [it.minor for it in now.in_force(modifiers.TradeAccess) if it.power == power]
    zones = {zone for minor in partners for zone in now.world.trade_zones_of(minor)}
    return [zone for zone in sorted(zones) if now.world.knows_trade_zone(power, zone)]


def ruler_values(now: Now, power: Power, monarch: RulerValues) -> RulerValues:
    """Return the values that a power plays with: its minister's, or else those of its `monarch`."""
    power = find_name(power, Power, "major power")
    ministers = [it for it in now.in_force(modifiers.Minister) if it.power == power]
    return ministers[-1].values if ministers else monarch


def can_suffer_dynastic_crisis(now: Now, power: Power, *, by_event: bool = False) -> bool:
    """Return True if the Monarch Reign table, or an event, can give a power a dynastic crisis."""
    power = find_name(power, Power, "major power")
    return by_event or modifiers.NoReignCrisis(power) not in now.in_force(modifiers.NoReignCrisis)


def can_be_converted(now: Now, power: Power, *, by_jacobites: bool = False) -> bool:
    """Return True if foreign conquest, or a Jacobite rebellion, can change a power's religion."""
    power = find_name(power, Power, "major power")
    shield = modifiers.NoForcedConversion(power)
    return by_jacobites or shield not in now.in_force(modifiers.NoForcedConversion)


# Military


def is_fought(now: Now, country: str, enemy: str) -> bool:
    """Return True if a war is fought on the map. Ask after the diplomacy phase."""
    return not any({country, enemy} <= {*it.countries} for it in now.in_force(modifiers.NotFought))


def passage(now: Now, country: str, through: str) -> modifiers.Passage | None:
    """Return a country's right to cross "Poland", the "Cossacks" or the "HRE", or None."""
    for right in now.in_force(modifiers.Passage):
        imperial = "HRE" in right.countries and country in now.world.hre_minors()
        if right.through == through and (country in right.countries or imperial):
            return right
    return None


def may_serve_overseas(now: Now, minor: str) -> bool:
    """Return True if an event lets a minor country's units onto the ROTW map at this moment."""
    allowed = modifiers.ServesOverseas(minor) in now.in_force(modifiers.ServesOverseas)
    return allowed and bool(now.world.enemies_of(minor))


def rebel_supply_sources(now: Now, rebels: Rebels) -> list[str]:
    """Return the provinces whose revolts give supply."""
    rebels = find_name(rebels, Rebels, "rebels")
    if modifiers.RevoltsSupply(rebels) not in now.in_force(modifiers.RevoltsSupply):
        return []
    revolts = sorted(set(now.world.revolts_of(rebels)))
    return [it for it in revolts if not now.world.unbesieged_enemy(it, rebels)]


# Peace


def would_accept(now: Now, country: str, peace: PeaceMade) -> bool:
    """Return False if an event makes a country refuse this peace. Else the normal rules apply."""
    if peace.margin(country) >= 0 or (peace.level == SURRENDER and peace.enforced):
        return True
    stubborn = [it.leader for it in now.in_force(modifiers.RefusesDefeat) if it.country == country]
    return not any(map(now.world.leader_side, stubborn))


def separate_peace_modifier(now: Now, minor: str) -> int:
    """Return what the events add to an attempt at a separate peace. Ask in the peace phase."""
    found = now.in_force(modifiers.SeparatePeaceModifier)
    return sum(it.modifier for it in found if it.minor == minor)


QUERIES = (
    event_facts,
    event_wars,
    casus_belli,
    may_declare_war,
    diplomacy_bonus,
    may_have_status,
    must_answer_call,
    reinforcements,
    extra_trade_zones,
    ruler_values,
    can_suffer_dynastic_crisis,
    can_be_converted,
    is_fought,
    passage,
    may_serve_overseas,
    rebel_supply_sources,
    would_accept,
    separate_peace_modifier,
)
