"""The menu of rulings and their forms, made from `eventcore.verbs`."""

from typing import Any

import attrs

import eventcore
from eventcore import Effect, Lasting, Session, Signal, say
from eventcore.forms import family, in_words
from eventcore.verbs import VERBS
from eventcore_web.fields import UNCHOSEN, Choice, Group, Part, Rows, Text
from eventcore_web.forms import for_class, for_turn
from eventcore_web.words import PageWord

_MENU = {
    say("Time and rules"): {
        "skip_to": say("Move to a later turn"),
        "change_rules": say("Change some options"),
    },
    PageWord(say("Events")): {
        "mark_off": say("Mark an event off"),
        "roll_on": say("Roll on a table"),
        "then": say("Play an event"),
        "force": say("Play an event whatever its conditions"),
    },
    say("What is in force"): {
        "begin": say("Put a lasting value in force"),
        "end": say("Take a lasting value out of force"),
        "replace": say("Change a lasting value that is in force"),
        "reveal": say("Show a secret lasting value to all players"),
        "notify": say("Send a signal to the lasting values"),
    },
    say("The board and the log"): {
        "emit": say("Change the board"),
        "note": say("Write a line in the log"),
        "forget_answers": say("Forget all answers about the board"),
        "set_answer": say("Give or correct an answer about the real board"),
    },
    PageWord(say("Dice")): {
        "roll": say("Roll dice"),
        "pick": say("Pick one of several names at random"),
        "next_rolls": say("Fix the totals of the next rolls"),
        "next_picks": say("Fix what the next random picks and draws choose"),
        "reroll": say("Make the dice fall differently from here on"),
    },
    say("When play is stuck"): {
        "drop_step": say("Drop the step that waits for an answer"),
        "drop_failure": say("Get past an error"),
    },
    PageWord(say("Cards")): {
        "draw": say("Draw a card"),
        "deal": say("Deal random cards to a player's hand"),
        "discard_cards": say("Lay cards on the discards without playing them"),
        "give_cards": say("Put cards into a player's hand"),
        "put_back_cards": say("Put cards into a part of the draw pile"),
        "remove_cards": say("Take cards out of the game"),
        "add_cards": say("Put new cards into a part of the draw pile"),
        "shuffle": say("Shuffle a draw pile"),
        "shuffle_in": say("Shuffle the discards"),
    },
}
_LABELS = {name: label for verbs in _MENU.values() for name, label in verbs.items()}
_ALREADY_IN_FORCE = {"end": "value", "replace": "old", "reveal": "value"}
"""The field of a verb that is chosen among the values in force, instead of being typed again."""
_NO_NAMES = {"note": "text", "roll": "why", "set_answer": "question"}
"""The field of a verb that is kept as it is typed, in whatever language."""


def label_of(name: str) -> str:
    """Return a verb's label."""
    return _LABELS.get(name) or in_words(name)


def menu_for(session: Session[Any]) -> dict[str, dict[str, str]]:
    """Return each group's verbs with their labels, without those that are of no use here."""
    others = {name: label_of(name) for name in VERBS if name not in _LABELS}
    useless = _useless_in(session)
    menu = {
        group: {name: it for name, it in verbs.items() if name not in useless}
        for group, verbs in {**_MENU, say("Other rulings"): others}.items()
    }
    return {group: verbs for group, verbs in menu.items() if verbs}


def _useless_in(session: Session[Any]) -> set[str]:
    game = session.game
    found = {"set_answer"}  # It takes a method's name. The page Board has the questions in words.
    if session.missing != "ask":
        found.add("forget_answers")
    if not game.decks:
        found |= {name for name, verb in VERBS.items() if "deck" in attrs.fields_dict(verb)}  # type: ignore[arg-type]
    if not family(game, Lasting).members:
        found |= {"begin", *_ALREADY_IN_FORCE}
    if not family(game, Signal).members:
        found.add("notify")
    if not family(game, Effect).members:
        found.add("emit")
    return found


def fields_of(session: Session[Any], name: str) -> Group:
    """Return the form of a verb."""
    group = for_class(family(session.game, VERBS[name]).members[name])
    parts = {**group.parts}
    if "deck" in parts and len(session.game.decks) == 1:
        parts["deck"] = attrs.evolve(parts["deck"], default=next(iter(session.game.decks)))
    if name == "skip_to":
        parts["turn"] = Part(
            PageWord(say("Turn")), for_turn(session.game, session.turn), session.turn + 1
        )
    elif key := _NO_NAMES.get(name):
        parts[key] = attrs.evolve(parts[key], field=Text())
    elif key := _ALREADY_IN_FORCE.get(name):
        values = Choice([(str(it), eventcore.to_data(it)) for it in session.in_force(Lasting)])
        parts[key] = Part(say("Which one"), values)
    elif (cards := parts.get("cards")) and isinstance(cards.field, Rows):
        rows = attrs.evolve(cards.field, required=True)
        parts["cards"] = attrs.evolve(cards, field=rows, default=[UNCHOSEN])
    return attrs.evolve(group, parts=parts)
