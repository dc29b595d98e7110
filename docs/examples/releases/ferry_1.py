"""Release 1.0."""

import attrs

import eventcore as ec


@attrs.frozen
class InPort(ec.Lasting):
    ship: str

    def __str__(self) -> str:
        return f"The {self.ship} cannot sail."


@ec.event
class Storm(ec.Event):
    """A random ship stays in port for two turns, and Ada takes a card."""

    def happen(self, ctx: ec.Context[object]) -> None:
        ctx.begin(InPort(ctx.pick(["Petrel", "Tern"], "ship")), until=ec.turns(2))
        ctx.deck("sea").deal("Ada")


@ec.hookimpl
def eventcore_decks() -> ec.Deck:
    return ec.Deck("sea", {Storm: 2, ec.Text("Fog"): 2, ec.Text("Whale"): 1})


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("ferry", players=["Ada"])
