import pytest

import eventcore as ec
from quay import Demo, Do, Later, Paid, Plot, World


@pytest.fixture
def at_table(plugin):
    """Start a toy game on a real board, whose one event is `happen`, and trigger that."""

    def make(happen, **arguments):
        event = ec.event(id="it")(type("It", (ec.Event,), {"happen": lambda _, ctx: happen(ctx)}))
        info = ec.GameInfo("toy", world=World, reference_world=Demo, players=["Ada", "Bo"])
        game = ec.load_game(plugins=[plugin(info, events=[event], types=[Do, Later, Paid, Plot])])
        session = ec.Session(game, **{"seed": 1, "missing": "ask", **arguments})
        session.trigger("it")
        return session

    return make
