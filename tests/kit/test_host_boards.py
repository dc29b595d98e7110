"""`check`, `odds` and `simulate` on a host's board, for a plugin that has no board of its own."""

import shlex
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from commands import EVENTCORE, fail, run, succeed

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
HOST = ("--host", "robber_host.py:Hands", "--players", "Alice, Bo", "--players", "Cy")
STEAL = "        ctx.emit(Steal(thief, victim, card), secret_to=[thief, victim])\n"
PICK = 'ctx.pick(ctx.world.hand(victim), "card", secret_to=victim)'
NOTE = 'ctx.note(f"{thief} robs {victim}.")'
CHOICE = 'ctx.ask(victim, "Give which?", sorted({*ctx.world.hand(victim)}), secret=True)'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("robber.py", "robber_host.py"):
        shutil.copy(EXAMPLES / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    for name in ("robber", "robber_host"):
        sys.modules.pop(name, None)


def edit(file, *pairs):
    text = Path(file).read_text()
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    Path(file).write_text(text)


def verdict(check, *more):
    return run("check", "robber.py", *HOST, "--json", "--only", check, *more).json["checks"][-1]


def test_the_whole_suite_passes():
    result = succeed("check", "robber.py", *HOST, "--json", "--runs=2").json
    assert {it["status"] for it in result["checks"]} == {"passed"}
    assert len(result["checks"]) >= 14
    assert result["problems"] == []


@pytest.mark.parametrize("players", ["Alice,Bo", "Alice,Bo,Cy,Di"])
def test_the_robber_leaks_nothing_to_two_or_four_players(players):
    arguments = ("--host", "robber_host.py:Hands", "--players", players, "--only", "views")
    detail = succeed("check", "robber.py", *arguments, "--json").json["checks"][-1]["detail"]
    assert not detail.endswith(": 0")


LEAKS = {
    "the card": [(NOTE, 'ctx.note(f"It was {card}.")')],
    "a hint": [(NOTE, "ctx.note('A good catch.' if card == 'ore' else 'Oh well.')")],
    "before the effect": [(STEAL, f"        ctx.note(card)\n{STEAL}")],
    "to a third player": [(NOTE, "ctx.note(card, secret_to=ctx.players)")],
    "a chosen card": [(PICK, CHOICE), (NOTE, 'ctx.note(f"{card.title()} changes hands.")')],
    "a card from the board": [
        (PICK, "max(ctx.world.hand(victim), key=len)"),
        (NOTE, "ctx.note(str(Steal(thief, victim, card)))"),
    ],
    "a public effect": [(", secret_to=[thief, victim]", "")],
}
TAX = """
@ec.event
class Tax(ec.Event):
    def happen(self, ctx):
        for player in ctx.players:
            ctx.note(f"{player} shows {sorted(ctx.world.hand(player))}.")


@ec.hookimpl
def eventcore_games"""
SOUND = {
    "a note for the two": [(NOTE, 'ctx.note(f"It was {card}.", secret_to=[thief, victim])')],
    "a chosen card": [(PICK, CHOICE)],
    "a list of all cards": [(NOTE, "ctx.note(f'It is one of {GOODS}.')")],
    "a revealed card": [(NOTE, "ctx.reveal(card); ctx.note(f'It was {card}.')")],
    "a later event that shows the hands": [
        ("@ec.hookimpl\ndef eventcore_games", TAX),
        ("(8, 12): Harvest", "(8, 12): [Robber, Tax]"),
    ],
}


@pytest.mark.parametrize("leak", LEAKS)
def test_what_gives_a_secret_effect_away_is_found(leak):
    edit("robber.py", *LEAKS[leak])
    found = verdict("views")
    assert found["status"] == "failed"
    assert "event robber of plugin robber shows" in found["detail"]


@pytest.mark.parametrize("rule", SOUND)
def test_a_right_use_raises_no_alarm(rule):
    edit("robber.py", *SOUND[rule])
    found = verdict("views")
    assert found["status"] == "passed", found["detail"]


def test_the_command_that_a_failure_shows_reproduces_it():
    edit("robber.py", *LEAKS["a chosen card"])
    found = verdict("views")
    again = run(*shlex.split(found["command"])[1:], "--json").json["checks"][-1]
    assert (again["status"], again["detail"]) == ("failed", found["detail"])


def test_an_event_that_changes_the_hosts_own_list_is_found():
    edit("robber.py", (NOTE, "ctx.world.hand(thief).append(card)"))
    assert "changes what ctx.world.hand has returned" in verdict("world")["detail"]
    edit("robber_host.py", ("return self.cards[player]", "return [*self.cards[player]]"))
    assert verdict("world")["status"] == "passed"


def test_a_board_that_cannot_be_copied_is_named():
    lock = "        self.lock = __import__('threading').Lock()\n        self.cards: "
    edit("robber_host.py", ("        self.cards: ", lock))
    assert "__deepcopy__" in verdict("forks")["detail"]
    assert "__deepcopy__" in fail("odds", "robber.py", "robber", *HOST)


def test_odds():
    # Alice robs Bo or Cy, each of whom holds one ore and two wool.
    odds = succeed("odds", "robber.py", "robber", *HOST, "--json").json
    chances = {it["lines"][0]: Fraction(it["probability"]) for it in odds["outcomes"]}
    assert chances == {
        f"Alice takes {card} from {victim}.": Fraction(count, 6)
        for victim in ("Bo", "Cy")
        for card, count in (("ore", 1), ("wool", 2))
    }


def test_simulate_gives_the_same_in_other_processes():
    arguments = ("simulate", "robber.py", *HOST, "--runs=40", "--turns=1", "--seed=1", "--json")
    report = succeed(*arguments).json
    robberies = next(it for it in report["events"] if it["event"] == "robber")["per_run"]["value"]
    nets = {it["player"]: it["net"]["value"] for it in report["gains"]}
    assert [*nets] == ["Alice", "Bo", "Cy"]
    assert 0 < robberies == nets["Alice"] == pytest.approx(-nets["Bo"] - nets["Cy"])
    spread = subprocess.check_output([*EVENTCORE, *arguments, "--jobs=2"], text=True)
    assert spread == succeed(*arguments).out


@pytest.mark.parametrize("command", [("check",), ("simulate",), ("odds", "robber")])
def test_what_is_missing_is_named(command):
    name, *event = command
    assert "--host FILE.py:NAME" in fail(name, "robber.py", *event)
    assert "not both" in fail(name, "robber.py", *event, *HOST, "--world", "x.json")
    result = run(name, "robber.py", *event, *HOST[:2])
    assert result.status
    assert "--players" in result.out + result.err


def test_the_board_can_be_in_the_plugins_own_file():
    board = Path("robber_host.py").read_text().partition("\nif __name__")[0]
    board = board.replace("import robber\n", "").replace("robber.", "")
    Path("robber.py").write_text(Path("robber.py").read_text() + board)
    succeed("check", "robber.py", "--host", "robber.py:Hands", *HOST[2:], "--only=play")


SCRIPT = """
import asyncio, copy
import eventcore as ec, robber, robber_host
from eventcore import aio, analysis, testing

class Awaited(robber_host.Hands):
    async def hand(self, player):
        await asyncio.sleep(0)
        return super().hand(player)
    async def apply(self, effect):
        super().apply(effect)

class Forgetful(Awaited):
    async def apply(self, effect):
        if isinstance(effect, robber.Gain):
            await super().apply(effect)

def new_board():
    return aio.blocking(Awaited())

if __name__ == "__main__":
    game, players = ec.load_game(plugins=[robber]), ["Alice", "Bo"]
    testing.check_world(game, new_board, players=players, runs=2)
    testing.check_game(game, world=new_board, players=players, runs=2, only=["saves", "forks"])
    reports = [
        analysis.simulate(game, world=it, players=players, runs=5, seed=1)
        for it in (new_board, robber_host.Hands)
    ]
    assert reports[0] == reports[1]
    for wrong in (Awaited, lambda: aio.blocking(Forgetful())):
        try:
            testing.check_world(game, wrong, players=players)
        except testing.ConformanceError as error:
            print(error)
"""


def test_from_a_script_and_with_an_async_board():
    Path("script.py").write_text(SCRIPT)
    printed = subprocess.check_output([sys.executable, "-W", "error", "script.py"], text=True)
    assert "is async" in printed
    assert "apply does not handle Steal" in printed
    assert "Gain" not in printed
