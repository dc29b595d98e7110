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
from contextlib import closing
from typing import IO, Any

import attrs

from eventcore import InputError, ReferenceWorld, to_data
from eventcore.testing._conformance.differences import Line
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
    for kind, content in _messages("suite", plan, hash_seed=0):
        if kind == "check":
            check = content
        elif kind == "seed":
            seed = content
        elif kind == "verdict":
            heard.add(content.check)
            yield content
        elif kind == "stuck":
            yield plan.failure(check, seed, content)
            for name in plan.only or CHECKS:
                if name not in (*heard, check):
                    yield Verdict(name, "skipped", f"the check {check} did not end")


def transcripts_under(hash_seed: int, plan: Plan) -> Generator[list[Line] | str, None, None]:
    """Each game's transcript under another hash seed, or else why there is none."""
    with closing(_messages("play", plan, hash_seed)) as messages:
        yield from (content for kind, content in messages if kind != "seed")


def _messages(job: str, plan: Plan, hash_seed: int) -> Generator[tuple[str, Any], None, None]:
    """The worker's messages. If it does not finish, the last is "stuck" with the reason."""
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
                while True:
                    kind, content = pickle.load(worker.stdout)
                    if kind == "refused":
                        raise InputError(f"Another process cannot load the game: {content}")
                    if kind == "done":
                        return
                    yield kind, content
                    if kind == "stuck":
                        return
            except (EOFError, pickle.UnpicklingError):
                yield "stuck", _why_it_ended(worker.wait(), printed)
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
    fields = attrs.asdict(plan, recurse=False)
    address, position = address_of(plan.world), None
    if isinstance(plan.world, ReferenceWorld):
        position = json.dumps(to_data(plan.world))
    if address or position:
        fields["world"] = None
    try:
        pickle.dump(sys.path, file)
        pickle.dump((job, fields, address, position), file)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(
            "The checks run in another process, so each plugin must be in a file, and what makes "
            f"a host's board must have a name at the top of one: {error}."
        ) from error
    file.seek(0)


def read_job(file: IO[bytes]) -> tuple[str, Plan]:
    """The worker's side of `_write_job`."""
    os.environ[_LOADING] = "1"
    job, fields, address, position = pickle.load(file)
    game = fields["game"]
    if address:
        fields["world"] = HostBoard(game, address)
    elif position:
        fields["world"] = game.from_data(json.loads(position), game.info.reference_world)
    del os.environ[_LOADING]
    return job, Plan(**fields)
