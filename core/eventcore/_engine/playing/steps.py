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
    if isinstance(given, RollOn):
        name = given.table
        table = game.tables.get(name) or game.tables[find_name(name, game.tables, "table")]
        if given.modifiers and table.dice is None:
            raise InputError(f"The table {table.id} has weights, so it takes no modifiers.")
        if name != table.id or given.subject is not None:
            return attrs.evolve(given, table=table.id, subject=checked_subject(given.subject))
    elif isinstance(given, DrawFrom):
        if given.deck not in game.decks or given.subject is not None:
            deck = find_name(given.deck, game.decks, "deck")
            return DrawFrom(deck, subject=checked_subject(given.subject))
    elif not isinstance(given, Step):
        return Offer(game.event(given).id)
    elif type(given) not in game.types:
        raise InputError(
            f"{quoted(given)} is no step of {game.name}. A plugin gives the class of such a "
            "step, or its module, in the hook eventcore_types."
        )
    return given
