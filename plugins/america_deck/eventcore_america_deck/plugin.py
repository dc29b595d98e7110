"""Registers the game with eventcore."""

from types import ModuleType

from eventcore import Deck, GameInfo, Phase, RollOn, Table, hookimpl
from eventcore_america_deck import effects, phases
from eventcore_america_deck.deck import EVENT_DECK, STORM_TABLE
from eventcore_america_deck.options import OPTIONS
from eventcore_america_deck.queries import QUERIES
from eventcore_america_deck.reference import host_effects
from eventcore_america_deck.reference.position import Position
from eventcore_america_deck.reference.stand_in import Colonization, Government, Recovery
from eventcore_america_deck.vocabulary import Office
from eventcore_america_deck.world import World


@hookimpl
def eventcore_games() -> GameInfo:
    return GameInfo(
        "america_deck",
        title="Events in America",
        credit="The event deck of a fan variant of John Company (second edition). "
        "The demo map is invented.",
        players=[office.value for office in Office],
        referee_plays_rest=True,
        options=OPTIONS,
        world=World,
        reference_world=Position,
        measures=effects.MEASURES,
        turns=8,
        queries=QUERIES,
    )


@hookimpl
def eventcore_phases() -> list[Phase]:
    return [
        Phase(phases.EVENTS, [RollOn(STORM_TABLE.id)]),
        Phase(phases.UPKEEP, stand_in=[Recovery(), Colonization(), Government()]),
    ]


@hookimpl
def eventcore_tables() -> list[Table]:
    return [STORM_TABLE]


@hookimpl
def eventcore_decks() -> list[Deck]:
    return [EVENT_DECK]


@hookimpl
def eventcore_types() -> list[ModuleType]:
    return [effects, host_effects]
