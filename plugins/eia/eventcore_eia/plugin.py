"""Registers the game with eventcore."""

from types import ModuleType

from eventcore import GameInfo, Phase, RollOn, Setup, Table, hookimpl
from eventcore_eia import dates, effects, modifiers, phases, signals, tables
from eventcore_eia.measures import MEASURES
from eventcore_eia.options import OPTIONS, REROLL_BLANKS
from eventcore_eia.queries import QUERIES
from eventcore_eia.reference import host_effects, reports, stand_in
from eventcore_eia.reference.position import Position
from eventcore_eia.vocabulary import Power
from eventcore_eia.world import World


@hookimpl
def eventcore_games() -> GameInfo:
    return GameInfo(
        "eia",
        title="Empires in Arms",
        credit='House rules from ExcaliburWiki, "EIA:Random events", revised by AapoAlas in 2016.',
        players=tuple(power.value for power in Power),
        referee_plays_rest=True,
        options=OPTIONS,
        world=World,
        reference_world=Position,
        measures=MEASURES,
        queries=QUERIES,
        turns=12,
        date=dates.date,
    )


@hookimpl
def eventcore_phases(game: Setup) -> list[Phase]:
    first = dates.first_economic_turn(game)
    return [
        Phase(phases.EVENTS, [RollOn(tables.EVENTS.id)]),
        Phase(phases.POLITICAL),
        Phase(phases.REINFORCEMENT),
        Phase(phases.NAVAL),
        Phase(phases.LAND),
        Phase(
            phases.ECONOMIC,
            when=lambda turn: (turn - first) % 3 == 0,
            stand_in=[stand_in.KeepAccounts()],
        ),
        Phase(phases.TIME_RECORD),
    ]


@hookimpl
def eventcore_tables(game: Setup) -> list[Table]:
    disasters = tables.disasters(reroll_blanks=game.option(REROLL_BLANKS))
    return [tables.EVENTS, disasters, tables.MINOR_WARS]


@hookimpl
def eventcore_types() -> list[ModuleType]:
    return [effects, signals, modifiers, host_effects, reports, stand_in]
