"""Plugins that cannot load are reported by name, and the other games still play."""

import sys

import pytest

from commands import fail, succeed

PLUGIN = """
import eventcore as ec

@ec.hookimpl
def eventcore_games():
    return ec.GameInfo({name!r}, needs_core={needs!r})

@ec.hookimpl
def eventcore_tables():
    return ec.Table("news", "1d6", {{(1, 6): None}})
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a distribution on the path, beside one with the sound game "calm"."""
    modules = []

    def write(distribution, name, *, source=None, needs="1.0", requires="eventcore>=1.0"):
        module = distribution.replace("-", "_")
        modules.append(module)
        (tmp_path / f"{module}.py").write_text(source or PLUGIN.format(name=name, needs=needs))
        info = tmp_path / f"{module}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n"
            f"Requires-Dist: {requires}\n"
        )
        (info / "entry_points.txt").write_text(f"[eventcore]\n{name} = {module}\n")
        monkeypatch.syspath_prepend(tmp_path)

    write("calm-game", "calm")
    yield write
    for module in modules:
        sys.modules.pop(module, None)


def reported(name):
    """The error of a plugin, which `games` and `play` must agree on while another game plays."""
    listing = succeed("games", "--json").json
    assert "calm" in [game["name"] for game in listing["games"]]
    assert any(it["kind"] == "roll" for it in succeed("play", "calm", "--json").lines)
    [error] = [it["error"] for it in listing["failed"] if it["name"] == name]
    assert error in succeed("games").out
    game, _, expansion = name.partition(".")
    assert error in fail("play", game, *(("--expansion", expansion) if expansion else ()))
    return error


@pytest.mark.parametrize("name", ["storm", "calm.storm"])
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise RuntimeError('no wind')", "RuntimeError: no wind"),
        ("import sys; sys.exit(4)", "SystemExit"),
        ("def (", "SyntaxError"),
    ],
)
def test_a_plugin_that_raises_on_import(install, name, source, cause):
    install("storm-game", name, source=source)
    assert f"{name} (storm-game) failed to import: {cause}" in reported(name)


@pytest.mark.parametrize(
    "how",
    [
        {"needs": "99.1"},
        {"requires": "eventcore<100,>=99.1", "source": "from eventcore import Hologram"},
    ],
)
def test_a_plugin_that_needs_a_newer_core(install, how):
    install("future-game", "future", **how)
    assert "future (future-game) needs eventcore 99.1 or later" in reported("future")


def test_two_plugins_that_claim_one_name(install):
    install("first-twin", "twin")
    install("second-twin", "Twin")
    error = reported("twin")
    assert all(part in error for part in ("first-twin", "second-twin", "claim the name twin"))
