import types
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

import eventcore as ec
import harbour
from releases import Release

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def game():
    return ec.load_game(plugins=[harbour])


@pytest.fixture
def plugin():
    """Makes a plugin whose hooks give the keyword arguments: `plugin(tables=[...])`."""

    def make(info=None, **hooks):
        hooks = {"games": info or ec.GameInfo("toy"), **hooks}
        module = types.ModuleType("toy")
        for name, result in hooks.items():
            setattr(module, f"eventcore_{name}", ec.hookimpl(_giving(result)))
        return module

    return make


@pytest.fixture
def release(tmp_path):
    """Makes a release of `bridge_town.py`."""
    return partial(Release, tmp_path)


def _giving(result):
    return lambda: result


@pytest.fixture
def playing(plugin):
    """Makes a session of a game with harbour's phases and one event, "it", that calls `happen`."""

    def make(happen, *, types=(), **session):
        event = ec.event(id="it")(type("It", (ec.Event,), {"happen": lambda _, ctx: happen(ctx)}))
        phases = [ec.Phase(it.id, when=it.when) for it in harbour.eventcore_phases()]
        toy = plugin(
            ec.GameInfo("toy", world=harbour.World, reference_world=harbour.Harbour),
            events=[event],
            phases=phases,
            types=[harbour, *types],
        )
        return ec.Session(ec.load_game(plugins=[toy]), **{"seed": 1, **session})

    return make
