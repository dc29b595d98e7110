"""Running the command line on a pseudo-terminal."""

import os
import re
import signal

import pexpect
import pytest

from commands import EVENTCORE

_STYLES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def hear_ctrl_c():
    """A test run in the background ignores SIGINT, and its children would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    """`eventcore` with a person at the keyboard. `screen` is what it printed since the last key."""

    def __init__(self, *arguments):
        if os.name == "nt":
            pytest.skip("Windows has no pseudo-terminal of this kind.")
        self._child = pexpect.spawn(
            EVENTCORE[0],
            [*EVENTCORE[1:], *map(str, arguments)],
            encoding="utf-8",
            env={**os.environ, "TERM": "xterm", "COLUMNS": "10000"},
            echo=False,
            timeout=60,
            preexec_fn=hear_ctrl_c,
        )
        self._child.delaybeforesend = None
        self.transcript = ""
        self._wait()

    def type(self, *lines):
        for line in lines:
            assert self.status is None, self.screen
            self._child.sendline(str(line))
            self._wait()
        return self.screen

    def interrupt(self):
        self._child.sendintr()
        self._wait()

    def kill(self):
        self._child.close(force=True)

    def _wait(self):
        ended = self._child.expect([r"\n(\x1b\[0m)?> $", pexpect.EOF])
        self.screen = _STYLES.sub("", self._child.before).replace("\r", "")
        self.transcript += self.screen + "\n"
        self.status = self._child.wait() if ended else None
