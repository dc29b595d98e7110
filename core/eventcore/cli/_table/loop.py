"""The loop of `play` and `resume`: play, ask, save and print until the turns are over."""

import sys
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NoReturn

from eventcore import (
    AnswerError,
    Decision,
    EventcoreError,
    InputError,
    PluginError,
    Session,
    Signal,
    WorldChangedError,
    WorldError,
    joined,
    random_decider,
    records,
    say,
    tabletop,
)
from eventcore.cli._chronicle import Chronicle, JsonLines
from eventcore.cli._language import translate
from eventcore.cli._output import Page, explain
from eventcore.cli._savefile import SaveFile
from eventcore.cli._secrets import secrets_of
from eventcore.cli._table.autosave import Autosave
from eventcore.cli._table.board import ask_about_the_board, ask_for_corrections
from eventcore.cli._table.deciding import Asker
from eventcore.cli._table.forms import Forms
from eventcore.cli._table.keyboard import Keyboard, Quit
from eventcore.cli._table.pausing import reminders, reportable
from eventcore.cli._table.referee import ask_for_ruling
from eventcore.forms import describe, family, in_words

_HELP = say(
    "You can also type: undo, list (what is in force), signal (report news), use (a one-time "
    "right), secrets (your own), rule (as the referee), board (its answers), quit."
)
_MOST_UNDOS = 1000


class _Outdated(BaseException):
    """The question on the screen is out of date."""


