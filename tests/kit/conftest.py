"""A small sound game, into which each test builds one fault."""

import textwrap

import pytest

GAME = """
import random
from collections.abc import Callable, Collection, Sequence
from typing import Protocol

import attrs

import eventcore as ec

PLAYERS = ("Ada", "Bo", "Cy")
HARD = ec.Option("hard", False, "Life is hard.")


@attrs.frozen
class Pay(ec.Effect):
    player: str
    amount: int

    def __str__(self):
        return f"{{self.player}} gets {{self.amount}}."


class World(Protocol):
    def traders(self) -> Collection[str]: ...
    def seating(self) -> Sequence[str]: ...
    def apply(self, effect: Pay) -> None: ...


@attrs.define
class Market(ec.ReferenceWorld):
    purses: dict[str, int] = attrs.field(factory=dict)

    @classmethod
    def demo(cls):
        return cls(dict.fromkeys(PLAYERS, 10))

    def traders(self):
        return list(self.purses)

    def seating(self):
        return list(self.purses)

    def apply(self, effect):
        self.purses[effect.player] += effect.amount

{world}

{extra}

@ec.event
class Suspect(ec.Event):
    def happen(self, ctx):
{happen}

{event}


@ec.hookimpl
def eventcore_games():
    return ec.GameInfo(
        "market", players=PLAYERS, options=[HARD], world=World, reference_world=Market, turns=4
    )


@ec.hookimpl
def eventcore_tables():
    return [ec.Table("news", "1d6", {{(1, 5): Suspect, 6: None}})]
"""
SOUND = 'ctx.emit(Pay(ctx.pick(ctx.world.traders()), ctx.roll("1d6")))'


@pytest.fixture
def market(tmp_path):
    """Writes the game with an event body, more methods of the event or world, or more code."""

    def indented(code, depth):
        return textwrap.indent(textwrap.dedent(code), "    " * depth)

    def write(happen=SOUND, *, event="", world="", extra=""):
        path = tmp_path / "market.py"
        path.write_text(
            GAME.format(
                happen=indented(happen, 2),
                event=indented(event, 1),
                world=indented(world, 1),
                extra=indented(extra, 0),
            )
        )
        return path

    return write
