"""Makes the news that a person reports happen on the reference world, at its usual price."""

import attrs

from eventcore import Context, InputError, Signal, say
from eventcore_eia import signals
from eventcore_eia.names import USA
from eventcore_eia.pieces import Treaty
from eventcore_eia.queries.politics import alliance_break_cost, war_cost
from eventcore_eia.reference.board import Board, add_troops, end_relations
from eventcore_eia.reference.host_effects import HostEffect
from eventcore_eia.veterans import VeteranGuards
from eventcore_eia.vocabulary import Power, Troop
from eventcore_eia.wording import factors, points
from eventcore_eia.world import World

WAR_ON_A_MINOR = 1
"""The usual price of a war on a minor country or the USA, in political points."""


def hear(ctx: Context[World], board: Board, signal: Signal) -> None:
    """Emit the changes that a host makes before it sends `signal`.

    The board keeps no battles, and a running war or invasion clears itself from the board when
    it ends. Those signals need no change.
    """
    signal.check(ctx)
    match signal:
        case signals.MoneyGiven(giver, receiver, amount):
            if (money := ctx.world.money(giver)) < amount:
                raise InputError(signal.say("{giver} has only ${money}.", money=money))
            ctx.emit(MoveMoney(giver, receiver, amount))
        case signals.WarDeclared(attacker, target):
            ctx.emit(DeclareWar(attacker, target, _price_of_war(ctx, board, signal)))
        case signals.AllianceBroken(breaker, ally):
            if ally not in ctx.world.allies_of(breaker):
                raise InputError(signal.say("{breaker} is not allied to {ally}."))
            ctx.emit(BreakAlliance(breaker, ally, alliance_break_cost(ctx, breaker)))
        case signals.PeaceMade(winner, loser, conditions):
            if loser not in ctx.world.enemies_of(winner):
                raise InputError(signal.say("{winner} is not at war with {loser}."))
            ctx.emit(MakePeace(Treaty(winner, loser, conditions)))
        case signals.GuardsLost(corps, count):
            ctx.emit(_guards_leaving(board, corps, count, None))
        case signals.GuardsDetached(corps, count, to):
            ctx.emit(_guards_leaving(board, corps, count, to))
        case signals.CommandChanged(corps, leader):
            ctx.emit(GiveCommand(corps, leader))
            for guards in ctx.in_force(VeteranGuards):
                if guards.leader == leader and guards.corps != corps:
                    ctx.notify(signals.CommandChanged(guards.corps, None))


def _price_of_war(ctx: Context[World], board: Board, war: signals.WarDeclared) -> int:
    attacker, target = war.attacker, war.target
    if target == USA:
        at_war = ctx.world.at_war_with_usa(attacker)
    elif province := board.provinces.get(target):
        if province.home:
            problem = war.say(
                "{target} is a province of {home}, not a country.", home=province.home
            )
            raise InputError(problem)
        if province.controller == attacker:
            raise InputError(war.say("{attacker} controls {target}."))
        at_war = (attacker, target) in board.wars_on_minors
    else:
        at_war = target in ctx.world.enemies_of(attacker)
    if at_war:
        raise InputError(war.say("{attacker} is at war with {target} already."))
    return war_cost(ctx, attacker, target, None if target in board.nations else WAR_ON_A_MINOR)


def _guards_leaving(board: Board, corps: str, count: int, to: str | None) -> "MoveGuards":
    force = board.forces.get(corps)
    if force is None or force.troops.get(Troop.GUARD, 0) < count:
        guards = factors(count, Troop.GUARD)
        raise InputError(say("{corps} does not have {guards}.", corps=corps, guards=guards))
    if to and (to not in board.forces or board.forces[to].owner != force.owner):
        raise InputError(say("{to} is not a force of {owner}.", to=to, owner=force.owner))
    return MoveGuards(corps, count, to)


@attrs.frozen
class MoveMoney(HostEffect):
    """Move money from one treasury to another."""

    giver: Power
    receiver: Power
    amount: int

    def __str__(self) -> str:
        return self.say("${amount} leaves the treasury of {giver} for that of {receiver}.")

    def apply_to(self, board: Board) -> None:
        board.nations[self.giver].money -= self.amount
        board.nations[self.receiver].money += self.amount


@attrs.frozen
class DeclareWar(HostEffect):
    """Start a war on a power, a minor country or the USA, for `price` political points."""

    attacker: Power
    target: str
    price: int

    def __str__(self) -> str:
        price = points(self.price)
        return self.say("{attacker} pays {price}, and is at war with {target}.", price=price)

    def apply_to(self, board: Board) -> None:
        board.nations[self.attacker].move_status(-self.price)
        if self.target == USA:
            board.nations[self.attacker].at_war_with_usa = True
        elif self.target in board.nations:
            end_relations(board, self.attacker, Power(self.target))
            board.wars.append((self.attacker, Power(self.target)))
        else:
            board.wars_on_minors.append((self.attacker, self.target))


@attrs.frozen
class BreakAlliance(HostEffect):
    """End an alliance, for `price` political points."""

    breaker: Power
    ally: Power
    price: int

    def __str__(self) -> str:
        price = points(self.price)
        return self.say("{breaker} pays {price}, and is no longer allied to {ally}.", price=price)

    def apply_to(self, board: Board) -> None:
        board.nations[self.breaker].move_status(-self.price)
        end_relations(board, self.breaker, self.ally)


@attrs.frozen
class MakePeace(HostEffect):
    """End a war, and keep its treaty."""

    treaty: Treaty

    def __str__(self) -> str:
        return say(
            "{one} and {other} are at peace.", one=self.treaty.winner, other=self.treaty.loser
        )

    def apply_to(self, board: Board) -> None:
        end_relations(board, self.treaty.winner, self.treaty.loser)
        board.treaties.append(self.treaty)


@attrs.frozen
class MoveGuards(HostEffect):
    """Move guard factors to another force, or without one off the map."""

    corps: str
    count: int
    to: str | None

    def __str__(self) -> str:
        guards = factors(self.count, Troop.GUARD)
        if self.to:
            return self.say("Move {guards} from {corps} to {to}.", guards=guards)
        return self.say("Move {guards} from {corps} off the map.", guards=guards)

    def apply_to(self, board: Board) -> None:
        add_troops(board, self.corps, Troop.GUARD, -self.count)
        if self.to:
            add_troops(board, self.to, Troop.GUARD, self.count)


@attrs.frozen
class GiveCommand(HostEffect):
    """Make a leader the only one with a corps, or leave it without any."""

    corps: str
    leader: str | None

    def __str__(self) -> str:
        if self.leader:
            return self.say("{leader} takes command of {corps}.")
        return self.say("Nobody takes command of {corps}.")

    def apply_to(self, board: Board) -> None:
        for name, leader in board.leaders.items():
            if name == self.leader:
                board.leaders[name] = attrs.evolve(leader, corps=self.corps)
            elif leader.corps == self.corps:
                board.leaders[name] = attrs.evolve(leader, corps=None)
