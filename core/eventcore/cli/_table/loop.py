"""The loop of `play` and `resume`: play, ask, save and print until the turns are over."""

import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

import click

from eventcore import (
    AnswerError,
    Decision,
    EventcoreError,
    InputError,
    PluginError,
    Session,
    WorldChangedError,
    WorldError,
    joined,
    random_decider,
    records,
    say,
    tabletop,
)
from eventcore.cli._chronicle import print_in_force
from eventcore.cli._language import translate
from eventcore.cli._savefile import SaveFile
from eventcore.cli._secrets import in_force, is_private
from eventcore.cli._table import board, ending, pausing, players, referee
from eventcore.cli._table.asker import Asker
from eventcore.cli._table.journal import Journal
from eventcore.cli._table.keyboard import Outdated, Quit
from eventcore.forms import in_words

_HELP = say(
    "You can also type: undo, list (what is in force), signal (report news), use (a one-time "
    "right), secrets (your own), rule (as the referee), board (its answers), quit."
)
_MOST_UNDOS = 1000
_Move = Callable[[], None]


class PlayLoop:
    """Plays a session from the command line.

    Args:
        session: The game.
        file: Where the game is saved.
        as_json: Print the log itself. People then read standard error.
        auto: Make the players' choices at random.
        pause: Give people a prompt in each phase in which they have something to do.
    """

    def __init__(
        self,
        session: Session[Any],
        file: SaveFile | None,
        *,
        as_json: bool,
        auto: bool = False,
        pause: bool = False,
    ) -> None:
        self.session, self.journal = session, Journal(session, file, as_json=as_json)
        self.page = self.journal.page
        self._file, self._pauses, self._sums_up = file, pause, not as_json
        self._auto = random_decider(session.seed) if auto else None
        self._undos: deque[tuple[Session[Any], int]] = deque(maxlen=_MOST_UNDOS)
        self._told: dict[str, int] = {}
        self._until_turn = 0
        self._helped = False
        self._asker = Asker(self.page, session)
        self._asker.commands = {
            "undo": self._undo,
            "list": self._list,
            "signal": self._signal,
            "use": partial(self._converse, players.ask_for_right),
            "secrets": partial(self._converse, players.show_secrets),
            "rule": partial(self._converse, referee.ask_for_ruling),
            "board": partial(self._converse, board.ask_for_corrections),
            "help": partial(self.page.line, _HELP),
            "?": partial(self.page.line, _HELP),
        }

    def play(self, until_turn: int) -> None:
        """Play until that turn is about to start. Then sum up, or say how to go on."""
        try:
            finished = self._run(until_turn)
        except KeyboardInterrupt:
            self.page.line()
            ending.say_how_to_go_on(self.page, self.session, self._file)
            raise click.Abort from None
        if not finished:
            ending.list_pending(self.page, self.session)
            ending.say_how_to_go_on(self.page, self.session, self._file)
        elif self._sums_up and self.session.turn > 1 and self.session.missing is None:
            # On a real board, people work out what a lasting value costs, and it is never logged.
            ending.print_totals(self.page, self.session)

    def deal(self) -> bool:
        """Set up the decks, and play no turn. Return False if that stopped at a question."""
        self._do(self.session.proceed)
        return self._run(self.session.turn)

    def _run(self, until_turn: int) -> bool:
        self._until_turn = until_turn
        try:
            while (it := self.session).turn < self._until_turn or it.pending or it.unfinished:
                with suppress(Outdated):
                    self._move()
        except Quit:
            return False
        finally:
            self.journal.flush()
        return True

    def _move(self) -> None:
        session = self.session
        if session.pending:
            self._settle(session.pending[0])
        elif session.unfinished:
            self._do(session.proceed)
        elif self._pauses:
            if session.phase is not None:
                self._pause(session.phase)
            self._do(session.advance if session.next_phase else session.play_turn)
        else:
            self._do(session.play_turn)

    def attempt(self, move: _Move) -> None:
        """Make a move. If it fails, save and print the part of it that stands."""
        session, logged = self.session, len(self.session.log)
        try:
            move()
        except WorldChangedError:
            self.journal.flush()
            self._asker.complain(say("The board is not as it was, so the event starts over."))
            session.restart_step()
        except EventcoreError:
            if len(session.log) > logged:
                self.journal.add(session)
            raise

    def _do(self, move: _Move, *, by_a_person: bool = False) -> None:
        session, turn, logged = self.session, self.session.turn, len(self.session.log)
        before = session.fork() if by_a_person else None
        self.attempt(move)
        if before:
            self._undos.append((before, self._until_turn))
            new = session.log[logged:]
            if any(isinstance(it, records.Overruled) and it.verb == "skip_to" for it in new):
                self._until_turn += session.turn - turn  # Skipped turns do not count as played.
        self.journal.add(session, may_wait=not by_a_person, ends_turn=session.turn > turn)

    def _settle(self, decision: Decision) -> None:
        session, asker = self.session, self._asker
        if self._auto and (choice := self._auto(decision)) is not None:
            return self._do(lambda: session.answer(decision.id, choice))
        # Piped input can answer for a real table, but cannot be shown a private question.
        takes_a_pipe = session.missing == "ask" and not is_private(session, decision)
        self._prepare_to_ask(has_people=takes_a_pipe or sys.stdin.isatty())
        if decision.kind != "board":
            answer = players.ask_for_answer(session, asker, self._told)
            return self._do(lambda: session.answer(decision.id, answer), by_a_person=True)
        answers = board.ask_about_the_board(session, asker)
        try:
            self._do(lambda: tabletop.answer_together(session, answers), by_a_person=True)
        except AnswerError as error:
            if error.remedy:
                raise
            asker.complain(error)
        except (WorldError, PluginError, InputError) as error:
            asker.complain(error)
            self.page.line(say("One of the answers about the board may be wrong. Once more:"))
            try:
                self._do(session.restart_step, by_a_person=True)
            except InputError:
                raise error from None

    def _pause(self, id: str) -> None:
        due, news = pausing.reminders(self.session), pausing.reportable(self.session)
        if not (due or news):
            return
        self._prepare_to_ask()
        phase = say("the {name} phase", name=id.replace("_", " ").replace("-", " "))
        print_in_force(self.page, due, say("In force in {phase}", phase=phase))
        if news:
            names = joined(in_words(kind.saved_as).lower() for kind in news)
            advice = say("Type signal to report: {news}.", news=names)
            self.page.line(advice, lead="  ", style="dim")
        heading = records.NewPhase(self.session.turn, id)
        self.page.line(say("{phase}. Press Enter when it is over.", phase=heading))
        while self._asker.read(str):
            self._asker.complain(joined([say("Press Enter to end the phase."), _HELP], " "))

    def _prepare_to_ask(self, *, has_people: bool = True) -> None:
        self.journal.catch_up(self.session)
        if not has_people:
            raise Quit
        if not self._helped:
            self.page.line(_HELP, style="dim")
            self._helped = True

    # The words that work at any prompt

    def _undo(self) -> NoReturn:
        if not self._undos:
            raise InputError(say("There is no answer to undo."))
        undone = self.session
        self.session, self._until_turn = self._undos.pop()
        self.session.observed = True
        self._asker.session = self.session
        self._told.clear()  # The secrets that were shown may now be others.
        self.journal.rewind(self.session)
        self.page.line(say("The last answer is undone. The dice will fall as before."))
        if self.session.missing == "ask":
            for record in reversed(undone.log[len(self.session.log) :]):
                if isinstance(record, records.Emitted):
                    self.page.line(record.text, lead=f"  {translate(say('Take back:'))} ")
        raise Outdated

    def _list(self) -> None:
        print_in_force(self.page, entries := in_force(self.session))
        if not entries:
            self.page.line(say("Nothing is in force."))

    def _signal(self) -> NoReturn:
        noted = say("Noted. It takes effect once this event is over.")
        self._converse(players.ask_for_news, afterwards=noted if self.session.pending else "")

    def _converse(
        self, dialogue: Callable[..., _Move | None], *typed: str, afterwards: str = ""
    ) -> NoReturn:
        """Hold a dialogue, and make the move that it returns. If that is refused, play goes on."""
        with self._asker.offering({"undo": _cancel}):
            move = dialogue(self.session, self._asker, *typed)
        try:
            if move:
                self._do(move, by_a_person=True)
            if afterwards:
                self.page.line(afterwards)
        except (InputError, PluginError, WorldError) as error:
            self._asker.complain(error)
        raise Outdated


def _cancel() -> NoReturn:
    raise Outdated
