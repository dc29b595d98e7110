"""Starting a worker and listening to it.

The checks run in a process of their own, so that a step that never ends can be stopped, the
plugin's globals start fresh, and the hash seed is one that the reproducing command has too.
"""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Generator, Iterator
from typing import IO, Any

import attrs

from eventcore import InputError, ReferenceWorld, to_data
from eventcore.testing._conformance.host_board import HostBoard, address_of
from eventcore.testing._conformance.plan import CHECKS, Plan, Verdict

_LOADING = "EVENTCORE_CHECK_IS_LOADING"
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from eventcore.testing._conformance.worker import main; main()"
)
_LAST_LINES = 12


def verdicts(plan: Plan) -> Iterator[Verdict]:
    """Run the suite, and give each verdict as soon as it is in."""
    if plan.game.info.world and not (plan.game.info.reference_world or plan.world):
        raise InputError(
            f"The game {plan.game.name} has no reference world to play games on. "
            "Give a function that makes your own board as world=."
        )
    check, seed, heard = "play", plan.seed, set()
    for message in messages("suite", plan, hash_seed=0):
        if isinstance(message, Verdict):
            heard.add(message.check)
            yield message
        elif isinstance(message, str):
            yield plan.failure(check, seed, message)
            for name in plan.only or CHECKS:
                if name not in (*heard, check):
                    yield Verdict(name, "skipped", f"the check {check} did not end")
        else:
            check, seed = message


def messages(job: str, plan: Plan, hash_seed: int) -> Generator[Any, None, None]:
    """Yield what a worker sends. If it does not finish, the last is a text that says why."""
    if os.environ.get(_LOADING):
        raise InputError('Importing it starts a check. Put that under if __name__ == "__main__".')
    with tempfile.TemporaryFile() as request, tempfile.TemporaryFile() as printed:
        _write_job(request, job, plan)
        with subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=request,
            stdout=subprocess.PIPE,
            stderr=printed,
            env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
        ) as worker:
            assert worker.stdout is not None
            try:
                while (message := pickle.load(worker.stdout)) is not None:
                    if isinstance(message, InputError):
                        raise message
                    yield message
                    if isinstance(message, str):
                        return
            except (EOFError, pickle.UnpicklingError):
                yield _why_it_ended(worker.wait(), printed)
            finally:
                worker.kill()


def _why_it_ended(status: int, printed: IO[bytes]) -> str:
    printed.seek(max(printed.seek(0, os.SEEK_END) - 8000, 0))
    text = printed.read().decode(errors="replace")
    _, timeout, stacks = text.rpartition("Timeout (")
    if timeout:
        main_thread = stacks.rpartition("(most recent call first):\n")[2].splitlines()
        return "\n".join(["A step never ends. It was stopped at:", *main_thread[:2]])
    ending = f"The process that played the game ended with the status {status}."
    return "\n".join([ending, *text.splitlines()[-_LAST_LINES:]])


def _write_job(file: IO[bytes], job: str, plan: Plan) -> None:
    # The class of a world may be in a module that has another name in the worker.
    world: Any = address_of(plan.world) or plan.world
    if isinstance(world, ReferenceWorld):
        world = json.loads(json.dumps(to_data(world)))
    try:
        pickle.dump(sys.path, file)
        pickle.dump((job, attrs.evolve(plan, world=None), world), file)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(
            "The checks run in another process, so each plugin must be in a file, and what makes "
            f"a host's board must have a name at the top of one: {error}."
        ) from error
    file.seek(0)


def read_job(file: IO[bytes]) -> tuple[str, Plan]:
    """The worker's side of `_write_job`."""
    os.environ[_LOADING] = "1"
    job, plan, world = pickle.load(file)
    if isinstance(world, str):
        world = HostBoard(plan.game, world)
    elif isinstance(world, dict):
        world = plan.game.from_data(world, plan.game.info.reference_world)
    del os.environ[_LOADING]
    return job, attrs.evolve(plan, world=world)
