"""A journey: a modified table, a weighted table, a row with several results, and texts."""

import attrs

import eventcore as ec

# --8<-- [start:dice]
ability = ec.Dice("4d6kh3")
assert ability.weights[18] == 21
assert sum(ability.weights.values()) == 6**4
# --8<-- [end:dice]

# --8<-- [start:rows]
WOLVES = ec.Text("Wolves follow the party until dawn.", title="Wolves")

ROAD = ec.Table(
    "road",
    "2d6",
    {
        2: [WOLVES, ec.RollOn("weather", modifiers={"night": 1})],
        (3, 5): ec.RollOn("strangers"),
        (6, 9): None,
        (10, 12): ec.RollOn("weather"),
    },
)
# --8<-- [end:rows]


# --8<-- [start:modifiers]
@attrs.frozen
class Cold(ec.Lasting):
    def __str__(self) -> str:
        return "It is cold."

    def roll_modifiers(self, now: ec.Situation[object], table: ec.LoadedTable) -> dict[str, int]:
        return {"cold": 1} if table.id == "weather" else {}


@ec.event
class Snow(ec.Event):
    """It stays cold through the next turn."""

    def happen(self, ctx: ec.Context[object]) -> None:
        ctx.renew(Cold(), until=ec.turns(2))


WEATHER = ec.Table(
    "weather",
    "1d6",
    {(1, 3): ec.Text("Sun"), (4, 6): ec.Text("Rain"), 7: Snow},
    modifiers=lambda now: {"winter": 2 if now.turn % 4 == 1 else 0},
    open_ended=True,
)
# --8<-- [end:modifiers]

# --8<-- [start:weights]
STRANGERS = ec.Table(
    "strangers",
    weights={
        ec.Text("A pedlar"): 3,
        ec.Text("A pilgrim"): lambda now: 0 if now.in_force(Cold) else 2,
        None: 1,
    },
)
# --8<-- [end:weights]


@ec.hookimpl
def eventcore_tables() -> list[ec.Table]:
    return [ROAD, WEATHER, STRANGERS]


# --8<-- [start:phases]
@ec.hookimpl
def eventcore_phases() -> list[ec.Phase]:
    return [ec.Phase("travel", [ec.Text("The party sets out", once=True), ec.RollOn("road")])]


# --8<-- [end:phases]
