"""The guides' commands that install something or must fail, and the example expansion."""

import re
import shlex
import shutil
import sys
from textwrap import dedent

import pytest

from commands import EVENTCORE
from eventcore import load_game
from eventcore.testing import Scenario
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


@pytest.mark.installs
def test_an_installed_tool_adds_a_command_reads_a_file_and_observes(tmp_path):
    environment = Environment(tmp_path)
    environment.install("eventcore")
    outputs = follow(environment, "tools.md")
    assert "tally  Tool: adds commands, reads files, observes games" in outputs["eventcore games"]
    assert sum(int(line.split()[0]) for line in outputs["eventcore tally"].splitlines()) == 20
    play = ["eventcore", "play", "tally/example.tally", "--rolls", "2", "--turns", "1"]
    assert environment.run(*play, "--plugin", "tally").stderr == "Turn 1: Fog\n"
    assert environment.run(*play).stderr == ""


@pytest.mark.installs
def test_a_translation_is_published_as_a_package(tmp_path):
    environment, page = (
        Environment(tmp_path),
        (ROOT / "docs/guides/translations.md").read_text("utf-8"),
    )
    environment.install("eventcore[translate]")
    (project := tmp_path / "project").mkdir()
    command, settings = re.findall(r"```(?:sh|toml)\n(.*?)```", page, re.DOTALL)
    environment.run(*shlex.split(command), cwd=project)
    po = project / "my_german/locale/eventcore.de.po"
    po.write_text(po.read_text("utf-8").replace('"Runde {turn}"', '"Zug {turn}"'), "utf-8")
    environment.run(*shlex.split(command), cwd=project)
    (project / "pyproject.toml").write_text(settings)
    (project / "my_german/__init__.py").touch()
    environment.install(project)
    play = ("eventcore", "play", EXAMPLES / "grain.py", "--turns", 1, "--language", "de")
    assert "Zug 1" in environment.run(*play).stdout


@pytest.mark.parametrize("name", ["kit_careless_game.txt", "kit_host.txt"])
def test_a_failure_reads_as_the_guide_shows_it(name):
    command, *shown = (EXAMPLES / name).read_text().splitlines()
    result = call(*EVENTCORE, *command.split()[2:], cwd=EXAMPLES, check=False)
    assert result.returncode == 1
    assert set(shown) - set(result.stdout.splitlines()) == {"..."}


def test_the_tests_in_the_guide_pass(tmp_path):
    """A reader has only the sections that the page shows, not the rest of their file."""
    source = (EXAMPLES / "kit_testing.py").read_text()
    sections = re.findall(r"\[start:(\w+)]\n(.*?) *# --8<-- \[end:\1]", source, re.DOTALL)
    (tmp_path / "test_storm.py").write_text("".join(dedent(code) for _, code in sections))
    shutil.copy(EXAMPLES / "one_file_game.py", tmp_path)
    result = call(sys.executable, "-m", "pytest", cwd=tmp_path)
    assert re.search(r"= \d+ passed in ", result.stdout)


def test_the_charter_goes_to_the_highest_bid_and_pays_only_its_holder():
    game = Scenario(load_game(plugins=[EXAMPLES / "kit_charter.py"]))
    charter = sys.modules[type(game.session.game.events["auction"]).__module__]
    game.trigger("auction", answers=[2, 4])
    assert game.effects == [charter.Pay("Bo", -4)]
    game.notify(charter.Landed("Ada"))
    assert game.effects == []
    game.notify(charter.Landed("Bo"), rolls=[5])
    assert game.effects == [charter.Pay("Bo", 5)]
