"""Asking the referee for a ruling, at the prompt."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

import attrs

from eventcore import InputError, Session, find_name, say, to_data, verbs
from eventcore.cli._secrets import in_force
from eventcore.cli._table.asker import Asker
from eventcore.cli._verbs import form_of, given_as, make_ruling, read_verbs, split, usage
from eventcore.forms import in_words

_DONE = "done"
_IN_FORCE = {("end", "value"), ("replace", "old"), ("reveal", "value")}
"""The fields whose value must be in force already."""


def ask_for_ruling(session: Session[Any], asker: Asker, typed: str = "") -> Callable[[], None]:
    """Ask why and what, and return the function that makes the ruling.

    If its verbs were `typed` after the word "rule", only the reason is left to ask.
    """

    def parse(line: str) -> list[verbs.Verb]:
        words = split(_some_text(line))
        if line.lower() == _DONE:
            return []
        if len(words) > 1:
            return read_verbs(session, words)
        return [_ask_for_verb(session, asker, words[0])]

    chosen = parse(typed) if typed else []
    prompt = say("Why? Every player will read this. Type undo to make no ruling.")
    why = asker.read(_some_text, prompt)
    if not chosen:
        for words, summary in usage():
            asker.page.line(summary, lead=f"  {words.split()[0]:16}")
        while more := asker.read(parse, say("Type a verb, alone or with its values; or done.")):
            chosen += more
    return partial(make_ruling, session, why, chosen)


def _ask_for_verb(session: Session[Any], asker: Asker, word: str) -> verbs.Verb:
    verb = form_of(session, word)
    name, data = verb.tag["verb"], dict[str, Any](verb.tag)
    for field in verb.fields:
        prompt = say("{verb}. {field}?", verb=in_words(name), field=in_words(field.name))
        form = given_as(field)
        spell: Callable[[str], str] | None = None
        if field.known and field.names != "player":  # The board may have brought in others.
            spell = partial(find_name, known=field.known, what=str(field.names))
        elif form.annotation is str and not field.names:
            form, spell = attrs.evolve(form, hint=say("text")), str
        if (name, field.name) in _IN_FORCE:
            data[field.name] = to_data(_choose_in_force(session, asker, prompt))
        else:
            data[field.name] = asker.ask(prompt, form, field.default, spell, field.known)
    return verbs.read(session.game, data)


def _choose_in_force(session: Session[Any], asker: Asker, prompt: str) -> object:
    public, every = in_force(session), in_force(session, secrets=True)
    values = {it.text: it.value for it in every}
    if not values:
        raise InputError(say("Nothing is in force."))
    with nullcontext() if every == public else asker.only_for(say("the referee")):
        return values[asker.choose(prompt, [*values])]


def _some_text(text: str) -> str:
    if not text:
        raise InputError(say("Type something, or undo."))
    return text
