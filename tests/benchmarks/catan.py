"""An event deck of eight invented cards in catanatron's own loop, with its state as the World."""

import sys
import time
from itertools import count
from typing import Protocol

import attrs
import catanatron
from catanatron import state_functions
from catanatron.models.enums import RESOURCES
from measuring import Measure, seconds

import eventcore as ec

COLOURS = tuple(it.value for it in catanatron.Color)


class World(Protocol):
    def mover(self) -> str: ...
    def cards(self, player: str, resource: str | None = None) -> int: ...
    def in_bank(self, resource: str) -> int: ...
    def apply(self, effect: "Gain") -> None: ...


@attrs.frozen
class Gain(ec.Effect):
    player: str
    resource: str
    amount: int


@attrs.define
class Board:
    state: object

    def mover(self):
        return self.state.current_color().value

    def cards(self, player, resource=None):
        colour = catanatron.Color(player)
        return state_functions.player_num_resource_cards(self.state, colour, resource)

    def in_bank(self, resource):
        return self.state.resource_freqdeck[RESOURCES.index(resource)]

    def apply(self, effect):
        colour = catanatron.Color(effect.player)
        state_functions.player_deck_replenish(self.state, colour, effect.resource, effect.amount)
        self.state.resource_freqdeck[RESOURCES.index(effect.resource)] -= effect.amount


def gain(ctx, player, resource):
    if ctx.world.in_bank(resource):
        ctx.emit(Gain(player, resource, 1))


@ec.event
class Harvest(ec.Event):
    resource: str

    def happen(self, ctx):
        gain(ctx, ctx.pick(ctx.players, "farmer"), self.resource)


@ec.event
class Rats(ec.Event):
    def happen(self, ctx):
        richest = max(ctx.players, key=lambda it: ctx.world.cards(it, "WHEAT"))
        if lost := min(ctx.roll("1d2"), ctx.world.cards(richest, "WHEAT")):
            ctx.emit(Gain(richest, "WHEAT", -lost))


@ec.event
class Gift(ec.Event):
    def happen(self, ctx):
        player = ctx.world.mover()
        gain(ctx, player, ctx.ask(player, "Take what?", RESOURCES))


@ec.event
class Patron(ec.Event):
    """The mover gets a secret favour, or plays the one that they hold."""

    def happen(self, ctx):
        favours, player = ctx.deck("favours"), ctx.world.mover()
        if hand := favours.hand(player):
            favours.play(hand[0], from_hand=player)
        else:
            favours.deal(player)


@ec.hookimpl
def eventcore_games():
    return ec.GameInfo("catan", players=COLOURS, world=World)


@ec.hookimpl
def eventcore_decks():
    cards = [*map(Harvest, RESOURCES[:3]), Rats, Gift, Patron, ec.Text("Calm"), ec.Text("Fog")]
    favours = dict.fromkeys(map(Harvest, RESOURCES), 2)
    return [ec.Deck("events", dict.fromkeys(cards, 1)), ec.Deck("favours", favours)]


@ec.hookimpl
def eventcore_phases():
    return ec.Phase("event", [ec.DrawFrom("events")])


@ec.hookimpl
def eventcore_types():
    return [Gain]


RULES = ec.load_game(plugins=[sys.modules[__name__]])


def start(seed: int) -> tuple[catanatron.Game, ec.Session]:
    game = catanatron.Game([catanatron.RandomPlayer(it) for it in catanatron.Color], seed=seed)
    decider = ec.random_decider(seed)
    return game, ec.Session(RULES, seed=seed, world=Board(game.state), decider=decider)


def play(game: catanatron.Game, session: ec.Session | None, turns: int) -> float:
    """The loop of `Game.play`, with a card after each player's turn. Returns the cards' time."""
    spent = 0.0
    while game.winning_color() is None and game.state.num_turns < turns:
        action = game.play_tick()
        if session and action.action_type == catanatron.ActionType.END_TURN:
            spent -= time.process_time()
            session.play_turn()
            spent += time.process_time()
    return spent


def a_turn() -> float:
    games = [start(seed)[0] for seed in range(1, 4)]
    return seconds(lambda: [it.play() for it in games]) / sum(it.state.num_turns for it in games)


def cost_of_cards() -> float:
    """The cards change the game, so this compares the same games with and without their time."""
    games, ours = [start(seed) for seed in range(1, 4)], []
    whole = seconds(lambda: ours.extend(play(*it, catanatron.game.TURNS_LIMIT) for it in games))
    return whole / (whole - sum(ours))


def a_copy(*, with_events: bool = True) -> Measure:
    """A copy after 50 turns, as a search makes it."""
    (game, session), seeds = start(1), count()
    play(game, session, 50)

    def copy() -> None:
        board = Board(game.copy().state)
        session.fork(world=board, as_player="RED", seed=next(seeds), log=False)

    return lambda: seconds(copy if with_events else game.copy, 1000)
