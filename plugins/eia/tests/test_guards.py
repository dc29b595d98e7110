"""Rows 80-81, from the promotion of the guards to each of their ends."""

import pytest

import eventcore_eia as eia
from eventcore import InputError
from eventcore_eia.modifiers import VeteranGuards
from eventcore_eia.signals import CommandChanged, GuardsDetached, GuardsLost

CORPS, OTHER = "Russian I Corps", "Russian II Corps"
NAPOLEONS = "French I Corps"


def foot(game, corps=CORPS):
    return game.world.factors(corps, "infantry"), game.world.factors(corps, "guard")


def move_guards(game, source, target, count):
    for corps, change in (source, -count), (target, count):
        troops = game.world.forces[corps].troops
        game.set("forces", corps, troops={**troops, "guard": troops.get("guard", 0) + change})
    game.notify(GuardsDetached(source, count, target))


@pytest.fixture
def promoted(game):
    game.row(80, 4, picks=["Russia", CORPS], answers=[3])
    return game


def test_guards_take_the_place_of_infantry_with_no_time_limit(promoted):
    assert promoted.asked[0].options == range(5)
    assert foot(promoted) == (11, 3)
    assert eia.infantry_capacity(promoted, OTHER, 14) == 14
    assert promoted.lasts(lambda: eia.infantry_capacity(promoted, CORPS, 14) == 11) == "for good"


@pytest.mark.parametrize(
    ("picks", "reason"),
    [(["Russia", OTHER], "has no leader"), (["Prussia"], "lost no factors")],
)
def test_the_corps_must_be_led_and_bloodied(game, picks, reason):
    game.row(81, picks=picks)
    assert game.nothing_happened(reason)


def test_the_owner_may_decline(game):
    game.row(80, 4, picks=["Russia", CORPS], answers=[0])
    assert (foot(game), game.in_force(VeteranGuards)) == ((14, 0), [])


def test_a_second_promotion_adds_to_the_first(promoted):
    promoted.row(80, 1, picks=["Russia", CORPS], answers=[1])
    assert promoted.in_force(VeteranGuards) == [VeteranGuards(CORPS, "Suvorov", 4)]


def test_dead_guards_make_room_for_infantry(promoted):
    promoted.notify(GuardsLost(OTHER, 1))
    promoted.notify(GuardsLost(CORPS, 2))
    assert eia.infantry_capacity(promoted, CORPS, 14) == 13
    promoted.notify(GuardsLost(CORPS, 1))
    assert promoted.in_force(VeteranGuards) == []


def test_deserters_count_as_lost(promoted):
    promoted.row(64, 1, picks=["Russia"], answers=[f"guard of {CORPS}"])
    assert promoted.in_force(VeteranGuards) == [VeteranGuards(CORPS, "Suvorov", 2)]


def test_detached_guards_revert(promoted):
    move_guards(promoted, CORPS, OTHER, 2)
    assert (foot(promoted), foot(promoted, OTHER)) == ((11, 1), (12, 0))
    assert eia.infantry_capacity(promoted, CORPS, 14) == 13


def test_guards_revert_under_another_leader(promoted):
    promoted.notify(CommandChanged(CORPS, "Suvorov"))
    promoted.notify(CommandChanged(OTHER, "Kutuzov"))
    assert foot(promoted) == (11, 3)
    promoted.notify(CommandChanged(CORPS, "Kutuzov"))
    assert (foot(promoted), promoted.in_force(VeteranGuards)) == ((14, 0), [])


@pytest.mark.parametrize("rolls", [[62, 2], [63], [1, 100]])
def test_guards_revert_when_an_event_removes_their_leader(promoted, rolls):
    promoted.row(*rolls, picks=["Russia", "Kutuzov"])
    assert foot(promoted) == (11, 3)
    promoted.row(*rolls, picks=["Russia"])
    assert (foot(promoted), promoted.in_force(VeteranGuards)) == ((14, 0), [])


def test_napoleons_guards_may_join_the_imperial_guard_for_good(game):
    game.row(80, 4, picks=["France", NAPOLEONS], answers=[4, 2])
    assert game.asked[1].options == range(4)
    move_guards(game, NAPOLEONS, "Imperial Guard", 1)
    game.notify(CommandChanged(NAPOLEONS, None))
    assert (foot(game, NAPOLEONS), foot(game, "Imperial Guard")) == ((13, 0), (0, 6))


def test_no_transfer_is_offered_without_the_imperial_guard(game):
    del game.world.forces["Imperial Guard"]
    game.row(80, 2, picks=["France", NAPOLEONS], answers=[2])
    assert foot(game, NAPOLEONS) == (14, 2)


def test_a_misspelt_leader_does_not_cost_the_guards(promoted):
    with pytest.raises(InputError, match="as 'Suvorov'"):
        promoted.notify(CommandChanged(CORPS, "suvorov"))
    assert foot(promoted) == (11, 3)


def test_a_corps_that_is_gone_has_nothing_to_convert(promoted):
    del promoted.world.forces[CORPS]
    promoted.notify(CommandChanged(CORPS, None))
    assert promoted.effects == promoted.in_force(VeteranGuards) == []


def test_no_more_guards_revert_than_are_there(promoted):
    promoted.set("forces", CORPS, troops={"guard": 1})
    promoted.notify(CommandChanged(CORPS, None))
    assert promoted.effects == [eia.effects.ConvertTroops(CORPS, "guard", "infantry", 1)]


def test_guards_revert_when_their_free_state_becomes_neutral(promoted):
    promoted.set("leaders", "Masséna", corps="Dutch Corps")
    promoted.set("forces", "Dutch Corps", lost_factors_last_turn=True)
    promoted.row(80, 2, picks=["France", "Dutch Corps"], answers=[2])
    promoted.row(27, 6, 1, picks=["Prussia"], answers=["neutralize Holland"])
    assert foot(promoted, "Dutch Corps") == (6, 0)
    assert promoted.in_force(VeteranGuards) == [VeteranGuards(CORPS, "Suvorov", 3)]
