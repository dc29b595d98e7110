"""`check_world` and `eventcore check --host`."""

import functools
from collections.abc import Collection
from typing import Protocol, assert_never

import attrs
import pytest

import eventcore as ec
from commands import fail, run, succeed
from eventcore.testing import ConformanceError, check_world


@attrs.frozen
class Pay(ec.Effect):
    player: str
    amount: int


@attrs.frozen
class Flood(ec.Effect):
    """No event emits it, and it has no fields."""


@attrs.frozen
class Bookkeeping(ec.Effect):
    """Outside the protocol's union, so no host need handle it."""


class World(Protocol):
    def traders(self) -> Collection[str]: ...
    def coins(self, player: str) -> int: ...
    def apply(self, effect: Pay | Flood) -> None: ...


@ec.event
class Interest(ec.Event):
    def happen(self, ctx):
        trader = ctx.pick(ctx.world.traders())
        ctx.emit(Pay(trader, ctx.world.coins(trader) // 10))


@pytest.fixture
def bank(plugin):
    table = ec.Table("news", "1d2", {1: Interest, 2: None})
    types = [Pay, Flood, Bookkeeping]
    return ec.load_game(
        plugins=[plugin(ec.GameInfo("bank", world=World), tables=table, types=types)]
    )


class Sound:
    def __init__(self):
        self.purses, self.history = {"Ada": 10}, []

    def traders(self):
        return self.purses.keys()

    def coins(self, player):
        return self.purses[player]

    def apply(self, effect):
        match effect:
            case Pay(player, amount):
                self.purses[player] += amount
            case Flood():
                pass
            case _:
                assert_never(effect)


class Forwarding(Sound):
    def apply(self, effect):
        self.history.append(effect)


class Asserting(Sound):
    def apply(self, effect):
        match effect:
            case Pay(player, amount):
                self.purses[player] += amount
            case _:
                assert_never(effect)


class Silent(Sound):
    def apply(self, effect):
        self.history.append(str(effect))
        if isinstance(effect, Pay):
            self.purses[effect.player] += effect.amount


class ByTable(Sound):
    def apply(self, effect):
        {Pay: self.history.append}[type(effect)](effect)


class Dispatching(Sound):
    @functools.singledispatchmethod
    def apply(self, effect):
        return None

    @apply.register
    def _(self, effect: Pay):
        self.purses[effect.player] += effect.amount


class Unfinished(Sound):
    def apply(self, effect):
        if isinstance(effect, Flood):
            raise NotImplementedError
        super().apply(effect)


def problems(game, world):
    with pytest.raises(ConformanceError) as failure:
        check_world(game, world)
    return [line.strip() for line in str(failure.value).splitlines()[1:]]


@pytest.mark.parametrize("kind", [Sound, Forwarding])
def test_a_sound_world_passes_and_is_played_on(bank, kind):
    made = []
    check_world(bank, lambda: made.append(kind()) or made[-1], turns=30)
    assert made[-1].history or made[-1].purses["Ada"] > 10


@pytest.mark.parametrize(
    ("kind", "how"),
    [
        (Asserting, "raises AssertionError"),
        (Silent, "ignores it"),
        (ByTable, "raises KeyError"),
        (Dispatching, "ignores it"),
        (Unfinished, "raises NotImplementedError"),
    ],
)
def test_an_unhandled_effect_is_named(bank, kind, how):
    assert problems(bank, kind) == [f"apply does not handle Flood: it {how}."]


def test_an_effect_of_which_no_example_can_be_made_up_is_checked_too(plugin):
    @attrs.frozen
    class Tithe(ec.Effect):
        percent: int = attrs.field(validator=attrs.validators.ge(10))

    game = ec.load_game(plugins=[plugin(types=[Pay, Flood, Tithe])])
    assert problems(game, Sound) == ["apply does not handle Tithe: it raises AssertionError."]


def test_everything_that_is_missing_is_reported_at_once(bank):
    class Stub:
        def traders(self, side): ...
        def apply(self, effect): ...

    found = problems(bank, Stub)
    assert found[0] == "It lacks the method coins(player)."
    assert found[1].startswith("Its traders cannot be called as traders()")
    assert found[2:] == [f"apply does not handle {it}: it ignores it." for it in ("Flood", "Pay")]


def test_inheriting_the_protocol_hides_no_missing_method(bank):
    class Heir(World):
        __init__, traders, apply = Sound.__init__, Sound.traders, Sound.apply

    assert problems(bank, Heir) == ["It inherits coins(player) from the protocol, with no body."]


def test_a_wrong_answer_shows_in_play(bank):
    class Wordy(Sound):
        def coins(self, player):
            return "ten"

    [problem] = problems(bank, Wordy)
    assert "event interest of plugin bank raised TypeError" in problem


def test_a_world_in_place_of_its_maker_is_refused(bank):
    with pytest.raises(ec.InputError, match="makes a world"):
        check_world(bank, Sound())


HOST = """
print("Loading the map")

class Board:
    def __init__(self): self.effects = []
    def traders(self): return ["Ada"]
    def apply(self, effect): self.effects.append(effect)

class Whole(Board):
    def seating(self): return ["Ada"]

def broken():
    raise OSError("no map")
"""


def test_the_command(market, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    game, host = market(), tmp_path / "host.py"
    host.write_text(HOST)
    assert "fits market" in succeed("check", game, "--host", f"{host}:Whole").out
    result = run("check", game, "--host", f"{host}:Board", "--json")
    assert (result.status, result.json["problems"]) == (1, ["It lacks the method seating()."])
    host.write_text(HOST.replace("print", "str"))
    assert "OSError: no map" in fail("check", game, "--host", f"{host}:broken")
    assert "nothing called Bord" in fail("check", game, "--host", f"{host}:Bord")
    assert "FILE.py:NAME" in fail("check", game, "--host", host)
    assert "no file" in fail("check", game, "--host", "absent.py:Board")
    assert "No module named 'absent'" in fail("check", game, "--host", "absent:Board")
