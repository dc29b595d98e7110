"""Each event's overall chance on one roll, through all the sub-tables that it leads to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import chain, combinations
from math import prod
from typing import Any, TypeAlias

from eventcore import EventcoreError, RollOn, Session, Text, random_decider
from eventcore.analysis._events import WorldOnDemand
from eventcore.analysis._tables import Results, result_chances
from eventcore.records import Decided, Rolled, Skipped

Rolls: TypeAlias = Mapping[RollOn, Mapping[Results, Fraction]]
"""For each roll that can be reached, the chance of each list of results."""

_MOST_ROUNDS = 10_000
_CLOSE_ENOUGH = 1e-14


def overall_odds(session: Session, table: str | RollOn) -> dict[str, Fraction | float]:
    """Return each event's chance to come up at least once, when a table is rolled now.

    The roll is followed through every sub-table, as `table_odds` gives them in this position,
    and through every event that always rolls on a table.

    The likeliest event is first. A chance is an exact `Fraction`, unless the tables lead back
    to themselves and can give the event twice. It is then a `float`, and may be irrational.
    """
    first = table if isinstance(table, RollOn) else RollOn(table)

    @cache
    def with_its_rolls(result: str | RollOn) -> Results:
        return (result, *_rolls_of(session, result)) if isinstance(result, str) else (result,)

    def rows_of(roll: RollOn) -> dict[Results, Fraction]:
        rows = result_chances(session, roll).items()
        return {tuple(chain(*map(with_its_rolls, results))): chance for results, chance in rows}

    rolls = _reachable(first, rows_of)
    # An event that cannot come twice has a chance equal to its expected number.
    chances: dict[str, Any] = _expected_numbers(rolls, first)
    repeated = _repeatable(rolls) if chances else _events_in(rolls)
    chances.update(_at_least_once(rolls, first, repeated) if repeated else {})
    return dict(sorted(chances.items(), key=lambda it: (-it[1], it[0])))


class _Enough(BaseException):
    """Ends a trial early. No `except Exception` in the engine or a plugin can swallow it."""


def _rolls_of(session: Session, event: str) -> list[RollOn]:
    """Return the rolls on tables that an event makes in this position, whatever the luck.

    Those are its plain rolls, in its own step or in the steps that it schedules, up to the first
    thing of another kind that chance or a player decides.
    """
    if type(session.game.events[event]) is Text:
        return []
    found: list[RollOn] = []
    rolled_at_once = False

    def listen(source: str | None, depth: int, entries: Sequence[Any]) -> None:
        nonlocal rolled_at_once
        # The event comes up at depth 0 and happens at depth 1.
        if source != event or depth not in (1, 2):
            return
        if rolled_at_once:  # What follows belongs to the rows that it has rolled.
            raise _Enough
        again = False
        for kind, _, _, keywords in entries:
            if kind is Rolled and keywords["table"] and not keywords["modifiers"]:
                if not again:
                    found.append(RollOn(keywords["table"]))
                rolled_at_once, again = depth == 1, depth == 2
            elif kind.of_chance or kind is Decided:
                raise _Enough
            elif kind is Skipped:
                again = True

    world, decider = WorldOnDemand(session.world, None), random_decider(0)
    trial = session.fork(world=world, seed=0, decider=decider, log=False, queued=False)
    trial.listener = listen
    # What an event raises is for its own odds to report.
    with suppress(_Enough, EventcoreError):
        trial.trigger(event)
    return found


def _links(rows: Iterable[Results]) -> list[RollOn]:
    return [it for results in rows for it in results if isinstance(it, RollOn)]


def _reachable(first: RollOn, rows_of: Callable[[RollOn], Mapping[Results, Fraction]]) -> Rolls:
    rolls, waiting = {}, [first]
    while waiting:
        if (roll := waiting.pop()) not in rolls:
            rolls[roll] = rows_of(roll)
            waiting += _links(rolls[roll])
    return rolls


def _events_in(rolls: Rolls) -> set[str]:
    return {it for results in chain(*rolls.values()) for it in results if isinstance(it, str)}


def _expected_numbers(rolls: Rolls, first: RollOn) -> dict[str, Fraction]:
    """Return how often each event comes up on average, or nothing if the rolls have no bound.

    This is Gaussian elimination: one roll after another is replaced by what it brings.
    """
    found: dict[Any, Fraction] = defaultdict(Fraction, {first: Fraction(1)})
    brings: dict[RollOn, dict[Any, Fraction]] = {it: defaultdict(Fraction) for it in rolls}
    for roll, rows in rolls.items():
        for results, chance in rows.items():
            for result in results:
                brings[roll][result] += chance
    for roll in rolls:
        its = brings.pop(roll)
        if (again := its.pop(roll, 0)) >= 1:
            return {}
        for other in (it for it in (found, *brings.values()) if roll in it):
            times = other.pop(roll) / (1 - again)
            for result, number in its.items():
                other[result] += times * number
    return found


def _repeatable(rolls: Rolls) -> set[str]:
    """Return the events that two results of one row can both lead to."""

    @cache
    def events_from(start: str | RollOn) -> set[str]:
        if isinstance(start, str):
            return {start}
        return _events_in(_reachable(start, rolls.__getitem__))

    pairs = {pair for results in chain(*rolls.values()) for pair in combinations(results, 2)}
    return {it for one, other in pairs for it in events_from(one) & events_from(other)}


def _at_least_once(rolls: Rolls, first: RollOn, events: set[str]) -> dict[str, Fraction | float]:
    """Work each chance out from those of the sub-tables, and repeat if they form a circle."""
    try:
        graph = {roll: _links(rows) for roll, rows in rolls.items()}
        order, rounds = list(TopologicalSorter(graph).static_order()), 1
        number: Any = Fraction
    except CycleError:
        order, rounds, number = list(reversed(list(rolls))), _MOST_ROUNDS, float
    direct: dict[tuple[RollOn, str], Fraction] = defaultdict(Fraction)
    linked = defaultdict(list)
    for roll, rows in rolls.items():
        for results, chance in rows.items():
            for event in events.intersection(results):
                direct[roll, event] += chance
            if links := _links([results]):
                linked[roll].append((results, links, number(chance)))

    found = {}
    for event in events:
        hit = dict.fromkeys(rolls, number(0))
        for _ in range(rounds):
            before = sum(hit.values())
            for roll in order:
                hit[roll] = number(direct.get((roll, event), 0)) + sum(
                    chance * (1 - prod(1 - hit[it] for it in links))
                    for results, links, chance in linked[roll]
                    if event not in results
                )
            if sum(hit.values()) - before < _CLOSE_ENOUGH:
                break
        found[event] = hit[first]
    return found
