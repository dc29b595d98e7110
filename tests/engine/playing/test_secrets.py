"""Secret rolls, picks, notes, values and choices, and forks that hold none of them."""

import json
from collections import Counter
from contextlib import nullcontext

import attrs
import pytest

import eventcore as ec
from harbour import Pay, ShipArrived, Toll


@attrs.frozen
class Spy(ec.Lasting):
    skill: int

    @ec.on("dusk")
    def report(self, ctx):
        ctx.note(f"Skill {self.skill}", secret_to="Ada")


@attrs.frozen
class Spend(ec.Step):
    amount: int

    def happen(self, ctx):
        ctx.confirm("Bo", "Go on?")


def plot(ctx):
    skill = ctx.roll("1d1000", "Skill", secret_to="Ada")
    ctx.pick(["north", "south"], "way", secret_to=["Ada", "Cy"])
    ctx.begin(Spy(skill), secret_to="Ada")


def seen(session, player):
    return json.dumps({**session.view(player).to_data(), "commitment": ""})


def test_others_see_only_that_something_happened(playing):
    games = [playing(plot, types=[Spy], seed=seed) for seed in (1, 2)]
    for session in games:
        session.trigger("it")
        session.play_turn()
    one, other = games
    assert seen(one, "Bo") == seen(other, "Bo")
    assert seen(one, None) == seen(other, None)
    assert seen(one, "Ada") != seen(other, "Ada")
    kinds = [it.kind for it in one.view("Cy").log if it.kind not in ("turn", "phase")]
    assert kinds == ["event", "hidden", "pick", "hidden", "hidden"]
    assert one.view("Bo").in_force == ()
    assert one.view(secrets=True).log == tuple(one.log)
    loaded = ec.Session.loads(one.dumps(), game=one.game)
    assert [seen(loaded, it) for it in ("Ada", "Bo")] == [seen(one, it) for it in ("Ada", "Bo")]
    for player in ("Ada", "Bo"):
        ec.verify(one.dumps(), view=one.view(player).to_data(), plugins=one.game.given)


def test_a_revealed_value_is_public_from_then_on(playing):
    session = playing(plot, types=[Spy])
    session.trigger("it")
    with session.ruling("Caught") as ruling:
        ruling.reveal(*ruling.in_force(Spy), "The spy")
    [spy] = session.in_force(Spy)
    assert [it.value for it in session.view("Bo").in_force] == [spy]
    assert f"Revealed: The spy: {spy}" in map(str, session.view("Bo").log)
    ec.verify(session.dumps(), view=session.view("Bo").to_data(), plugins=session.game.given)


@pytest.mark.parametrize(("secret_to", "asked"), [("Ada", "Ada"), ((), "referee")])
def test_a_secret_physical_roll_goes_to_somebody_who_may_see_it(playing, secret_to, asked):
    session = playing(lambda ctx: ctx.roll("1d6", secret_to=secret_to), dice="physical")
    session.trigger("it")
    assert [(it.player, it.secret) for it in session.pending] == [(asked, True)]
    assert session.view("Bo").pending == ()


@pytest.mark.parametrize(("options", "answer"), [([], None), (["stay"], "stay")])
def test_a_secret_question_is_put_even_without_a_choice(playing, options, answer):
    got = []
    session = playing(lambda ctx: got.append(ctx.ask("Ada", "Where?", options, secret=True)))
    session.trigger("it")
    session.answer(1, session.pending[0].options[0])
    assert got == [answer]
    assert session.view("Bo").log[-1].text == "Ada: Where? (secret)"


def test_a_question_after_a_secret_is_put_even_without_a_choice(playing):
    session = playing(lambda ctx: ctx.ask("Ada", "?", range(ctx.roll("1d1", secret_to="Ada"))))
    session.trigger("it")
    assert session.pending[0].options == range(1)


def choose(playing, happen, *answers):
    got, views = [], []
    session = playing(lambda ctx: got.append(happen(ctx)))
    session.trigger("it")
    for answer in answers:
        session.answer(session.pending[0].id, answer)
        views.append(seen(session, "Bo"))
    assert not session.pending
    return got[-1], views


def test_several_are_chosen_one_by_one(playing):
    def two(ctx):
        return ctx.ask_several("Ada", "Which?", "aabc", 2)

    def up_to_three(ctx):
        return ctx.ask_several("Ada", "Which?", {"one": 1, "two": 2, "six": 6}, range(1, 4))

    assert choose(playing, two, "a", "a")[0] == ["a", "a"]
    assert choose(playing, up_to_three, "six", "(done)")[0] == [6]
    with pytest.raises(ec.AnswerError):
        choose(playing, up_to_three, "(done)")
    with pytest.raises(ec.AnswerError):
        choose(playing, two, "b", "b")


