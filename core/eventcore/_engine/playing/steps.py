"""Checking a step before it goes on the agenda."""

from __future__ import annotations

import attrs

from eventcore._engine.definitions.deck import DrawFrom
from eventcore._engine.definitions.event import EventRef
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.values import Step
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.names import find_name, quoted
from eventcore._engine.playing.offering import Offer
from eventcore._engine.playing.state import checked_subject


def checked_step(game: Game, given: Step | EventRef) -> Step:
    """Return a step or an event as a step for the agenda, with its names checked and respelt."""
    match given:
        case RollOn(table=name):
            table = game.tables.get(name) or game.tables[find_name(name, game.tables, "table")]
            if given.modifiers and table.dice is None:
                raise InputError(f"The table {table.id} has weights, so it takes no modifiers.")
            if name == table.id and given.subject is None:
                return given
            return attrs.evolve(given, table=table.id, subject=checked_subject(given.subject))
        case DrawFrom(deck=name):
            if name in game.decks and given.subject is None:
                return given
            return DrawFrom(
                find_name(name, game.decks, "deck"), subject=checked_subject(given.subject)
            )
        case Step() if type(given) not in game.types:
            raise InputError(
                f"{quoted(given)} is no step of {game.name}. A plugin gives the class of such a "
                "step, or its module, in the hook eventcore_types."
            )
    return given if isinstance(given, Step) else Offer(game.event(given).id)
