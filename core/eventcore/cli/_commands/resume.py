"""`eventcore resume`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from eventcore import AnswerError, InputError, SaveError, Session, read_json, say
from eventcore.cli._arguments import (
    TURNS,
    accept_changes_option,
    play_options,
    plugin_option,
    read_rolls,
    split_pair,
)
from eventcore.cli._language import in_english, line_in_english
from eventcore.cli._savefile import SaveFile, read_save
from eventcore.cli._secrets import is_private
from eventcore.cli._table.asker import names_in, read_name
from eventcore.cli._table.loop import PlayLoop
from eventcore.forms import describe_answer, whole_number


@click.command("resume")
@click.argument("save", metavar="FILE")
@click.option(
    "--turns",
    type=TURNS,
    metavar="N",
    help="Play N more turns. An unfinished turn counts as one. By default 1, or 0 with --word.",
)
@click.option(
    "--answer", "answers", metavar="ID=ANSWER", multiple=True, help="Answer a waiting decision."
)
@click.option(
    "--word",
    "words",
    metavar="PLAYER=WORD",
    multiple=True,
    help="Mix a player's word into the seed, so that nobody could know the later rolls in advance.",
)
@click.option(
    "--world",
    type=click.Choice(["ask"], case_sensitive=False),
    help="Play on a real board, and answer questions about it.",
)
@click.option("--rolls", metavar="3,5", help="Fix the next totals. The log shows this as a ruling.")
@plugin_option
@accept_changes_option
@play_options
def command(
    save: str,
    turns: int | None,
    answers: Sequence[str],
    words: Sequence[str],
    world: str | None,
    rolls: str | None,
    plugins: Sequence[str],
    accept_changes: bool,
    **settings: bool,
) -> None:
    """Continue the game in the save FILE, and save it there."""
    file = SaveFile(save)
    with file.locked(must_exist=True):
        session = _load(save, asking=bool(world), plugins=plugins, accept_changes=accept_changes)
        loop = PlayLoop(session, file, **settings)
        loop.journal.recall_turn(session)
        until_turn = session.turn + (turns if turns is not None else 0 if words else 1)

        for word in words:
            session.add_word(*split_pair("--word", "PLAYER=WORD", word))
        if rolls is not None:
            with session.ruling(say("The next rolls are given on the command line")) as ruling:
                ruling.next_rolls(*read_rolls(rolls))
        for answer in answers:
            _answer(session, *split_pair("--answer", "ID=ANSWER", answer))
        # Nothing is saved before this, so one wrong answer among several changes nothing.
        if words or answers or rolls is not None or accept_changes:
            loop.journal.add(session)
        loop.play(until_turn)


def _load(save: str, *, asking: bool, **loading: Any) -> Session[Any]:
    """Open a save, which needs `--world ask` exactly if it holds no position."""
    try:
        session: Session[Any] = Session.loads(
            read_save(save), missing="ask" if asking else None, **loading
        )
    except SaveError as error:
        if error.remedy != "world":
            raise
    else:
        if asking and type(session.world) is session.game.info.reference_world:
            raise InputError(
                say("{file!s} holds its own position, so leave out --world.", file=save)
            )
        if asking or session.missing != "ask":
            return session
    raise InputError(
        say("{file!s} holds no position. Add --world ask to play it at a table.", file=save)
    )


def _answer(session: Session[Any], id: str, text: str) -> None:
    number = whole_number(id)
    answer: object = text
    is_public = False
    for decision in (it for it in session.pending if it.id == number):
        is_public = not (decision.secret or is_private(session, decision))
        if decision.question:
            game = session.game
            form = describe_answer(game, decision)
            names = {*session.players, *game.info.players, *names_in(decision.default)}
            spell = partial(read_name, names)
            answer = (
                form.read(line_in_english(text.strip(), form, session.players), spell)
                if form.hint
                else read_json(text, "the answer")
            )
        elif isinstance(decision.options, range):
            answer = whole_number(text)
        else:
            answer = in_english(text, map(str, decision.options))
    try:
        session.answer(number, answer)
    except AnswerError as error:
        if is_public:  # Everybody has been shown its options.
            error.seen_by = None
        raise
