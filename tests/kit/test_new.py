"""`eventcore new`, from the template to an installed game."""

import re
import sys
from pathlib import Path

import pytest

from commands import fail, succeed
from installs import ROOT, UV, Environment, call


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "name", ["", "1812", "my game", "a.b", "café", "class", "None_", "a--b", "x" * 41, "\x1b[2J"]
)
def test_a_name_that_cannot_be_a_package_is_refused(name, tmp_path):
    assert "cannot be a package's name" in fail("new", name)
    assert not any(tmp_path.iterdir())


def test_a_name_that_is_taken_is_refused():
    assert "called america_deck already" in fail("new", "America-Deck")


def test_a_tool_cannot_take_a_commands_name_or_expand_a_game():
    assert "a command called Play already" in fail("new", "Play", "--tool")
    assert "expands no game" in fail("new", "tally", "--tool", "--expands", "eia")


def test_an_unknown_game_cannot_be_expanded(tmp_path):
    assert "Did you mean 'global40'" in fail("new", "extra", "--expands", "global41")
    assert not any(tmp_path.iterdir())


def test_nothing_is_overwritten():
    Path("full").mkdir()
    Path("full/README.md").write_text("mine")
    Path("file").write_text("mine")
    assert "not empty" in fail("new", "full")
    assert "not a folder" in fail("new", "file")
    assert "Cannot write" in fail("new", "file/inside")
    assert [it.read_text() for it in Path().rglob("*") if it.is_file()] == ["mine", "mine"]


def test_a_full_disk_leaves_no_half_project(tmp_path, monkeypatch):
    write_text = Path.write_text

    def until_the_tests(path, text, **options):
        if path.parent.name == "tests":
            raise OSError(28, "No space left on device")
        return write_text(path, text, **options)

    monkeypatch.setattr(Path, "write_text", until_the_tests)
    assert "No space left" in fail("new", "spice")
    assert not any(tmp_path.iterdir())


def test_an_empty_folder_gives_the_game_its_name(monkeypatch):
    Path("Silk-Road").mkdir()
    monkeypatch.chdir("Silk-Road")
    assert "eventcore play silk_road" in succeed("new", ".").out
    assert Path("eventcore_silk_road/plugin.py").is_file()


FORGETFUL_HOST = """
from typing import assert_never

from eventcore_spice import AnyEffect, effects


def apply(effect: AnyEffect) -> None:
    match effect:
        case effects.GainCoins():
            pass
        case _:
            assert_never(effect)
"""


def test_mypy_passes_on_the_scaffolds_and_reports_a_match_that_misses_an_effect(tmp_path):
    succeed("new", "spice")
    succeed("new", "omens", "--expands", "eia")
    succeed("new", "tally", "--tool")
    Path("spice/host.py").write_text(FORGETFUL_HOST)
    paths = ["spice/host.py", *Path().glob("*/eventcore_*"), *Path().glob("*/tests")]
    paths += [*ROOT.glob("examples/*/eventcore_*"), *ROOT.glob("examples/*/tests")]
    report = call(sys.executable, "-m", "mypy", "--strict", *paths, cwd=tmp_path, check=False)
    [error] = [line for line in report.stdout.splitlines() if ": error:" in line]
    assert error.startswith("spice/host.py")
    assert '"assert_never" has incompatible type "LoseCoins"' in error


@pytest.mark.installs
@pytest.mark.parametrize(
    ("arguments", "needs", "listed", "played"),
    [
        (["spice"], "eventcore", "spice", "Caravan (2)"),
        (["omens", "--expands", "eia"], "eventcore[eia]", "eia.omens", "Omens sky: 1d6"),
    ],
    ids=["game", "expansion"],
)
def test_a_new_project_builds_installs_passes_its_tests_and_plays(
    tmp_path, arguments, needs, listed, played
):
    environment = Environment(tmp_path)
    environment.install(needs)
    environment.run("eventcore", "new", *arguments)
    project = tmp_path / arguments[0]
    call(UV, "build", "--python", sys.executable, cwd=project)
    [wheel] = project.glob("dist/*.whl")
    environment.install(f"{wheel}[test]")
    # The pytest program leaves the project's folder off the path, so this tests the wheel.
    summary = environment.run("pytest", "--eventcore-runs=1", cwd=project).stdout.splitlines()[-1]
    assert re.fullmatch(r"=+ \d+ passed in .*", summary)
    assert (project / "tests" / "saves" / "0.1.0" / "01.json").is_file()
    assert listed in environment.run("eventcore", "games").stdout.split()
    [play] = re.findall(r"^eventcore play .*", (project / "README.md").read_text(), re.MULTILINE)
    assert played in environment.run(*play.split()).stdout
