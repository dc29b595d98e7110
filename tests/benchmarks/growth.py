"""Prints how each public call grows with the size of a game, and with its age.

    python tests/benchmarks/growth.py [WORD]

With a word, only the calls that have it in their name are timed.
"""

import asyncio
import copy
import json
import pickle
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from measuring import a_roll, heading, ratio, seconds, session_after

import eventcore as ec
from eventcore import aio, analysis, chronicle

SIZE, AGE = 20, 30
GAME = """
from fractions import Fraction

import attrs
import eventcore as ec

SIZE = {size}
PLAYERS = "Ada", "Bo"


@attrs.frozen
class Toll(ec.Lasting):
    amount: int

    def __str__(self):
        return self.say("A toll of {{amount}}.")


@attrs.frozen
class Peace(ec.Signal):
    pass


@ec.event
class Raid(ec.Event):
    strength: int

    def happen(self, ctx):
        ctx.note(ec.say("{{n}} barns burn.", n=self.strength + ctx.roll("1d4")))


@attrs.frozen
class Play(ec.Step):
    def happen(self, ctx):
        deck, market = ctx.deck("raids"), ctx.deck("wares").zone("market")
        for amount in range(len(ctx.in_force(Toll)), SIZE):
            ctx.begin(Toll(amount), until=Peace)
        for _ in range(SIZE):
            ctx.happens(Fraction(1, 10 * SIZE))
        for player in PLAYERS:
            deck.deal(player, 3 - deck.hand_size(player))
        for player in PLAYERS:
            deck.play(ctx.ask(player, "Play which?", deck.hand(player)), from_hand=player)
        ctx.deck("wares").discard(*market, from_zone=market)
        ctx.deck("wares").deal(market, 2)


@ec.hookimpl
def eventcore_games():
    return ec.GameInfo("toy{size}", players=PLAYERS, turns=5)


@ec.hookimpl
def eventcore_decks():
    cards = {{Raid(it): 1 for it in range(SIZE)}}
    return [ec.Deck("raids", cards), ec.Deck("wares", cards, zones=[ec.Zone("market")])]


@ec.hookimpl
def eventcore_tables():
    return ec.Table("raids", f"1d{{SIZE}}", {{it + 1: Raid(it) for it in range(SIZE)}})


@ec.hookimpl
def eventcore_phases():
    return ec.Phase("cards", [Play(), ec.RollOn("raids")])
"""


class Case:
    """A game with `size` cards, rows, values and chances, after `age` turns."""

    def __init__(self, folder: Path, size: int, age: int) -> None:
        self.path = folder / f"toy{size}.py"
        self.path.write_text(GAME.format(size=size))
        self.game = ec.load_game(plugins=[self.path])
        self.session = session_after(self.game, age)
        self.save, self.state = self.session.dumps(), self.session.dumps(log=False)
        self.file = folder / f"{size}-{age}.save"
        self.file.write_text(self.save)
        self.lines, self.since = self.session.sealed_lines(), len(self.session.log) - 20
        self.waiting = self.session.fork(decider=None)
        self.waiting.play_turn()
        self.async_session = aio.AsyncSession.loads(self.save, game=self.game, decider=first_option)
        self.peace = next(it for it in self.game.types if it.__name__ == "Peace")()

    def answer(self) -> None:
        [decision] = (twin := self.waiting.fork()).pending
        twin.answer(decision.id, decision.options[0])

    def rule(self) -> None:
        with self.session.fork().ruling("A gift") as ruling:
            ruling.deck("raids").deal("Ada")

    def move_and_fork(self) -> None:
        """A search plays on, and then looks ahead from there."""
        self.session.card_chances("raids", "Ada")
        (twin := self.session.fork()).play_turn()
        twin.fork(as_player="Ada", seed=1, log=False)

    def command(self, name: str, *more: object, given: str = "") -> float:
        """Return the time on the clock, since the work is in another process."""
        command = [sys.executable, "-m", "eventcore", name, *more, "--plugin", self.path]
        start = time.perf_counter()
        subprocess.run(command, input=given, text=True, check=True, capture_output=True)
        return time.perf_counter() - start

    def serve(self) -> float:
        calls = [("loads", {"save": self.state, "decider": "random"})]
        calls += [("play_turn", {"session": 1})] * 50
        lines = ({"jsonrpc": "2.0", "id": 1, "method": it, "params": given} for it, given in calls)
        return self.command("serve", self.game.name, given="\n".join(map(json.dumps, lines)))


