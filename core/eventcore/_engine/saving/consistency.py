"""Checks that a loaded state's well-typed fields also fit its game and each other."""

from collections.abc import Collection
from typing import Any

from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks.consistency import check_deck
from eventcore._engine.decks.moves import Decks
from eventcore._engine.definitions.deck import DrawFrom
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.world import protocol_methods
from eventcore._engine.loading.game import Game
from eventcore._engine.names import quoted
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import State, Task, Waiting
from eventcore._engine.playing.steps import Deal, Happen, Offer


def check_state(rules: Rules, state: State) -> None:
    """Raise `Unreadable` at the first field that play could not go on from."""
    game = rules.game
    if not 0 <= state.goal - state.now <= 1000 * rules.timeline.length:
        raise Unreadable("$.state.goal: it lies before the present, or too far ahead")
    for index, task in enumerate(state.agenda):
        _check_task(game, task, f"$.state.agenda[{index}]")
    for index, entry in enumerate(state.ledger):
        _known(entry.event, game.events, "event", f"$.state.ledger[{index}].event")
    for event in state.marked:
        _known(event, game.events, "event", "$.state.marked")
    if state.piles or not any(isinstance(task.step, Deal) for task in state.agenda[:1]):
        _check_decks(game, state.piles, "$.state.piles")
    if state.waiting and state.waiting.piles is not None:
        _check_decks(game, state.waiting.piles, "$.state.waiting.piles")
    if state.waiting:
        _check_waiting(game, state, state.waiting)


def _known(name: str | None, names: Collection[str], what: str, path: str) -> None:
    if name is not None and name not in names:
        raise Unreadable(f"{path}: unknown {what} {quoted(name)}")


def _check_task(game: Game[Any], task: Task, path: str) -> None:
    _known(task.event, game.events, "event", f"{path}.event")
    match task.step:
        case Happen():
            _known(task.event or "", game.events, "event", f"{path}.event")
        case Offer(event):
            _known(event, game.events, "event", f"{path}.step.event")
        case RollOn(table):
            _known(table, game.tables, "table", f"{path}.step.table")
        case DrawFrom(deck):
            _known(deck, game.decks, "deck", f"{path}.step.deck")


def _check_decks(game: Game[Any], decks: Decks, path: str) -> None:
    """A deck that a change of rules has dropped stays, with all its cards out of the game."""
    if game.decks.keys() - decks.keys():
        raise Unreadable(f"{path}: expected the decks of {game.name}")
    for id, deck in decks.items():
        if id not in game.decks and deck.in_play:
            raise Unreadable(f"{path}: expected the decks of {game.name}")
        cards = game.decks[id].cards if id in game.decks else ()
        check_deck(deck, cards, game.events, f"{path}[{quoted(id)}]")


def _check_waiting(game: Game[Any], state: State, waiting: Waiting) -> None:
    path = "$.state.waiting"
    if not state.agenda or waiting.position < 0:
        raise Unreadable(f"{path}: no step can be waiting")
    for decision in waiting.pending:
        if decision.kind == "board":
            asked = decision.question or ""
            _known(asked, protocol_methods(game.info.world), "question", f"{path}.pending")
        elif not decision.options:
            raise Unreadable(f"{path}.pending: a decision has no options")
        weights = decision.weights
        if weights and (
            len(weights) != len(decision.options) or min(weights) < 0 or not any(weights)
        ):
            raise Unreadable(f"{path}.pending: a decision's weights do not fit its options")
    for decision, answer, _ in waiting.answers:
        numeric = isinstance(decision.options, range)
        if (numeric and not isinstance(answer, int)) or answer not in decision.options:
            raise Unreadable(f"{path}.answers: {quoted(answer)} was not an option")
    for outcome in waiting.outcomes:
        if len(outcome.asked) > 1 and not 0 <= outcome.result < len(outcome.asked):
            raise Unreadable(f"{path}.outcomes: a pick lies outside its candidates")
