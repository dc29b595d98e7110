"""What the events do to the board. `World.apply` receives one of `AnyEffect`."""

from typing import TypeAlias

from eventcore_eu_period6.effects.counters import (
    AdvanceLatinMinors,
    GainTechnology,
    LeaderDefects,
    PlaceRebels,
    PlaceRevolt,
    RemoveLandUnits,
    SetBasicForce,
    SetNatives,
)
from eventcore_eu_period6.effects.politics import (
    ChangeVP,
    DeclareWar,
    EndHabsburgBond,
    GiveControl,
    GrantPrivilege,
    LeaveCoalition,
    LoseStability,
    MakeDynasticAlliance,
    MakePeace,
    MakeTruce,
    SetStatus,
)
from eventcore_eu_period6.effects.realms import (
    Annex,
    CancelEvent,
    Convert,
    DynasticCrisis,
    Enthrone,
    FreeProvince,
    MakeEmperor,
    MakeKingdom,
    MakeNational,
    RemoveCountry,
    RestoreCountry,
    ReturnProvince,
    RollSuccessorFrom,
)

__all__ = [
    "AdvanceLatinMinors",
    "Annex",
    "AnyEffect",
    "CancelEvent",
    "ChangeVP",
    "Convert",
    "DeclareWar",
    "DynasticCrisis",
    "EndHabsburgBond",
    "Enthrone",
    "FreeProvince",
    "GainTechnology",
    "GiveControl",
    "GrantPrivilege",
    "LeaderDefects",
    "LeaveCoalition",
    "LoseStability",
    "MakeDynasticAlliance",
    "MakeEmperor",
    "MakeKingdom",
    "MakeNational",
    "MakePeace",
    "MakeTruce",
    "PlaceRebels",
    "PlaceRevolt",
    "RemoveCountry",
    "RemoveLandUnits",
    "RestoreCountry",
    "ReturnProvince",
    "RollSuccessorFrom",
    "SetBasicForce",
    "SetNatives",
    "SetStatus",
]

AnyEffect: TypeAlias = (
    ChangeVP
    | LoseStability
    | DeclareWar
    | MakePeace
    | MakeTruce
    | LeaveCoalition
    | SetStatus
    | GiveControl
    | EndHabsburgBond
    | MakeDynasticAlliance
    | GrantPrivilege
    | Annex
    | ReturnProvince
    | FreeProvince
    | MakeNational
    | RemoveCountry
    | RestoreCountry
    | Enthrone
    | MakeKingdom
    | MakeEmperor
    | DynasticCrisis
    | RollSuccessorFrom
    | Convert
    | CancelEvent
    | PlaceRevolt
    | PlaceRebels
    | RemoveLandUnits
    | LeaderDefects
    | SetBasicForce
    | SetNatives
    | GainTechnology
    | AdvanceLatinMinors
)
