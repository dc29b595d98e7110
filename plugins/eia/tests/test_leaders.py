import pytest

from eventcore_eia import Rank, Ratings
from eventcore_eia.effects import ExileLeader, KillLeader


def test_50_a_dead_leader_returns(game):
    game.row(50)
    assert "Hoche" in game.world.leaders_of("France")
    game.row(50)
    assert game.nothing_happened("there is no dead leader")


@pytest.mark.parametrize(
    ("roll", "span"),
    [(1, ("Jan time-record", "Feb events")), (6, ("Jun time-record", "Jul events"))],
)
def test_62_a_sick_leader_comes_back(game, roll, span):
    game.row(62, roll, picks=["Russia", "Suvorov"])
    assert game.lasts(lambda: "Suvorov" not in game.world.leaders_of("Russia")) == span
    assert game.world == game.before


def test_63_and_73_exile_and_a_free_return(game):
    game.row(63, picks=["Austria", "Mack"])
    assert game.world.exiled_leaders() == ["Pichegru", "Mack"]
    game.row(73, picks=["Mack"])
    assert game.world.leaders_of("Austria") == ["Charles", "Mack"]
    assert (game.money, game.points) == ({}, {})


@pytest.mark.parametrize(
    ("rolls", "counter", "cavalry"),
    [
        ([1, 2, 3, 5], "112D", False),
        ([4, 5, 6, 5, 6], "233D", True),
        ([6, 6, 1, 1, 1, 1], "411C", False),
        ([6, 6, 6, 1, 1, 1], "511B", False),
        ([1, 6, 6, 2, 6, 6, 2, 1], "144B", False),
        ([1, 1, 6, 6, 6, 6, 1], "116A", False),
        ([6] * 11, "556A", True),
    ],
)
def test_95_a_talented_general(game, rolls, counter, cavalry):
    game.row(95, *rolls, picks=["Spain"])
    [name] = {*game.world.leaders_of("Spain")} - {"Castaños"}
    assert (str(game.world.ratings(name)), game.world.leaders[name].cavalry) == (counter, cavalry)


@pytest.mark.parametrize(
    ("picks", "leader", "counter", "royal"),
    [
        (["Austria", "Mack"], "Mack", "225A", False),
        (["Austria", "Charles"], "Charles", "556A", True),
        (["France", "Napoleon"], "Napoleon", "556A", True),
        (["the minor countries"], "Wrede", "332C", False),
    ],
)
def test_disaster_97_a_promotion(game, picks, leader, counter, royal):
    game.disaster(97, picks=picks)
    assert (str(game.world.ratings(leader)), game.world.leaders[leader].royal) == (counter, royal)
    assert len(next(it for it in game.records if it.kind == "pick").among) == 8


def test_disaster_97_lowers_no_rating(start):
    game = start(retarget=True)
    game.world.leaders = {"Mack": game.world.leaders["Mack"]}
    game.set("leaders", "Mack", ratings=Ratings(6, 5, 1, Rank.C))
    game.disaster(97)
    assert game.world.ratings("Mack") == Ratings(6, 5, 2, Rank.B)


def test_disaster_100_an_assassination(game):
    game.disaster(100, picks=["France", "Napoleon"])
    assert game.world.dead_leaders() == ["Napoleon", "Hoche"]
    assert game.world.commander("French I Corps") is None


@pytest.mark.parametrize(("fate", "state"), [(KillLeader, "dead"), (ExileLeader, "exiled")])
def test_62_a_sick_leader_who_is_killed_or_exiled_stays_away(game, fate, state):
    game.row(62, 1, picks=["Russia", "Suvorov"])
    with game.session.ruling("It happens at home") as ruling:
        ruling.emit(fate("Suvorov"))
        ruling.skip_to(turn=4)
    assert game.world.leaders["Suvorov"].state == state
