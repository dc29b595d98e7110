"""What each effect does to a position."""

from typing import assert_never

from attrs import evolve

from eventcore import say
from eventcore_eia import effects
from eventcore_eia.names import IMPERIAL_GUARD
from eventcore_eia.pieces import MOST_SHIPS, Fleet, Force, Leader
from eventcore_eia.reference import naming
from eventcore_eia.reference.board import Board, add_troops, hand_over, leave_alone
from eventcore_eia.reference.host_effects import HostEffect
from eventcore_eia.vocabulary import Power, Ship, Troop


def apply(board: Board, effect: effects.AnyEffect | HostEffect) -> None:
    """Carry out an effect of an event, or of the stand-in host."""
    match effect:
        case HostEffect():
            effect.apply_to(board)

        case effects.ChangePoints(power, amount):
            board.nations[power].move_status(amount)
        case effects.ChangeMoney(power, amount):
            board.nations[power].money += amount
        case effects.RobTransfer(receiver=power, lost=lost):
            board.nations[power].money = max(board.nations[power].money - lost, 0)
        case effects.CancelPeaceCondition():
            _cancel_condition(board, effect)
        case effects.SurrenderToUsa(power):
            board.nations[power].at_war_with_usa = False
        case effects.NeutralizeMinor(minor):
            _change_controller(board, minor, None, free_state=False)
        case effects.GainMinor(power, minor, free_state):
            _change_controller(board, minor, power, free_state=free_state)
        case effects.PlunderCity(city):
            board.plundered = sorted({*board.plundered, city})
            leave_alone(board, city)
        case effects.BurnCity(city):
            board.burned = sorted({*board.burned, city})
            leave_alone(board, city)

        case effects.StartMinorWar(war, targets):
            board.minor_wars[war] = targets
        case effects.WinMinorWar(war, power):
            board.minor_wars[war] = tuple(it for it in board.minor_wars.get(war, ()) if it != power)
        case effects.EndMinorWar(war):
            board.minor_wars.pop(war, None)
        case effects.LandAmericans(minor):
            board.invaded_by_america.append(minor)
        case effects.WithdrawAmericans(minor):
            board.invaded_by_america = [it for it in board.invaded_by_america if it != minor]

        case effects.AddLeader(power, cavalry=cavalry):
            name = naming.unused(say(naming.GENERAL, country=power), board.leaders)
            arrival = 1 + max((it.arrival or 0 for it in board.leaders.values()), default=0)
            board.leaders[name] = Leader(power, effect.ratings, cavalry=cavalry, arrival=arrival)
            leave_alone(board, name)
        case effects.PromoteLeader(name, ratings, becomes_royal):
            old = board.leaders[name]
            board.leaders[name] = evolve(old, ratings=ratings, royal=old.royal or becomes_royal)
        case effects.WithdrawLeader(name):
            board.leaders[name] = evolve(board.leaders[name], state="sick")
        case effects.ExileLeader(name):
            board.leaders[name] = evolve(board.leaders[name], state="exiled")
            leave_alone(board, name)
        case effects.KillLeader(name):
            board.leaders[name] = evolve(board.leaders[name], state="dead")
        case effects.ReturnLeader(name):
            board.leaders[name] = evolve(board.leaders[name], state="active")
            leave_alone(board, name)

        case effects.GainTroops(power, troop, number):
            _reinforce(board, power, troop, number)
        case effects.LoseTroops(_, force, troop, number):
            _take(board, force, troop, number)
        case effects.ConvertTroops(force, old_troop, new_troop, number):
            add_troops(board, force, new_troop, _take(board, force, old_troop, number))
        case effects.JoinImperialGuard(corps, number):
            add_troops(board, IMPERIAL_GUARD, Troop.GUARD, _take(board, corps, Troop.GUARD, number))
        case effects.RestoreFeudalCorps(corps):
            board.forces[corps] = evolve(board.forces[corps], troops=board.forces[corps].full)
            leave_alone(board, corps)
        case effects.AttackDepot():
            _attack_depot(board, effect)
        case effects.GainShips(power, ship, number):
            _launch(board, power, ship, number)
        case effects.LoseShip(_, fleet, ship):
            _add_ships(board, fleet, ship, -1)
        case effects.CopyCounter(_, name):
            _copy_counter(board, name)
        case _:
            assert_never(effect)


def _change_controller(board: Board, minor: str, power: Power | None, *, free_state: bool) -> None:
    # The accounts credit the minor's income to events, for as long as it stays where they put it.
    if (
        board.controllers_before_events.setdefault(minor, board.provinces[minor].controller)
        == power
    ):
        del board.controllers_before_events[minor]
    hand_over(board, minor, power, free_state=free_state)
    leave_alone(board, minor)


def _copy_counter(board: Board, name: str) -> None:
    twin = naming.unused(name, {*board.fleets, *board.forces}, 2)
    if name in board.fleets:
        board.fleets[twin] = evolve(board.fleets[name], ships={})
    else:
        board.forces[twin] = evolve(board.forces[name], troops={}, lost_factors_last_turn=False)
    leave_alone(board, twin)


def _cancel_condition(board: Board, effect: effects.CancelPeaceCondition) -> None:
    for index, treaty in reversed([*enumerate(board.treaties)]):
        conditions = [*treaty.conditions]
        sides = treaty.winner, treaty.loser
        if sides == (effect.winner, effect.loser) and effect.condition in conditions:
            conditions.remove(effect.condition)
            board.treaties[index] = evolve(treaty, conditions=tuple(conditions))
            return


def _take(board: Board, name: str, troop: Troop, number: int) -> int:
    """Remove up to `number` factors, and say how many there were."""
    taken = min(number, board.forces[name].troops.get(troop, 0))
    add_troops(board, name, troop, -taken)
    return taken


def _reinforce(board: Board, power: Power, troop: Troop, number: int) -> None:
    name = say(naming.RESERVE, country=power)
    board.forces.setdefault(name, Force(power, kind="garrison"))
    add_troops(board, name, troop, number)


def _add_ships(board: Board, name: str, ship: Ship, number: int) -> None:
    fleet = board.fleets[name]
    ships = min(fleet.ships.get(ship, 0) + number, MOST_SHIPS)
    board.fleets[name] = evolve(fleet, ships={**fleet.ships, ship: ships})
    leave_alone(board, name)


def _launch(board: Board, power: Power, ship: Ship, number: int) -> None:
    """New ships join the power's first fleet by name, or form one."""
    name = min((name for name, it in board.fleets.items() if it.owner == power), default=None)
    if name is None:
        name = naming.unused(say(naming.FLEET, country=power), board.fleets)
        board.fleets[name] = Fleet(power, {}, full={ship: number})
    _add_ships(board, name, ship, number)


def _attack_depot(board: Board, attack: effects.AttackDepot) -> None:
    """In place of a trivial combat the sides trade factors, and any guerillas left win."""
    depot = board.depots[attack.depot]
    survivors = attack.guerillas - depot.garrison
    if survivors <= 0:
        board.depots[attack.depot] = evolve(depot, garrison=-survivors)
        return
    del board.depots[attack.depot]
    if attack.stay:
        band = say(naming.GUERILLAS, country=depot.province)
        owner = Power.SPAIN if Power.SPAIN in board.nations else None
        board.forces.setdefault(band, Force(owner, depot.province, kind="garrison"))
        add_troops(board, band, Troop.GUERILLA, survivors)
