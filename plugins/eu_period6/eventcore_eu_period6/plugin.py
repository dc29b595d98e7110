"""Registers the game with eventcore."""

from types import ModuleType

from eventcore import GameInfo, Phase, Table, hookimpl
from eventcore_eu_period6 import (
    actions,
    control,
    dates,
    declarations,
    effects,
    grants,
    history,
    modifiers,
    options,
    phases,
    queries,
    revolt_table,
    signals,
    tables,
    under_way,
)
from eventcore_eu_period6.events import cossacks, inheritance, northern_score
from eventcore_eu_period6.reference import stand_in, stand_in_effects
from eventcore_eu_period6.reference.position import Position
from eventcore_eu_period6.vocabulary import Power
from eventcore_eu_period6.world import World


@hookimpl
def eventcore_games() -> GameInfo:
    return GameInfo(
        "eu_period6",
        title="Europa Universalis: period VI (1700-1759)",
        credit=(
            "Risto's Events for the board game Europa Universalis. Events 3 and 5 and England's "
            "revolt table are reconstructed from the later fan edition by BAMGames."
        ),
        players=[power.value for power in Power],
        referee_plays_rest=True,
        options=options.OPTIONS,
        world=World,
        reference_world=Position,
        measures=["VP", "stability"],
        queries=queries.QUERIES,
        turns=dates.PERIOD_TURNS,
        date=dates.date,
    )


@hookimpl
def eventcore_phases() -> list[Phase]:
    return [
        Phase(phases.MONARCHS, stand_in=[stand_in.PassTheYears()]),
        Phase(phases.EVENTS, [tables.DrawEvents()]),
        Phase(phases.DIPLOMACY, stand_in=[stand_in.OfferCasusBelli(), stand_in.CallAllies()]),
        Phase(phases.INCOME),
        Phase(phases.ADMINISTRATION),
        Phase(phases.MILITARY, stand_in=[stand_in.Campaign()]),
        Phase(phases.REDEPLOYMENT),
        Phase(phases.PEACE, stand_in=[stand_in.HoldTalks()]),
        Phase(phases.INTERPHASE, stand_in=[stand_in.CloseTheTurn()]),
    ]


@hookimpl
def eventcore_tables() -> list[Table]:
    return [tables.TABLE]


@hookimpl
def eventcore_types() -> list[ModuleType]:
    public = [effects, signals, modifiers]
    shared = [actions, control, declarations, grants, history, revolt_table, under_way]
    return [*public, *shared, cossacks, inheritance, northern_score, stand_in_effects, stand_in]
