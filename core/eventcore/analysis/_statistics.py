"""From the sums of a simulation to its report."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from math import ceil
from typing import Any

import attrs

from eventcore import Effect, Event, EventcoreError, Game, Lasting
from eventcore.analysis._intervals import Estimate, proportion, within
from eventcore.analysis._report import Balance, Difference, Frequency, Report
from eventcore.analysis._runs import Plan
from eventcore.analysis._tally import NO_SOURCE, Tally

PERCENTILES = (5, 50, 95)
_LONGEST_TRIAL = 12


def report_of(plan: Plan, tallies: Sequence[Tally]) -> Report:
    """Return the report on one or more runs, from the tally of each of the plan's games."""
    report = _report(plan, plan.games[0], tallies[0], watchable=True)
    if len(tallies) == 1:
        return report
    baseline = _report(plan, plan.games[1], tallies[1], watchable=False)
    sources = _by_event(tallies[0], "more from")
    differences = {
        key: Difference(tallies[0].mean("more net", *key), sources[key])
        for key in {**report.gains, **baseline.gains}
    }
    return attrs.evolve(report, baseline=baseline, differences=differences)


def _report(plan: Plan, game: Game, tally: Tally, *, watchable: bool) -> Report:
    events = sorted(game.events, key=lambda it: (-tally.sums["played", it].total, it))
    return Report(
        game.name,
        game.title,
        dict(game.options),
        game.expansions,
        plan.seed,
        tally.runs,
        plan.turns,
        {id: _frequency(game.events[id], tally, plan.turns) for id in events},
        _balances(game, plan.players or game.info.players, tally, plan.seed if watchable else None),
        _unpriced(plan, game, tally),
    )


def _frequency(event: Event, tally: Tally, turns: int) -> Frequency:
    firsts = tally.spreads["first turn", event.id]
    hits = firsts.total()
    # An event comes up at most once a turn, unless some run shows otherwise.
    in_a_turn = ceil(max(tally.spreads["came up", event.id], default=1) / turns)

    def times(what: str) -> Estimate:
        return within(tally.sums[what, event.id].rate(tally.runs), 0, in_a_turn * turns)

    return Frequency(
        event.title,
        times("played"),
        proportion(hits, tally.runs),
        within(tally.sums["first turn", event.id].mean(hits), 1, turns) if hits else None,
        dict(sorted(firsts.items())),
        *map(times, ("came up", "skipped", "changed")),
    )


def _balances(
    game: Game, players: Sequence[str], tally: Tally, seed: str | None
) -> dict[tuple[str, str], Balance]:
    sources = _by_event(tally, "from")
    met, balances = list(sources), {}
    for measure in _declared_first(game.info.measures, (it for _, it in met)):
        for player in _declared_first(players, (who for who, it in met if it == measure)):
            net = "net", player, measure
            worst, number = tally.worst_of(net)
            balances[player, measure] = Balance(
                tally.mean("gained", player, measure),
                tally.mean("lost", player, measure),
                tally.mean(*net),
                sources[player, measure],
                _percentiles(tally.spreads[net], tally.runs),
                worst if isinstance(worst, int) else float(worst),
                seed and f"{seed}/{number}",
            )
    return balances


def _by_event(tally: Tally, what: str) -> Mapping[tuple[str, str], dict[str | None, Estimate]]:
    """Return each event's part in what each (player, measure) nets, the largest first."""
    sources: dict[tuple[str, str], dict[str | None, Estimate]] = defaultdict(dict)
    for figure in sorted(tally.sums, key=lambda it: (-abs(tally.sums[it].total), it)):
        if figure[0] == what:
            sources[figure[1], figure[2]][figure[3] or None] = tally.mean(*figure)
    return sources


def _percentiles(nets: Mapping[float, int], runs: int) -> dict[int, float]:
    counts = {**nets, 0: runs - sum(nets.values())}
    values = sorted(counts)
    percent_below = list(accumulate(100 * counts[it] for it in values))
    return {it: values[bisect_left(percent_below, it * runs)] for it in PERCENTILES}


def _declared_first(declared: Iterable[str], met: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*map(str, declared), *sorted(met)]))


def _unpriced(plan: Plan, game: Game, tally: Tally) -> tuple[str, ...]:
    """Return the events that changed something, but never gave or cost anyone anything.

    The stand-in host does not say which event its gains are due to. So the lasting values of
    each event, and then its effects, are tried alone in a game where only the stand-in plays.
    """
    sources = {figure[3] for figure in tally.sums if figure[0] == "from"}
    events = [it for it in game.events if tally.sums["acted", it].total and it not in sources]
    if NO_SOURCE not in sources:
        return tuple(events)
    alone = game.cached(_stand_in_alone)

    def is_priced(event: str, kind: type[Lasting | Effect]) -> bool:
        values = [game.from_data(it, kind) for it in tally.examples.get((event, kind), ())]
        return bool(values) and _host_prices(plan, alone, values)

    return tuple(it for it in events if not (is_priced(it, Lasting) or is_priced(it, Effect)))


def _stand_in_alone(game: Game) -> Game:
    return attrs.evolve(game, phases=tuple(attrs.evolve(it, steps=()) for it in game.phases))


def _host_prices(plan: Plan, game: Game, values: Iterable[Any]) -> bool:
    session, run = plan.start(game, seed=plan.seed, decider=plan.make_decider(plan.seed))
    # A value from the middle of a run may name something that the starting position lacks.
    with suppress(EventcoreError):
        with session.ruling("A trial") as ruling:
            for value in values:
                (ruling.emit if isinstance(value, Effect) else ruling.begin)(value)
        for _ in range(min(plan.turns, _LONGEST_TRIAL)):
            if any(it[0] == "net" for it in run.figures):
                break
            session.play_turn()
    return any(it[0] == "net" for it in run.figures)
