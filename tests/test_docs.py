"""Every code block of the README and the manual runs, or is included from a file that does."""

import html
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from commands import EVENTCORE, succeed
from terminal import Terminal

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "docs" / "examples"
PICTURE = ROOT / "docs" / "assets" / "play.svg"
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("plugins/*/README.md")),
]


def blocks(page, *languages):
    found = re.findall(r"^( *)```(\w*).*\n((?:.*\n)*?)\1```$", page.read_text(), re.MULTILINE)
    return [text for _, language, text in found if language in languages]


def name(path):
    return str(path.relative_to(ROOT))


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=name)
def test_an_example_runs(example, tmp_path):
    result = subprocess.run(
        [sys.executable, example], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", [it for it in PAGES if blocks(it, "python", "js")], ids=name)
def test_code_comes_from_a_file_that_is_run(page):
    examples = [it.read_text() for it in EXAMPLES.glob("*.py")]
    for code in blocks(page, "python", "js"):
        assert re.fullmatch(r'(\s*--8<-- "[^"]+"\s*)+', code) or code in examples, code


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
