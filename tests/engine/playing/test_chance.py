from collections import Counter
from hashlib import blake2b
from itertools import product

import pytest

import eventcore as ec
from eventcore._engine.definitions.dice import parse_dice


def rolls(session):
    return [it.total for it in session.log if it.kind == "roll"]


def rolled(playing, dice, count, **options):
    session = playing(lambda ctx: [ctx.roll(dice) for _ in range(count)], **options)
    session.trigger("it")
    return rolls(session)


def test_rolls_follow_the_documented_recipe(playing):
    key = blake2b(b"7", digest_size=32, person=b"eventcore-key").digest()
    numbers = [int.from_bytes(blake2b(n.to_bytes(8), key=key).digest()) for n in range(20)]
    assert rolled(playing, "2d6", 20, seed=7) == [n % 6 + n // 6 % 6 + 2 for n in numbers]


def test_seed_zero_is_a_seed(playing):
    assert rolled(playing, "d100", 20, seed=0) == rolled(playing, "d100", 20, seed=0)
    assert rolled(playing, "d100", 20, seed=0) == rolled(playing, "d100", 20, seed="0")
    assert rolled(playing, "d100", 20, seed=None) != rolled(playing, "d100", 20, seed=None)


# The limits are the 99.9% points of the chi-squared distribution, from a printed table.
@pytest.mark.parametrize(
    ("sides", "limit"),
    [(3, 13.8), (4, 16.3), (6, 20.5), (10, 27.9), (12, 31.3), (18, 40.8), (100, 148.2)],
)
def test_every_face_shows_equally_often(playing, sides, limit):
    counts = Counter(rolled(playing, f"1d{sides}", 50 * sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert sum((count - 50) ** 2 / 50 for count in counts.values()) < limit


def test_weights_equal_counting_every_combination():
    faces = [*range(-4, 0), *range(1, 5)]
    assert parse_dice("3d±4+2").weights == Counter(sum(it) + 2 for it in product(faces, repeat=3))


@pytest.mark.parametrize("notation", ["", "d", "0d6", "1d0", "21d6", "1d10001", "2d6/2"])
def test_bad_dice_are_refused(notation):
    with pytest.raises(ec.InputError):
        parse_dice(notation)


def test_avoided_totals_are_rolled_again(playing):
    session = playing(lambda ctx: [ctx.roll("1d6", avoid={1, 2, 5, 9}) for _ in range(60)])
    session.trigger("it")
    assert set(rolls(session)) == {3, 4, 6}
    session = playing(lambda ctx: ctx.roll("1d2", avoid=range(3)))
    session.trigger("it")
    assert session.log[-1].text.startswith("Nothing happens")


def test_scripted_totals_come_first_and_seeded_dice_follow(playing):
    seeded = rolled(playing, "1d100", 3)
    assert rolled(playing, "1d100", 5, rolls=[100, 1]) == [100, 1, *seeded]


def test_an_impossible_scripted_total_changes_nothing(game):
    session = ec.Session(game, seed=1, rolls=[9])
    before = session.dumps()
    with pytest.raises(ec.AnswerError, match="1d8 cannot show 9"):
        session.play_turn()
    assert session.dumps() == before


def test_a_pick_ignores_the_order_of_its_candidates(playing):
    def picks(names):
        session = playing(lambda ctx: ctx.sample(names, 3))
        session.trigger("it")
        return [it.choice for it in session.log if it.kind == "pick"]

    assert picks("abcdef") == picks("fdbeca")
    assert len(set(picks("abcdef"))) == 3
    assert sorted(picks("ab")) == ["a", "b"]


def test_a_pick_from_nothing_stops_the_event_and_says_why(playing):
    session = playing(lambda ctx: ctx.emit(ctx.pick([], "fleet")))
    session.trigger("it")
    assert session.log[-1].text == "Nothing happens: there is no fleet."


def test_physical_dice_are_questions_to_the_table(game):
    session = ec.Session(game, dice="physical")
    session.advance()
    asked = []
    for answer in ["Bo", 2, "Cy", 6]:
        [decision] = session.pending
        asked.append((decision.player, decision.kind))
        session = ec.Session.loads(session.dumps(), game=game)
        session.answer(decision.id, answer)
    assert asked == [("table", "card"), ("table", "roll"), ("table", "pick"), ("table", "roll")]
    assert session.world.purses == {"Ada": 10, "Bo": 10, "Cy": 16}
    assert {it.source for it in session.log if it.kind in ("roll", "pick", "back")} == {"physical"}


def test_a_word_changes_the_rolls_but_not_the_commitment(game):
    plain, worded = (ec.Session(game, seed=1, decider=ec.random_decider(1)) for _ in range(2))
    worded.add_word("ada", "kraken")
    with pytest.raises(ec.InputError, match="already"):
        worded.add_word("Ada", "again")
    for _ in range(8):
        plain.play_turn()
        worded.play_turn()
    assert rolls(plain) != rolls(worded)
    assert plain.commitment == worded.commitment
    with pytest.raises(ec.InputError, match="before play starts"):
        worded.add_word("Bo", "late")


def test_a_candidate_that_is_listed_often_is_picked_as_often(playing):
    session = playing(lambda ctx: [ctx.sample([*"iiiiiiiii", "t"], 10) for _ in range(100)])
    session.trigger("it")
    picks = [it.choice for it in session.log if it.kind == "pick"]
    assert picks.count("t") == 100
    assert 2 <= picks[::10].count("t") <= 21  # The 99.9% range of 100 draws at 1 in 10.