def test_the_last_of_an_order_needs_no_question(playing):
    assert choose(playing, lambda ctx: ctx.ask_order("Ada", "?", [1, 2, 3]), 3, 1)[0] == [3, 1, 2]


def test_a_secret_choice_of_several_does_not_show_how_many(playing):
    def happen(ctx):
        return ctx.ask_several("Ada", "Which?", "ab", range(4), secret=True)

    none, views_of_none = choose(playing, happen, "(done)", "(done)", "(done)")
    both, views_of_both = choose(playing, happen, "b", "a", "(done)")
    assert (none, both) == ([], ["b", "a"])
    assert views_of_none == views_of_both


def test_a_decision_carries_a_default_and_weights_that_the_random_decider_follows(playing):
    options = {"pray": 1, "ignore": 2, "flee": 3}
    weights = {"pray": 0.75, "ignore": 0.25}
    session = playing(lambda ctx: ctx.ask("Ada", "A comet!", options, default=2, weights=weights))
    session.trigger("it")
    [decision] = ec.Session.loads(session.dumps(), game=session.game).pending
    assert (decision.default, decision.weights) == ("ignore", (3, 1, 0))
    counts = Counter(ec.random_decider(seed)(decision) for seed in range(2000))
    assert counts.keys() == {"pray", "ignore"}
    assert abs(counts["pray"] - 1500) < 4 * (2000 * 0.75 * 0.25) ** 0.5


@pytest.mark.parametrize("weights", [{"a": 1, "b": 3}, [0, 0.5, 1.5], {"c": 0, "a": 1, "b": 3}.get])
def test_a_weighted_pick_follows_its_weights_and_logs_no_candidates(playing, weights):
    session = playing(lambda ctx: [ctx.pick("cab", weights=weights) for _ in range(2000)])
    session.trigger("it")
    picks = [it for it in session.log if it.kind == "pick"]
    assert {(it.choice, it.among, it.share) for it in picks} == {
        ("a", (), (0, 1, 4)),
        ("b", (), (1, 3, 4)),
    }
    assert abs(sum(it.choice == "b" for it in picks) - 1500) < 4 * (2000 * 0.75 * 0.25) ** 0.5
    assert ec.verify(session.dumps()).proved["pick"] == 2000


def test_a_mapping_given_to_pick_means_its_keys(playing):
    session = playing(lambda ctx: ctx.pick({"a": 0, "b": 9}))
    session.trigger("it")
    assert session.log[-1].among == ("a", "b")


@pytest.mark.parametrize("weights", [[1], [1, -1], [1, float("nan")], [1, "2"]])
def test_bad_weights_are_the_plugins_fault(playing, weights):
    with pytest.raises(ec.PluginError, match="weight"):
        playing(lambda ctx: ctx.pick("ab", weights=weights)).trigger("it")


def test_an_answer_for_another_player_is_refused_and_a_stand_in_is_logged(game):
    session = ec.Session(game, seed=1)
    session.trigger("auction")
    with pytest.raises(ec.AnswerError, match="is for Ada"):
        session.answer(1, 3, player="Bo")
    session.answer(1, 3, player="ada")
    session.answer(2, 0, by="the referee")
    session.answer(3, 0)
    assert "Bo: Your bid? (secret) (answered by the referee)" in map(str, session.view("Cy").log)


# Forks for one player


def forked(session, player, seed=5):
    save = json.loads(session.fork(as_player=player, seed=seed).dumps())
    return {key: it for key, it in save.items() if key not in ("commitment", "save_seal")}


def test_a_players_fork_forgets_the_others_sealed_answers_and_keeps_its_own(game):
    forks = []
    for bid in (3, 9):
        session = ec.Session(game, seed=1, rolls=[2, bid])
        session.trigger("auction")
        session.answer(1, bid)
        session.answer(2, 4)
        forks.append(forked(session, "Bo"))
        fork = session.fork(as_player="Bo")
        assert [(it.id, it.player) for it in fork.pending] == [(1, "Ada"), (3, "Cy")]
        assert fork.seed != session.seed
    assert forks[0] == forks[1]
    assert forks[0]["dice"]["script"] == []
    fork.answer(1, 0)
    fork.answer(3, 0)
    assert [it.choice for it in fork.log if it.kind == "pick"] == ["Bo"]


