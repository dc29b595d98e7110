"""The guides' commands that install something or must fail, and the example expansion."""

import re
import shlex
import shutil
import sys

import pytest

from commands import EVENTCORE
from installs import ROOT, Environment, call

EXAMPLES = ROOT / "docs/examples"


def follow(environment, guide):
    """Run a guide's ```sh blocks, and give each command's output. uv stands in for pip."""
    folder, outputs = environment.folder, {}
    page = (ROOT / "docs/guides" / guide).read_text()
    for line in "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).splitlines():
        match shlex.split(line):
            case ["cd", name]:
                folder /= name
            case ["pip", "install", *flags, path]:
                environment.install(*flags, path.replace(".", str(folder), 1))
            case command:
                outputs[" ".join(command[:2])] = environment.run(*command, cwd=folder).stdout
    assert re.search(r"= \d+ passed in ", outputs["pytest"])
    return outputs


@pytest.mark.installs
def test_the_tutorial(tmp_path):
    environment = Environment(tmp_path)
    environment.install("eventcore")
    outputs = follow(environment, "plugin.md")
    assert outputs["eventcore games"].split() == ["spice", "Spice"]
    assert "Caravan (2)" in outputs["eventcore play"]


@pytest.mark.installs
def test_the_example_expansion(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = Environment(tmp_path)
    environment.install("eventcore[eia]")
    assert "Bank run" in follow(environment, "expansion.md")["eventcore play"]
    unnamed = environment.run("eventcore", "play", "eia", "--rolls=1,89", "--turns=1", "--auto")
    assert "Bank run" not in unnamed.stdout


@pytest.mark.parametrize("name", ["kit_careless_game.txt", "kit_host.txt"])
def test_a_failure_reads_as_the_guide_shows_it(name):
    command, *shown = (EXAMPLES / name).read_text().splitlines()
    result = call(*EVENTCORE, *command.split()[2:], cwd=EXAMPLES, check=False)
    assert result.returncode == 1
    assert set(shown) - set(result.stdout.splitlines()) == {"..."}


def test_the_tests_in_the_guide_pass(tmp_path):
    for name in ("kit_testing.py", "one_file_game.py"):
        shutil.copy(EXAMPLES / name, tmp_path)
    result = call(sys.executable, "-m", "pytest", "kit_testing.py", cwd=tmp_path)
    assert re.search(r"= \d+ passed in ", result.stdout)
