"""Declaring war. Every event, the stand-in host and reported news start a war through here."""

import attrs

from eventcore import Step
from eventcore_eu_period6.bonds import against_war
from eventcore_eu_period6.control import separate_players
from eventcore_eu_period6.countries import at_war, in_game
from eventcore_eu_period6.effects import DeclareWar
from eventcore_eu_period6.running_war import RunningWar
from eventcore_eu_period6.signals import WarDeclared
from eventcore_eu_period6.world import Ctx, Now


def objection(now: Now, news: WarDeclared) -> str | None:
    """Return why a declaration cannot be made, if it cannot.

    An event may forbid it, or it may put a power and its own vassal on opposite sides.
    """
    if reason := against_war(now, news.attacker, news.target):
        return reason
    for running in now.in_force(RunningWar):
        front = running.as_front(news.attacker, news.target, news.ally_of)
        if front and running.concerns(now, news) and (reason := running.against_front(now, *front)):
            return reason
    return None


def start_war(ctx: Ctx, news: WarDeclared, *, call_allies: bool) -> None:
    """After this step, give the two countries different players, and then put them at war."""
    separate_players(ctx, news.attacker, news.target)
    ctx.then(OpenHostilities(news.attacker, news.target, news.ally_of, call_allies))


@attrs.frozen
class Declare(Step):
    """Start a war, unless there is an objection, and tell the running events.

    If the two are at war already, that war becomes part of the wars of `events` too.
    """

    attacker: str
    target: str
    ally_of: str | None = None
    call_allies: bool = True
    events: tuple[str, ...] | None = None

    def happen(self, ctx: Ctx) -> None:
        world, attacker, target = ctx.world, self.attacker, self.target
        news = WarDeclared(attacker, target, self.ally_of, events=self.events)
        if at_war(world, attacker, target):
            wars = [it.war for it in ctx.in_force(RunningWar) if it.event in (self.events or ())]
            if not all(war.has_front(attacker, target) for war in wars):
                ctx.notify(news)
        elif reason := objection(ctx, news):
            ctx.note(reason)
        elif in_game(world, attacker) and in_game(world, target):
            start_war(ctx, news, call_allies=self.call_allies)
            ctx.notify(news)


@attrs.frozen
class OpenHostilities(Step):
    """Put a war on the board, once the players of its two countries are settled."""

    attacker: str
    target: str
    ally_of: str | None
    call_allies: bool

    def happen(self, ctx: Ctx) -> None:
        ctx.emit(DeclareWar(self.attacker, self.target, self.ally_of, self.call_allies))
