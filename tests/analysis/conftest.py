import types
from pathlib import Path

import attrs
import pytest

import eventcore as ec
import harbour
from eventcore.analysis import event_odds


@attrs.frozen
class Result(ec.Effect):
    value: object

    def __str__(self):
        return f"The result is {self.value}."


def game_of(rule, *kinds, **info):
    """A game on the harbour's world whose every turn plays one event, "trial", with this rule."""

    @ec.event
    class Trial(ec.Event):
        def happen(self, ctx):
            if (value := rule(ctx)) is not None:
                ctx.emit(Result(value))

    details = {"world": harbour.World, "reference_world": harbour.Harbour, **info}
    plugin = types.SimpleNamespace(
        eventcore_games=ec.hookimpl(lambda: ec.GameInfo("trial", **details)),
        eventcore_tables=ec.hookimpl(lambda: [ec.Table("trial", "1d1", {1: Trial})]),
        eventcore_types=ec.hookimpl(lambda: [Result, harbour.Pay, *kinds]),
    )
    return ec.load_game(plugins=[plugin])


@pytest.fixture(scope="session")
def trial():
    return game_of


@pytest.fixture(scope="session")
def odds_of():
    """The odds of an event with this rule."""
    return lambda rule, *kinds, **how: event_odds(ec.Session(game_of(rule, *kinds)), "trial", **how)


@pytest.fixture(scope="session")
def results_of(odds_of):
    """The chance of each value that a rule returns."""

    def results(rule, **how):
        return {it.effects[-1].value: it.probability for it in odds_of(rule, **how).outcomes}

    return results


@pytest.fixture(scope="session")
def port():
    return ec.load_game(plugins=[harbour])


@pytest.fixture(scope="session")
def hostile():
    """The file of a game whose every text tries to be markup."""
    return str(Path(__file__).with_name("hostile.py"))
