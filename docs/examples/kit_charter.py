import attrs

import eventcore as ec

PLAYERS = ("Ada", "Bo")
TOP_BID = ec.Option("top_bid", 5, "The most that a player may bid.", choices=range(1, 21))


@attrs.frozen
class Pay(ec.Effect):
    player: str
    amount: int

    def __str__(self) -> str:
        return f"{self.player}'s purse changes by {self.amount:+}."


@attrs.frozen
class Landed(ec.Signal):
    player: str

    def __str__(self) -> str:
        return f"{self.player} lands a cargo."

    def check(self, now: ec.Situation[object]) -> None:
        if self.player not in PLAYERS:
            raise ec.InputError(f"There is no player called {self.player!r}.")


@attrs.frozen
class Charter(ec.Lasting):
    holder: str

    def __str__(self) -> str:
        return f"{self.holder} earns 1d6 for each cargo landed."

    @ec.on(Landed)
    def reward(self, ctx: ec.Context[object], signal: Landed) -> None:
        if signal.player == self.holder:
            ctx.emit(Pay(self.holder, ctx.roll("1d6")))


@ec.event
class Auction(ec.Event):
    """All bid in secret for a charter of 3 turns. Chance breaks a tie."""

    def skip(self, ctx: ec.Context[object]) -> ec.Skip | None:
        return ec.Skip("the charter is taken") if ctx.in_force(Charter) else None

    def happen(self, ctx: ec.Context[object]) -> None:
        amounts = range(ctx.option(TOP_BID) + 1)
        bids = ctx.ask_in_secret(dict.fromkeys(PLAYERS, amounts), "What do you bid?")
        best = max(bids.values())
        winner = ctx.pick([player for player in bids if bids[player] == best], "winner")
        ctx.emit(Pay(winner, -best))
        ctx.begin(Charter(winner), until=ec.turns(3))


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("charter", players=PLAYERS, options=[TOP_BID])


@ec.hookimpl
def eventcore_tables() -> ec.Table:
    return ec.Table("news", "1d6", {(1, 3): Auction, (4, 6): None})
