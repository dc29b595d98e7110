"""The stand-in's timeline: a few wars and conquests, loosely after those of 1940 to 1942.

It is invented, and no part of the rules. Without it, the four events that need a war or a
conquest could never happen on the position of 1940. No battle is fought.
"""

import attrs

from eventcore import Context, Lasting, Situation, turns
from eventcore_global40.modifiers import NoCombat
from eventcore_global40.reference.board import Board
from eventcore_global40.reference.host_effects import FollowTimeline
from eventcore_global40.vocabulary import Power
from eventcore_global40.world import World

_PACIFIC_ALLIES = (Power.USA, Power.UK, Power.UK_PACIFIC, Power.ANZAC, Power.NETHERLANDS)
_SOVIET_BORDER = ("Baltic States", "Belarus", "Eastern Poland", "Western Ukraine")

TIMELINE = (
    (1, FollowTimeline(1940, Power.GERMANY, (), ("France", "Normandy Bordeaux"))),
    (2, FollowTimeline(1941, Power.GERMANY, (Power.USSR,), _SOVIET_BORDER)),
    (2, FollowTimeline(1941, Power.ITALY, (Power.USSR,))),
    (3, FollowTimeline(1941, Power.JAPAN, _PACIFIC_ALLIES, ("Kwangtung",))),
    (3, FollowTimeline(1941, Power.GERMANY, (Power.USA,))),
    (3, FollowTimeline(1941, Power.ITALY, (Power.USA,))),
    (4, FollowTimeline(1942, Power.JAPAN, (), ("Borneo", "Java", "Malaya", "Philippines"))),
)
"""Each line with the round at whose end it happens."""


def plan_round(ctx: Context[World], board: Board) -> None:
    """Have the lines that are due happen when this round ends.

    They are chosen now, while the round's bans on combat are in force. A banned power waits.
    """
    if board.timeline:
        now, banned = ctx.turn, {it.power for it in ctx.in_force(NoCombat)}
        due = [line for turn, line in TIMELINE if turn <= now and line.power not in banned]
        if lines := tuple(line for line in due if any(_left_to_do(ctx, board, line))):
            ctx.begin(TimelineDue(lines), until=turns(1))


@attrs.frozen
class TimelineDue(Lasting):
    """The lines of the timeline that happen when this expires."""

    quiet = True
    lines: tuple[FollowTimeline, ...]

    def __str__(self) -> str:
        return "The stand-in's timeline goes on when this round ends."

    def expire(self, ctx: Context[World]) -> None:
        # The game may have moved to a host's own board, or a person may have reported a conquest.
        if isinstance(board := ctx.world, Board) and board.timeline:
            for line in self.lines:
                enemies, territories = _left_to_do(ctx, board, line)
                if enemies or territories:
                    ctx.emit(FollowTimeline(line.year, line.power, enemies, territories))


def _left_to_do(
    now: Situation[World], board: Board, line: FollowTimeline
) -> tuple[tuple[Power, ...], tuple[str, ...]]:
    """Return the wars and conquests of a line that fit this board and have not happened yet."""
    power, world = line.power, now.world
    if power not in board.treasuries:
        return (), ()
    side = board.sides[power]
    enemies = [
        it
        for it in line.enemies
        if not world.at_war(power, it) and board.sides[it] != side and world.territories_of(it)
    ]
    territories = [
        it
        for it in line.territories
        if it not in board.controllers and world.controller(it) and world.side(it) != side
    ]
    return tuple(enemies), tuple(territories)
