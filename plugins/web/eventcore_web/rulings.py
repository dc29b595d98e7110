"""The menu of rulings and their forms, made from `eventcore.verbs`."""

import re
from collections import defaultdict
from typing import Any

import attrs

import eventcore
from eventcore import Game, Lasting, Session
from eventcore.forms import family
from eventcore.verbs import VERBS
from eventcore_web.fields import Choice, Group, Part
from eventcore_web.forms import for_class, for_turn

_GROUPS = {
    "Time and rules": ("skip_to", "change_rules"),
    "Events": ("mark_off", "then", "force", "roll_on"),
    "What is in force": ("begin", "end", "replace", "reveal", "notify"),
    "The board and the log": ("emit", "note", "set_answer", "forget_answers"),
    "Dice": ("roll", "pick", "next_rolls", "next_picks", "reroll"),
    "When play is stuck": ("drop_step", "drop_failure"),
}
_ALREADY_IN_FORCE = {"end": "value", "replace": "old", "reveal": "value"}
"""The field of a verb that is chosen among the values in force, instead of being typed again."""


def label_of(name: str) -> str:
    """Return a verb's label, which is the first clause of its docstring."""
    return re.split(r"[,.:;]", VERBS[name].__doc__ or "")[0]


def menu_for(game: Game[Any]) -> dict[str, dict[str, str]]:
    """Return each group's verbs with their labels. A game without decks has no card verbs."""
    menu = defaultdict[str, dict[str, str]](dict, {group: {} for group in _GROUPS})
    for name, verb in VERBS.items():
        needs_deck = hasattr(verb, "deck")
        otherwise = "Cards" if needs_deck else "Other"
        group = next((it for it, names in _GROUPS.items() if name in names), otherwise)
        if game.decks or not needs_deck:
            menu[group][name] = label_of(name)
    return menu


def fields_of(session: Session[Any], name: str) -> Group:
    """Return the form of a verb."""
    group = for_class(family(session.game, VERBS[name]).members[name])
    if name == "skip_to":
        turn = Part("Turn", for_turn(session.game, session.turn), session.turn + 1)
        return attrs.evolve(group, parts={**group.parts, "turn": turn})
    if name not in _ALREADY_IN_FORCE:
        return group
    values = Choice([(str(it), eventcore.to_data(it)) for it in session.in_force(Lasting)])
    parts = {**group.parts, _ALREADY_IN_FORCE[name]: Part("Which one", values)}
    return attrs.evolve(group, parts=parts)
