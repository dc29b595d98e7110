"""Asking the table about its board, and correcting what the game remembers of it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from eventcore import Decision, InputError, Session, joined, say, tabletop
from eventcore.cli._arguments import read_world
from eventcore.cli._table.forms import Forms
from eventcore.cli._table.keyboard import Keyboard
from eventcore.forms import NO_DEFAULT, as_typed, describe_answer, whole_number

_MOST_LISTED = 40


def ask_about_the_board(session: Session[Any], keyboard: Keyboard, forms: Forms) -> dict[int, Any]:
    """Return answers by their ids. All those that the table has given before are confirmed at once.

    A new question is put only when play needs it, since at a prompt that is no slower.
    """
    known = [it for it in session.pending if it.has_default]
    if len(known) < 2 or not session.pending[0].has_default:
        return {session.pending[0].id: _ask(session, keyboard, forms, session.pending[0])}
    _list(keyboard, known)
    keyboard.page.line(
        say("Enter if all this is so, or type the numbers of what is not."), style="bold"
    )
    changed = keyboard.read(partial(_chosen, known))
    return {
        it.id: _ask(session, keyboard, forms, it) if it in changed else it.default for it in known
    }


def ask_for_corrections(
    session: Session[Any], keyboard: Keyboard, forms: Forms
) -> Callable[[], None] | None:
    """List what the game remembers, and return the ruling that the referee asks for, if any."""
    if session.missing != "ask":
        raise InputError(say("This game is not played on a real board."))
    known = tabletop.remembered(session)
    _list(keyboard, known)
    keyboard.page.line(
        say(
            "Type the numbers of answers to correct, map to enter the map, or the name of a world "
            "file to read the map from. Enter goes back."
        ),
        style="bold",
    )

    def parse(text: str) -> Any:
        if text.lower() == "map":
            return tabletop.open_on_the_map(session)
        return (
            _chosen(known, text)
            if text[:1].isdigit() or not text
            else read_world(session.game, text)
        )

    chosen = keyboard.read(parse)
    if not isinstance(chosen, list):
        return partial(read_map, session, chosen)
    trial = session.fork(world=session.world, log=False, queued=False)
    answers: list[tuple[Decision, Any]] = []
    while len(answers) < len(chosen):
        answer = _ask(trial, keyboard, forms, it := chosen[len(answers)])
        try:
            with trial.ruling("A trial") as ruling:
                ruling.set_answer(it.question or "", it.arguments, answer)
            answers.append((it, answer))
        except InputError as error:
            keyboard.page.line(error, style="red")

    def correct() -> None:
        with session.ruling(say("The referee has looked at the board")) as ruling:
            for it, answer in answers:
                ruling.set_answer(it.question or "", it.arguments, answer)

    return correct if answers else None


def read_map(session: Session[Any], position: object) -> None:
    """Take the map of the real board from a position."""
    with session.ruling(say("The map is in a world file")) as ruling:
        ruling.read_map(position)


def _list(keyboard: Keyboard, known: Sequence[Decision]) -> None:
    for place, it in enumerate(known, 1):
        keyboard.page.line(joined([it.prompt, as_typed(it.default)], " "), lead=f"{place:>4}. ")


def _chosen(known: Sequence[Decision], text: str) -> list[Decision]:
    places = [whole_number(it) for it in text.replace(",", " ").split()]
    if not all(0 < it <= len(known) for it in places):
        raise InputError(say("Type numbers from 1 to {most}.", most=len(known)))
    return [it for place, it in enumerate(known, 1) if place in places]


def _ask(session: Session[Any], keyboard: Keyboard, forms: Forms, decision: Decision) -> Any:
    names, are_all = tabletop.names_for(session, decision)
    if are_all and 0 < len(names) <= _MOST_LISTED:
        keyboard.page.line(
            say("To choose from: {names}", names=as_typed(names)), lead="  ", style="dim"
        )
    form = describe_answer(session.game, decision)
    default = decision.default if decision.has_default else NO_DEFAULT
    return forms.ask(decision.prompt, form, default, names=names)
