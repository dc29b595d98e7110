"""The names that the manual shows, as data. Run this file to record additions in public.json."""

import enum
import importlib
import inspect
import json
import re
import sys
import types
from pathlib import Path

import attrs
import click

import eventcore
import eventcore.docs
import eventcore.verbs
from eventcore.cli import cli

FILE = Path(__file__).with_name("public.json")
GAMES = ["eia", "global40", "america_deck", "eu_period6"]
PACKAGES = ["eventcore", "eventcore_web"]
PACKAGES += [
    f"eventcore.{it}"
    for it in (
        "aio",
        "analysis",
        "chronicle",
        "cli",
        "docs",
        "forms",
        "tabletop",
        "languages",
        "testing",
        "verbs",
    )
]
PACKAGES += [f"eventcore_{game}" for game in GAMES]
PRIVATE_BASES = ("NumberedEvent", "Actions", "Manifest", "SessionReader")
MADE_BY_THE_ENGINE = [
    getattr(eventcore, it) for it in ("DeckInPlay", "Game", "Log", "Plugin", "Ruling", "Tool")
]
"""Programs get these and never call them, so their arguments are no promise."""


def current():
    """Each public name's parameters, with `=` after an optional one, `.` before a keyword."""
    api = {}
    for package in PACKAGES:
        api.update(of_module(importlib.import_module(package)))
    for name in cli.list_commands(click.Context(cli)):
        for parameter in cli.get_command(click.Context(cli), name).params:
            api.update({f"command {name} {flag}": [] for flag in parameter.opts})
    for name, verb in eventcore.verbs.VERBS.items():
        api[f"verb {name}"] = parameters(verb)
    for name in GAMES:
        game = eventcore.load_game(name)
        ids = {
            "event": game.events.keys() - game.unlisted,
            "table": game.tables,
            "deck": game.decks,
            "option": game.options,
            "phase": [phase.id for phase in game.phases],
        }
        api.update({f"{name} {what} {id}": [] for what, those in ids.items() for id in those})
    shown = words_of_the_manual()
    is_of_a_game = tuple(f"eventcore_{game}." for game in GAMES)
    return {
        name: taken
        for name, taken in sorted(api.items())
        if not name.startswith(is_of_a_game) or shown.issuperset(name.split(".")[1:])
    }


def words_of_the_manual():
    """The API page shows all of the core. Of a game, the manual shows only what it names."""
    docs = Path(__file__).parents[2] / "docs"
    texts = [it.read_text("utf-8") for it in (*docs.rglob("*.md"), *docs.glob("examples/*.py"))]
    texts += [eventcore.docs.world(eventcore.load_game(it)) for it in GAMES]
    return set(re.findall(r"\w+", " ".join(texts)))


def of_module(module):
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        yield path, parameters(value)
        if isinstance(value, types.ModuleType):
            yield from of_module(value)
        elif inspect.isclass(value):
            for member in members(value):
                yield f"{path}.{member}", parameters(getattr(value, member, None))


def members(cls):
    """Its own, and those of private bases. A field that is a parameter is recorded as that."""
    ours = [it for it in cls.__mro__ if it is cls or it.__name__ in PRIVATE_BASES]
    names = {name for base in ours for name in vars(base)} - {"saved_as"}
    if issubclass(cls, enum.Enum):
        names |= set(cls.__members__)
    if attrs.has(cls):
        names = (names | set(attrs.fields_dict(cls))) - {it.strip(".=") for it in parameters(cls)}
    return sorted(name for name in names if not name.startswith("_"))


def parameters(value):
    is_made_by_hand = inspect.isclass(value) and (attrs.has(value) or "__init__" in vars(value))
    if not (inspect.isfunction(value) or inspect.ismethod(value) or is_made_by_hand):
        return []
    if getattr(value, "_is_protocol", False) or value in MADE_BY_THE_ENGINE:
        return []
    spelled = []
    for name, it in inspect.signature(value).parameters.items():
        star = {it.VAR_POSITIONAL: "*", it.VAR_KEYWORD: "**", it.KEYWORD_ONLY: "."}.get(it.kind, "")
        spelled.append(f"{star}{name}{'' if it.default is it.empty else '='}")
    return spelled


def breaks(old, new):
    """What a program written against `old` could trip over in `new`."""
    for name, before in old.items():
        if name not in new:
            yield f"{name} is gone"
        elif not still_fits(before, new[name]):
            yield f"{name} took {before} and takes {new[name]}"
    for name in new.keys() - old.keys():
        owner = name.rpartition(".")[0]
        # A host implements World, so a new question breaks every host.
        if owner.endswith(".World") and owner in old:
            yield f"{name} is a question that existing hosts cannot answer"


def still_fits(before, after):
    def bare(parameters):
        return [it.strip(".=") for it in parameters]

    def positional(parameters):
        return bare(it for it in parameters if not it.startswith((".", "**")))

    def required(parameters):
        return set(bare(it for it in parameters if not it.endswith("=") and "*" not in it))

    return (
        positional(after)[: len(positional(before))] == positional(before)
        and set(bare(before)) <= set(bare(after))
        and required(after) <= required(before)
    )


if __name__ == "__main__":
    api = current()
    if problems := list(breaks(json.loads(FILE.read_text()), api) if FILE.exists() else ()):
        sys.exit("\n".join(problems))
    lines = [f"{json.dumps(name)}: {json.dumps(taken)}" for name, taken in api.items()]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
