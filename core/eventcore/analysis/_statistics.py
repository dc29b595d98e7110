"""From the sums of a simulation to its report."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from math import ceil
from typing import Any

import attrs

from eventcore import Effect, EventcoreError, Game, Lasting
from eventcore.analysis._intervals import Estimate, mean, proportion, rate, within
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
        key: Difference(_mean(tallies[0], "more net", *key), sources[key])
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
        _unpriced(plan, game, tally),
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
    sources = _by_event(tally, "from")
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
                sources[key],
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


def _by_event(tally: Tally, what: str) -> Mapping[tuple[str, str], dict[str | None, Estimate]]:
    """Return each event's part in what each (player, measure) nets, the largest first."""
    sources: dict[tuple[str, str], dict[str | None, Estimate]] = defaultdict(dict)
    for figure in sorted(tally.sums, key=lambda it: (-abs(tally.sums[it].total), it)):
        if figure[0] == what:
            sources[figure[1], figure[2]][figure[3] or None] = _mean(tally, *figure)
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
    events = [it for it in game.events if ("acted", it) in tally.sums and it not in sources]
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
