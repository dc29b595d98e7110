"""The process in which the checks run. It reads its job, and sends back pickled messages."""

import faulthandler
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable

from eventcore import EventcoreError
from eventcore.testing._conformance import determinism, playing, saving, strict_world
from eventcore.testing._conformance.differences import Fault
from eventcore.testing._conformance.plan import CHECKS, Verdict
from eventcore.testing._conformance.playthrough import CheckRun
from eventcore.testing._conformance.process import read_job
from eventcore.testing._conformance.translations import language
from eventcore.testing._conformance.views import views

_LOOKS = 10
"""How often the watchdog looks within one time limit."""
_REPEATABLE = ("play", "values", "chance", "globals")
_SUITE: dict[str, tuple[Callable[[CheckRun], str], tuple[str, ...]]] = {
    "play": (playing.play, ()),
    "values": (saving.values, ("play",)),
    "chance": (determinism.chance, ("play", "values")),
    "globals": (determinism.no_globals, ("play", "values", "chance")),
    "world": (strict_world.world, ("play",)),
    "answers": (strict_world.answers, ("play", "world")),
    "events": (playing.events, ("play",)),
    "options": (playing.options, ("play",)),
    "signals": (playing.signals, ("play",)),
    "scarcity": (playing.scarcity, ("play",)),
    "saves": (saving.saves, _REPEATABLE),
    "order": (strict_world.order, (*_REPEATABLE, "world")),
    "hashes": (determinism.hashes, _REPEATABLE),
    "forks": (saving.forks, _REPEATABLE),
    "views": (views, _REPEATABLE),
    "language": (language, ()),
}
"""Each check, which returns what it covered, and those without which it would only mislead."""


def main() -> None:
    """Do the job on standard input."""
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a plugin prints must not get among the messages.

    def send(kind: str, content: object) -> None:
        channel.write(pickle.dumps((kind, content)))
        channel.flush()

    try:
        job, plan = read_job(sys.stdin.buffer)
    except (EventcoreError, ImportError, AttributeError) as error:
        return send("refused", str(error))
    run = CheckRun(plan, lambda seed: send("seed", seed))
    threading.Thread(target=_watch, args=(run, send), daemon=True).start()
    if job == "suite":
        _run_suite(run, send)
    else:
        for _ in run.seeds():
            try:
                send("transcript", run.transcript())
            except Exception as error:
                send("transcript", _explain(run, error))
    run.starting(None)
    return send("done", None)


def _run_suite(run: CheckRun, send: Callable[[str, object], None]) -> None:
    """Send the verdict of each check that the plan asks for, and of those that they rest on."""
    only = run.plan.only or CHECKS
    wanted = {*only, *(need for name in only for need in _SUITE[name][1])}
    failed: list[str] = []
    for name in (it for it in CHECKS if it in wanted):
        check, needs = _SUITE[name]
        if causes := [need for need in needs if need in failed]:
            send("verdict", Verdict(name, "skipped", f"it needs the check {causes[0]} to pass"))
            continue
        send("check", name)
        try:
            send("verdict", Verdict(name, "passed", check(run)))
        except (Exception, SystemExit, strict_world.OutsideProtocol) as error:
            failed.append(name)
            send("verdict", run.plan.failure(name, run.seed, _explain(run, error)))


def _watch(run: CheckRun, send: Callable[[str, object], None]) -> None:
    """End the process if one step takes longer than the time limit."""
    limit, starts, looks = run.plan.time_limit, -1, 0
    while looks < _LOOKS:
        # A loop inside C code would starve this thread, but not faulthandler's.
        faulthandler.dump_traceback_later(2 * limit + 2, exit=True)
        time.sleep(limit / _LOOKS)
        looks = looks + 1 if run.starts == starts and run.author else 0
        starts = run.starts
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    cause = f"The {run.author} never ends: one step ran past the time limit of {limit:g} s."
    send("stuck", "\n".join([cause, *_place(run, traceback.extract_stack(frame))]))
    os._exit(1)


def _explain(run: CheckRun, error: BaseException) -> str:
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
    return "\n".join([*getattr(error, "__notes__", ()), cause, *_place(run, frames)])


def _place(run: CheckRun, frames: Iterable[traceback.FrameSummary]) -> list[str]:
    """The innermost line of the plugin's own code among `frames`, if there is one."""
    files = {getattr(module, "__file__", None) for module in run.modules.values()}
    own = [frame for frame in frames if frame.filename in files]
    return [f"At {it.filename}:{it.lineno}, in {it.name}: {it.line}" for it in own[-1:]]
