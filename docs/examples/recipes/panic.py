"""One of the crew gains stress and rolls for panic. The table's rows know who that is."""

import attrs

import eventcore as ec


@attrs.frozen
class Stress(ec.Lasting):
    player: str

    def __str__(self) -> str:
        return f"{self.player} has a point of stress."


@ec.event
class Scare(ec.Event):
    """A random player gains stress, and rolls for panic with all that they have."""

    def happen(self, ctx: ec.Context[object]) -> None:
        player = ctx.pick(ctx.players, "player")
        ctx.begin(Stress(player))
        stress = ctx.in_force(Stress).count(Stress(player))
        ctx.roll_on("panic", modifiers={"stress": stress}, subject=player)


@ec.event
class Flee(ec.Event):
    """The player runs, and loses all stress."""

    def happen(self, ctx: ec.Context[object]) -> None:
        for stress in ctx.in_force(Stress):
            if stress.player == ctx.subject:
                ctx.end(stress)


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("panic", players=["Ada", "Bo", "Cy"])


@ec.hookimpl
def eventcore_tables() -> ec.Table:
    return ec.Table("panic", "1d6", {(1, 6): None, 7: ec.Text("Tremble"), 8: Flee}, open_ended=True)


@ec.hookimpl
def eventcore_phases() -> ec.Phase:
    return ec.Phase("watch", [Scare])
