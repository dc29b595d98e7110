"""What holds for every command, a tool plugin's too.

A new command is tested unless it is listed here as harmless: any parameter that takes free text
may name a file to write, and any output may be data.
"""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import click
import pytest

from commands import succeed
from eventcore.cli import cli

TITLE = "Łódź 港"

NOISY = f'''
import atexit, os
import attrs
import eventcore as ec

print("NOISE at import")
os.write(1, b"NOISE below Python")
atexit.register(print, "NOISE at exit")

@attrs.define
class Port(ec.ReferenceWorld):
    name: str = "{TITLE}"

    def apply(self, effect): ...

@ec.event(title="{TITLE}")
class Gale(ec.Event):
    """It blows."""

    def happen(self, ctx):
        print("NOISE in an event")

@ec.hookimpl
def eventcore_games():
    return ec.GameInfo("noisy", title="{TITLE}", reference_world=Port)

@ec.hookimpl
def eventcore_tables():
    print("NOISE in a hook")
    return ec.Table("weather", "1d2", {{(1, 2): Gale}})
'''

# A command that would serve pages ends here, once it has opened its files.
LAUNCHER = """
import os, socket
listen = socket.socket.listen  # Worker processes are started through a Unix socket.
socket.socket.listen = lambda it, *n: listen(it, *n) if it.family == socket.AF_UNIX else os._exit(0)
from eventcore.cli import main
main()
"""

# What a command needs besides its required parameters, to do a little work and end.
USUAL = {
    "play": ["--turns", "1"],
    "simulate": ["--runs", "2", "--turns", "1"],
    "check": ["--runs", "1", "--turns", "1", "--only", "events"],
    "web": ["noisy.py", "--port", "0", "--no-browser"],
    "translate": ["--language", "de"],
}

NAMES_NO_OUTPUT = {
    *("game", "options", "expansions", "plugins", "seed", "rolls", "event", "table", "player"),
    *("answers", "words", "why", "commitment", "only", "excuse", "expands"),
    *("host", "address", "scheduler", "language", "languages"),
}
REWRITES_ITS_SAVE = {("resume", "save"), ("rule", "save")}
PRINTS_ONLY_FOR_PEOPLE = {"translate", "verify", "new", "import", "web"}

ROOT = click.Context(cli)
COMMANDS = {name: cli.get_command(ROOT, name) for name in cli.list_commands(ROOT)}


def command_line(name, *added, given=None):
    """Return a command with its required parameters, and with the values `given` by name."""
    words, given = [name], given or {}
    for parameter in COMMANDS[name].params:
        is_option = isinstance(parameter, click.Option)
        if parameter.name == "plugins" and "save" in [it.name for it in COMMANDS[name].params[:1]]:
            words += ["--plugin", "noisy.py"]
        if parameter.name in given:
            words += [*parameter.opts[:is_option], given[parameter.name]]
        elif parameter.required and parameter.opts[0] not in (*added, *USUAL.get(name, ())):
            values = {"game": "noisy.py", "save": "save.json", "words": "reroll"}
            value = values.get(parameter.name, "new" if is_option else "table.csv")
            choices = getattr(parameter.type, "choices", [value])
            words += [*parameter.opts[:is_option], choices[0]]
    return [*words, *added, *USUAL.get(name, ())]


def launch(words, **environment):
    return subprocess.run(
        [sys.executable, "-c", LAUNCHER, *words],
        env={**os.environ, **environment},
        input=b'{"jsonrpc": "2.0", "id": 1, "method": "new"}\n' if words[0] == "serve" else b"",
        capture_output=True,
        timeout=120,
        check=False,
    )


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    (folder / "noisy.py").write_text(NOISY, encoding="utf-8")
    (folder / "table.csv").write_text("d2,Result\n1,Rain\n2,Sun\n")
    made = launch(["play", folder / "noisy.py", "--turns", "1", "--save", folder / "save.json"])
    assert made.returncode == 0, made.stderr
    return {name: (folder / name).read_bytes() for name in ("noisy.py", "table.csv", "save.json")}


