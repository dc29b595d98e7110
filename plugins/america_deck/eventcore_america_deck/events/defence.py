"""The Commander's defence of the colonies."""

from collections.abc import Mapping

from eventcore import Context, say
from eventcore_america_deck.effects import ChangeUnrest, ExhaustPieces, GainTrophies
from eventcore_america_deck.vocabulary import Office
from eventcore_america_deck.wording import added_up, ready_to_fight, troops, unrest_in
from eventcore_america_deck.world import World


def defend_colony(ctx: Context[World], colony: str, attackers: Mapping[str, int]) -> bool:
    """Return True if a colony holds, which gives a trophy and ends its unrest.

    The unrest adds to the attack.
    """
    unrest = ctx.world.unrest(colony)
    attack = {**attackers, unrest_in(colony): unrest}
    text = "The attack on the colony {colony} is {attack}."
    ctx.note(say(text, colony=colony, attack=added_up(attack)))
    held = defend(ctx, colony, sum(attack.values()))
    if held:
        award_trophies(ctx, 1)
        if unrest:
            ctx.emit(ChangeUnrest(colony, -unrest))
    return held


def defend(ctx: Context[World], place: str, attack: int) -> bool:
    """Have the Commander exhaust pieces. Return True if they match the attack."""
    if ctx.world.holder(Office.COMMANDER):
        defence = _exhaust_pieces(ctx, place, attack)
    else:
        defence = 0
        ctx.note("Nobody is Commander, so the army does not fight.")
    if held := defence >= attack:
        text = "The defence of {place} holds: {defence} against an attack of {attack}."
    else:
        text = "The defence of {place} fails: {defence} against an attack of {attack}."
    ctx.note(say(text, place=place, defence=defence, attack=attack))
    return held


def award_trophies(ctx: Context[World], count: int) -> None:
    """Reward the Commander, if there is one."""
    if commander := ctx.world.holder(Office.COMMANDER):
        ctx.emit(GainTrophies(commander, count))


def _exhaust_pieces(ctx: Context[World], place: str, attack: int) -> int:
    """Exhaust pieces until they match the attack or none is left, and return their strength.

    The Commander gives a number of each kind, strongest first, so a large army makes no long menu.
    """
    world = ctx.world
    ready = {kind: world.ready_pieces(kind) for kind in sorted(world.piece_kinds())}
    strength = {kind: world.piece_strength(kind) for kind in ready if ready[kind] > 0}
    kinds = sorted((it for it in strength if strength[it] > 0), key=lambda it: -strength[it])
    if not kinds:
        ctx.note("The army has no piece ready to fight.")
        return 0
    army = {kind: troops(ready[kind], kind, strength[kind]) for kind in kinds}
    ctx.note(ready_to_fight(*army.values()))
    defence, reserve = 0, sum(ready[kind] * strength[kind] for kind in kinds)
    for kind in kinds:
        if defence >= attack:
            break
        reserve -= ready[kind] * strength[kind]
        # With fewer than the least, the weaker pieces could not make up the rest.
        least = _needed(attack - defence - reserve, strength[kind], ready[kind])
        most = _needed(attack - defence, strength[kind], ready[kind])
        count = least
        if least < most:
            prompt = say(
                "Defending {place}, you have {defence} of the {attack} needed. Other pieces "
                "can add {reserve} afterwards. How many of {pieces} do you exhaust?",
                place=place,
                defence=defence,
                attack=attack,
                reserve=reserve,
                pieces=army[kind],
            )
            count = ctx.ask(Office.COMMANDER, prompt, range(least, most + 1))
        if count:
            ctx.emit(ExhaustPieces(kind, count))
            defence += count * strength[kind]
    return defence


def _needed(missing: int, strength: int, ready: int) -> int:
    """Return how many pieces make up the missing strength, or all that are ready."""
    return min(ready, -(-missing // strength)) if missing > 0 else 0
