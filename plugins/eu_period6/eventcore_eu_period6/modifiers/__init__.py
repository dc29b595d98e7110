"""The lasting values that a host reads, with `Session.in_force` or through the helpers."""

from eventcore_eu_period6.modifiers.diplomacy import (
    Alliance,
    AnswersCalls,
    CasusBelli,
    DiplomacyBonus,
    MayIgnoreCall,
    NoWar,
    PermanentVassal,
    RefusesDefeat,
    SeparatePeaceModifier,
    StatusLimit,
)
from eventcore_eu_period6.modifiers.government import (
    Minister,
    NoForcedConversion,
    NoReignCrisis,
    TradeAccess,
)
from eventcore_eu_period6.modifiers.military import (
    Cooperation,
    ExtraBasicForce,
    FreeMercenary,
    NativeForce,
    NoCossackRule,
    NotFought,
    Passage,
    Reinforcements,
    RevoltsSupply,
    ServesOverseas,
)

__all__ = [
    "Alliance",
    "AnswersCalls",
    "CasusBelli",
    "Cooperation",
    "DiplomacyBonus",
    "ExtraBasicForce",
    "FreeMercenary",
    "MayIgnoreCall",
    "Minister",
    "NativeForce",
    "NoCossackRule",
    "NoForcedConversion",
    "NoReignCrisis",
    "NoWar",
    "NotFought",
    "Passage",
    "PermanentVassal",
    "RefusesDefeat",
    "Reinforcements",
    "RevoltsSupply",
    "SeparatePeaceModifier",
    "ServesOverseas",
    "StatusLimit",
    "TradeAccess",
]
