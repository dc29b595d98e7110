"""The ways in which users install eventcore, each outside the checkout in a clean environment."""

import json
import re
import shutil
import subprocess
import tarfile
import zipfile
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest

from installs import ROOT, UV, Environment, call, wheels

pytestmark = pytest.mark.installs

EXTRAS = {
    "eia": ["eia"],
    "global40": ["global40"],
    "america-deck": ["america_deck"],
    "eu-period6": ["eu_period6"],
    "all": ["america_deck", "eia", "eu_period6", "global40"],
}
TOOLS = ["tables", "web"]
FROM_ITS_CATALOGUE = {"eia": "Zufallsereignisse", "global40": "Deutschland"}


def check_games(environment, expected):
    listing = json.loads(environment.run("eventcore", "games", "--json").stdout)
    assert ([game["name"] for game in listing["games"]], listing["failed"]) == (expected, [])
    for game in expected:
        play = environment.run("eventcore", "play", game, "--turns", 3, "--auto", "--json")
        assert json.loads(play.stdout.splitlines()[-1])["turn"] == 3
        play = environment.run(
            "eventcore", "play", game, "--turns", 1, "--auto", "--language", "de"
        )
        assert "Was Ereignisse brachten" in play.stdout
        assert FROM_ITS_CATALOGUE.get(game, "") in play.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository with the source as it is now."""
    folder = tmp_path_factory.mktemp("source") / "my eventcore"
    for name in ("core", "plugins"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "--message", "Source")):
        call(*git, *command, cwd=folder)
    return folder


def test_pip_installs_from_the_path(source, tmp_path):
    environment = Environment(tmp_path, with_pip=True)
    environment.run("pip", "install", "--no-compile", ".[eia]", cwd=source)
    check_games(environment, ["eia"])


def test_pip_installs_the_extra_tables_and_a_spreadsheet_is_rolled(source, tmp_path):
    environment = Environment(tmp_path, with_pip=True)
    environment.run("pip", "install", "--no-compile", ".[tables]", cwd=source)
    table = ROOT / "docs" / "examples" / "weather.csv"
    assert "Storm" in environment.run("eventcore", "roll", table, "--rolls", 6).stdout
    environment.run("eventcore", "import", table, "--to", tmp_path / "weather")
    assert (tmp_path / "weather" / "tests" / "test_game.py").exists()


def git_url(source):
    return source.as_uri().replace("file://", "git+file://localhost")


def test_pip_installs_from_a_git_url(source, tmp_path):
    environment = Environment(tmp_path, with_pip=True)
    environment.run("pip", "install", "--no-compile", f"eventcore[eia] @ {git_url(source)}")
    check_games(environment, ["eia"])


def test_a_wheel_built_in_the_checkout_points_each_extra_at_its_own_game(source, tmp_path):
    call(UV, "build", "--wheel", "--out-dir", tmp_path / "dist", cwd=source)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    located = [line for line in metadata(wheel).splitlines() if " @ " in line]
    for extra, games in EXTRAS.items():
        urls = [line.split()[3] for line in located if line.endswith(f"'{extra}'")]
        folders = games + TOOLS if extra == "all" else games
        assert urls == [(source / "plugins" / folder).as_uri() for folder in folders]


@pytest.mark.parametrize(("extra", "games"), EXTRAS.items())
def test_each_extra_installs_its_games_and_no_other(extra, games, tmp_path):
    environment = Environment(tmp_path)
    environment.install(f"eventcore[{extra}]==1.2.0")
    check_games(environment, games)
    for_tools = {"eventcore_tables", "eventcore_web", "openpyxl", "starlette"}
    installed = {it.name for it in environment.bin.parent.glob("lib/*/site-packages/*")}
    assert installed & for_tools == (for_tools if extra == "all" else set())


def test_the_extra_tables_alone_rolls_a_spreadsheet(tmp_path):
    environment = Environment(tmp_path)
    environment.install("eventcore[tables]==1.2.0")
    table = ROOT / "docs" / "examples" / "weather.csv"
    assert "Storm" in environment.run("eventcore", "roll", table, "--rolls", 6).stdout


def test_the_extra_web_alone_serves_its_pages_and_styles(tmp_path):
    environment = Environment(tmp_path)
    environment.install("eventcore[web]==1.2.0")
    game = ROOT / "docs" / "examples" / "one_file_game.py"
    command = [environment.bin / "eventcore", "web", game, "--port", "0", "--no-browser"]
    command += ["--data", tmp_path / "web.sqlite"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = re.search(r"http://\S+", server.stdout.readline())[0]
            get = build_opener(ProxyHandler({})).open
            page = get(link).read().decode()
            style = urljoin(link, re.search(r'href="([^"]*\.css[^"]*)"', page)[1])
            assert "one_file_game" in page
            assert "prefers-color-scheme" in get(style).read().decode()
        finally:
            server.kill()


def test_the_core_alone_says_how_to_install_a_game(tmp_path):
    environment = Environment(tmp_path)
    environment.install("eventcore==1.2.0")
    result = environment.run("eventcore", "play", "eu_period6", check=False)
    assert result.returncode == 1
    assert 'pip install ".[eu-period6]"' in result.stderr


def metadata(wheel):
    with zipfile.ZipFile(wheel) as archive:
        [name] = [it for it in archive.namelist() if it.endswith("/METADATA")]
        return archive.read(name).decode().partition("\n\n")[0]


def test_release_wheels_are_typed_and_carry_no_paths():
    built = list(wheels().glob("*.whl"))
    assert len(built) == 1 + len(EXTRAS["all"]) + len(TOOLS)
    for wheel in built:
        with zipfile.ZipFile(wheel) as archive:
            assert f"{wheel.name.partition('-')[0]}/py.typed" in archive.namelist()
        assert " @ " not in metadata(wheel)
    with tarfile.open(wheels() / "eventcore-1.2.0.tar.gz") as archive:
        assert not [name for name in archive.getnames() if "/plugins/" in name]