@pytest.fixture(autouse=True)
def in_a_folder_with_the_inputs(inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in inputs.items():
        Path(name).write_bytes(content)


PATHS = [
    (name, it.name)
    for name, command in COMMANDS.items()
    for it in command.params
    if isinstance(it.type, click.types.StringParamType | click.Path | click.File)
    if it.name not in NAMES_NO_OUTPUT and (name, it.name) not in REWRITES_ITS_SAVE
]


def test_the_known_writers_are_found():
    assert {("play", "save"), ("simulate", "html"), ("new", "name")} <= {*PATHS}


@pytest.mark.parametrize(("name", "parameter"), PATHS)
def test_no_command_replaces_a_users_file_by_accident(name, parameter, inputs):
    mine = Path("campaign.json")
    mine.write_bytes(inputs["save.json"])
    words = command_line(name, given={parameter: mine.name})
    result = launch(words)
    assert result.returncode != click.UsageError.exit_code, "Add what it needs to USUAL."
    assert mine.read_bytes() == inputs["save.json"]
    assert b"Traceback" not in result.stderr
    if "force" not in [it.name for it in COMMANDS[name].params] or b"--force" not in result.stderr:
        return

    mine.chmod(0o444)
    assert b"read-only" in launch([*words, "--force"]).stderr
    mine.chmod(0o640)
    if os.name == "nt":  # There, a file cannot be replaced while it is open.
        assert launch([*words, "--force"]).returncode == 0
        return
    with mine.open("rb") as reader:
        assert launch([*words, "--force"]).returncode == 0
        assert reader.read() == inputs["save.json"], "It was written in place."
    assert mine.read_bytes() != inputs["save.json"]
    assert stat.S_IMODE(mine.stat().st_mode) == 0o640


def test_a_report_replaces_an_earlier_report_but_no_other_page(toy):
    simulate = ("simulate", toy, "--turns", 1, "--html", "report.html", "--runs")
    succeed(*simulate, 2)
    succeed(*simulate, 3)
    assert "3 runs" in Path("report.html").read_text()
    Path("report.html").write_text("<!DOCTYPE html><title>My notes</title>")
    assert b"--force" in launch([*map(str, simulate), "2"]).stderr


def ways_to_print_data():
    for name, command in COMMANDS.items():
        flags = {flag: it for it in command.params for flag in it.opts}
        if "--json" in flags:
            yield name, ["--json"]
        elif name not in PRINTS_ONLY_FOR_PEOPLE:
            formats = getattr(getattr(flags.get("--format"), "type", None), "choices", ())
            yield from [(name, ["--format", it]) for it in formats] or [(name, [])]
    yield "show", ["--world"]
    yield "simulate", ["--json", "--jobs", "2"]


@pytest.mark.parametrize(("name", "flags"), [*ways_to_print_data()], ids=str)
def test_data_is_valid_under_a_narrow_locale_and_nothing_else_gets_into_it(name, flags):
    result = launch(command_line(name, *flags), PYTHONIOENCODING="cp1252")
    text = result.stdout.decode("utf-8")
    assert text, result.stderr
    assert "NOISE" not in text
    if "--format" in flags:
        assert TITLE in text or TITLE in str(json.loads(text))
    elif text.startswith(("{", "[")) or "--json" in flags:
        documents = text.splitlines() if text.startswith('{"') else [text]
        assert all(json.loads(it) for it in documents)


def test_the_position_that_show_prints_under_a_narrow_locale_loads():
    shown = launch(["show", "noisy.py", "--world"], PYTHONIOENCODING="cp1252")
    Path("world.json").write_bytes(shown.stdout)
    launch(["play", "noisy.py", "--world", "world.json", "--turns", "0", "--save", "new.json"])
    assert json.loads(Path("new.json").read_bytes())["world"] == {"name": TITLE}