@pytest.mark.parametrize("log", [True, False])
def test_games_that_look_the_same_give_the_same_fork(playing, log):
    def happen(ctx):
        plot(ctx)
        ctx.confirm("Bo", f"Bet {ctx.roll('1d6')}?")

    dumps, game = [], playing(happen, types=[Spy]).game
    for seed, secrets in [(1, (17, 400)), (2, (923, 5))]:
        session = ec.Session(game, seed=seed, rolls=[secrets[0], 3, secrets[1], 4])
        session.trigger("it")
        session.answer(1, "yes")
        session.trigger("it")
        fork = session.fork(as_player="Bo", seed=5, log=log)
        assert fork.in_force(Spy) == []
        assert fork.pending == session.pending
        dumps.append(fork.dumps().replace(session.commitment, ""))
    one, other = ({**json.loads(it), "save_seal": ""} for it in dumps)
    assert one == other


def test_a_waiting_steps_secret_roll_is_made_anew_in_agreement_with_what_was_seen(playing):
    def happen(ctx):
        total = ctx.roll("1d6", secret_to="Ada")
        ctx.confirm("Bo", f"It is {'odd' if total % 2 else 'even'}. Bet?")
        ctx.emit(Pay("Bo", total))

    session = playing(happen, rolls=[3])
    session.trigger("it")

    def total(player, seed):
        fork = session.fork(as_player=player, seed=seed)
        fork.answer(1, "yes")
        return fork.world.coins("Bo") - 10

    assert {total("Bo", seed) for seed in range(40)} == {1, 3, 5}
    assert {total("Ada", seed) for seed in range(10)} == {3}


def test_a_fork_is_refused_while_a_step_carries_anothers_secret(playing):
    session = playing(lambda ctx: ctx.then(Spend(ctx.roll("1d6", secret_to="Ada"))), types=[Spend])
    session.trigger("it")
    session = ec.Session.loads(session.dumps(), game=session.game)
    assert session.fork(as_player="Ada").pending == session.pending
    with pytest.raises(ec.InputError, match="carries a secret"):
        session.fork(as_player="Bo")


def test_a_revealed_secret_is_carried_by_no_step(playing):
    def happen(ctx):
        ctx.reveal(total := ctx.roll("1d6", secret_to="Ada"))
        ctx.then(Spend(total))

    session = playing(happen, types=[Spend])
    session.trigger("it")
    assert session.fork(as_player="Bo").pending == session.pending


def test_one_players_fork_cannot_become_anothers(playing):
    session = playing(plot, types=[Spy])
    session.trigger("it")
    with pytest.raises(ec.InputError, match="another player's fork"):
        session.fork(as_player="Bo").fork(as_player="Ada")


def test_a_step_that_read_two_players_secrets_carries_them_for_neither(playing):
    def happen(ctx):
        ctx.then(Spend(ctx.roll("1d6", secret_to="Ada") + ctx.roll("1d6", secret_to="Bo")))

    session = playing(happen, types=[Spend])
    session.trigger("it")
    for player in ("Ada", "Bo"):
        with pytest.raises(ec.InputError, match="carries a secret"):
            session.fork(as_player=player)


def test_a_step_that_read_a_secret_value_carries_it(playing):
    session = playing(lambda ctx: ctx.then(Spend(ctx.in_force(Spy)[0].skill)), types=[Spend, Spy])
    with session.ruling("A spy") as ruling:
        ruling.begin(Spy(3), secret_to="Ada")
    session.trigger("it")
    with pytest.raises(ec.InputError, match="carries a secret"):
        session.fork(as_player="Bo")


@pytest.mark.parametrize("shown", [False, True])
def test_a_note_shows_a_sealed_answer_so_that_no_step_carries_it(playing, shown):
    def happen(ctx):
        bid = ctx.ask_in_secret({"Ada": range(9)}, "Bid?")["Ada"]
        if shown:
            ctx.note(f"Ada bids {bid}.")
        ctx.then(Spend(bid))

    session = playing(happen, types=[Spend])
    session.trigger("it")
    session.answer(1, 4)
    with nullcontext() if shown else pytest.raises(ec.InputError, match="carries a secret"):
        session.fork(as_player="Bo")


@pytest.mark.parametrize(("secret_to", "awaited"), [(None, [ShipArrived]), ("Ada", [])])
def test_the_awaited_signals_do_not_give_a_secret_value_away(playing, secret_to, awaited):
    session = playing(lambda ctx: ctx.begin(Toll(), secret_to=secret_to))
    session.trigger("it")
    assert session.awaited_signals == awaited


def test_a_call_that_is_refused_does_not_tell_others_of_a_secret_pick(playing):
    def happen(ctx):
        ctx.pick(["gold", "lead"], "find", weights=[3, 1], secret_to="Bo")

    session = playing(happen, dice="physical")
    session.trigger("it")
    with pytest.raises(ec.InputError, match="3 x gold") as refusal:
        session.play_turn()
    assert [refusal.value.is_seen_by(it) for it in ("Ada", "Bo")] == [False, True]
