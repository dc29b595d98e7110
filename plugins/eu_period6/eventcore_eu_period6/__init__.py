"""Europa Universalis, period VI: Risto's 18 events for 1700-1759.

Load the game with `load()`. Only the names in `__all__` are public,
with those in the `__all__` of each module that it lists.
"""

from eventcore_eu_period6 import aftermath, effects, modifiers, options, phases, pieces, signals
from eventcore_eu_period6.effects import AnyEffect
from eventcore_eu_period6.events.prussian_crown import KingdomOfPrussia
from eventcore_eu_period6.events.spanish_succession import SpanishSuccession
from eventcore_eu_period6.history import finish, take_effect
from eventcore_eu_period6.joining import join
from eventcore_eu_period6.loading import load
from eventcore_eu_period6.queries import (
    EventWar,
    can_be_converted,
    can_suffer_dynastic_crisis,
    casus_belli,
    diplomacy_bonus,
    event_facts,
    event_wars,
    extra_trade_zones,
    is_fought,
    may_declare_war,
    may_have_status,
    may_serve_overseas,
    must_answer_call,
    passage,
    rebel_supply_sources,
    reinforcements,
    ruler_values,
    separate_peace_modifier,
    would_accept,
)
from eventcore_eu_period6.reference.position import Position
from eventcore_eu_period6.signals import AnySignal
from eventcore_eu_period6.under_way import UnderWay
from eventcore_eu_period6.vocabulary import (
    Cession,
    EventFacts,
    Lot,
    Movement,
    Plan,
    Power,
    Privilege,
    Rebels,
    Religion,
    RulerValues,
    Stance,
    Status,
)
from eventcore_eu_period6.world import World

__all__ = [
    "AnyEffect",
    "AnySignal",
    "Cession",
    "EventFacts",
    "EventWar",
    "KingdomOfPrussia",
    "Lot",
    "Movement",
    "Plan",
    "Position",
    "Power",
    "Privilege",
    "Rebels",
    "Religion",
    "RulerValues",
    "SpanishSuccession",
    "Stance",
    "Status",
    "UnderWay",
    "World",
    "aftermath",
    "can_be_converted",
    "can_suffer_dynastic_crisis",
    "casus_belli",
    "diplomacy_bonus",
    "effects",
    "event_facts",
    "event_wars",
    "extra_trade_zones",
    "finish",
    "is_fought",
    "join",
    "load",
    "may_declare_war",
    "may_have_status",
    "may_serve_overseas",
    "modifiers",
    "must_answer_call",
    "options",
    "passage",
    "phases",
    "pieces",
    "rebel_supply_sources",
    "reinforcements",
    "ruler_values",
    "separate_peace_modifier",
    "signals",
    "take_effect",
    "would_accept",
]
