"""A deck of three ages, one above the other. One card of each goes back into the box unseen."""

import eventcore as ec

AGES = {
    "stone": ["Fire", "Flint", "Furs"],
    "bronze": ["Chariot", "Plough", "Wheel"],
    "iron": ["Coins", "Roads", "Swords"],
}


def set_up(ctx: ec.Context[object]) -> None:
    for age in reversed(AGES):
        ctx.deck(age).deal(ctx.deck(age).zone("box"))
        ctx.deck("history").shuffle_in(age, on_top=True)


@ec.hookimpl
def eventcore_decks() -> list[ec.Deck]:
    box = ec.Zone("box", secret_to=())
    ages = [ec.Deck(age, {ec.Text(it): 1 for it in AGES[age]}, zones=[box]) for age in AGES]
    return [ec.Deck("history", {ec.Text("The end"): 1}, setup=set_up, reshuffle=False), *ages]


@ec.hookimpl
def eventcore_phases() -> ec.Phase:
    return ec.Phase("history", [ec.DrawFrom("history")])
