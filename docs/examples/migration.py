"""Version 2 of the one-file game, in which a field has a new name, loads a save of version 1."""

import sys
from pathlib import Path

import attrs

import eventcore as ec


# --8<-- [start:migration]
@attrs.frozen
class Sheltering(ec.Lasting):
    saved_as = "in-port"  # The class was called InPort.
    vessel: str  # This field was called ship.


def rename_ship(save: ec.OldSave) -> None:
    for fields in save.values(Sheltering):
        fields["vessel"] = fields.pop("ship")


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("one_file_game", rules_version=2, migrations={1: rename_ship})
    # --8<-- [end:migration]


@ec.event
class Storm(ec.Event):
    """A random ship stays in port for 1d3 turns."""

    def happen(self, ctx: ec.Context[object]) -> None:
        vessel = ctx.pick(["Albatross", "Petrel", "Tern"], "ship")
        ctx.begin(Sheltering(vessel), until=ec.turns(ctx.roll("1d3")))


@ec.hookimpl
def eventcore_tables() -> ec.Table:
    return ec.Table("weather", "1d6", {(1, 2): Storm, (3, 6): None})


if __name__ == "__main__":
    old = ec.Session(ec.load_game(plugins=[Path(__file__).with_name("one_file_game.py")]))
    old.trigger(Storm)
    new = ec.Session.loads(old.dumps(), plugins=[sys.modules[__name__]])
    assert len(new.in_force(Sheltering)) == 1
