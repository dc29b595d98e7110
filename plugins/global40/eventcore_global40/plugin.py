"""Registers the game with eventcore."""

from collections.abc import Iterable
from types import ModuleType

from eventcore import GameInfo, Phase, Table, hookimpl
from eventcore_global40 import dates, effects, modifiers, queries, signals
from eventcore_global40.options import OPTIONS
from eventcore_global40.phases import EVENTS, turn_of
from eventcore_global40.reference import accounts, host_effects, stand_in, timeline
from eventcore_global40.reference.position import Position
from eventcore_global40.tables import TABLES, RollForEveryone
from eventcore_global40.vocabulary import TURN_ORDER
from eventcore_global40.world import World


@hookimpl
def eventcore_games() -> GameInfo:
    return GameInfo(
        "global40",
        title="Axis & Allies Global 1940",
        credit="After a player's house rules for random events. Not an official product.",
        players=[power.value for power in TURN_ORDER],
        referee_plays_rest=True,
        options=OPTIONS,
        world=World,
        reference_world=Position,
        measures=[effects.MONEY, effects.FREE_PIECES],
        queries=queries.QUERIES,
        turns=10,
        date=dates.date,
    )


@hookimpl
def eventcore_phases() -> Iterable[Phase]:
    turns = [Phase(turn_of(power), stand_in=[stand_in.step(power)]) for power in TURN_ORDER]
    return [Phase(EVENTS, [RollForEveryone()]), *turns]


@hookimpl
def eventcore_tables() -> Iterable[Table]:
    return TABLES


@hookimpl
def eventcore_types() -> Iterable[type | ModuleType]:
    return [effects, modifiers, signals, accounts, host_effects, timeline]