class PlayLoop:
    """Plays a session from the command line.

    Args:
        session: The game.
        file: Where the game is saved.
        auto: Make the players' choices at random.
        as_json: Print the log itself. People then read standard error.
    """

    def __init__(
        self, session: Session[Any], file: SaveFile | None, *, auto: bool, as_json: bool
    ) -> None:
        self.session, self.file = session, file
        self.page = Page(stderr=as_json)
        self.chronicle = (JsonLines if as_json else Chronicle)(
            self.page, session.game, session.players, for_the_board=session.missing == "ask"
        )
        self._autosave = Autosave(file, self.chronicle)
        self._keyboard = Keyboard(self.page)
        self._forms = Forms(self._keyboard, session)
        self._asker = Asker(self._keyboard)
        self._auto = random_decider(session.seed) if auto else None
        self._has_people = session.missing == "ask" or sys.stdin.isatty()
        self._undos: deque[tuple[Session[Any], int]] = deque(maxlen=_MOST_UNDOS)
        self._until_turn = 0
        self._helped = False
        self._keyboard.commands = {
            "undo": self._undo,
            "list": self._list,
            "signal": self._signal,
            "use": self._use,
            "secrets": self._secrets,
            "rule": self._rule,
            "board": self._board,
            "quit": self._quit,
            "help": lambda: self.page.line(_HELP),
            "?": lambda: self.page.line(_HELP),
        }

    def play(self, until_turn: int, *, pause: bool = False) -> bool:
        """Play until that turn is about to start. Return False if play stopped at a question.

        With `pause`, people get a prompt in each phase in which they have something to do.
        """
        self._until_turn = until_turn
        try:
            while not self._is_over():
                try:
                    self._move(pause)
                except _Outdated:
                    continue
        except Quit:
            return False
        finally:
            self._autosave.flush()
        return True

    def deal(self) -> bool:
        """Set up the decks, and play no turn. Return False if that stopped at a question."""
        self._do(self.session.proceed)
        return self.play(self.session.turn)

    def save(self) -> None:
        """Save the game as it is, and print what is new."""
        self.chronicle.collect(self.session)
        self._autosave.moved(self.session, at_once=True)

    def _is_over(self) -> bool:
        session = self.session
        return session.turn >= self._until_turn and not (session.pending or session.unfinished)

    def _move(self, pause: bool) -> None:
        session = self.session
        if session.pending:
            self._settle(session.pending[0])
        elif session.unfinished:
            self._do(session.proceed)
        elif pause:
            if session.phase is not None:
                self._pause()
            self._do(session.advance if session.next_phase else session.play_turn)
        else:
            self._do(session.play_turn)

    def _do(self, action: Callable[[], None], *, by_a_person: bool = False) -> None:
        session, turn, logged = self.session, self.session.turn, len(self.session.log)
        before = session.fork() if by_a_person else None
        try:
            action()
        except WorldChangedError:
            self._autosave.flush()
            self.page.line(
                say("The board is not as it was, so the event starts over."), style="red"
            )
            session.restart_step()
        except EventcoreError:
            if len(session.log) > logged:  # The steps before the error stand.
                self.save()
            raise
        if before:
            self._undos.append((before, self._until_turn))
        self._forms.game = session.game
        self.chronicle.collect(session, turn_is_over=session.turn > turn)
        self._autosave.moved(session, at_once=by_a_person)

    def _settle(self, decision: Decision) -> None:
        session = self.session
        if self._auto and (choice := self._auto(decision)) is not None:
            return self._do(lambda: session.answer(decision.id, choice))
        self._prepare_to_ask(has_people=self._has_people)
        if decision.kind != "board":
            answer = self._asker.ask(session, decision)
            return self._do(lambda: session.answer(decision.id, answer), by_a_person=True)
        answers = ask_about_the_board(session, self._forms)
        try:
            self._do(lambda: tabletop.answer_together(session, answers), by_a_person=True)
        except AnswerError as error:
            if error.remedy:
                raise
            self.page.line(explain(error), style="red")
        except (WorldError, PluginError, InputError) as error:
            self.page.line(explain(error), style="red")
            self.page.line(say("One of the answers about the board may be wrong. Once more:"))
            try:
                self._do(session.restart_step, by_a_person=True)
            except InputError:
                raise error from None

    def _pause(self) -> None:
        due, news = reminders(self.session), reportable(self.session)
        if not (due or news):
            return
        self._prepare_to_ask()
        id = self.session.phase or ""
        phase = say("the {name} phase", name=id.replace("_", " ").replace("-", " "))
        self.chronicle.print_in_force(due, say("In force in {phase}", phase=phase))
        if news:
            names = joined(in_words(kind.saved_as).lower() for kind in news)
            self.page.line(
                say("Type signal to report: {news}.", news=names), lead="  ", style="dim"
            )
        heading = records.NewPhase(self.session.turn, id)
        self.page.line(say("{phase}. Press Enter when it is over.", phase=heading))
        self._keyboard.read(_only_enter)

    def _prepare_to_ask(self, *, has_people: bool = True) -> None:
        self._autosave.flush()
        self.chronicle.collect(self.session)
        self.chronicle.flush()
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
        self._asker = Asker(self._keyboard)  # The secrets that it has shown may now be others.
        self._autosave.moved(self.session, at_once=True)
        self.page.line(say("The last answer is undone. The dice will fall as before."))
        if self.session.missing == "ask":
            for record in reversed(undone.log[len(self.session.log) :]):
                if isinstance(record, records.Emitted):
                    self.page.line(record.text, lead=f"  {translate(say('Take back:'))} ")
        self.chronicle.rewind(self.session)
        raise _Outdated

    def _list(self) -> None:
        entries = self.session.view(since=len(self.session.log)).in_force
        self.chronicle.print_in_force(entries)
        if not entries:
            self.page.line(say("Nothing is in force."))

    def _signal(self) -> NoReturn:
        session = self.session
        with self._in_a_dialogue():
            signals = family(session.game, Signal)
            kind = self._forms.choose_class(
                say("What happened? Type undo if nothing did."), signals
            )
            data = self._forms.ask(say("{news}.", news=in_words(kind.tag["type"])), kind)
        signal = session.game.from_data(data, Signal)
        waits = bool(session.pending)
        self._try(lambda: session.report(signal))
        if waits:
            self.page.line(say("Noted. It takes effect once this event is over."))
        raise _Outdated

    def _use(self) -> NoReturn:
        in_force = self.session.view(since=len(self.session.log)).in_force
        rights = {it.text: it.value for it in in_force if it.one_use}
        if not rights:
            raise InputError(say("Nothing in force is for one use."))
        with self._in_a_dialogue():
            chosen = self._keyboard.choose(say("What is used? Type undo if nothing is."), [*rights])
        self._try(lambda: self.session.use(rights[chosen]))
        raise _Outdated

    def _secrets(self) -> NoReturn:
        with self._in_a_dialogue():
            player = self._forms.ask(say("Who are you?"), describe(self.session.game, str))
            lines = secrets_of(self.session, player) or [
                say("You know nothing that the others do not.")
            ]
            with self._keyboard.only_for(player) as page:
                for line in [*lines, say("Press Enter to hide this.")]:
                    page.lines(line)
                self._keyboard.read(str)
        raise _Outdated

    def _rule(self, typed: str = "") -> NoReturn:
        with self._in_a_dialogue():
            rule = ask_for_ruling(self.session, self._forms, typed)
        turn, logged = self.session.turn, len(self.session.log)
        self._try(rule)
        new = self.session.log[logged:]
        if any(isinstance(it, records.Overruled) and it.verb == "skip_to" for it in new):
            self._until_turn += self.session.turn - turn  # Skipped turns do not count as played.
        raise _Outdated

    def _board(self) -> NoReturn:
        with self._in_a_dialogue():
            correct = ask_for_corrections(self.session, self._forms)
        if correct:
            self._try(correct)
        raise _Outdated

    def _in_a_dialogue(self) -> AbstractContextManager[None]:
        return self._keyboard.offering({"quit": self._quit, "undo": self._cancel})

    def _try(self, action: Callable[[], None]) -> None:
        """Do what a person has asked for. If it is refused, say why, and play goes on."""
        try:
            self._do(action, by_a_person=True)
        except (InputError, PluginError, WorldError) as error:
            self.page.line(explain(error), style="red")
            raise _Outdated from None

    def _cancel(self) -> NoReturn:
        raise _Outdated

    def _quit(self) -> NoReturn:
        raise Quit


def _only_enter(text: str) -> None:
    if text:
        raise InputError(joined([say("Press Enter to end the phase."), _HELP], " "))