async def first_option(decision: ec.Decision) -> object:
    return decision.options[0]


CALLS = {
    "`load_game`": lambda it: ec.load_game(plugins=[it.path]),
    "`play_turn`": lambda it: it.session.fork().play_turn(),
    "`play_turn`, async": lambda it: asyncio.run(it.async_session.fork().play_turn()),
    "`answer`": Case.answer,
    "`trigger`": lambda it: it.session.fork().trigger("raid-1"),
    "`notify` that ends every value": lambda it: it.session.fork().notify(it.peace),
    "`ruling`": Case.rule,
    "`view` of the last records, translated": lambda it: it.session.view(
        "Ada", since=it.since
    ).to_data(it.game.translator("de")),
    "`scenes` of the first records": lambda it: chronicle.scenes(it.game, it.session.log[:20]),
    "`card_chances`": lambda it: it.session.card_chances("raids", "Ada"),
    "`deepcopy`": lambda it: copy.deepcopy(it.session),
    "A turn and a player's `fork`": Case.move_and_fork,
    "A player's `fork` in a step": lambda it: it.waiting.fork(as_player="Bo", seed=1),
    "`dumps(log=False)`": lambda it: it.session.dumps(log=False),
    "`loads` of a state": lambda it: ec.Session.loads(it.state, game=it.game),
    "`sealed_lines` of the last records": lambda it: it.session.sealed_lines(it.since),
    "`table_odds`": lambda it: analysis.table_odds(it.session, "raids"),
    "`event_odds`": lambda it: analysis.event_odds(it.session, "raid-1"),
    "`simulate`": lambda it: analysis.simulate(it.game, runs=10, seed=1),
}
WITH_THE_WHOLE_LOG = {
    "`view`": lambda it: it.session.view("Ada").to_data(),
    "`loads` and `dumps`": lambda it: ec.Session.loads(it.save, game=it.game).dumps(),
    "`pickle`": lambda it: pickle.loads(pickle.dumps(it.session)),
    "`join_save`": lambda it: ec.join_save(it.state, it.lines),
    "`verify`": lambda it: ec.verify(it.save, plugins=[it.path]),
    "`scenes`": lambda it: chronicle.scenes(it.game, it.session.log),
    "`loads` and the first player's `fork`": lambda it: ec.Session.loads(
        it.save, game=it.game
    ).fork(as_player="Ada", seed=1),
}
COMMANDS = {
    "`eventcore serve`, 50 turns": (Case.serve, 1.5),
    "`eventcore play`": (lambda it: it.command("play", it.game.name, "--auto", "--seed", "1"), 1.5),
    "`eventcore view`, with the whole log": (lambda it: it.command("view", it.file), 12),
    "`eventcore verify`, with the whole log": (lambda it: it.command("verify", it.file), 12),
}


def cpu_time(call, case: Case) -> float:
    """Return the time of one call, from as many as fill about 20 ms."""
    return seconds(partial(call, case), min(int(0.02 / seconds(partial(call, case))) + 1, 500))


def main(word: str = "") -> None:
    rows = {name: (partial(cpu_time, it), 1.5) for name, it in CALLS.items()}
    for name, call in WITH_THE_WHOLE_LOG.items():
        rows[f"{name}, with the whole log"] = partial(cpu_time, call), 12
    heading("Call", "Rolls", "10 times the size", "10 times the age", "Met")
    with tempfile.TemporaryDirectory() as folder:
        sizes = (SIZE, AGE), (10 * SIZE, AGE), (SIZE, 10 * AGE)
        cases = [Case(Path(folder), *it) for it in sizes]
        for name, (measure, most) in (rows | COMMANDS).items():
            if word in name:
                usual, large, old = (partial(measure, it) for it in cases)
                found = [ratio(*it, 5) for it in ((usual, a_roll), (large, usual), (old, usual))]
                met = "yes" if found[1] <= 12 and found[2] <= most else "**no**"
                print(
                    f"| {name} | {found[0]:,.0f} | {found[1]:.1f} | {found[2]:.1f} | {met} |",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
