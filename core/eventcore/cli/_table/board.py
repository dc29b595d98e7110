"""Asking the table about its board, and correcting what the game remembers of it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from eventcore import Decision, InputError, Session, joined, say, tabletop
from eventcore.cli._arguments import read_world
from eventcore.cli._table.asker import Asker
from eventcore.cli._verbs import make_ruling
from eventcore.forms import NO_DEFAULT, as_typed, describe_answer, whole_number
from eventcore.verbs import SetAnswer

_MOST_LISTED = 40


def ask_about_the_board(session: Session[Any], asker: Asker) -> dict[int, Any]:
    """Return answers by their ids. All those that the table has given before are confirmed at once.

    A new question is put only when play needs it, since at a prompt that is no slower.
    """
    known = [it for it in session.pending if it.has_default]
    if len(known) < 2 or not session.pending[0].has_default:
        return {session.pending[0].id: _ask(session, asker, session.pending[0])}
    _list(asker, known)
    prompt = say("Enter if all this is so, or type the numbers of what is not.")
    changed = asker.read(partial(_chosen, known), prompt)
    return {it.id: _ask(session, asker, it) if it in changed else it.default for it in known}


def ask_for_corrections(session: Session[Any], asker: Asker) -> Callable[[], None] | None:
    """List what the game remembers, and return the ruling that the referee asks for, if any."""
    if session.missing != "ask":
        raise InputError(say("This game is not played on a real board."))
    known = tabletop.remembered(session)
    prompt = say(
        "Type the numbers of answers to correct, map to enter the map, or the name of a world "
        "file to read the map from. Enter goes back."
    )
    _list(asker, known)

    def parse(text: str) -> Any:
        if text.lower() == "map":
            return tabletop.open_on_the_map(session)
        is_a_file = text and not text[0].isdigit()
        return read_world(session.game, text) if is_a_file else _chosen(known, text)

    chosen = asker.read(parse, prompt)
    if not isinstance(chosen, list):
        return partial(read_map, session, chosen)
    trial = session.fork(world=session.world, log=False, queued=False)
    answers: list[SetAnswer] = []
    while len(answers) < len(chosen):
        it = chosen[len(answers)]
        answer = SetAnswer(it.question or "", _ask(trial, asker, it), it.arguments)
        try:
            make_ruling(trial, "A trial", [answer])
            answers.append(answer)
        except InputError as error:
            asker.complain(error)
    why = say("The referee has looked at the board")
    return partial(make_ruling, session, why, answers) if answers else None


def read_map(session: Session[Any], position: object) -> None:
    """Take the map of the real board from a position."""
    with session.ruling(say("The map is in a world file")) as ruling:
        ruling.read_map(position)


def _list(asker: Asker, known: Sequence[Decision]) -> None:
    for place, it in enumerate(known, 1):
        asker.page.line(joined([it.prompt, as_typed(it.default)], " "), lead=f"{place:>4}. ")


def _chosen(known: Sequence[Decision], text: str) -> list[Decision]:
    places = [whole_number(it) for it in text.replace(",", " ").split()]
    if not all(0 < it <= len(known) for it in places):
        raise InputError(say("Type numbers from 1 to {most}.", most=len(known)))
    return [it for place, it in enumerate(known, 1) if place in places]


def _ask(session: Session[Any], asker: Asker, decision: Decision) -> Any:
    names, are_all = tabletop.names_for(session, decision)
    if are_all and 0 < len(names) <= _MOST_LISTED:
        choices = say("To choose from: {names}", names=as_typed(names))
        asker.page.line(choices, lead="  ", style="dim")
    form = describe_answer(session.game, decision)
    default = decision.default if decision.has_default else NO_DEFAULT
    return asker.ask(decision.prompt, form, default, names=names)
