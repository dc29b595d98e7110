import random

import eventcore as ec


@ec.event
class Fog(ec.Event):
    """A random ship is lost from sight."""

    def happen(self, ctx: ec.Context[object]) -> None:
        ctx.note(f"The {random.choice(['Petrel', 'Tern'])} is lost from sight.")


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("careless")


@ec.hookimpl
def eventcore_tables() -> ec.Table:
    return ec.Table("weather", "1d6", {(1, 2): Fog, (3, 6): None})
