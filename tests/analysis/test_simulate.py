import gc
import multiprocessing
import os
import tracemalloc
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import attrs
import pytest

import eventcore as ec
import harbour
from eventcore.analysis import Interrupted, event_odds, simulate
from harbour import Pay


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_a_report_counts_what_the_same_games_log_when_played_by_hand(port):
    runs, turns = 3, 450
    times, firsts, gains = Counter(), Counter(), Counter()
    for number in range(1, runs + 1):
        session = ec.Session(port, seed=f"s/{number}", decider=ec.random_decider(f"s/{number}"))
        for _ in range(turns):
            session.play_turn()
        events = [it for it in session.log if it.kind == "event"]
        times.update(it.event for it in events)
        firsts.update({it.event: it.turn for it in reversed(events)}.items())
        for it in session.log:
            if it.kind == "effect":
                gains[it.effect.player, it.event] += it.effect.amount
                gains[it.effect.player, "lost"] += min(it.effect.amount, 0)
                gains[it.effect.player, "net"] += it.effect.amount

    report = simulate(port, runs=runs, turns=turns, seed="s")
    for event, found in report.events.items():
        assert found.per_run.value == times[event] / runs
        assert found.first_turns == {turn: n for (id, turn), n in firsts.items() if id == event}
    for player in harbour.PLAYERS:
        found = report.gains[player, "coins"]
        assert found.net.value == gains[player, "net"] / runs
        assert found.lost.value == gains[player, "lost"] / runs
        assert found.gained.value == (gains[player, "net"] - gains[player, "lost"]) / runs
        assert found.by_event["auction"].value == gains[player, "auction"] / runs


def test_the_intervals_hold_the_exact_figures(port):
    report = simulate(port, runs=1500, turns=2, seed=0)
    # A roll brings two more one time in eight, so a turn has 4/3 rolls.
    windfalls = 2 * Fraction(4, 3) * Fraction(1, 4)
    assert holds(report.events["windfall"].per_run, windfalls)
    each = event_odds(ec.Session(port), "windfall").gains["Bo", "coins"]
    assert holds(report.gains["Bo", "coins"].by_event["windfall"], windfalls * each)
    busy = report.events["busy-day"]
    assert holds(busy.share_of_runs, 1 - Fraction(7, 8) ** 2)
    assert holds(busy.first_turn, Fraction(8 + 2 * 7, 15))


def test_an_event_that_never_came_is_not_called_impossible(port):
    report = simulate(port, runs=1, turns=1, seed=0)
    missing = [it for it in report.events.values() if it.first_turn is None]
    assert missing
    assert all(it.per_run.value == 0 < it.per_run.high for it in missing)


def test_any_executor_gives_the_same_report(port):
    how = {"runs": 60, "seed": 5, "world": harbour.Harbour({"Ada": 3, "Bo": 50, "Cy": 0})}
    alone = simulate(port, **how)
    assert alone != simulate(port, runs=60, seed=5)
    with ThreadPoolExecutor(3) as threads:
        assert simulate(port, executor=threads, workers=3, **how) == alone
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert simulate(port, executor=processes, **how) == alone


def test_without_a_seed_the_report_names_the_one_that_repeats_it(port):
    report = simulate(port, runs=5)
    assert simulate(port, runs=5, seed=report.seed) == report
    assert simulate(port, runs=5).seed != report.seed


def test_the_given_world_is_copied_for_each_run(trial):
    game = trial(lambda ctx: ctx.emit(Pay("Ada", ctx.world.coins("Ada"))))
    world = harbour.Harbour({"Ada": 1})
    for source in (world, lambda: harbour.Harbour({"Ada": 1})):
        assert simulate(game, runs=4, turns=3, world=source).gains["Ada", "coins"].net.value == 7
    assert world.purses == {"Ada": 1}


def test_deciders_can_be_replaced_but_must_answer(port):
    def cautious(seed):
        return lambda decision: "no" if decision.event == "offer" else 0

    report = simulate(port, runs=20, seed=1, make_decider=cautious)
    assert [it.lost.value for it in report.gains.values()] == [0, 0, 0]
    with pytest.raises(ec.InputError, match="did not answer"):
        simulate(port, runs=20, seed=1, make_decider=lambda seed: lambda decision: None)


@attrs.frozen
class Income(ec.Step):
    def happen(self, ctx):
        ctx.emit(Pay("Ada", 100))


