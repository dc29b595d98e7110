"""Starting a simulation or a comparison, and its progress and plots."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from starlette.responses import Response

from eventcore import Game, ReferenceWorld
from eventcore.analysis import Balance, Difference, Report
from eventcore.forms import in_words
from eventcore_web import simulations
from eventcore_web.fields import Number
from eventcore_web.position import position_of
from eventcore_web.visit import Page, Visit, go_to

_RUNS = Number(1, simulations.MAX_RUNS)
_TURNS = Number(1, simulations.MAX_TURNS)
_INPUTS = ("runs", "turns", "seed", "compare")


class Plot(NamedTuple):
    """Each player's figures in one measure. `reach` is the largest distance from zero."""

    measure: str
    rows: list[tuple[str, Balance | Difference]]
    reach: float


class Played(NamedTuple):
    """How many times an event is played in a game, with the default rules and with the others."""

    title: str
    before: float
    after: float


def form(visit: Visit) -> Page:
    """Show the form for a simulation, and the latest ones of this game."""
    position = position_of(visit)
    game, origin = position.session.game, _origin(visit, position.path)
    latest = [it for it in visit.site.simulations.latest() if it.plan.game.name == game.name]
    # What the address does not say is as it was in the last run.
    typed = next((it.form for it in latest if it.origin == origin), {})
    if "runs" in visit.sent:
        typed = _typed(visit)
    return Page(
        "simulate.html",
        position=position,
        campaign=position.campaign,
        game=game,
        runs=_RUNS,
        turns=_TURNS,
        typed={name: values[0] for name, values in typed.items() if values},
        rules=rules_of(game),
        latest=[(it, rules_of(it.plan.game)) for it in latest],
    )


def start(visit: Visit) -> Response:
    """Start a simulation. A comparison plays the game with its default rules too."""
    site, position = visit.site, position_of(visit)
    game, world = position.session.game, position.session.world
    without = None
    if visit.text("compare") and rules_of(game):
        without = site.library.guarded(lambda: game.with_rules(options={}, expansions=[]))
    plan = simulations.Plan(
        game,
        without,
        world if isinstance(world, ReferenceWorld) else None,
        runs=_RUNS.read(visit.sent, "runs", "Games"),
        turns=_TURNS.read(visit.sent, "turns", "Turns"),
        seed=visit.text("seed") or None,
    )
    form = {**position.query, **_typed(visit)}
    simulation = site.simulations.start(plan, _origin(visit, position.path), form)
    return go_to(f"{visit.home}/simulations/{simulation.id}")


def result(visit: Visit) -> Page:
    """Show a simulation's progress, and at last its plots."""
    simulation = visit.site.simulations.find(visit.number_in_path("simulation"))
    status = simulation.status
    outcome = None if status == "running" else simulation.outcome.result()
    values = {"simulation": simulation, "status": status, "rules": rules_of(simulation.plan.game)}
    if not isinstance(outcome, Report):
        return Page("simulation.html", **values, fault=outcome)
    events = {**(outcome.baseline or outcome).events, **outcome.events}
    return Page(
        "simulation.html",
        **values,
        report=outcome,
        titles={id: it.title for id, it in events.items()},
        gains=_plots(outcome.gains),
        differences=_plots(outcome.differences),
        played_differently=_played_differently(outcome),
    )


def cancel(visit: Visit) -> Response:
    """Stop a simulation."""
    id = visit.number_in_path("simulation")
    visit.site.simulations.cancel(id)
    return go_to(f"{visit.home}/simulations/{id}")


def rules_of(game: Game[Any]) -> list[str]:
    """Return the expansions that are on, and the options that differ from their defaults."""
    expansions = [it.info.title or in_words(it.info.name) for it in game.plugins[1:]]
    return expansions + [
        f"{in_words(it.name)}: {('yes' if value else 'no') if isinstance(value, bool) else value}"
        for it in game.declared_options
        if (value := game.options[it.name]) != it.default
    ]


def _origin(visit: Visit, path: str) -> str:
    return f"{path.removeprefix(visit.home)}/simulations"


def _typed(visit: Visit) -> dict[str, list[str]]:
    return {name: [visit.text(name)] for name in _INPUTS if visit.text(name)}


def _plots(figures: Mapping[tuple[str, str], Balance | Difference]) -> list[Plot]:
    """Return a plot for each measure that an event has changed."""
    rows, reach = defaultdict(list), defaultdict[str, float](float)
    for (player, measure), it in figures.items():
        ends = [it.net.value, it.net.low, it.net.high]
        ends += [it.gained.value, it.lost.value] if isinstance(it, Balance) else []
        rows[measure].append((player, it))
        reach[measure] = max(reach[measure], *(abs(end or 0) for end in ends))
    return [
        Plot(measure, its, reach[measure] or 1)
        for measure, its in rows.items()
        if any(it.by_event for _, it in its)
    ]


def _played_differently(report: Report) -> list[Played]:
    """Return the events that a comparison has played more or less often, the largest gap first."""
    sides = [it.events for it in (report.baseline or report, report)]
    found = [
        Played(event.title, *(side[id].per_run.value if id in side else 0 for side in sides))
        for id, event in {**sides[0], **sides[1]}.items()
    ]
    changed = [it for it in found if it.before != it.after]
    return sorted(changed, key=lambda it: -abs(it.after - it.before))
