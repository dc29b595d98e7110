# --8<-- [start:scenario]
from collections.abc import Callable

import one_file_game
from one_file_game import InPort

import eventcore
from eventcore.testing import Scenario

GAME = eventcore.load_game(plugins=[one_file_game])


def test_a_storm_holds_a_ship_for_as_many_turns_as_the_die_shows() -> None:
    game = Scenario(GAME)
    game.roll_on("weather", rolls=[1, 2], picks=["Tern"])
    game.play_turn()
    assert game.in_force(InPort) == [InPort("Tern")]
    game.play_turn()
    assert game.in_force(InPort) == []
    # --8<-- [end:scenario]


# --8<-- [start:conformance]
def test_conformance(conformance: Callable[..., None]) -> None:
    conformance(GAME)
    # --8<-- [end:conformance]


if __name__ == "__main__":
    test_a_storm_holds_a_ship_for_as_many_turns_as_the_die_shows()
    # --8<-- [start:plain]
    from eventcore.testing import check_game

    check_game(GAME, runs=2, only=["saves"])
    # --8<-- [end:plain]
