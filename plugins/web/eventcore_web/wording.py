"""Messages in the browser's own words, with no names from the code or the command line."""

import re
from collections.abc import Mapping

from eventcore import EventcoreError, Remedy
from eventcore.forms import in_words

ADVICE: Mapping[Remedy, str] = {
    "accept_changes": (
        "Choose the files as they were, or tick “Go on even if the tables have been edited”."
    ),
    "answer_first": "Press Play on, answer the questions, and then make the ruling.",
    "drop_failure": "To get past an error, choose “Get past an error” under Rulings.",
    "drop_step": "Have it answered, or choose “Drop the step that waits for an answer”.",
    "join_save": "Only a whole save can be used here.",
    "missing": "Start the campaign on the real board, which is asked instead.",
    "next_picks": "Under Rulings, Dice, fix other picks, or leave the list empty to fix none.",
    "next_rolls": "Under Rulings, Dice, fix the totals of the next rolls.",
    "plugin": (
        "A game of table files needs those files beside the save. Any other game must be "
        "installed, or named when the server is started."
    ),
    "proceed": "The change is kept. Try again on the Table page, or get past it under Rulings.",
    "restart_step": "Undo the change to the board, or have this event's questions asked again.",
    "then": "Choose “Play an event”, which runs after the ruling.",
    "world": "Start a campaign from the save, and it goes on with the real board.",
}
_OUR_ERRORS = re.compile(r"\b(Answer|Eventcore|Input|Plugin|Save|World|WorldChanged)Error\b")
_CODE = re.compile(r"\b(?:Session\.(\w+)|((?:[A-Z][a-z]{2,}){2,}|[a-z]+_\w+))\b")


def message_of(error: BaseException) -> str:
    """Return what to tell a person about an error."""
    if not isinstance(error, EventcoreError):
        return f"{type(error).__name__}: {error}"
    return without_flags(_OUR_ERRORS.sub("an error", error.worded(ADVICE)))


def without_flags(text: str) -> str:
    """Return a reader's message with its options as the forms call them."""
    return text.replace("--option ", "the option ")


def without_code(docstring: str) -> str:
    """Return a docstring in which a name such as MoneyGiven reads “Money given”."""
    return _CODE.sub(lambda it: f"“{in_words(it[1] or it[2])}”", docstring)
