"""Release 2.0."""

import attrs

import eventcore as ec


@attrs.frozen
class InPort(ec.Lasting):
    vessel: str  # It was called ship.
    damaged: bool = False  # This is new.

    def __str__(self) -> str:
        return f"The {self.vessel} stays in port."


@ec.event
class Storm(ec.Event):
    """A random ship stays in port for two turns, and Ada takes a card."""

    def happen(self, ctx: ec.Context[object]) -> None:
        ctx.begin(InPort(ctx.pick(["Petrel", "Tern"], "ship")), until=ec.turns(2))
        ctx.deck("sea").deal("Ada")


@ec.hookimpl
def eventcore_decks() -> ec.Deck:
    return ec.Deck("sea", {Storm: 2, ec.Text("Fog"): 3, ec.Text("Ice"): 1})


# --8<-- [start:migration]
def from_version_1(save: ec.OldSave) -> None:
    for fields in save.values(InPort):
        fields["vessel"] = fields.pop("ship")
    save.remove_cards("whale")


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("ferry", players=["Ada"], rules_version=2, migrations={1: from_version_1})
    # --8<-- [end:migration]
