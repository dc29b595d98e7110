"""Every code block of the README and the manual runs, or is included from a file that does."""

import html
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import eventcore
import eventcore_eu_period6 as eu
from commands import EVENTCORE, succeed
from serving import Server
from terminal import Terminal

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "docs" / "examples"
PICTURE = ROOT / "docs" / "assets" / "play.svg"
PAGES = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("plugins/*/README.md")),
    *sorted(ROOT.glob("examples/*/README.md")),
]
INCLUDES = {
    "core/eventcore/_scaffold/": "tests/kit/test_guides.py",
    "docs/examples/kit_careless_game.txt": "tests/kit/test_guides.py",
    "docs/examples/kit_host.txt": "tests/kit/test_guides.py",
    "docs/examples/locale/grain.de.po": "tests/test_docs.py",
    "docs/examples/nginx.conf": "plugins/web/tests/test_connections.py",
    "docs/examples/node": "tests/bridge/test_node_host.py",
    "docs/examples/page/": "tests/pyodide/in_pyodide.py",
    "docs/examples/recipes/": "tests/test_recipes.py",
    "examples/eia_hard_times/": "tests/kit/test_guides.py",
    "plugins/america_deck/eventcore_america_deck/reference/demo.toml": "tests/test_docs.py",
}
"""What runs each included file that is no script in `docs/examples`, and in no page's command."""
WRITTEN_OUT = {
    "README.md": ".ci/run",
    "docs/games/eu_period6.md": "tests/test_docs.py",
    "docs/guides/expansion.md": "tests/kit/test_guides.py",
    "docs/guides/other-languages.md": "tests/bridge/test_guide.py tests/bridge/test_node_host.py",
    "docs/guides/plugin.md": "tests/kit/test_guides.py",
    "docs/guides/provable-dice.md": "tests/verify/test_verify.py",
    "docs/guides/table.md": "tests/test_docs.py",
    "docs/guides/tools.md": "tests/kit/test_guides.py",
    "docs/guides/translations.md": "tests/kit/test_guides.py",
    "docs/guides/web-page.md": "tests/pyodide/in_pyodide.py",
    "docs/reference/protocol.md": "tests/bridge/test_guide.py",
    # Benchmarks take minutes, and no test is timed.
    "docs/reference/speed.md": "tests/benchmarks/run.py",
    # The guide to expansions has the same commands.
    "examples/eia_hard_times/README.md": "tests/kit/test_guides.py",
}
"""What runs the blocks of a page that need more than a command: an install, a terminal, a save."""


def blocks(page, *languages):
    found = re.findall(r"^( *)```(\w*).*\n((?:.*\n)*?)\1```$", page.read_text("utf-8"), re.M)
    return [text for _, language, text in found if language in languages or not languages]


def name(path):
    return path.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=name)
def test_an_example_runs(example, tmp_path):
    result = subprocess.run(
        [sys.executable, example], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", [it for it in PAGES if blocks(it)], ids=name)
def test_every_block_is_run(page):
    scripts = {name(it): it.read_text("utf-8") for it in EXAMPLES.glob("*.py")}
    commands = blocks(page, "console")
    for code in blocks(page):
        if re.fullmatch(r'(\s*--8<-- "[^"]+"\s*)+', code):
            for file in re.findall(r'"([^":]+)[^"]*"', code):
                is_given = f" {file.removeprefix('docs/examples/')}" in "".join(commands)
                assert file in scripts or is_given or file.startswith(tuple(INCLUDES)), file
        elif code in blocks(page, "python", "js"):
            assert code in scripts.values(), code
        else:
            assert code in commands + blocks(page, "sh") or name(page) in WRITTEN_OUT, code


def test_the_pages_and_files_that_are_run_elsewhere_exist():
    files = " ".join([*WRITTEN_OUT, *WRITTEN_OUT.values(), *INCLUDES.values()]).split()
    assert [it for it in files if not (ROOT / it).exists()] == []


@pytest.mark.parametrize(
    "page", [it for it in PAGES if blocks(it, "sh") and name(it) not in WRITTEN_OUT], ids=name
)
def test_the_commands_that_get_a_reader_started(page, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    known = project["optional-dependencies"]
    for line in "".join(blocks(page, "sh")).splitlines():
        # A test listens only on the loopback address.
        match shlex.split(line.replace("0.0.0.0", "127.0.0.1")):
            case ["pip", "install", extras]:  # tests/test_installs.py installs them.
                assert set(extras.strip(".[]").split(",")) <= set(known)
            case ["eventcore", "web", *arguments]:
                with Server(tmp_path / "web.sqlite", *arguments) as server:
                    assert not server.errors
            case ["eventcore", *arguments]:
                succeed(*arguments)
            case _:
                pytest.fail(f"No test runs: {line}")


@pytest.mark.parametrize("page", [it for it in PAGES if blocks(it, "console")], ids=name)
def test_commands_print_what_the_page_shows(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", block, re.MULTILINE):
            program, *arguments = shlex.split(command)
            assert program == "eventcore", command
            result = subprocess.run(
                [*EVENTCORE, *arguments],
                cwd=tmp_path,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                check=False,
            )
            assert result.returncode == 0 or shown.strip(), result.stdout
            rest = result.stdout
            for part in (it.strip() for line in shown.splitlines() for it in line.split("...")):
                assert part in rest, f"{command}\n{result.stdout}"
                rest = rest[rest.index(part) + len(part) :]


def test_the_picture_shows_what_play_prints():
    lines = [html.unescape(it) for it in re.findall(r">([^<>]+)</text>", PICTURE.read_text())]
    printed = " ".join(succeed(*lines[0].split()[2:]).out.split())
    assert " ".join(" ".join(lines[1:]).split()) in printed, "Run: python docs/picture.py"


def test_an_evening_at_the_table_starts_and_resumes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [block] = blocks(ROOT / "docs" / "guides" / "table.md", "sh")
    play, resume = (shlex.split(line)[1:] for line in block.splitlines())
    terminal = Terminal(*play)
    assert "Roll 1d100" in terminal.screen
    terminal.type(17, "quit")
    terminal = Terminal(*resume)
    assert "1d100 = 17" in terminal.screen
    terminal.type("quit")
    assert terminal.status == 0


def test_a_group_joins_the_seven_years_war(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = eu.Position.demo()
    for enemy in ("Saxony", "FRA"):
        board.apply(eu.effects.DeclareWar("Prussia", enemy))
    Path("game.json").write_text(eventcore.Session(eu.load(), world=board).dumps())
    [block] = blocks(ROOT / "docs" / "games" / "eu_period6.md", "sh")
    succeed(*shlex.split(block.replace("\\\n", ""))[1:])
    [war] = eu.event_wars(eventcore.Session.loads(Path("game.json").read_text()))
    assert set(war.opponents) == {"Saxony", "FRA"}
