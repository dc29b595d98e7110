"""A referee can force any event, twice too, on boards that lack what its conditions ask for."""

from pathlib import Path

import pytest

import eventcore as ec
import eventcore_america_deck as america
import eventcore_eia as eia
import eventcore_eu_period6 as eu
import eventcore_global40 as global40


def eia_boards():
    yield eia.Position.demo()
    for power in (eia.Power.FRANCE, eia.Power.SPAIN):
        yield eia.Position(nations={power: eia.Position.demo().nations[power]})


def global40_boards():
    yield global40.Position.load(Path(__file__).parents[1] / "plugins/global40/tests/pacific.xml")
    for conqueror in ("Japan", "USA"):
        board = global40.Position.demo()
        for territory in (name for name, place in board.places.items() if not place.sea):
            board.capture(territory, conqueror)
        yield board


def america_boards():
    yield america.Position.demo()
    yield america.Position(map={"Isle": america.pieces.Region(colonized=True)}, offices={})


def eu_boards():
    for gone in ("ENG Scotland", "FRA TUR", "SPA Austria", "Sweden Prussia", "Poland Saxony RUS"):
        board = eu.Position.demo()
        for country in gone.split():
            del board.countries[country]
        for name, place in [*board.places.items()]:
            if place.owner not in board.countries:
                board.change_place(name, owner=None, original_owner=None)
        board.units, board.leaders, board.imperial_crown = (), {}, None
        board.habsburgs = "SPA" in board.countries
        yield board


BOARDS = {
    "eia": eia_boards,
    "global40": global40_boards,
    "america_deck": america_boards,
    "eu_period6": eu_boards,
}


@pytest.mark.parametrize("name", BOARDS)
def test_the_board_stays_legal_and_play_goes_on(name):
    game = ec.load_game(name)
    for seed, board in enumerate(BOARDS[name]()):
        board.check()
        for event in game.events:
            session = ec.Session(game, seed=seed, world=board.copy(), decider=ec.random_decider(1))
            with session.ruling("By agreement") as ruling:
                ruling.skip_to(turn=4)
                ruling.force(event)
                ruling.force(event)
            session.play_turn()
            session.world.check()
