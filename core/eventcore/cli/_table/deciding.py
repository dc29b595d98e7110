"""Putting a decision to the people at the keyboard."""

from collections import Counter
from typing import Any

import attrs

from eventcore import Decision, Session, random_decider, say, tabletop
from eventcore.cli._secrets import is_private, secrets_of
from eventcore.cli._table.keyboard import Keyboard

_BY_MACHINE = say("let the computer pick")


class Asker:
    """Asks players for their choices, and the table for its dice and cards."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._told: Counter[str] = Counter()
        """For each player, how many records they have been shown in private."""

    def ask(self, session: Session[Any], decision: Decision) -> object:
        """Return the answer. A question that could give away a secret is put in private."""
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
        prompt, options, titles = decision.prompt, decision.options, {}
        if decision.kind == "choice":
            who = (
                say("{player}, in secret", player=decision.player)
                if decision.secret
                else decision.player
            )
            prompt = say("{what}: {detail}", what=who, detail=prompt)
        elif decision.kind == "roll":
            prompt = next(iter(tabletop.together(session)), decision).prompt
        else:
            options, titles = (*options, _BY_MACHINE), tabletop.titles(session.game, decision)
        answer = self._keyboard.choose(
            prompt, options, secret=secret, default=decision.default, titles=titles
        )
        if decision.kind != "choice" and answer == _BY_MACHINE:
            return random_decider(session.seed)(attrs.evolve(decision, kind="choice"))
        return answer
