"""The changes to the board that a host carries out. `AnyEffect` is their union."""

from typing import TypeAlias

from eventcore_eia.effects.forces import (
    AttackDepot,
    ConvertTroops,
    CopyCounter,
    GainShips,
    GainTroops,
    JoinImperialGuard,
    LoseShip,
    LoseTroops,
    RestoreFeudalCorps,
)
from eventcore_eia.effects.leaders import (
    AddLeader,
    ExileLeader,
    KillLeader,
    PromoteLeader,
    ReturnLeader,
    WithdrawLeader,
)
from eventcore_eia.effects.politics import (
    BurnCity,
    CancelPeaceCondition,
    ChangeMoney,
    ChangePoints,
    GainMinor,
    NeutralizeMinor,
    PlunderCity,
    RobTransfer,
    SurrenderToUsa,
)
from eventcore_eia.effects.wars import (
    EndMinorWar,
    LandAmericans,
    StartMinorWar,
    WinMinorWar,
    WithdrawAmericans,
)

__all__ = [
    "AddLeader",
    "AnyEffect",
    "AttackDepot",
    "BurnCity",
    "CancelPeaceCondition",
    "ChangeMoney",
    "ChangePoints",
    "ConvertTroops",
    "CopyCounter",
    "EndMinorWar",
    "ExileLeader",
    "GainMinor",
    "GainShips",
    "GainTroops",
    "JoinImperialGuard",
    "KillLeader",
    "LandAmericans",
    "LoseShip",
    "LoseTroops",
    "NeutralizeMinor",
    "PlunderCity",
    "PromoteLeader",
    "RestoreFeudalCorps",
    "ReturnLeader",
    "RobTransfer",
    "StartMinorWar",
    "SurrenderToUsa",
    "WinMinorWar",
    "WithdrawAmericans",
    "WithdrawLeader",
]

AnyEffect: TypeAlias = (
    GainTroops
    | LoseTroops
    | ConvertTroops
    | JoinImperialGuard
    | RestoreFeudalCorps
    | AttackDepot
    | GainShips
    | LoseShip
    | CopyCounter
    | AddLeader
    | PromoteLeader
    | WithdrawLeader
    | ExileLeader
    | KillLeader
    | ReturnLeader
    | ChangeMoney
    | ChangePoints
    | RobTransfer
    | CancelPeaceCondition
    | SurrenderToUsa
    | NeutralizeMinor
    | GainMinor
    | PlunderCity
    | BurnCity
    | StartMinorWar
    | WinMinorWar
    | EndMinorWar
    | LandAmericans
    | WithdrawAmericans
)
