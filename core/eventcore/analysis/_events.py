"""`event_odds`: running the real event down every branch."""

import copy
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from eventcore import (
    Decider,
    Decision,
    Effect,
    Event,
    EventcoreError,
    PluginError,
    ReferenceWorld,
    Session,
    WorldError,
)
from eventcore.analysis._branches import Branch, GivenUp, Tree
from eventcore.analysis._odds import EventOdds
from eventcore.analysis._outcomes import Outcomes, Result
from eventcore.analysis._requirements import check_count, check_session
from eventcore.analysis._totals import Calculator
from eventcore.records import Decided, Emitted

DEFAULT_BUDGET = 100_000
MAX_BUDGET = 100_000_000

_LONGEST_CHAIN = 100
"""The engine's limit on steps that each schedule the next."""
# What a step, a question and a copy of the world cost on top of their records, which cost 1 each.
_STEP_COST = 2
_QUESTION_COST = 1
_COPY_COST = 10


def event_odds(
    session: Session,
    event: Event | type[Event] | str,
    *,
    decider: Decider | None = None,
    copy_world: Callable[[Any], object] | None = None,
    budget: int = DEFAULT_BUDGET,
) -> EventOdds:
    """Return the odds of what `session.trigger(event)` would do.

    Neither the session nor its world changes, and its seed plays no part. A step that waits
    for a decision is left out, as if it had not begun.

    Args:
        session: The position.
        event: The event, or its id.
        decider: Answers the event's decisions, once for each different one. Without it, or
            where it returns `None`, each option is as likely as the decision's weights say,
            or else equally likely.
        copy_world: Given a host's own world, returns an independent copy, as `copy.deepcopy`
            does. The copy's `apply` must not reach the live game.
        budget: The limit on exact work. Each roll, pick and effect costs about one unit. The
            likeliest branches come first, and the rest is reported as `unexplored`. Sampling that
            rest for `estimates` takes up to a third of the budget more.

    Raises:
        WorldError: The host has its own world and gave no `copy_world`.
        PluginError: The event raises on some branch.
    """
    check_session(session)
    check_count("budget", budget, MAX_BUDGET)
    id = session.game.event(event).id
    copier = copy_world or _own_copier(session)
    world = copier(session.world)
    if copy_world and (world is None or world is session.world):
        raise WorldError("copy_world must return a new world, or odds would change the game.")
    start = session.fork(world=WorldOnDemand(world, copier), seed=0, log=False, queued=False)
    # Each branch is replayed many times, and must get the same answer each time.
    decider = cache(decider) if decider else None
    calculator = Calculator(lazy=True)
    with suppress(EventcoreError):
        return _explore(start, id, decider, budget, calculator)
    # Perhaps the event gave an open total to code that insists on a real `int`.
    calculator.lazy = False
    return _explore(start, id, decider, budget, calculator)


class WorldOnDemand:
    """A world that is copied only when a step reads it after an effect. Most events never do.

    Without a function that copies it, it ignores effects.
    """

    def __init__(self, shared: object, copy_world: Callable[[Any], object] | None) -> None:
        self.__shared, self.__copy = shared, copy_world
        self.__world: Any = shared
        self.__effects: list[Effect] = []

    def start_anew(self) -> None:
        self.__world, self.__effects = self.__shared, []

    def apply(self, effect: Effect) -> None:
        self.__effects.append(effect)

    def __getattr__(self, name: str) -> Any:
        if self.__effects and self.__copy:
            if self.__world is self.__shared:
                self.__world = self.__copy(self.__shared)
            # A deep copy turns open totals into plain numbers.
            effects, self.__effects = copy.deepcopy(self.__effects), []
            for effect in effects:
                self.__world.apply(effect)
        return getattr(self.__world, name)


def _explore(
    start: Session, event: str, decider: Decider | None, budget: int, calculator: Calculator
) -> EventOdds:
    """Follow the likeliest branches until the budget is used, then sample the others."""
    tree, outcomes = Tree(calculator), Outcomes()
    for branch in tree.explore(budget):
        if (outcome := _play(start, event, decider, branch, outcomes)) is not None:
            outcomes.explored[outcome] += branch.probability
    for branch in tree.sample(budget // 3):
        if (outcome := _play(start, event, decider, branch, outcomes)) is not None:
            outcomes.sampled[outcome] += 1
    return outcomes.odds(event)


def _play(
    start: Session, event: str, decider: Decider | None, branch: Branch, outcomes: Outcomes
) -> Result | None:
    """Return the outcome of one run, or `None` if it may be endless. Set the branch's cost."""

    def decide(decision: Decision) -> Any:
        answer = decider(decision) if decider else None
        return branch.decide(decision) if answer is None and decision.options else answer

    start.world.start_anew()
    branch.calculator.work = 0
    session = start.fork(world=start.world, dice=branch, decider=decide)
    steps: list[tuple[int, Sequence[Any]]] = []
    session.listener = lambda _, depth, entries: steps.append((depth, entries))
    outcome = None
    try:
        if session.game.decks:
            session.proceed()  # Setting up the decks is no part of the event's outcome.
            _refuse_open_questions(session)
        first = len(steps)
        session.trigger(event)
        _refuse_open_questions(session)
        outcome = outcomes.of([it for _, entries in steps[first:] for it in entries])
    except GivenUp:
        pass
    except PluginError:
        if not (branch.taken and steps and steps[-1][0] >= _LONGEST_CHAIN):
            raise
    branch.cost = branch.calculator.work + _cost(steps, len(branch.taken))
    return outcome


def _cost(steps: Sequence[tuple[int, Sequence[Any]]], forks: int) -> int:
    """Return what a run has cost. A step that follows an effect may need a copy of the world."""
    kinds = [entry[0] for _, entries in steps for entry in entries]
    copies = any(entry[0] is Emitted for _, entries in steps[:-1] for entry in entries)
    extra = _STEP_COST * len(steps) + _QUESTION_COST * kinds.count(Decided) + _COPY_COST * copies
    return max(len(kinds), forks) + extra


def _own_copier(session: Session) -> Callable[[Any], object]:
    if isinstance(session.world, ReferenceWorld):
        return lambda world: world.copy()
    if session.game.info.world is None and session.missing is None:
        return copy.deepcopy
    raise WorldError(
        "Odds try the event out on copies of the world, and eventcore cannot copy a "
        "host's own. Pass a function that does, such as copy_world=copy.deepcopy."
    )


def _refuse_open_questions(session: Session) -> None:
    for decision in session.pending:
        raise WorldError(f"Odds need a world that can answer this itself: {decision.prompt}")
