"""Dice notation against icepool, and rolling against the exact weights."""

import pickle
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

import eventcore as ec

FATE = icepool.Die([-1, 0, 1])
NOTATIONS = {
    "d66": 10 * d(6) + d(6),
    "d666": 100 * d(6) + 10 * d(6) + d(6),
    "1d66": d(66),
    "2d66": 2 @ d(66),
    "d%": d(100),
    "4dF": 4 @ FATE,
    "4dFkl2": FATE.lowest(4, 2),
    "4d6kh3": d(6).highest(4, 3),
    "2d20kl1": d(20).lowest(2, 1),
    "1d6!": d(6).explode(depth=9),
    "3d4!-2": 3 @ d(4).explode(depth=9) - 2,
    "2d6+1d4": 2 @ d(6) + d(4),
    "1d4*10": d(4) * 10,
    "1d6-2d4*3+7": d(6) - (2 @ d(4)) * 3 + 7,
    "2d±3*2+1d2": (2 @ (d(3) * icepool.Die([-1, 1]))) * 2 + d(2),
    "1d10000": d(10_000),
}


def chances(weights):
    whole = sum(weights.values())
    return {total: Fraction(ways, whole) for total, ways in weights.items() if ways}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_weights_agree_with_icepool(notation):
    weights = ec.Dice(notation).weights
    assert chances(weights) == chances(NOTATIONS[notation])
    assert list(weights) == sorted(weights)


@st.composite
def terms(draw):
    count, sides = draw(st.integers(1, 5)), draw(st.integers(2, 7))
    keep, factor = draw(st.integers(1, count)), draw(st.sampled_from([1, 1, -1, 2, -3, 10]))
    suffix, oracle = draw(
        st.sampled_from(
            [
                ("", lambda: count @ d(sides)),
                ("!", lambda: count @ d(sides).explode(depth=9)),
                (f"kh{keep}", lambda: d(sides).highest(count, keep)),
                (f"kl{keep}", lambda: d(sides).lowest(count, keep)),
            ]
        )
    )
    return f"{'-' if factor < 0 else '+'}{count}d{sides}{suffix}*{abs(factor)}", oracle() * factor


@given(terms(), terms())
def test_any_sum_agrees_with_icepool(one, other):
    dice = ec.Dice(one[0] + other[0])
    assert chances(dice.weights) == chances(one[1] + other[1])
    assert ec.Dice(dice.text).weights == dice.weights


@pytest.mark.parametrize("notation", [it for it in NOTATIONS if it != "1d10000"])
def test_rolls_follow_the_weights(notation):
    dice, below, rolls = ec.Dice(notation), random.Random(1).randrange, 3000
    seen = Counter(dice.roll(below) for _ in range(rolls))
    assert seen.keys() <= dice.weights.keys()
    gap = 0
    for total, chance in chances(NOTATIONS[notation]).items():
        gap += seen[total] / rolls - chance
        assert abs(gap) < 1.95 / rolls**0.5  # Kolmogorov's test at 0.1%


def test_a_die_explodes_nine_times_at_most():
    assert ec.Dice("1d6!").roll(lambda limit: limit - 1) == 60


def test_one_number_gives_all_the_dice_of_a_term():
    limits = []
    assert ec.Dice("3d6+1").roll(lambda limit: limits.append(limit) or 0 + 6 * 2 + 36 * 5) == 11
    assert limits == [216]


def test_a_roll_ends_when_only_very_rare_totals_are_left():
    dice = ec.Dice("20d6")
    assert dice.roll(random.Random(1).randrange, avoid=range(20, 120)) == 120


def test_the_largest_plain_roll_has_exact_weights():
    weights = ec.Dice("20d10000").weights
    assert sum(weights.values()) == 10_000**20
    assert (weights[20], weights[21], weights[22], weights[200_000]) == (1, 20, 210, 1)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("D6", "1d6"),
        (" 2 + 1d6 - 3", "1d6-1"),
        ("d%", "1d100"),
        ("4df", "4dF"),
        ("2d20k", "2d20kh1"),
        ("10 × d4", "1d4*10"),
        ("1d6\N{MINUS SIGN}1", "1d6-1"),
        ("D66", "d66"),
    ],
)
def test_spellings(typed, text):
    assert ec.Dice(typed).text == text
    assert pickle.loads(pickle.dumps(ec.Dice(typed))) == ec.Dice(text)


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("7", "Cannot read"),
        ("1d6+", "Cannot read"),
        ("1d6!kh1", "Cannot read"),
        ("1d6" + "+1" * 200, "Cannot read"),
        ("1d10001", "10,000 sides"),
        ("15d6+6d4", "at most 20 dice"),
        ("2d6kh3", "keep 1 to 2"),
        ("1d1!", "can explode"),
        ("4dF!", "can explode"),
        ("d66!", "digits"),
        ("1d6*0", "multiplied by"),
        ("20d10000!", "6,000,000 additions"),
        ("1d10000*999+1d10000", "6,000,000 additions"),
    ],
)
def test_refusals_name_their_cause(notation, cause):
    with pytest.raises(ec.InputError, match=cause):
        ec.Dice(notation)


@pytest.mark.parametrize("notation", ["d66", "4dF", "4d6kh3", "1d6!", "1d4*10"])
def test_physical_dice_ask_for_a_total_that_the_dice_can_show(playing, notation):
    session = playing(lambda ctx: ctx.note(f"got {ctx.roll(notation)}"), dice="physical")
    session.trigger("it")
    [roll] = session.pending
    assert list(roll.options) == list(NOTATIONS[notation].outcomes())
    session.answer(roll.id, roll.options[-1])
    assert session.log[-1].text == f"got {NOTATIONS[notation].max_outcome()}"
