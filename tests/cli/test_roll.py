"""`eventcore roll`, on games that are written in Python."""

from commands import fail, succeed


def happened(*arguments):
    lines = succeed("roll", *arguments, "--json").lines
    return [it["event"] for it in lines if it["kind"] == "event"]


def test_it_rolls_the_first_table_and_plays_the_rule():
    out = succeed("roll", "eia", "--rolls", 7).out
    assert "1d100 = 7" in out
    assert "> " in out


def test_a_table_is_named_by_its_id_or_its_title():
    for name in ("events", "RANDOM EVENTS"):
        assert happened("eia", name, "--rolls", 2) == ["bandits"]
    assert "Did you mean 'disasters'" in fail("roll", "eia", "disastres")


def test_a_seed_repeats_the_rolls():
    first, again, other = (happened("eia", "--times", 20, "--seed", it) for it in (1, 1, 2))
    assert first == again != other


def test_it_draws_from_a_deck():
    lines = succeed("roll", "america_deck", "america", "--times", 3, "--json").lines
    assert sum(it["kind"] == "draw" for it in lines) == 3


def test_it_names_the_other_tables_of_a_turn():
    assert "so germany is used. The others are: ussr" in succeed("roll", "global40").err


def test_every_table_of_every_game_can_be_rolled():
    for game in ("eia", "global40", "america_deck", "eu_period6"):
        for table in succeed("show", game, "--json").json["tables"]:
            assert happened(game, table["id"], "--times", 30, "--seed", 1)


def test_a_modifier_is_added_to_the_roll():
    assert happened("eia", "--rolls", 5, "--modifier", -3) == ["bandits"]
    assert "rolled with dice" in fail("roll", "america_deck", "america", "--modifier", 1)
