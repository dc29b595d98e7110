"""The cookbook's games do what they say, with every feature of the engine."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import pytest

import eventcore as ec
from commands import succeed
from eventcore import analysis
from eventcore.testing import Scenario, check_game
from eventcore.testing._conformance.plan import CHECKS

DOCS = Path(__file__).parents[1] / "docs"
RECIPES = sorted(it.stem for it in (DOCS / "examples" / "recipes").glob("*.py"))
every_recipe = pytest.mark.parametrize("name", RECIPES)


def path(name):
    return DOCS / "examples" / "recipes" / f"{name}.py"


@cache
def load(name):
    return ec.load_game(plugins=[path(name)])


def played(name, turns, seed=1):
    session = ec.Session(load(name), seed=seed, decider=ec.random_decider(seed))
    for _ in range(turns):
        session.play_turn()
    return session


def events(session):
    return [it.event for it in session.log if it.kind == "event"]


@every_recipe
def test_it_is_in_the_cookbook(name):
    assert f'"docs/examples/recipes/{name}.py"' in (DOCS / "guides" / "cookbook.md").read_text()


@every_recipe
def test_it_passes_the_conformance_suite(name):
    # The check of hash seeds starts four more processes, and matters only where a rule has a set.
    has_sets = name in ("storylets", "hidden_hands")
    only = [it for it in CHECKS if it != "hashes" or has_sets]
    check_game(load(name), runs=2, turns=6, only=only)


@every_recipe
def test_a_save_and_an_undo_at_every_stop_change_nothing_and_it_verifies(name):
    game, decide = load(name), ec.random_decider(1)
    session = ec.Session(game, seed=1)
    while session.turn <= 10:
        undo = session.fork()
        session = ec.Session.loads(session.dumps(), game=game)
        answer = session.pending and (session.pending[0].id, decide(session.pending[0]))
        for it in (session, undo):
            it.answer(*answer) if answer else it.play_turn()
        assert undo.dumps() == session.dumps()
        views = [session.view(it).to_data() for it in (None, *game.info.players)]
    assert session.log == played(name, 10).log
    for view in views:
        proof = ec.verify(session.dumps(), commitment=session.commitment, view=view)
        assert not proof.unproved


@every_recipe
def test_it_plays_with_physical_dice_and_cards(name):
    session, random = ec.Session(load(name), dice="physical"), Random(1)
    while session.turn <= 10:
        if session.pending:
            session = ec.Session.loads(session.dumps(), game=session.game)
            session.answer(session.pending[0].id, random.choice(session.pending[0].options))
        else:
            session.play_turn()
    assert any(it.kind in ("event", "cards") for it in session.log)
    assert json.loads(session.dumps())["dice"]["position"] == 0
    ec.verify(session.dumps())


@every_recipe
def test_its_odds_add_up_and_it_can_be_simulated(name):
    session = played(name, 3)
    for table in session.game.tables:
        assert sum(it.probability for it in analysis.table_odds(session, table)) == 1
    for deck in session.game.decks:
        assert sum(it.probability for it in analysis.deck_odds(session, deck)) == 1
    succeed("odds", path(name))
    succeed("odds", path(name), next(iter(session.game.events)))
    assert analysis.simulate(load(name), runs=3, turns=5, seed=1, workers=1).runs == 3


def test_hidden_hands():
    game = Scenario(load("hidden_hands"), phase_steps=True)
    game.set_hand("raids", "Ada", "raid-1", "raid-2", "raid-3")
    game.set_hand("raids", "Bo", "raid-7", "raid-8")
    game.play_turn(answers=["Raid 2", "Raid 12"], picks=["raid-12"], rolls=[1, 4])
    assert game.events == ["raid-2", "raid-12"]
    assert (game.hand("raids", "Ada"), game.hand("raids", "Bo")) == (
        ["raid-1", "raid-3"],
        ["raid-7", "raid-8"],
    )
    shown = json.dumps(game.session.view("Ada").to_data())
    assert "raid-3" in shown
    assert "raid-7" not in shown


def test_passing_cards():
    game = Scenario(load("passing_cards"), phase_steps=True)
    for player, hand in {"Ada": ["thief", "tea"], "Bo": ["silk", "salt"], "Cy": ["gold"]}.items():
        game.set_hand("wares", player, *hand)
    game.play_turn(answers=["Tea", "Silk", "Gold", "Thief"], picks=["wine", "Salt"])
    hands = {player: sorted(game.hand("wares", player)) for player in ("Ada", "Bo", "Cy")}
    assert hands == {"Ada": ["gold", "salt"], "Bo": ["tea"], "Cy": ["silk"]}
    for seed in range(20):
        guess = game.session.fork(as_player="Bo", seed=seed).view(secrets=True)
        assert list(guess.decks["wares"].hands["Cy"]) == ["silk"]


def test_token_bag():
    game = Scenario(load("token_bag"))
    game.run(ec.DrawFrom("bag"), picks=["crack"])
    assert game.session.card_chances("bag")["frost"] == Fraction(1, 7)
    game.run(ec.DrawFrom("bag"), picks=["frost"])
    assert game.session.card_chances("bag")["luck-0"] == Fraction(2, 6)


def test_stacked_piles():
    places = Counter()
    for seed in range(30):
        drawn = events(played("stacked_piles", 22, seed))
        eruptions = [index for index, it in enumerate(drawn) if it == "eruption"]
        assert (len(drawn), [it // 5 for it in eruptions]) == (20, [0, 1, 2, 3])
        places.update(eruptions)
    assert len(places) == 20


def test_next_card_shows():
    for seed in range(10):
        session = ec.Session(load("next_card_shows"), seed=seed)
        assert "election" not in session.card_chances("campaign")
        session.play_turn()
        for _ in range(17):
            [shown] = session.view().decks["campaign"].seen
            session.play_turn()
            assert events(session)[-1] == shown
        elections = [index for index, it in enumerate(events(session)) if it == "election"]
        assert [it // 3 for it in elections] == [1, 3, 5]


def test_discards_on_top():
    game = Scenario(load("discards_on_top"))
    game.run(ec.DrawFrom("fires"), picks=["elm-burns"])
    game.trigger("gale", picks=["oak-burns"])
    half = Fraction(1, 2)
    assert game.session.card_chances("fires") == {"elm-burns": half, "oak-burns": half}
    order = ["Fir burns", "Elm burns", "Oak burns"]
    game.trigger("lookout", picks=["oak-burns", "fir-burns"], answers=[order])
    assert game.view("Warden").decks["fires"].seen == ("fir-burns", "elm-burns", "oak-burns")
    assert game.view("Miller").decks["fires"].seen == (None, None, None)
    assert game.session.card_chances("fires", "Miller")["elm-burns"] == Fraction(1, 3)


def test_eras():
    assert "coins" not in played("eras", 3).card_chances("history")
    session = played("eras", 3)
    session.advance("era")
    assert Counter(session.card_chances("history").values()) == {Fraction(1, 7): 7}


def test_one_time_cards():
    game = Scenario(load("one_time_cards"))
    game.trigger("envoys-meet")
    odds = {it.event: it.probability for it in analysis.deck_odds(game.session, "clans")}
    assert odds == {"wedding": Fraction(1, 3), "insult": Fraction(2, 3)}
    session = played("one_time_cards", 20)
    assert Counter(events(session))["wedding"] == Counter(events(session))["envoys-meet"] == 1
    assert session.view().decks["clans"].removed == ("envoys-meet", "wedding")
    assert "it is marked off" not in [it.reason for it in session.log if it.kind == "skipped"]


def test_story_deck():
    game = Scenario(load("story_deck"))
    game.run(ec.DrawFrom("river"), picks=["ferryman-1"], answers=["B: wade past"])
    assert game.session.card_chances("river").keys() == {"ferryman-2", "ferryman-3"}
    game.run(ec.DrawFrom("river"), picks=["ferryman-2"], answers=["A: push"])
    # The reward has one place in three on top, and the first card is still at the bottom.
    third = Fraction(1, 3)
    assert game.session.card_chances("river") == {"reward": third, "ferryman-3": 2 * third}


def test_storylets():
    game = Scenario(load("storylets"), phase_steps=True)
    game.play_turn(5, picks=["Market"])
    told = [it for it in game.events if it != "next-story"]
    assert told == ["market", "pickpocket", "chase", "harbour"]


def test_weighted_events():
    game = Scenario(load("weighted_events"))
    game.roll_on("realm", picks=["locusts"], answers=["pray"])
    assert game.asked[0].weights == (3, 1)
    odds = {it.event: it.probability for it in analysis.table_odds(game.session, "realm")}
    assert odds == {"bread-riot": Fraction(5, 11), None: Fraction(6, 11)}
    game.play_turn(4)
    assert game.events == ["late-harvest"]
    [_, calm] = analysis.table_odds(game.session, "earth")
    assert float(calm.probability) ** 24 == pytest.approx(0.5, abs=1e-4)


def test_modified_roll():
    game = Scenario(load("modified_roll"), phase_steps=True)
    game.play_turn(rolls=[6])
    game.play_turn(rolls=[1])
    assert game.events == ["mud"]
    assert "1d6 = 1, +2 winter, +1 cold ground, makes 4" in game.text


def test_table_columns():
    game = Scenario(load("table_columns"), phase_steps=True)
    game.play_turn(3, rolls=[2, 1, 1])
    assert game.events == ["calm-sea", "fog", "drift-ice", "fog"]


def test_special_dice():
    game = Scenario(load("special_dice"), phase_steps=True)
    game.play_turn(rolls=[46, 15, -2])
    assert game.events == ["amber", "ebb"]
    assert "It is worth 15 coins." in game.text


def test_choices():
    game = Scenario(load("choices"))
    works, order = ["well", "mill", "wall"], ["wall", "well", "mill"]
    game.trigger("council", answers=[3, 9, 4, 750_000, works, order, "for", "against", "for"])
    assert "The council is for spending 750000 on: wall, well, mill." in game.text


def test_timed_default():
    session = ec.Session(load("timed_default"))
    session.play_turn()
    session.game.plugins[0].module.on_timeout(session)
    assert session.log[-1].text == "The pedlar walks on."


def test_secret_roll():
    game = Scenario(load("secret_roll"))
    game.trigger("landing", answers=["yes"], rolls=[11])
    assert not any("11" in it.text for it in game.view("Officer").log)
    game.trigger("landing", answers=["yes"], rolls=[4])
    assert any("worth 11" in it.text for it in game.view("Officer").log)
    assert not game.view("Officer").in_force


def test_clock():
    game = Scenario(load("clock"), phase_steps=True)
    game.play_turn(rolls=[3])
    assert game.events == ["dry-spring"]
    game.play_turn(rolls=[2])
    assert game.events == ["the-wells-run-dry"]
    game.play_turn(3, rolls=[2, 3])
    assert (game.events, game.in_force(ec.Lasting)) == (["the-town-is-abandoned"], [])


def test_dice_pool():
    game = Scenario(load("dice_pool"))
    game.trigger("climb", rolls=[1, 2], answers=["yes"])
    assert game.text.endswith("Push: 4d6>=5 = 2\nShe is up.")
    # Of 243 ways, 32 + 80 + 80 have fewer than three successes, and half of those turn back.
    lines = analysis.event_odds(game.session, "climb").lines
    assert lines["She turns back."] == Fraction(192, 243) / 2


def test_draft():
    session = ec.Session(load("draft"), seed=1, decider=lambda it: it.options[0])
    session.play_turn()
    ada, bo, cy = (sorted(it.events) for it in session.log if it.kind == "cards" and it.sources)
    assert session.view(secrets=True).decks["crew"].hands == {
        "Ada": (*sorted([ada[0], cy[1], bo[2]]),),
        "Bo": (*sorted([bo[0], ada[1], cy[2]]),),
        "Cy": (*sorted([cy[0], bo[1], ada[2]]),),
    }
    assert f'"{bo[0]}"' not in json.dumps(session.view("Ada").to_data())


def test_legacy():
    game = load("legacy")
    first = ec.Session(game, seed=1)
    with first.ruling("The map is on top") as ruling:
        ruling.deck("voyage").put_back("old-map", part="top", from_pile=True)
    first.play_turn()
    cards = game.plugins[0].module.pack_up(first)
    assert cards == ["calm"] * 3 + ["storm"] * 2 + ["treasure"]
    second = game.plugins[0].module.next_game(game, cards)
    for _ in range(6):
        second.play_turn()
    assert sorted(events(second)) == cards
    ec.verify(second.dumps(), commitment=second.commitment)


def test_market():
    game = Scenario(load("market"), phase_steps=True)
    game.session.proceed()
    first, second, *rest = game.view().decks["wares"].zones[0].cards
    new = min(game.session.card_chances("wares"))
    game.play_turn(answers=[f"{second.title()} for 2"], picks=[new])
    assert game.view().decks["wares"].zones[0].cards == (first, *rest, new)
    assert game.hand("wares", "Ada") == [second]


def test_mean_time():
    game = Scenario(load("mean_time"), phase_steps=True)
    game.play_turn(picks=["no", "no", "no", "yes"])
    game.play_turn(picks=["no", "no", "yes", "no"])
    assert (game.events, "By chance: Revolt (1/6)" in game.text) == (["revolt"], True)


def test_panic():
    game = Scenario(load("panic"))
    game.trigger("scare", picks=["Ada"], rolls=[6])
    assert "Tremble: Ada" in game.text
    game.trigger("scare", picks=["Bo"], rolls=[1])
    game.trigger("scare", picks=["Ada"], rolls=[6])
    assert [it.player for it in game.in_force(ec.Lasting)] == ["Bo"]


def test_reaction():
    game = Scenario(load("reaction"))
    game.set_hand("gear", "Ada")
    game.set_hand("gear", "Bo", "shelter")
    game.trigger("storm", answers=["Pass", "Shelter"])
    assert "Storm does not happen: Bo plays a shelter" in game.text
    game.trigger("storm", answers=["Pass", "Pass"])
    assert game.events == ["storm"]


def test_removed_unseen():
    session = played("removed_unseen", 0)
    session.proceed()
    assert session.card_chances("history") == dict.fromkeys(
        ["fire", "flint", "furs"], Fraction(1, 3)
    )
    drawn = events(played("removed_unseen", 8))
    ages = {"fire", "flint", "furs"}, {"chariot", "plough", "wheel"}, {"coins", "roads", "swords"}
    assert [len(age.intersection(drawn[2 * n : 2 * n + 2])) for n, age in enumerate(ages)] == [
        2
    ] * 3
    assert drawn[6:] == ["the-end"]
