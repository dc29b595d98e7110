"""What `mypy --strict` finds in a host's program, and that public attributes have public types."""

import inspect
import re
import sys

import attrs

import eventcore as ec
from installs import call

HOST = """
from typing import Any, assert_type

import eventcore as ec
import eventcore_america_deck as america
import eventcore_eia as eia
import eventcore_eu_period6 as eu
import eventcore_global40 as global40
from eventcore.aio import AsyncSession
from eventcore.testing import Scenario


class Partial:
    def apply(self, effect: object) -> None: ...


assert_type(america.load(), ec.Game[america.World])
assert_type(eu.load(), ec.Game[eu.World])
assert_type(global40.load(), ec.Game[global40.World])
session = ec.Session(eia.load(), world=eia.Position.demo())
assert_type(session.fork().world, eia.World)
assert_type(ec.Session.loads("", game=eia.load()).world, eia.World)
eia.war_cost(session, eia.Power.SPAIN, eia.Power.FRANCE, 3)
ec.Session(eia.load(), world=Partial(), missing="skip")

ec.Session(eia.load(), world=Partial())  # error
session.fork(world=Partial())  # error
session.world.no_such_method()  # error
Scenario(eia.load()).session.world.no_such_method()  # error
eia.war_cost(ec.Session(global40.load()), eia.Power.SPAIN, eia.Power.FRANCE, 3)  # error


async def awaiting(game: ec.Game[eia.World]) -> None:
    async def ask(decision: ec.Decision) -> str:
        return "yes"

    session = AsyncSession(game, world=Partial(), missing="skip", decider=ask)
    assert_type(session.view("France"), ec.View)
    assert_type(session.pending, tuple[ec.Decision, ...])
    assert_type(AsyncSession.loads("", game=game).fork(), AsyncSession[eia.World])
    assert_type(await session.run(eia.war_cost, eia.Power.SPAIN, eia.Power.FRANCE, 3), int)
    await session.answer(1, "yes", player="France")

    session.play_turn()  # error
    session.no_such_method()  # error
    await session.advance(3)  # error
    await session.run(eia.war_cost, eia.Power.SPAIN)  # error
    eia.war_cost(session, eia.Power.SPAIN, eia.Power.FRANCE, 3)  # error
    ec.Session(game, decider=ask)  # error
    AsyncSession(game, sede=1)  # error


def written_for_1_0(game: ec.Game, session: ec.Session, scenario: Scenario) -> Any:
    ec.Session(ec.load_game("eia"), world=Partial()).world.anything()
    ec.Session(ec.load_game("eia"), world=Partial()).fork(world=3)
    return ec.Session(game).world.anything(), session.world.anything(), scenario.world.anything()
"""


def test_mypy_finds_a_wrong_board_method_or_query_and_nothing_else(tmp_path):
    (tmp_path / "host.py").write_text(HOST)
    report = call(sys.executable, "-m", "mypy", "--strict", "host.py", cwd=tmp_path, check=False)
    found = set(map(int, re.findall(r"^host.py:(\d+): error", report.stdout, re.MULTILINE)))
    marked = {at for at, line in enumerate(HOST.splitlines(), 1) if line.endswith("# error")}
    assert found == marked, report.stdout


def test_every_class_that_a_public_name_gives_is_public():
    ours = [it for name, it in [*sys.modules.items()] if name.startswith("eventcore._engine")]
    classes = {
        name
        for module in ours
        for name, it in vars(module).items()
        if inspect.isclass(it) and it.__module__ == module.__name__
    }
    private = classes - {*ec.__all__, *ec.records.__all__}
    leaks = []
    for owner in (getattr(ec, name) for name in ec.__all__):
        members = dict(inspect.getmembers(owner)) if inspect.isclass(owner) else {"call": owner}
        given = {
            name: getattr(getattr(it, "fget", it), "__annotations__", {}).get("return")
            for name, it in members.items()
        }
        if inspect.isclass(owner) and attrs.has(owner):
            given |= {it.name: it.type for it in attrs.fields(owner)}
        for name, kind in given.items():
            scope = vars(sys.modules[getattr(owner, "__module__", "eventcore")])
            words = {
                it for it in re.findall(r"\w+", str(kind)) if not isinstance(scope.get(it), str)
            }
            if not name.startswith("_") and (found := private & words):
                leaks.append((owner.__name__, name, found))
    assert not leaks, leaks
