"""The ids of a turn's phases, in order."""

__all__ = ["ECONOMIC", "EVENTS", "LAND", "NAVAL", "POLITICAL", "REINFORCEMENT", "TIME_RECORD"]

EVENTS = "events"
POLITICAL = "political"
REINFORCEMENT = "reinforcement"
NAVAL = "naval"
LAND = "land"
ECONOMIC = "economic"
TIME_RECORD = "time-record"
