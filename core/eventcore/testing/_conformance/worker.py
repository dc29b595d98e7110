"""The process in which the checks run. It reads its job, and sends back pickled messages."""

import faulthandler
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from functools import partial

from eventcore import EventcoreError, InputError
from eventcore.testing._conformance import playing, replays, strict_world
from eventcore.testing._conformance.differences import Fault
from eventcore.testing._conformance.plan import CHECKS, Verdict
from eventcore.testing._conformance.playthrough import CheckRun
from eventcore.testing._conformance.process import read_job
from eventcore.testing._conformance.translations import language
from eventcore.testing._conformance.values import values
from eventcore.testing._conformance.views import views

_LOOKS = 10
"""How often the watchdog looks within one time limit."""
_REPEATABLE = ("play", "values", "chance", "globals")
_SUITE: dict[str, tuple[Callable[[CheckRun], str], tuple[str, ...]]] = {
    "play": (playing.play, ()),
    "values": (values, ("play",)),
    "chance": (replays.chance, ("play", "values")),
    "globals": (replays.no_globals, ("play", "values", "chance")),
    "world": (strict_world.world, ("play",)),
    "answers": (strict_world.answers, ("play", "world")),
    "events": (playing.events, ("play",)),
    "options": (playing.options, ("play",)),
    "signals": (playing.signals, ("play",)),
    "scarcity": (playing.scarcity, ("play",)),
    "saves": (replays.saves, _REPEATABLE),
    "order": (strict_world.order, (*_REPEATABLE, "world")),
    "hashes": (replays.hashes, _REPEATABLE),
    "forks": (replays.forks, _REPEATABLE),
    "views": (views, _REPEATABLE),
    "language": (language, ()),
}
"""Each check, which returns what it covered, and those without which it would only mislead."""


def main() -> None:
    """Do the job on standard input. The last message is `None`, unless a step never ends."""
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a plugin prints must not get among the messages.

    def send(message: object) -> None:
        channel.write(pickle.dumps(message))
        channel.flush()

    try:
        job, plan = read_job(sys.stdin.buffer)
    except (EventcoreError, ImportError, AttributeError) as error:
        return send(InputError(f"Another process cannot load the game: {error}"))
    run = CheckRun(plan)
    threading.Thread(target=_watch, args=(run, send), daemon=True).start()
    (_send_verdicts if job == "suite" else _send_transcripts)(run, send)
    run.starting(None)
    return send(None)


def _send_verdicts(run: CheckRun, send: Callable[[object], None]) -> None:
    """Run each check that the plan asks for, and those that they rest on."""

    def start(check: str, seed: int) -> None:
        send((check, seed))  # The other side needs these, should this process end.
        run.globals.restore()

    only = run.plan.only or CHECKS
    wanted = {*only, *(need for name in only for need in _SUITE[name][1])}
    failed: list[str] = []
    for name in (it for it in CHECKS if it in wanted):
        check, needs = _SUITE[name]
        if causes := [need for need in needs if need in failed]:
            send(Verdict(name, "skipped", f"it needs the check {causes[0]} to pass"))
            continue
        send((name, run.seed))
        run.on_seed = partial(start, name)
        try:
            send(Verdict(name, "passed", check(run)))
        except (Exception, SystemExit, Fault) as error:
            failed.append(name)
            send(run.plan.failure(name, run.seed, _explain(run, error)))


def _send_transcripts(run: CheckRun, send: Callable[[object], None]) -> None:
    try:
        for _ in run.seeds():
            send(run.transcript())
    except (Exception, Fault) as error:
        send(_explain(run, error))


def _watch(run: CheckRun, send: Callable[[object], None]) -> None:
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
    send("\n".join([cause, *_place(run, traceback.extract_stack(frame))]))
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
