"""People who play on a real board, and answer truthfully about it."""

import json
import re
from functools import cache
from random import Random

import attrs

import eventcore as ec

GAMES = ["eia", "global40", "america_deck", "eu_period6"]


def as_data(value):
    if not isinstance(value, str | int | tuple | set | None) and not attrs.has(type(value)):
        value = list(value)
    return json.loads(json.dumps(ec.to_data(value)))


def truth(game, position, decision):
    """Return what the position answers to a question about the board, as JSON data."""
    parameters = game.cached(_questions)[decision.question].parameters
    arguments = [game.from_data(it, parameters[name]) for name, it in decision.arguments.items()]
    return as_data(getattr(position, decision.question)(*arguments))


def _questions(game):
    return ec.questions(game.info.world)


def are_same(one, other):
    if isinstance(one, list) and isinstance(other, list):
        return sorted(one, key=str) == sorted(other, key=str)
    return one == other


@cache
def invented_names(name):
    """Return the names that only a game's demo has. Global 1940's demo is the printed map."""
    game = ec.load_game(name)
    demo = game.info.reference_world.demo()
    limits = [limit for it in _questions(game).values() for limit in it.limits.values()]
    known = [
        it.known() if callable(it.known) else it.known for it in limits if hasattr(it, "known")
    ]
    fields = {
        "eia": "provinces leaders forces fleets depots",
        "america_deck": "map army alliances players",
        "eu_period6": "places countries",
    }
    names = {it for field in fields.get(name, "").split() for it in getattr(demo, field)}
    if name == "america_deck":
        names |= {order.name for region in demo.map.values() for order in region.orders}
    return frozenset(names.difference(*known))


def other_board(game, position=None):
    """Return a position in which each name that the demo has invented is spelt backwards."""
    position = position or game.info.reference_world.demo()
    names = invented_names(game.name)

    def rename(match):
        name = json.loads(match[0])
        return json.dumps(name[::-1].title() + "ia") if name in names else match[0]

    text = re.sub(r'"(?:[^"\\]|\\.)*"', rename, position.dumps())
    renamed = game.from_data(json.loads(text), type(position), exact=True)
    renamed.check()
    return renamed


class FullBoard:
    """A host's board that answers everything."""

    def __init__(self, position):
        self.position = position

    def __getattr__(self, name):
        return getattr(self.position, name)


class RealBoard:
    """A board that only takes effects, as people who read them do."""

    def __init__(self, position):
        self.apply = position.apply


def real_outcome(decision, random: Random):
    """Return what real dice or cards show."""
    if decision.kind == "roll":
        dice = ec.Dice(decision.prompt.split()[1].rstrip("."))
        return random.choices(decision.options, [dice.weights[it] for it in decision.options])[0]
    return random.choices(decision.options, decision.weights or None)[0]
