"""The ids of a turn's phases, in order."""

EVENTS = "events"
POLITICAL = "political"
REINFORCEMENT = "reinforcement"
NAVAL = "naval"
LAND = "land"
ECONOMIC = "economic"
TIME_RECORD = "time-record"
