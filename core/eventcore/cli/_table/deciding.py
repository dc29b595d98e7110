"""Putting a decision to the people at the keyboard."""

from collections import Counter
from typing import Any

import attrs

from eventcore import Decision, Session, questions, random_decider, records
from eventcore.cli._secrets import is_private, secrets_of
from eventcore.cli._table.forms import Forms
from eventcore.cli._table.keyboard import Keyboard
from eventcore.forms import NO_DEFAULT, describe

_BY_MACHINE = "let the computer pick"


class Asker:
    """Asks players for their choices, and the table about its dice and its board."""

    def __init__(self, keyboard: Keyboard, forms: Forms) -> None:
        self._keyboard = keyboard
        self._forms = forms
        self._asked_at: dict[str, int] = {}
        """For each question about the board, the length of the log when it was last answered."""
        self._told: Counter[str] = Counter()
        """For each player, how many records they have been shown in private."""

    def ask(self, session: Session[Any], decision: Decision) -> object:
        """Return the answer. A question that could give away a secret is put in private."""
        if decision.kind == "board":
            return self._about_the_board(session, decision)
        if not is_private(session, decision):
            return self._choose(session, decision, secret=decision.secret)
        with self._keyboard.only_for(decision.player) as page:
            if decision.kind == "choice":
                for line in secrets_of(session, decision.player, since=self._told[decision.player]):
                    page.lines(line, style="yellow")
            # Any other command would print on this screen, or leave it open for the next person.
            with self._keyboard.offering({"quit": self._keyboard.commands["quit"]}):
                answer = self._choose(session, decision, secret=False)
        self._told[decision.player] = len(session.log)
        return answer

    def _choose(self, session: Session[Any], decision: Decision, *, secret: bool) -> object:
        prompt, options = decision.prompt, decision.options
        if decision.kind == "choice":
            prompt = f"{decision.player}{', in secret' * decision.secret}: {prompt}"
        elif decision.kind == "pick":
            options = (*options, _BY_MACHINE)
        answer = self._keyboard.choose(prompt, options, secret=secret, default=decision.default)
        if decision.kind == "pick" and answer == _BY_MACHINE:
            return random_decider(session.seed)(attrs.evolve(decision, kind="choice"))
        return answer

    def _about_the_board(self, session: Session[Any], decision: Decision) -> object:
        game, prompt = session.game, decision.prompt
        form = describe(game, questions(game.info.world)[decision.question or ""].returns)
        default = NO_DEFAULT if decision.default is None else decision.default
        lead = "After that change: " if self._was_just_changed(session, prompt) else ""
        answer = self._forms.ask(lead + prompt, form, default)
        self._asked_at[prompt] = len(session.log)
        return answer

    def _was_just_changed(self, session: Session[Any], prompt: str) -> bool:
        """Return True if the running event has asked this before, and changed the board since."""
        since = session.log[self._asked_at.get(prompt, len(session.log)) :]
        changed = False
        for record in (*since, *session.draft):
            if (
                isinstance(record, records.NewTurn | records.NewPhase | records.Happened)
                and changed
            ):
                return False
            changed = changed or (isinstance(record, records.Emitted) and record in since)
        return changed
