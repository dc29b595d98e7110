"""Messages in the browser's own words, with no names from the code or the command line."""

import re
from collections.abc import Callable, Mapping

from eventcore import EventcoreError, Remedy, say
from eventcore.forms import in_words

ADVICE: Mapping[Remedy, str] = {
    "accept_changes": say(
        "Choose the files as they were, or tick “Go on even if the tables have been edited”."
    ),
    "answer_first": say("Press Play on, answer the questions, and then make the ruling."),
    "drop_failure": say("To get past an error, choose “Get past an error” under Rulings."),
    "drop_step": say("Have it answered, or choose “Drop the step that waits for an answer”."),
    "join_save": say("Only a whole save can be used here."),
    "missing": say("Start the campaign on the real board, which is asked instead."),
    "next_picks": say("Under Rulings, Dice, fix other picks, or leave the list empty to fix none."),
    "next_rolls": say("Under Rulings, Dice, fix the totals of the next rolls."),
    "plugin": say(
        "A game of table files needs those files beside the save. Any other game must be "
        "installed, or named when the server is started."
    ),
    "proceed": say(
        "The change is kept. Try again on the Table page, or get past it under Rulings."
    ),
    "restart_step": say(
        "Undo the change to the board, or have this event's questions asked again."
    ),
    "then": say("Choose “Play an event”, which runs after the ruling."),
    "world": say("Start a campaign from the save, and it goes on with the real board."),
}
_OUR_ERRORS = re.compile(r"\b(Answer|Eventcore|Input|Plugin|Save|World|WorldChanged)Error\b")
_CODE = re.compile(r"\b(?:Session\.(\w+)|((?:[A-Z][a-z]{2,}){2,}|[a-z]+_\w+))\b")


def message_of(error: BaseException) -> str:
    """Return what to tell a person about an error."""
    if not isinstance(error, EventcoreError):
        return f"{type(error).__name__}: {error}"
    return without_flags(reworded(error.worded(ADVICE), _OUR_ERRORS, "an error"))


def without_flags(text: str) -> str:
    """Return a reader's message with its options as the forms call them."""
    return reworded(text, re.compile("--option "), "the option ")


def reworded(text: str, old: re.Pattern[str], new: str) -> str:
    """Return `old.sub(new, text)`. A text that needs no change can still be translated."""
    return old.sub(new, text) if old.search(text) else text


def without_code(docstring: str, translate: Callable[[str], str]) -> str:
    """Return a docstring in which a name such as MoneyGiven reads “Money given”, translated."""

    def quoted(code: re.Match[str]) -> str:
        return translate(say("“{text}”", text=in_words(code[1] or code[2])))

    return _CODE.sub(quoted, translate(docstring))
