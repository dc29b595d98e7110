"""From the sums of a simulation to its report."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import ceil

import attrs

from eventcore import Game
from eventcore.analysis._intervals import Estimate, mean, proportion, rate, within
from eventcore.analysis._prices import unpriced
from eventcore.analysis._report import Balance, Difference, Frequency, Report
from eventcore.analysis._runs import Batch, Plan
from eventcore.analysis._tally import Tally

PERCENTILES = (5, 50, 95)


def report_of(plan: Plan, batch: Batch) -> Report:
    """Return the report on one or more runs."""
    report = _report(plan, plan.game, batch.tally, watchable=True)
    if plan.against is None:
        return report
    baseline = _report(plan, plan.against, batch.baseline, watchable=False)
    tally = batch.differences
    sources = _sources(tally)
    differences = {
        key: Difference(
            _mean(tally, "net", *key),
            {it or None: _mean(tally, "from", *key, it) for it in sources[key]},
        )
        for key in {**report.gains, **baseline.gains}
    }
    return attrs.evolve(report, baseline=baseline, differences=differences)


def _report(plan: Plan, game: Game, tally: Tally, *, watchable: bool) -> Report:
    return Report(
        game.name,
        game.title,
        dict(game.options),
        game.expansions,
        plan.seed,
        tally.runs,
        plan.turns,
        _frequencies(game, tally, plan.turns),
        _balances(game, plan.players or game.info.players, tally, plan.seed if watchable else None),
        unpriced(plan, game, tally),
    )


def _frequencies(game: Game, tally: Tally, turns: int) -> dict[str, Frequency]:
    first_turns: dict[str, dict[int, int]] = {event: {} for event in game.events}
    for (event, turn), runs in sorted(tally.first_turns.items()):
        first_turns[event][turn] = runs
    found = {}
    for event in sorted(game.events, key=lambda it: (-tally.sums_of("played", it).total, it)):
        firsts = first_turns[event]
        hits, total, squares = (sum(n * it**k for it, n in firsts.items()) for k in range(3))
        found[event] = Frequency(
            game.events[event].title,
            _times(tally, "played", event, turns),
            proportion(hits, tally.runs),
            within(mean(total, squares, hits), 1, turns) if hits else None,
            firsts,
            *(_times(tally, it, event, turns) for it in ("came up", "skipped", "changed")),
        )
    return found


def _balances(
    game: Game, players: Sequence[str], tally: Tally, seed: str | None
) -> dict[tuple[str, str], Balance]:
    sources = _sources(tally)
    nets: defaultdict[tuple[str, str], dict[float, int]] = defaultdict(dict)
    for (player, measure, net), runs in tally.nets.items():
        nets[player, measure][net] = runs
    met, balances = list(sources), {}
    for measure in _declared_first(game.info.measures, (it for _, it in met)):
        for player in _declared_first(players, (who for who, it in met if it == measure)):
            key = player, measure
            worst, number = tally.worst_of(*key)
            balances[key] = Balance(
                _mean(tally, "gained", *key),
                _mean(tally, "lost", *key),
                _mean(tally, "net", *key),
                {it or None: _mean(tally, "from", *key, it) for it in sources[key]},
                _percentiles(nets[key], tally.runs),
                worst if isinstance(worst, int) else float(worst),
                seed and f"{seed}/{number}",
            )
    return balances


def _mean(tally: Tally, *figure: str) -> Estimate:
    return tally.sums_of(*figure).mean(tally.runs)


def _times(tally: Tally, what: str, event: str, turns: int) -> Estimate:
    """Return a count in a run. It is at most once a turn, unless some run shows otherwise."""
    in_a_turn = max(ceil(tally.most[event] / turns), 1)
    total, squares, _ = tally.sums_of(what, event)
    return within(rate(total, squares, tally.runs), 0, in_a_turn * turns)


def _sources(tally: Tally) -> defaultdict[tuple[str, str], list[str]]:
    """Return the events that gave or cost each (player, measure) something, the largest first."""
    sources = defaultdict(list)
    for figure in sorted(tally.sums, key=lambda it: (-abs(tally.sums[it].total), it)):
        if figure[0] == "from":
            sources[figure[1], figure[2]].append(figure[3])
    return sources


def _percentiles(nets: Mapping[float, int], runs: int) -> dict[int, float]:
    counts = {**nets, 0: runs - sum(nets.values())}
    values = sorted(counts)
    percent_below = list(accumulate(100 * counts[it] for it in values))
    return {it: values[bisect_left(percent_below, it * runs)] for it in PERCENTILES}


def _declared_first(declared: Iterable[str], met: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*map(str, declared), *sorted(met)]))
