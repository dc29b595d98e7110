"""Finding the events whose consequences the report puts no number on."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import attrs

from eventcore import Effect, EventcoreError, Game, Lasting
from eventcore.analysis._runs import Plan
from eventcore.analysis._tally import NO_SOURCE, Tally

_LONGEST_TRIAL = 12


def unpriced(plan: Plan, game: Game, tally: Tally) -> tuple[str, ...]:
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
    seed = plan.seed
    session, run = plan.start(game, seed=seed, decider=plan.make_decider(seed))
    # A value from the middle of a run may name something that the starting position lacks.
    with suppress(EventcoreError):
        with session.ruling("A trial") as ruling:
            for value in values:
                (ruling.emit if isinstance(value, Effect) else ruling.begin)(value)
        for _ in range(min(plan.turns, _LONGEST_TRIAL)):
            if not run.gains:
                session.play_turn()
    return bool(run.gains)
