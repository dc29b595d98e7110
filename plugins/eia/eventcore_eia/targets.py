"""What an event may need its random power to have, and the log's words for each."""

from typing import NamedTuple


class Target(NamedTuple):
    """The texts are written out, because each language inflects them in its own way."""

    name: str
    owner: str
    lack: str


ALLY = Target("ally", "major power with any ally", "{power} has no ally")
ARMY_AT_WAR = Target(
    "army at war", "major power with any army at war", "{power} has no army at war"
)
CONQUEST = Target(
    "conquered minor", "major power with any conquered minor", "{power} has no conquered minor"
)
CORPS = Target("corps", "major power with any corps", "{power} has no corps")
COUNTER = Target(
    "corps or fleet", "major power with any corps or fleet", "{power} has no corps or fleet"
)
CRISIS = Target(
    "political crisis", "major power with any political crisis", "{power} has no political crisis"
)
DEPOT = Target(
    "depot in enemy land",
    "major power with any depot in enemy land",
    "{power} has no depot in enemy land",
)
FLEET = Target("fleet", "major power with any fleet", "{power} has no fleet")
LEADER = Target("leader", "major power with any leader", "{power} has no leader")
MINOR_TO_SWAY = Target(
    "minor country to sway",
    "major power with any minor country to sway",
    "{power} has no minor country to sway",
)
MONEY = Target("money", "major power with any money", "{power} has no money")
