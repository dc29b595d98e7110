"""`ctx.happens`, and dice that count successes."""

import json
from fractions import Fraction
from math import comb

import pytest

import eventcore as ec
from eventcore.analysis import event_odds
from forging import reseal

MEAN_TIMES = range(600, 800)


def kinds(session):
    return [it.kind for it in session.log if it.of_chance]


@pytest.mark.parametrize(
    "chance",
    [lambda _: Fraction(1, 720), lambda it: Fraction(1, it), lambda it: 1 - 0.5 ** (1 / it)],
    ids=["the same", "all different", "half-lives"],
)
def test_200_chances_that_miss_add_at_most_2_kb_and_verify(playing, chance):
    session = playing(lambda ctx: [ctx.happens(chance(it), f"event {it}") for it in MEAN_TIMES])
    growth = []
    for _ in range(8):
        size, length = len(session.dumps()), len(session.log)
        session.trigger("it")
        session.play_turn()
        if "hit" not in [it.kind for it in session.log[length:]]:
            growth.append(len(session.dumps()) - size)
    assert 0 < min(growth) <= max(growth) <= 2000
    proof = ec.verify(session.dumps(), commitment=session.commitment, view=session.view().to_data())
    assert proof.proved["missed"] + proof.proved.get("hit", 0) == 8 * 200


@pytest.mark.parametrize("chance", [Fraction(1, 4), 0.25])
def test_it_happens_as_often_as_it_should(playing, chance):
    session = playing(lambda ctx: [ctx.happens(chance) for _ in range(4000)])
    session.trigger("it")
    assert 900 < kinds(session).count("hit") < 1100  # 1,000 ± 3.7 standard deviations


def test_what_is_sure_takes_no_chance_and_what_is_no_chance_fails(playing):
    session = playing(lambda ctx: ctx.note(f"{ctx.happens(0)} {ctx.happens(1)}"))
    session.trigger("it")
    assert (session.log[-1].text, kinds(session)) == ("False True", [])
    for wrong in (24, -0.1, float("nan"), "1/2"):
        with pytest.raises(ec.PluginError, match="a chance is a number from 0 to 1"):
            playing(lambda ctx, wrong=wrong: ctx.happens(wrong)).trigger("it")


@pytest.mark.parametrize(
    "forged",
    [{"kind": "missed", "chances": "999/1000"}, {"kind": "missed", "chances": "1/9*2"}, None],
)
def test_a_hit_cannot_be_hidden(playing, forged):
    session = playing(lambda ctx: ctx.happens(Fraction(999, 1000)))
    session.trigger("it")
    data = json.loads(session.dumps())
    assert data["log"].pop()["kind"] == "hit"
    data["log"] += [{"turn": 1, "source": "seeded", **forged}] if forged else []
    data["log_length"] = len(data["log"])
    reseal(data)
    with pytest.raises(ec.SaveError, match=r"seed gives 'hit'|outcome was removed or added"):
        ec.verify(json.dumps(data))


def test_a_waiting_step_keeps_its_outcomes_in_a_save_and_in_a_players_fork(playing):
    def rule(ctx):
        ctx.roll("1d6", secret_to="Bo")
        hits = [it for it in range(20) if ctx.happens(0.5, f"no. {it}")]
        ctx.confirm("Ada", "Go on?")
        ctx.note(str(hits))

    session = playing(rule)
    session.trigger("it")
    hits = [int(it.what[4:]) for it in session.view("Ada").draft if it.kind == "hit"]
    loaded = ec.Session.loads(session.dumps(), game=session.game)
    for it in (loaded, loaded.fork(as_player="Ada", seed=2)):
        assert it.view("Ada") == session.view("Ada")
        it.answer(it.pending[0].id, "yes")
        assert it.log[-1].text == str(hits)


def test_with_physical_dice_the_table_is_told_the_odds(playing):
    session = playing(lambda ctx: ctx.happens(Fraction(1, 24), "revolt"), dice="physical")
    session.trigger("it")
    [asked] = session.pending
    assert (asked.player, asked.options, asked.weights) == ("table", ("yes", "no"), (1, 23))
    session.answer(asked.id, "yes")
    assert session.log[-1].text == "By chance: revolt (1/24)"
    assert ec.verify(session.dumps()).unproved == {"hit": 1}


def test_the_tables_answer_counts_after_a_change_to_seeded_dice(playing):
    session = playing(lambda ctx: ctx.happens(Fraction(1, 24), "revolt"), dice="physical")
    session.trigger("it")
    session.dice = "seeded"
    session.answer(session.pending[0].id, "yes")
    assert not session.pending
    assert (session.log[-1].text, session.log[-1].source) == (
        "By chance: revolt (1/24)",
        "physical",
    )


def test_a_player_can_fork_while_the_table_is_asked(playing):
    def rule(ctx):
        ctx.note("A secret", secret_to="Bo")
        for turns in (3, 7, 24, 5):
            ctx.happens(Fraction(1, turns))

    session = playing(rule, dice="physical")
    session.trigger("it")
    for answer in ("no", "no", "yes", "no"):
        fork = session.fork(as_player="Ada", seed=1)
        assert (fork.pending, fork.view("Ada").draft) == (
            session.pending,
            session.view("Ada").draft,
        )
        session.answer(session.pending[0].id, answer)


def test_its_odds_are_exact(playing):
    def rule(ctx):
        ctx.note(f"{sum(ctx.happens(Fraction(1, it)) for it in (3, 7, 24))} of 3")

    lines = event_odds(playing(rule), "it").lines
    assert lines["0 of 3"] == Fraction(2, 3) * Fraction(6, 7) * Fraction(23, 24)
    assert lines["3 of 3"] == Fraction(1, 3 * 7 * 24)


@pytest.mark.parametrize(
    ("dice", "count", "chance"),
    [
        ("5d6>=5", 5, Fraction(2, 6)),
        ("5D6 ≥ 5", 5, Fraction(2, 6)),
        ("20d10>7", 20, Fraction(3, 10)),
        ("3d20<=12", 3, Fraction(12, 20)),
        ("d%<35", 1, Fraction(34, 100)),
        ("4dF>=0", 4, Fraction(2, 3)),
        ("2d6>=7", 2, Fraction(0)),
        ("2d6>=1", 2, Fraction(1)),
    ],
)
def test_successes_are_binomial(playing, dice, count, chance):
    chances = {
        n: comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(count + 1)
    }
    lines = event_odds(playing(lambda ctx: ctx.note(f"={ctx.roll(dice)}")), "it").lines
    assert {int(it[1:]): lines[it] for it in lines if it[0] == "="} == {
        n: it for n, it in chances.items() if it
    }


def test_successes_are_rolled_added_and_verified(playing):
    session = playing(lambda ctx: [ctx.roll("3d6>=5+2d8>=5+1") for _ in range(1000)])
    session.trigger("it")
    totals = [it.total for it in session.log if it.kind == "roll"]
    assert set(totals) == {1, 2, 3, 4, 5, 6}
    assert sum(totals) / 1000 == pytest.approx(3 / 3 + 2 / 2 + 1, abs=0.13)  # 3.8 deviations
    assert ec.verify(session.dumps(), commitment=session.commitment).proved == {"roll": 1000}


def test_the_table_is_asked_for_the_number_of_successes(playing):
    session = playing(lambda ctx: ctx.roll("3d6>=5"), dice="physical")
    session.trigger("it")
    assert [(it.prompt, it.options) for it in session.pending] == [("Roll 3d6>=5.", (0, 1, 2, 3))]