def test_gains_through_the_stand_in_host_count_under_no_event(trial):
    game = trial(lambda ctx: ctx.emit(Pay("Ada", 1)), Income)
    game = attrs.evolve(game, phases=(attrs.evolve(game.phases[0], stand_in=[Income()]),))
    found = simulate(game, runs=2, turns=4).gains["Ada", "coins"]
    assert {id: it.value for id, it in found.by_event.items()} == {None: 400, "trial": 4}
    assert found.net.value == 404


class Lazy(Executor):
    """Runs a task only when its result is wanted, and counts those that wait."""

    def __init__(self):
        self.waiting = self.most = 0

    def submit(self, function, *arguments):
        self.waiting += 1
        self.most = max(self.most, self.waiting)

        def result(timeout):
            self.waiting -= 1
            return function(*arguments)

        future = Future()
        future.result = result
        return future


def test_few_batches_are_in_flight(port):
    executor = Lazy()
    assert simulate(port, runs=300, turns=1, executor=executor, workers=3).runs == 300
    assert executor.most == 6


def test_memory_grows_with_neither_runs_nor_turns(trial):
    game = trial(lambda ctx: ctx.emit(Pay("Ada", 1)))

    def peak(runs, turns):
        gc.collect()
        tracemalloc.start()
        simulate(game, runs=runs, turns=turns, seed=0)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    simulate(game, runs=1, turns=2000)  # The game remembers its calendar, up to a limit.
    assert peak(1500, 1) < peak(100, 1) + 30_000
    assert peak(1, 2000) < 1.5 * peak(1, 400)


def test_ctrl_c_gives_the_runs_so_far(port):
    def impatient(done):
        if done > 3:
            raise KeyboardInterrupt

    with ThreadPoolExecutor(2) as threads, pytest.raises(Interrupted) as stopped:
        simulate(port, runs=10**9, seed=2, executor=threads, progress=impatient)
    report = stopped.value.report
    assert report == simulate(port, runs=report.runs, seed=2)


