import pytest

import eventcore_eia as eia
from eventcore import InputError
from eventcore_eia import Zone
from eventcore_eia.pieces import Treaty
from eventcore_eia.signals import AllianceBroken, PeaceMade, WarDeclared

THIS_TURN = ("Jan time-record", "Feb events")
UNOPPOSED = ["no"] * 6


def test_the_usual_costs(game):
    assert eia.war_cost(game, "France", "Prussia") == 3
    assert eia.war_cost(game, "france", "SPAIN") == 5
    assert eia.war_cost(game, "France", "Prussia", as_ally=True) == 5
    assert eia.war_cost(game, "France", "Spain", base=4) == 4 + 2
    assert eia.alliance_break_cost(game, "France") == 2


@pytest.mark.parametrize("target", ["Saxony", "USA"])
def test_the_host_gives_the_price_of_a_war_on_a_minor(game, target):
    with pytest.raises(InputError, match=f"war on {target} .* base"):
        eia.war_cost(game, "France", target)
    game.row(10, picks=["France"])
    assert [eia.war_cost(game, "France", target, base=it) for it in (0, 1, 4)] == [0, 0, 3]


def test_a_war_that_cannot_be_declared_has_no_price(game):
    del game.world.nations["Prussia"]
    for attacker, target in ("France", "France"), ("France", "Prussia"), ("Prussia", "France"):
        with pytest.raises(InputError):
            eia.war_cost(game, attacker, target, base=3)


def test_4_powers_without_allies_gain(game):
    game.row(4)
    assert game.points == {"Russia": 1, "Prussia": 1, "Turkey": 1}


def test_9_each_peace_condition_is_rolled_for(game):
    terms = ("cede Tyrol", "reparations", "access")
    game.world.treaties = [Treaty("France", "Austria", terms)]
    game.row(9)
    game.notify(PeaceMade("France", "Austria", terms), rolls=[2, 1, 6])
    assert game.world.treaties[0].conditions == ("cede Tyrol", "access")
    assert game.lasts(lambda: game.in_force(eia.modifiers.FragilePeace)) == THIS_TURN


def test_10_casus_belli_lapses(game):
    game.row(10, picks=["Prussia"])
    assert eia.war_cost(game, "France", "Prussia") == 3
    assert game.lasts(lambda: eia.war_cost(game, "Prussia", "France") == 2) == THIS_TURN


def test_10_casus_belli_is_used_by_its_owners_first_war(game):
    game.row(10, picks=["Prussia"])
    game.notify(WarDeclared("France", "USA"))
    assert eia.war_cost(game, "Prussia", "Russia") == 2
    game.notify(WarDeclared("Prussia", "Russia"))
    assert eia.war_cost(game, "Prussia", "Austria") == 3


def test_22_the_enemies_of_austria_gain(game):
    game.world.wars.append(("Austria", "Turkey"))
    game.row(22)
    assert game.points == {"France": 1, "Turkey": 1}


def test_26_neutralize_a_free_state_and_then_win_it(game):
    answers = ["neutralize Holland", "win over Holland", *UNOPPOSED]
    game.row(26, 4, 3, picks=["Prussia"], answers=answers)
    assert game.world.free_states_of("Prussia") == ["Holland"]
    assert "Dutch Corps" in game.world.corps_of("Prussia")


def test_26_two_neutral_minors(game):
    answers = ["win over Bavaria", *UNOPPOSED, "win over Malta", *UNOPPOSED]
    game.row(26, picks=["Russia"], answers=answers)
    assert game.world.free_states_of("Russia") == ["Bavaria"]
    assert game.world.conquered_minors_of("Russia") == ["Malta"]


def test_26_two_free_states(game):
    game.row(26, 2, 1, 2, 1, picks=["Russia"], answers=["neutralize Holland", "neutralize Syria"])
    assert {"Holland", "Syria"} <= {*game.world.neutral_minors()}


def test_27_neutralized_forces_leave_the_map_at_their_strength(game):
    game.row(27, 3, 3, 5, 4, picks=["Prussia"], answers=["neutralize Holland"])
    assert "Holland" in game.world.neutral_minors()
    assert "Dutch Corps" not in game.world.corps_of("France")
    assert not game.world.has_corps_in("Holland")
    assert game.world.forces["Dutch Corps"].troops == {"infantry": 6, "cavalry": 1}


def test_27_only_rivals_free_states_and_neutrals_are_offered(game):
    game.row(28, picks=["France"], answers=["decline"])
    assert game.nothing_happened("France declines")
    options = {*game.asked[0].options}
    assert {"neutralize Hanover", "win over Saxony"} <= options
    assert not options & {"neutralize Holland", "neutralize Venetia", "win over Venetia"}


@pytest.mark.parametrize(
    ("zone", "tying_roll"),
    [(Zone.FIASCO, 1), (Zone.INSTABILITY, 2), (Zone.NEUTRAL, 3), (Zone.DOMINANT, 4)],
)
def test_27_zones_modify_the_roll_and_ties_are_rolled_again(game, zone, tying_roll):
    game.set("nations", "Prussia", zone=zone)
    game.row(27, 3, tying_roll, 1, 6, picks=["Prussia"], answers=["neutralize Holland"])
    assert game.nothing_happened("outdone by France")


@pytest.mark.parametrize(("rolls", "controller"), [((5, 1, 2), "Russia"), ((5, 1, 4), None)])
def test_27_opponents_roll_with_national_modifiers(game, rolls, controller):
    austria_and_france = ["yes", "yes", "no", "no", "no", "no"]
    game.row(27, *rolls, picks=["Russia"], answers=["win over Bavaria", *austria_and_france])
    assert game.world.controller("Bavaria") == controller


def test_74_jihad(game):
    game.world.alliances.append(("Turkey", "France"))
    game.set("provinces", "Rumelia", controller="Austria")
    game.row(74)
    assert eia.is_jihad(game, "Turkey", "Austria")
    assert not eia.is_jihad(game, "Turkey", "Egypt")
    assert eia.war_cost(game, "Turkey", "Prussia") == eia.war_cost(game, "Russia", "France") == 3
    span = game.lasts(lambda: eia.war_cost(game, "Turkey", "France") == 0)
    assert span == ("Mar time-record", "Apr events")


def test_90_an_offer_that_is_not_taken_lapses(game):
    game.row(90, picks=["France"])
    game.notify(AllianceBroken("Austria", "Great Britain"))
    assert eia.alliance_break_cost(game, "Spain") == 2
    assert game.lasts(lambda: eia.alliance_break_cost(game, "France") == 0) == THIS_TURN
    assert eia.war_cost(game, "France", "Spain") == 5


def test_90_taken_it_waives_the_surcharge_in_the_next_two_turns(game):
    def cost():
        return eia.war_cost(game, "France", "Spain", as_ally=True)

    game.row(90, picks=["France"])
    game.world.alliances = []
    game.notify(AllianceBroken("France", "Spain"))
    assert eia.alliance_break_cost(game, "France") == 2
    assert game.lasts(lambda: cost() == 5) == THIS_TURN
    assert game.lasts(lambda: cost() == 3) == ("Mar time-record", "Apr events")


def test_90_needs_an_ally(game):
    game.row(90, picks=["Russia"])
    assert game.nothing_happened("Russia has no ally")
