"""`Scenario`, on the sample game."""

import pytest

import eventcore as ec
from eventcore.testing import Scenario
from harbour import Harbour, Loan, Pay, ShipArrived


@pytest.fixture
def port(game):
    return Scenario(game, Harbour({"Ada": 10, "Bo": 0}))


def test_rolls_picks_and_answers_are_given_in_order(port):
    port.roll_on("news", rolls=[6, 1, 4, 3], picks=["Ada", "Bo"], answers=[True])
    assert port.events == ["busy-day", "windfall", "offer"]
    assert port.effects == [Pay("Ada", 4), Pay("Bo", 5)]
    assert [(it.player, it.prompt) for it in port.asked] == [("Bo", "Take the loan?")]
    assert port.world.purses == {"Ada": 14, "Bo": 5}


@pytest.mark.parametrize(
    ("event", "given", "message"),
    [
        ("windfall", {"picks": ["Ada"]}, "The rolls ran out: the game rolls 1d6"),
        ("windfall", {"rolls": [1]}, "The picks ran out: the game picks a trader among Ada, Bo"),
        ("offer", {"picks": ["Bo"]}, "The answers ran out: Bo is asked 'Take the loan?'"),
        ("windfall", {"picks": ["Ada"], "rolls": [7]}, "1d6, which cannot show 7"),
        ("windfall", {"picks": ["Cy"]}, "cannot be Cy"),
        ("windfall", {"picks": ["Ada"], "rolls": [1, 2]}, "Left over: rolls [2]"),
        ("tolls", {"picks": ["Ada"], "answers": [3]}, "Left over: picks ['Ada']; answers [3]"),
    ],
)
def test_a_script_that_does_not_fit_fails_the_test(port, event, given, message):
    with pytest.raises(AssertionError) as failure:
        port.trigger(event, **given)
    assert message in str(failure.value)


def test_a_misspelt_keyword_is_refused(port):
    with pytest.raises(TypeError, match="not roll"):
        port.trigger("tolls", roll=[1])


def test_time_passes_but_phases_roll_nothing(port):
    port.trigger("offer", picks=["Bo"], answers=["yes"])
    port.play_turn(2)
    assert port.in_force(Loan) == [Loan("Bo")]
    port.play_turn()
    assert port.in_force(Loan) == []
    assert port.world.purses == {"Ada": 10, "Bo": 5 - 3 - 5}


def test_phase_steps_can_be_switched_on(game):
    port = Scenario(game, phase_steps=True)
    port.advance("dawn", rolls=[5])
    assert port.is_marked_off("tolls")
    port.notify(ShipArrived("Cy"))
    assert port.effects == [Pay("Cy", -1)]


def test_a_stacked_deck(port):
    port.stack("cargo", "cargo-2", ("rats", "Bo"))
    port.run(ec.DrawFrom("cargo"))
    assert port.effects == [Pay("Bo", 2)]
    with pytest.raises(AssertionError, match="no more cards of rats"):
        port.stack("cargo", "rats", "rats", "rats")
