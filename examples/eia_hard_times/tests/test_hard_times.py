"""Each disaster by its roll, on the 1798 position. France has $15 there, and Spain $60."""

from collections.abc import Callable

import pytest
from eventcore_eia_hard_times.events import Loan

from eventcore import Session, load_game
from eventcore.testing import Scenario
from eventcore_eia import Power, Ship, Troop, tax_income

GAME = load_game("eia", expansions=["hard_times"])
BLANKS = (89, 91, 92, 93, 94, 96, 99)


@pytest.fixture
def game() -> Scenario:
    return Scenario(GAME)


def test_it_fills_the_blank_rows_and_changes_no_other() -> None:
    before, after = (it.tables["disasters"].by_total for it in (load_game("eia"), GAME))
    assert (
        tuple(roll for roll in range(1, 101) if before[roll].event != after[roll].event) == BLANKS
    )
    assert not any(before[roll].event for roll in BLANKS)


def test_a_save_remembers_it() -> None:
    assert Session.loads(Session(GAME).dumps()).game.expansions == ("hard_times",)


# --8<-- [start:test]
def test_bank_run(game: Scenario) -> None:
    game.roll_on("disasters", rolls=[89], picks=["France"])
    assert game.world.money(Power.FRANCE) == 15 - 7
    # --8<-- [end:test]


@pytest.mark.parametrize(
    ("money", "answers", "left", "lost"), [(5, ["yes"], 0, 0), (5, ["no"], 5, 1), (4, [], 4, 1)]
)
def test_mutiny(game: Scenario, money: int, answers: list[str], left: int, lost: int) -> None:
    game.world.nations[Power.FRANCE].money = money
    ships = game.world.ships("Brest Fleet", Ship.HEAVY)
    game.roll_on("disasters", rolls=[91], picks=["Brest Fleet"], answers=answers)
    assert game.world.money(Power.FRANCE) == left
    assert game.world.ships("Brest Fleet", Ship.HEAVY) == ships - lost


def test_the_games_own_mutiny_stays(game: Scenario) -> None:
    game.roll_on("events", rolls=[94], picks=["France", "Brest Fleet"])
    assert (game.events, game.effects) == (["mutiny"], [])


def test_camp_fever(game: Scenario) -> None:
    infantry = game.world.factors("French I Corps", Troop.INFANTRY)
    game.roll_on("disasters", rolls=[92, 3], picks=["French I Corps"])
    assert game.world.factors("French I Corps", Troop.INFANTRY) == infantry - 3


def test_scandal_at_court(game: Scenario) -> None:
    status = game.world.nations[Power.SPAIN].status
    game.roll_on("disasters", rolls=[93, 2], picks=["Spain"])
    assert game.world.nations[Power.SPAIN].status == status - 2


def test_year_without_a_summer(game: Scenario) -> None:
    game.roll_on("disasters", rolls=[94])
    game.advance("economic")
    assert {tax_income(game, power, {"Home": 50}) for power in Power} == {45}
    game.advance()
    assert {tax_income(game, power, {"Home": 50}) for power in Power} == {50}


@pytest.mark.parametrize(("money", "left"), [(60, 60 + 20 - 4 * 7), (0, 0)])
def test_ruinous_loan(game: Scenario, money: int, left: int) -> None:
    game.world.nations[Power.SPAIN].money = money
    game.roll_on("disasters", rolls=[96], picks=["Spain"])
    for _ in range(4):
        game.advance("economic")
    assert game.in_force(Loan) == [Loan(Power.SPAIN, payments_left=1)]
    game.advance()
    assert game.in_force(Loan) == []
    assert game.world.money(Power.SPAIN) == left


def test_earthquake(game: Scenario) -> None:
    before = {power: nation.status for power, nation in game.world.nations.items()}
    # Austria, France, Great Britain, Prussia, Russia, Turkey
    game.roll_on("disasters", rolls=[99], picks=["Spain"], answers=[4, 4, 1, 0, 0, 0])
    assert game.world.money(Power.SPAIN) == 60 - 10 + 9
    assert game.world.money(Power.FRANCE) == 15 - 4
    gains = {power: nation.status - before[power] for power, nation in game.world.nations.items()}
    assert gains == {**dict.fromkeys(Power, 0), Power.AUSTRIA: 1, Power.FRANCE: 1}


def test_conformance(conformance: Callable[..., None]) -> None:
    conformance(GAME, runs=2)
