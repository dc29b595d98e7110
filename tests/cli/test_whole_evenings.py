"""Each game through a pseudo-terminal, with real dice and a real board."""

import enum
import inspect
import random
import re
from typing import get_type_hints

import attrs
import pytest

import eventcore as ec
from eventcore._engine.definitions.world import protocol_methods
from terminal import Terminal


class Board:
    """The people at the table. They read the World's questions and look at a reference world."""

    def __init__(self, game):
        self.position = game.info.reference_world.demo()
        self.patterns = {}
        for name, method in protocol_methods(game.info.world).items():
            question = " ".join((inspect.getdoc(method) or name).split("\n\n")[0].split())
            pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(question))
            self.patterns[name] = (
                re.compile(f"{pattern}(?P<_rest>.*)"),
                method,
            )

    def look(self, question):
        """The answer to one of the World's questions, or to a part of one."""
        fits = [
            (name, it.fullmatch(question), method) for name, (it, method) in self.patterns.items()
        ]
        name, found, method = min(
            (it for it in fits if it[1]), key=lambda it: sum(map(len, it[1].groups()))
        )
        hints, arguments = get_type_hints(method), found.groupdict()
        rest = arguments.pop("_rest")
        value = getattr(self.position, name)(
            **{key: read(it, hints[key]) for key, it in arguments.items()}
        )
        return part_of(value, re.sub(r"\([^()]*\)$", "", rest))


def read(text, kind):
    return kind(text) if isinstance(kind, type) and issubclass(kind, enum.Enum | int) else text


def part_of(value, path):
    for step in map(str.strip, re.findall(r"[^?.:]+[?.:]", path)):
        if step == "Is there one?":
            return value is not None
        if step == "How many?":
            return len(value)
        if step == "Which ones?":
            return list(value)
        if number := re.fullmatch(r"(?:Number|Part) (\d+)[.:]", step):
            value = list(value)[int(number[1]) - 1]
        elif key := re.fullmatch(r"For (.+):", step):
            value = value[key[1]]
        elif attrs.has(type(value)) or hasattr(value, "_fields"):
            value = getattr(value, step[:-1].lower().replace(" ", "_"))
    return value


def typed(value):
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, enum.Enum):
        return str(value.value)
    if isinstance(value, str | int):
        return str(value)
    return ", ".join(map(typed, value or ())) or "none"


def reply(screen, board, chance):
    lines = screen.strip().splitlines()
    if lines[-1].startswith("Enter if all this is so"):
        return chance.choice(["", "1"])
    if option := re.match(r" *(\d+)\. ", lines[-1]):
        return chance.randint(1, int(option[1]))
    if lines[-2:][0].endswith("How many?") and any(
        it.match(lines[-2]) for it, _ in board.patterns.values()
    ):
        return typed(board.look(lines[-2]))
    if span := re.search(r"Type a number from (-?\d+) to (-?\d+)\.$", lines[-1]):
        return chance.randint(int(span[1]), int(span[2]))
    if listed := re.search(r"Type one of ([-\d, ]+)\.$", lines[-1]):
        return chance.choice(listed[1].split(", "))
    return typed(board.look(lines[-1]))


@pytest.mark.parametrize(
    ("name", "turns"), [("eia", 24), ("global40", 4), ("america_deck", 4), ("eu_period6", 4)]
)
def test_a_game_with_physical_dice_and_no_position(name, turns, tmp_path):
    save, chance = tmp_path / "game.json", random.Random(1)
    board = Board(ec.load_game(name))
    play = ("play", name, "--dice", "physical", "--world", "ask", "--seed", 1, "--turns", turns)
    terminal = Terminal(*play, "--save", save)
    answers = 0
    while terminal.status is None:
        terminal.type(reply(terminal.screen, board, chance))
        answers += 1
        assert answers < 2000, terminal.screen
    assert terminal.status == 0, terminal.transcript[-3000:]
    session = ec.Session.loads(save.read_text(), world=board.position)
    assert session.turn == turns + 1
    assert {it.source for it in session.log if it.kind == "roll"} == {"physical"}
    effects = [it.text for it in session.log if it.kind == "effect"]
    assert effects
    assert all(f"On the board: {text}" in terminal.transcript for text in effects)
