"""The ids of a turn's phases, in order."""

__all__ = [
    "ADMINISTRATION",
    "DIPLOMACY",
    "EVENTS",
    "INCOME",
    "INTERPHASE",
    "MILITARY",
    "MONARCHS",
    "PEACE",
    "REDEPLOYMENT",
]

MONARCHS = "monarchs"
EVENTS = "events"
DIPLOMACY = "diplomacy"
INCOME = "income"
ADMINISTRATION = "administration"
MILITARY = "military"
REDEPLOYMENT = "redeployment"
PEACE = "peace"
INTERPHASE = "interphase"
