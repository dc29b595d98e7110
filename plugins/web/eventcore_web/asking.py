"""Decisions as inputs, and the form on which the table answers many at once."""

import zlib
from collections.abc import Iterable, Sized
from contextlib import suppress
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import attrs

from eventcore import Decision, EventcoreError, Session, random_decider, say, say_n, tabletop
from eventcore.forms import NO_DEFAULT
from eventcore_web import forms, pacing
from eventcore_web.fields import Field, Sent, is_filled, text_of
from eventcore_web.site import Site

_SECONDS = 2
"""How long a plugin's code may run to foresee something. After that, nothing is foreseen."""
_forms = WeakKeyDictionary[Session[Any], list["Input"]]()
_coming = WeakKeyDictionary[Session[Any], Session[Any] | None]()


class Input(NamedTuple):
    """The place in a form where a decision is answered.

    Attributes:
        decision: What is asked.
        field: How it is typed.
        value: What it is filled in with.
        name: Its name in the form. That changes with the question and its default, so that what
            was typed for one never counts for another.
    """

    decision: Decision
    field: Field
    value: Any
    name: str

    def read(self, sent: Sent) -> Any:
        """Return the answer that was sent."""
        return self.field.read(sent, self.name, say("“{text}”", text=self.decision.prompt))

    def is_filled(self, sent: Sent) -> bool:
        """Return True if anything was typed into it or chosen."""
        return is_filled(sent, self.name)

    def is_left_for_later(self, sent: Sent) -> bool:
        """Return True if a form that has it besides its first question does not answer it."""
        is_unticked = self.decision.kind != "roll" and not text_of(sent, f"now-{self.name}")
        return is_unticked or not (self.decision.has_default or self.is_filled(sent))


def inputs_for(session: Session[Any], decisions: Iterable[Decision]) -> list[Input]:
    """Return an input for each decision."""
    found = []
    for it in decisions:
        field = forms.for_decision(session.game, it, session)
        value = forms.first_value(field, it.default if it.has_default else NO_DEFAULT)
        digest = zlib.crc32(ascii((it, field)).encode())
        found.append(Input(it, field, value, f"q{it.id}-{digest:x}"))
    return found


def table_form(site: Site, session: Session[Any]) -> list[Input]:
    """Return the inputs for all that the table can answer now. Play needs the first."""
    if session not in _forms:
        decisions = [it for it in session.pending if it.player == "table"]
        with suppress(EventcoreError):
            if decisions:
                decisions = site.library.watchdog.run(lambda: tabletop.together(session), _SECONDS)
        _forms[session] = inputs_for(session, decisions)
    return _forms[session]


def coming(site: Site, session: Session[Any]) -> Session[Any] | None:
    """Return the game after Play on, if that only leads to questions for the real table.

    They can then be answered at once. So nothing may come before them that people must read first.
    """
    if session.missing != "ask" or session.pending or session.unfinished:
        return None
    if session not in _coming:
        later, is_quiet = session.fork(), False
        with suppress(EventcoreError):
            site.library.watchdog.run(lambda: pacing.play_until_needed(later), _SECONDS)
            is_quiet = pacing.tell_nothing((*later.log[len(session.log) :], *later.draft))
        asks_the_table = is_quiet and any(it.player == "table" for it in later.pending)
        _coming[session] = later if asks_the_table else None
    return _coming[session]


def read_form(form: list[Input], sent: Sent) -> dict[int, object]:
    """Return the table's answers by their ids. All but the first can be left for later."""
    first, *more = form
    answers = {first.decision.id: read_first(first, sent)}
    for it in () if text_of(sent, "at_random") else more:
        if not it.is_left_for_later(sent):
            answers[it.decision.id] = it.read(sent)
    return answers


def read_first(first: Input, sent: Sent) -> object:
    """Return the answer to the decision that a form is for."""
    if first.decision.kind in ("pick", "card") and text_of(sent, "at_random"):
        return random_decider()(attrs.evolve(first.decision, kind="choice"))
    if first.decision.player == "table":  # Its form may have many inputs.
        return first._replace(name="answer").read(sent)
    return first.field.read(sent, "answer", say("The answer"))


def label_of(form: list[Input], answers: Sized) -> str:
    """Return the name of the move that gives some answers on a form of the table."""
    question = form[0].decision.prompt
    if len(answers) == 1:
        return say("The table answers “{question}”", question=question)
    return say_n(
        "The table answers “{question}” and one more question",
        "The table answers “{question}” and {n} more questions",
        len(answers) - 1,
        question=question,
    )
