"""A host can name all that it needs of a game, and the example hosts need no more."""

import ast
import importlib
import inspect
import subprocess
import sys
import typing
from pathlib import Path

import attrs
import pytest

import eventcore

ROOT = Path(__file__).parents[1]
GAMES = ["eia", "global40", "america_deck", "eu_period6"]
HOSTS = {game: ROOT / "docs" / "examples" / f"host_{game}.py" for game in GAMES}


def public(module):
    """Each public value by its dotted name, those of public modules included."""
    found = {module.__name__: module}
    for name in module.__all__:
        value = getattr(module, name)
        found |= public(value) if inspect.ismodule(value) else {f"{module.__name__}.{name}": value}
    return found


def annotations(value):
    if inspect.isfunction(value):
        yield from typing.get_type_hints(value).values()
    elif inspect.isclass(value):
        if attrs.has(value):
            yield from (field.type for field in attrs.fields(attrs.resolve_types(value)))
        for name, member in inspect.getmembers(value, inspect.isfunction):
            # A position also applies the stand-in's effects, which no host sees.
            is_for_stand_in = (value.__name__, name) == ("Position", "apply")
            is_the_games = member.__module__.startswith("eventcore_")
            if is_the_games and not name.startswith("_") and not is_for_stand_in:
                yield from annotations(member)


def classes_in(annotation):
    if inspect.isclass(annotation):
        yield annotation
    for part in typing.get_args(annotation):
        yield from classes_in(part)


def names_used(source):
    """The dotted names that a program takes from the modules that it imports."""
    nodes, imported = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            imported |= {it.asname or it.name: prefix + it.name for it in node.names}
    yield from imported.values()
    for node in nodes:
        if isinstance(node, ast.Attribute):
            first, _, rest = ast.unparse(node).partition(".")
            if first in imported:
                yield f"{imported[first]}.{rest}"


def private_names_used(source, game):
    known = public(eventcore) | public(importlib.import_module(f"eventcore_{game}"))

    def is_public(name):
        owner, _, last = name.rpartition(".")
        is_member = owner in known and not inspect.ismodule(known[owner])
        return name in known or (is_member and not last.startswith("_"))

    return {it for it in names_used(source) if it.startswith("eventcore") and not is_public(it)}


@pytest.mark.parametrize("game", GAMES)
def test_every_type_in_a_public_signature_or_field_is_public(game):
    values = list(public(importlib.import_module(f"eventcore_{game}")).values())
    named = {it for value in values for hint in annotations(value) for it in classes_in(hint)}
    the_games = {it for it in named if it.__module__.startswith("eventcore_")}
    assert the_games
    assert [it for it in the_games if it not in values] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_phase_and_option_has_a_public_name(game):
    package, loaded = importlib.import_module(f"eventcore_{game}"), eventcore.load_game(game)
    phases = {it for it in public(package.phases).values() if isinstance(it, str)}
    if game == "global40":
        phases |= set(map(package.phases.turn_of, package.TURN_ORDER))
    assert phases == {phase.id for phase in loaded.phases}
    options = [getattr(package.options, name) for name in package.options.__all__]
    assert {option.name for option in options} == set(loaded.options)


@pytest.mark.parametrize("game", GAMES)
def test_a_games_page_has_each_name_of_its_package(game):
    page = (ROOT / "docs" / "games" / f"{game}.md").read_text(encoding="utf-8")
    section = page.partition("## Public names")[2].partition("\n## ")[0]
    package = importlib.import_module(f"eventcore_{game}")
    helpers = [it for it in package.__all__ if inspect.isfunction(getattr(package, it))]
    assert [it for it in helpers if f"`{it}" not in page] == []
    assert [it for it in package.__all__ if it not in helpers and f"`{it}`" not in section] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_example_host_uses_only_public_names(game):
    source = HOSTS[game].read_text(encoding="utf-8")
    assert private_names_used(source, game) == set()
    prying = f"{source}\nimport eventcore_{game} as package\npackage.plugin"
    assert private_names_used(prying, game) == {f"eventcore_{game}.plugin"}


def test_the_example_hosts_pass_mypy(tmp_path):
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", tmp_path, *HOSTS.values()]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("game", "helper", "power", "rest"),
    [
        ("eia", "upkeep", "France", [5]),
        ("global40", "income", "Germany", []),
        ("eu_period6", "diplomacy_bonus", "FRA", ["Bavaria"]),
    ],
)
def test_a_helper_takes_a_power_in_any_case_and_refuses_an_unknown_one(game, helper, power, rest):
    ask = getattr(importlib.import_module(f"eventcore_{game}"), helper)
    session = eventcore.Session(eventcore.load_game(game), seed=1)
    assert ask(session, power.lower(), *rest) == ask(session, power, *rest)
    with pytest.raises(eventcore.InputError, match=f"Did you mean '{power}'"):
        ask(session, f"{power}x", *rest)
