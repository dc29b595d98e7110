"""The standard invasion, and what a defeat does to an empire."""

from eventcore import Context, say
from eventcore_america_deck import atlas
from eventcore_america_deck.effects import (
    ChangeStrength,
    DismissCommander,
    Dominate,
    LeaveEmpire,
    LoseColony,
)
from eventcore_america_deck.events.defence import defend_colony
from eventcore_america_deck.events.orders import Closing
from eventcore_america_deck.queries import capital_of, empire_of, empires
from eventcore_america_deck.vocabulary import MAX_EMPIRES, Office
from eventcore_america_deck.wording import added_up
from eventcore_america_deck.world import World


def invade(ctx: Context[World], attacker: str, defender: str) -> None:
    """Have a region that is not colonized attack a neighbour, with its whole empire."""
    attack = empire_of(ctx, attacker)
    text = "{attacker} invades {defender} with {attack}."
    ctx.note(say(text, attacker=attacker, defender=defender, attack=added_up(attack)))
    if ctx.world.is_colonized(defender):
        if falls := not defend_colony(ctx, defender, attack):
            _lose_colony(ctx, defender)
    else:
        falls = overcomes(ctx, sum(attack.values()), defender)
    if falls:
        _conquer(ctx, capital_of(ctx.world, attacker), defender)
    elif attack[attacker] > 0:
        ctx.emit(ChangeStrength(attacker, -1))
    else:
        ctx.note(say("{attacker} has no strength to lose.", attacker=attacker))


def overcomes(ctx: Context[World], attack: int, defender: str) -> bool:
    """Return True if an attack beats the whole empire of a region that is not colonized."""
    allies = empire_of(ctx, defender)
    defence = sum(allies.values())
    if attack > defence:
        text = "The invasion of {defender} succeeds: {attack} against {defence}."
    elif attack == defence:
        text = (
            "The invasion of {defender} fails: {attack} against {defence}, "
            "and a tie goes to the defender."
        )
    else:
        text = "The invasion of {defender} fails: {attack} against {defence}."
    ctx.note(say(text, defender=defender, attack=attack, defence=added_up(allies)))
    return attack > defence


def break_ties(ctx: Context[World], fallen: str) -> None:
    """Take a fallen region out of its empire, which dissolves if that was its capital."""
    if capital := atlas.overlord(ctx.world, fallen):
        ctx.emit(LeaveEmpire(fallen, capital))
    elif subjects := empires(ctx).get(fallen):
        ctx.note(say("{fallen} was a capital, so its empire dissolves.", fallen=fallen))
        ctx.emit(*(LeaveEmpire(subject, fallen) for subject in subjects))


def _lose_colony(ctx: Context[World], colony: str) -> None:
    if commander := ctx.world.holder(Office.COMMANDER):
        ctx.emit(DismissCommander(commander))
    ctx.emit(LoseColony(colony, strength=1))
    Closing(ctx).close_all([colony])


def _conquer(ctx: Context[World], capital: str, defender: str) -> None:
    # An empire that this conquest ends makes room for the new one.
    others = [
        other
        for other, subjects in empires(ctx).items()
        if other not in (capital, defender) and subjects != [defender]
    ]
    if len(others) >= MAX_EMPIRES:
        text = "{capital} cannot found a fourth empire beside those of {others}"
        ctx.stop(say(text, capital=capital, others=others))
    break_ties(ctx, defender)
    ctx.emit(Dominate(defender, capital))
