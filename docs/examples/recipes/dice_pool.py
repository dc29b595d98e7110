"""Five dice, of which each 5 or 6 is a success. The others may be rolled again, at a risk."""

import eventcore as ec


@ec.event
class Climb(ec.Event):
    """Ada needs three successes of five dice. If she pushes her luck and fails, she falls."""

    def happen(self, ctx: ec.Context[object]) -> None:
        successes = ctx.roll("5d6>=5", "Climb")
        pushes = successes < 3 and ctx.confirm("Ada", "Roll the other dice again?")
        if pushes:
            successes += ctx.roll(f"{5 - successes}d6>=5", "Push")
        ctx.note("She is up." if successes >= 3 else "She falls." if pushes else "She turns back.")


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("dice_pool", players=["Ada"])


@ec.hookimpl
def eventcore_phases() -> ec.Phase:
    return ec.Phase("cliff", [Climb])
