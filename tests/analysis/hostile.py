"""A game whose texts look like HTML, SVG, TeX, rich markup and terminal codes."""

import attrs

import eventcore as ec

TEXT = '$\\bad$ </title></text><script>alert("x")</script> [red]\x1b[2J & 龍'


@attrs.frozen
class Gain(ec.Effect):
    amount: int

    def __str__(self):
        return f"{TEXT}\n{self.amount}"

    def gains(self):
        return [(TEXT, TEXT, self.amount)]


@ec.event(title=TEXT)
class Odd(ec.Event):
    def happen(self, ctx):
        ctx.emit(Gain(ctx.roll("1d±2")))


@ec.hookimpl
def eventcore_games():
    options = [ec.Option("word", TEXT, "Any word.")]
    return ec.GameInfo("hostile", title=TEXT, players=[TEXT], measures=[TEXT], options=options)


@ec.hookimpl
def eventcore_tables():
    return [ec.Table("table", "1d2", {1: Odd, 2: None}, title=TEXT)]