def test_an_error_names_the_seed_that_repeats_it(trial):
    game = trial(lambda ctx: ctx.emit(Pay("Ada", 1 // (ctx.roll("1d20") - 1))))
    with pytest.raises(ec.PluginError, match=r"^Run \d+, with the seed x/\d+: .* trial") as failure:
        simulate(game, turns=1, seed="x")
    seed = str(failure.value).split()[5].rstrip(":")
    with pytest.raises(ec.PluginError):
        ec.Session(game, seed=seed).play_turn()


def test_the_error_of_a_run_keeps_its_remedy(trial):
    game = trial(lambda ctx: None, reference_world=None)
    with pytest.raises(ec.WorldError, match=r"^Run 1, ") as failure:
        simulate(game)
    assert failure.value.remedy == "world"


@attrs.frozen
class Vague(ec.Effect):
    def gains(self):
        return [("Ada", "a lot")]


def test_malformed_gains_name_their_effect(trial):
    game = trial(lambda ctx: ctx.emit(Vague()), Vague, world=None, reference_world=None)
    with pytest.raises(ec.PluginError, match=r"Vague\.gains"):
        simulate(game)


def test_workers_that_cannot_be_given_the_plan_or_die_are_reported(port):
    with ProcessPoolExecutor(1) as pool, pytest.raises(ec.InputError, match="pickled"):
        simulate(port, runs=1, world=lambda: None, executor=pool)
    with (
        ProcessPoolExecutor(1, initializer=os._exit, initargs=(1,)) as pool,
        pytest.raises(ec.EventcoreError, match="A worker died"),
    ):
        simulate(port, executor=pool)


@pytest.mark.parametrize(
    "bad",
    [
        {"runs": 0},
        {"runs": "5"},
        {"turns": 0},
        {"turns": 10**7},
        {"workers": 0},
        {"seed": "x" * 200},
        {"world": object()},
    ],
    ids=lambda bad: next(iter(bad)),
)
def test_senseless_arguments_are_refused(port, bad):
    with pytest.raises(ec.InputError, match=next(iter(bad))):
        simulate(port, **bad)


def test_the_spread_and_the_worst_run_agree_with_games_played_by_hand(port):
    def net(seed):
        session = ec.Session(port, seed=seed, decider=ec.random_decider(seed))
        for _ in range(3):
            session.play_turn()
        effects = (it.effect for it in session.log if it.kind == "effect")
        return sum(it.amount for it in effects if it.player == "Cy")

    nets = {f"s/{number}": net(f"s/{number}") for number in range(1, 101)}
    found, ordered = (
        simulate(port, runs=100, turns=3, seed="s").gains["Cy", "coins"],
        sorted(nets.values()),
    )
    assert found.percentiles == {5: ordered[4], 50: ordered[49], 95: ordered[94]}
    assert (found.worst, found.worst_seed) == (ordered[0], min(nets, key=nets.get))


def test_a_run_without_gains_can_be_the_worst(trial):
    game = trial(lambda ctx: ctx.emit(Pay("Ada", 5)) if ctx.roll("1d10") > 1 else None)
    found = simulate(game, runs=60, turns=1, seed=1).gains["Ada", "coins"]
    session = ec.Session(game, seed=found.worst_seed)
    session.play_turn()
    assert found.worst == 0
    assert not [it for it in session.log if it.kind == "effect"]


def test_intervals_stay_inside_what_is_possible(trial):
    report = simulate(ec.load_game("eia"), runs=40, seed=1)
    firsts = [it.first_turn for it in report.events.values() if it.first_turn and it.first_turn.low]
    assert (min(it.low for it in firsts), max(it.high for it in firsts)) == (1, 12)
    game = trial(
        lambda ctx: ctx.emit(Pay("Ada", -90 * (ctx.roll("1d20") == 1))),
        measures=["coins"],
        players=["Ada"],
    )
    rare = simulate(game, runs=40, turns=1, seed=1).gains["Ada", "coins"]
    assert rare.net.value < rare.net.high == rare.by_event["trial"].high == 0


@attrs.frozen
class Tax(ec.Lasting):
    pass


@attrs.frozen
class Gloom(ec.Lasting):
    pass


@attrs.frozen
class CollectTax(ec.Step):
    def happen(self, ctx):
        if any(isinstance(it, Tax) for it in ctx.in_force(ec.Lasting)):
            ctx.emit(Pay("Ada", -1))


@attrs.frozen
class PayLater(ec.Step):
    def happen(self, ctx):
        ctx.emit(Pay("Ada", 1), Pay("Ada", 1))


@ec.event
class Fickle(ec.Event):
    def skip(self, ctx):
        return ec.Skip("it is early") if ctx.turn == 1 else None

    def happen(self, ctx):
        ctx.roll("1d6")
        if ctx.turn > 3:
            ctx.then(PayLater(), PayLater())


@ec.event
class Begins(ec.Event):
    what: str

    def happen(self, ctx):
        ctx.begin({"tax": Tax, "gloom": Gloom}[self.what](), until=ec.turns(1))


@ec.event
class Herald(ec.Event):
    def happen(self, ctx):
        ctx.then(Begins("gloom"))


def test_coming_up_being_skipped_changing_something_and_having_a_price(plugin):
    steps = [Fickle, Begins("tax"), Herald, ec.Text("News", once=True)]
    toy = plugin(
        ec.GameInfo("toy", world=harbour.World, reference_world=harbour.Harbour),
        events=[Begins("gloom")],
        phases=[ec.Phase("day", steps, stand_in=[CollectTax()])],
        types=[Pay, Tax, Gloom, PayLater],
    )
    report = simulate(ec.load_game(plugins=[toy]), runs=2, turns=5)
    counts = {
        id: [each.value for each in (it.came_up, it.skipped, it.per_run, it.changed)]
        for id, it in report.events.items()
    }
    assert counts["fickle"] == [5, 1, 4, 2]
    assert counts["news"] == [5, 4, 1, 0]
    assert counts["herald"] == counts["begins-tax"] == [5, 0, 5, 5]
    assert report.unpriced == ("begins-gloom",)


def test_raising_from_progress_cancels(port):
    def cancel(done):
        raise LookupError

    with pytest.raises(LookupError):
        simulate(port, runs=10**9, progress=cancel)


@pytest.mark.parametrize("rolls", [1, 3])
def test_a_count_is_at_most_what_the_turns_allow(plugin, rolls):
    table = ec.Table("t", "1d4", {(1, 3): ec.Text("Rain"), 4: None})
    phase = ec.Phase("p", [ec.RollOn("t")] * rolls)
    game = ec.load_game(plugins=[plugin(tables=[table], phases=[phase])])
    rains = [simulate(game, runs=2, turns=6, seed=seed).events["rain"] for seed in range(8)]
    assert max(it.per_run.high for it in rains) == max(it.came_up.high for it in rains) == 6 * rolls
    assert all(it.per_run.value <= it.per_run.high for it in rains)
