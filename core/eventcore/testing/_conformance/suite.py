"""Running the checks in order, and turning what they raise into verdicts."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from eventcore import EventcoreError
from eventcore.testing._conformance import (
    answers,
    determinism,
    isolation,
    playing,
    saving,
    translations,
)
from eventcore.testing._conformance.check_run import CheckRun
from eventcore.testing._conformance.differences import Fault
from eventcore.testing._conformance.plan import CHECKS, Verdict
from eventcore.testing._conformance.strict_world import OutsideProtocol


class _Check(NamedTuple):
    """`run` returns what it covered, or raises. If one of `needs` fails, it would only mislead."""

    run: Callable[[CheckRun], str]
    needs: tuple[str, ...] = ()


_REPEATABLE = ("play", "values", "chance", "globals")
_SUITE = {
    "play": _Check(playing.play),
    "values": _Check(saving.values, ("play",)),
    "chance": _Check(determinism.chance, ("play", "values")),
    "globals": _Check(determinism.no_globals, ("play", "values", "chance")),
    "world": _Check(isolation.world, ("play",)),
    "answers": _Check(answers.answers, ("play", "world")),
    "events": _Check(playing.events, ("play",)),
    "options": _Check(playing.options, ("play",)),
    "signals": _Check(playing.signals, ("play",)),
    "scarcity": _Check(playing.scarcity, ("play",)),
    "saves": _Check(saving.saves, _REPEATABLE),
    "order": _Check(determinism.order, (*_REPEATABLE, "world")),
    "hashes": _Check(determinism.hashes, _REPEATABLE),
    "forks": _Check(isolation.forks, _REPEATABLE),
    "views": _Check(isolation.views, _REPEATABLE),
    "language": _Check(translations.language),
}


def run_suite(run: CheckRun, on_start: Callable[[str], None]) -> Iterator[Verdict]:
    """The verdict of each check that the plan asks for, and of those that they rest on."""
    only = run.plan.only or CHECKS
    wanted = {*only, *(need for name in only for need in _SUITE[name].needs)}
    failed: list[str] = []
    for name in (it for it in CHECKS if it in wanted):
        if causes := [need for need in _SUITE[name].needs if need in failed]:
            yield Verdict(name, "skipped", f"it needs the check {causes[0]} to pass")
            continue
        on_start(name)
        try:
            yield Verdict(name, "passed", _SUITE[name].run(run))
        except (Exception, SystemExit, OutsideProtocol) as error:
            failed.append(name)
            command = run.plan.command(name, run.seed)
            yield Verdict(name, "failed", explain(run, error), run.seed, command)


def explain(run: CheckRun, error: BaseException) -> str:
    """The circumstances, the cause, and the plugin's line at which it arose."""
    if isinstance(error, Fault | EventcoreError):
        cause = str(error)
    else:
        cause = f"The {run.author or 'check'} raised {type(error).__name__}: {error}"
    frames: list[traceback.FrameSummary] = []
    link: BaseException | None = error
    while link is not None:
        frames += traceback.extract_tb(link.__traceback__)
        link = link.__cause__
    return "\n".join([*getattr(error, "__notes__", ()), cause, *place(run, frames)])


def place(run: CheckRun, frames: Iterable[traceback.FrameSummary]) -> list[str]:
    """The innermost line of the plugin's own code among `frames`, if there is one."""
    files = {getattr(module, "__file__", None) for module in run.modules.values()}
    own = [frame for frame in frames if frame.filename in files]
    return [f"At {it.filename}:{it.lineno}, in {it.name}: {it.line}" for it in own[-1:]]
