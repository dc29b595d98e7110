"""Checks that a loaded state's well-typed fields also fit its game and each other."""

from collections.abc import Collection, Iterator
from typing import Any

from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks.consistency import check_cards, check_shape
from eventcore._engine.decks.dealing import ONLY_DEALING, MatchDeck
from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.definitions.deck import DrawFrom
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.world import protocol_methods
from eventcore._engine.loading.game import Game
from eventcore._engine.names import quoted
from eventcore._engine.playing.offering import Happen, Offer
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import State, Task, Waiting


def check_state(rules: Rules, state: State) -> None:
    """Raise `Unreadable` at the first field that play could not go on from."""
    game = rules.game
    if not 0 <= state.goal - state.now <= 1000 * rules.timeline.length:
        raise Unreadable("$.state.goal: it lies before the present, or too far ahead")
    for index, task in enumerate(state.agenda):
        _check_task(game, task, state.piles, f"$.state.agenda[{index}]")
    for event in state.marked:
        _known(event, game.events, "event", "$.state.marked")
    check_shapes(state)
    if game.decks.keys() - state.piles.keys() and ONLY_DEALING[0] not in state.agenda:
        raise Unreadable(f"$.state.piles: expected the decks of {game.name}")
    for id, deck, path in _decks(state):
        # A deck that a change of rules has dropped stays, with all its cards out of the game.
        if id not in game.decks and deck.in_play:
            raise Unreadable(f"{path}: expected the decks of {game.name}")
        check_cards(deck, game.decks[id].cards if id in game.decks else (), game.events, path)
    if state.waiting:
        _check_waiting(game, state, state.waiting)


def check_shapes(state: State) -> None:
    """Raise `Unreadable` unless some game could have these decks and this waiting step."""
    if state.waiting and (not state.agenda or state.waiting.position < 0):
        raise Unreadable("$.state.waiting: no step can be waiting")
    if (ids := [*(it.id for it in state.ledger), state.next_entry]) != sorted({*ids}):
        raise Unreadable("$.state.ledger: its ids do not rise to next_entry")
    for _, deck, path in _decks(state):
        check_shape(deck, path)


def _decks(state: State) -> Iterator[tuple[str, DeckState, str]]:
    moved = (state.waiting and state.waiting.piles) or {}
    for path, decks in (("$.state.piles", state.piles), ("$.state.waiting.piles", moved)):
        yield from ((id, deck, f"{path}[{quoted(id)}]") for id, deck in decks.items())


def _known(name: str | None, names: Collection[str], what: str, path: str) -> None:
    if name is not None and name not in names:
        raise Unreadable(f"{path}: unknown {what} {quoted(name)}")


def _check_task(game: Game[Any], task: Task, piles: Collection[str], path: str) -> None:
    match task.step:
        case Happen():
            _known(task.event or "", game.events, "event", f"{path}.event")
        case Offer(event):
            _known(event, game.events, "event", f"{path}.step.event")
        case RollOn(table):
            _known(table, game.tables, "table", f"{path}.step.table")
        case DrawFrom(deck):
            _known(deck, game.decks, "deck", f"{path}.step.deck")
        case MatchDeck(deck):
            _known(deck, piles, "deck", f"{path}.step.deck")


def _check_waiting(game: Game[Any], state: State, waiting: Waiting) -> None:
    path = "$.state.waiting"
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
