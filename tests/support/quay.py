"""A toy game whose World has names, limits, and effects that say what they change."""

from collections.abc import Collection
from typing import Annotated, Protocol

import attrs

import eventcore as ec

Port = Annotated[str, ec.NameOf("port", listed_by="ports")]


class World(Protocol):
    @ec.constant
    def ports(self) -> Collection[Annotated[str, ec.NameOf("port")]]:
        """Which ports are there?"""

    @ec.constant
    def depth(self, port: Port) -> int:
        """How deep is {port}?"""

    @ec.printed
    def rounds(self) -> int:
        """How many rounds are played?"""

    def coins(self, player: str) -> Annotated[int, range(100)]:
        """How many coins does {player} have?"""

    def berth(self, player: str) -> Port | None:
        """Where does {player} lie?"""

    def cargo(self) -> Collection[Annotated[str, ec.NameOf("ware", ("Pepper", "Timber"))]]:
        """What is on the quay?"""

    def hand(self) -> Collection[str]:
        """What is in the hand?"""

    def apply(self, effect) -> None: ...


@attrs.define
class Demo(ec.ReferenceWorld):
    depths: dict[str, int] = attrs.Factory(lambda: {"Hull": 3, "Leith": 5})

    def ports(self):
        return [*self.depths]

    def depth(self, port):
        return self.depths[port]

    def rounds(self):
        return 6

    def berth(self, player):
        return "Hull"


@attrs.frozen
class Do(ec.Effect):
    what: str

    def changed_answers(self):
        return {
            "pay": [ec.Change("coins", "Ada", plus=2)],
            "rob": [ec.Change("coins", "Ada")],
            "sail": [ec.Change("berth", "Ada", to=None)],
            "trade": [ec.Change("cargo", plus=["Wool"], minus=["Pepper"])],
            "unsaid": None,
            "ruin": [ec.Change("coins", "Ada", minus=20)],
            "spill": [ec.Change("hand", minus=["Tea"])],
            "fill": [ec.Change("hand", plus=["Tea"])],
            "tax": [ec.Change("coins")],
        }[self.what]


@attrs.frozen
class Paid(ec.Signal):
    player: str | None

    def changed_answers(self):
        return self.player and [ec.Change("coins", self.player, plus=1)]


@attrs.frozen
class Later(ec.Step):
    question: str
    arguments: tuple[str, ...] = ()

    def happen(self, ctx):
        ctx.note(getattr(ctx.world, self.question)(*self.arguments))


@attrs.frozen
class Plot(ec.Lasting):
    against: str


def asked(decisions):
    """Return each question about the board as its name and its arguments."""
    return [" ".join([it.question, *it.arguments.values()]) for it in decisions]


def notes(session):
    return [it.note for it in session.log if it.kind == "note"]


def say(session, *answers):
    """Answer the first pending decision, again and again."""
    for answer in answers:
        session.answer(session.pending[0].id, answer)
