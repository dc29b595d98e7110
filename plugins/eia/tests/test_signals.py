import pytest

import eventcore_eia as eia
from eventcore import InputError
from eventcore_eia import Chit, signals


@pytest.mark.parametrize(
    ("signal", "message"),
    [
        (signals.MoneyGiven("France", "Spain", -1), "from 1 to 1000"),
        (signals.MoneyGiven("France", "Spain", 1001), "from 1 to 1000"),
        (signals.MoneyGiven("France", "France", 1), "both sides"),
        (signals.MoneyGiven("France", "Spian", 1), "Spain"),
        (signals.AllianceBroken("France", "Prussia"), "Unknown major power in play 'Prussia'"),
        (signals.WarDeclared("France", "Bavria"), "Did you mean 'Bavaria'"),
        (signals.WarDeclared("France", "spain"), "'spain' as 'Spain'"),
        (signals.WarDeclared("France", "France"), "both sides"),
        (signals.PeaceMade("France", "Spain", ("land",) * 1001), "from 0 to 1000"),
        (signals.ChitsChosen("France", Chit.PROBE, "France", Chit.DEFEND), "both sides"),
        (signals.BattleWon("France", {"Russian I Corps": 1}), "Unknown force of France"),
        (signals.BattleWon("France", {"French I Corps": -1}), "from 0 to 1000"),
        (signals.GuardsLost("French X Corps", 1), "Unknown corps"),
        (signals.GuardsDetached("French I Corps", 1, "French I Corps"), "to itself"),
        (signals.CommandChanged("Nowhere", None), "Unknown corps"),
        (signals.MinorWarEnded("Polish revolt"), "Unknown running minor war"),
        (signals.InvasionEnded("Egypt", capital_fell=True), "Unknown invaded minor"),
        (signals.IncomeCollected(), "only in an economic phase"),
    ],
)
def test_nonsense_is_refused_before_it_enters_the_game(game, signal, message):
    del game.world.nations["Prussia"]
    with pytest.raises(InputError, match=message):
        game.notify(signal)
    assert not [record for record in game.session.log if record.kind == "signal"]


def test_helpers_refuse_unknown_names(game):
    with pytest.raises(InputError, match="Did you mean 'France'"):
        eia.upkeep(game, "Frnace", 10)
    with pytest.raises(InputError, match="Did you mean 'Saxony'"):
        eia.war_cost(game, "France", "Saxny")
    with pytest.raises(InputError, match="Did you mean 'cavalry'"):
        eia.unit_price(game, "France", "calvary", 15)
    for helper in eia.forage, eia.entry_cost:
        with pytest.raises(InputError, match="Did you mean 'Tyrol'"):
            helper(game, "Tirol", 1)


def test_helpers_match_names_in_any_case(game):
    game.row(100, 20, 100, 29, 1, 51, 1, picks=["France", "Tyrol", "Tyrol"])
    assert eia.unit_price(game, "france", "Cavalry", 15) is None
    assert (eia.entry_cost(game, "tyrol"), eia.forage(game, "TYROL", 3).value) == (2, 0)
