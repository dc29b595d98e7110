"""Asking people for a value of any type that a save can hold."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from eventcore import InputError, Names, Session, forms, joined, say
from eventcore.cli._language import line_in_english
from eventcore.cli._output import Page, printable
from eventcore.cli._table.keyboard import Keyboard
from eventcore.forms import NO_DEFAULT, as_typed, in_words

_LONGEST_LIST = 200


class Asker(Keyboard):
    """Asks for the JSON data of a value in the game `session`: on one line, or part by part."""

    def __init__(self, page: Page, session: Session[Any]) -> None:
        super().__init__(page)
        self.session = session
        self._names = [*dict.fromkeys([*session.players, *session.game.info.players])]
        """The spellings so far, which a name that is typed loosely takes."""

    def ask(
        self,
        prompt: str,
        form: forms.Form,
        default: Any = NO_DEFAULT,
        spell: Callable[[str], str] | None = None,
        names: Iterable[str] = (),
    ) -> Any:
        """Return the data of a form. Enter takes the default, if there is one.

        `names` are those that are expected. With `spell=str`, a text stays as it is typed.
        """
        if form.hint:
            return self._ask_line(prompt, form, default, spell or self._name, [*names])
        if isinstance(form, forms.Optional):
            had_one = default if default is NO_DEFAULT else default is not None
            question = _after(prompt, say("Is there one?"))
            if not self.ask(question, forms.describe(self.session.game, bool), had_one):
                return None
            form = form.parts[0]
        return self._ask_in_parts(prompt, form, NO_DEFAULT if default is None else default)

    def choose_class(self, prompt: str, family: forms.Family) -> forms.Fields:
        """Return one of the game's classes of signal, lasting value, effect or step."""
        by_name = {in_words(id): it for id, it in family.offered.items()}
        if not by_name:
            raise InputError(say("This game has no {kind!s} values.", kind=family.name.lower()))
        return by_name[self.choose(prompt, [*by_name])]

    def _ask_line(
        self,
        prompt: str,
        form: forms.Form,
        default: Any,
        spell: Callable[[str], str],
        names: list[str],
    ) -> Any:
        hint = form.hint
        if default is not NO_DEFAULT:
            if default is None and isinstance(form, forms.ListOf):
                hint = say("{hint}; Enter to leave it out", hint=hint)
            else:
                hint = say("{hint}; Enter for {default}", hint=hint, default=as_typed(default))
            self._names += [it for it in names_in(default) if it not in self._names]

        def parse(text: str) -> Any:
            if not text and default is NO_DEFAULT:
                problem = say("An empty line is no answer. Type {hint}.", hint=form.hint)
                raise InputError(_after(prompt, problem))
            if text and spell is not str:
                text = line_in_english(text, form, names or self._names)
            return form.read(text, spell) if text else default

        return self.read(parse, say("{what} ({detail})", what=prompt, detail=hint))

    def _ask_in_parts(self, prompt: str, form: forms.Form, default: Any) -> Any:
        known = default is not NO_DEFAULT
        old: Any = default if known else {}
        old = dict(enumerate(old)) if isinstance(old, list) else old

        def ask(words: str, part: forms.Form, key: object) -> Any:
            return self.ask(_after(prompt, words), part, old.get(key, NO_DEFAULT))

        match form:
            case forms.MapOf(parts=(key, value)):
                which = forms.describe(self.session.game, list.__class_getitem__(key.annotation))
                keys = self.ask(
                    _after(prompt, say("Which ones?")), which, [*old] if known else default
                )
                old = {_as_key(it): item for it, item in old.items()}
                return {
                    it: ask(say("For {name}:", name=it), value, it) for it in map(_as_key, keys)
                }
            case forms.TupleOf():
                return [ask(say("Part {n}:", n=at + 1), it, at) for at, it in enumerate(form.parts)]
            case forms.ListOf(parts=(item,)):
                counts = range(max(_LONGEST_LIST, len(old)) + 1)
                before = len(old) if known else None
                count = self.choose(_after(prompt, say("How many?")), counts, default=before)
                return [ask(say("Number {n}.", n=at + 1), item, at) for at in range(count)]
            case forms.OneOf():
                kinds = {it.name: it for it in form.parts}
                name = self.choose(_after(prompt, say("Which kind?")), [*kinds])
                return self.ask(prompt, kinds[name])
            case forms.Family():
                member = self.choose_class(_after(prompt, say("Which kind?")), form)
                return self._ask_for_fields(prompt, member, old)
            case forms.Fields():
                return self._ask_for_fields(prompt, form, old)
        raise InputError(f"Nobody can be asked for a {form.name}: {prompt}")

    def _ask_for_fields(self, prompt: str, form: forms.Fields, old: Mapping[str, Any]) -> Any:
        old = old if form.tag.items() <= old.items() else {}
        while True:
            data: dict[str, Any] = {**form.tag}
            for it in form.fields:
                words = _after(prompt, say("{field}?", field=in_words(it.name)))
                data[it.name] = self.ask(words, it.form, old.get(it.name, it.default))
            try:
                self.session.game.from_data(data, form.annotation, form.name)
            except InputError as error:
                self.complain(error)
            else:
                return data

    def _name(self, text: str) -> str:
        name = read_name(self._names, text)
        if name not in self._names:
            if (word := name.split()[0]) in (*self.commands, "quit"):
                raise InputError(
                    say(
                        'Type "{word!s}" alone. If it is a name, start it with a capital.',
                        word=word,
                    )
                )
            self._names.append(name)
        return name


def read_name(known: Iterable[str], text: str) -> str:
    """Return a typed name, in its known spelling if it has one."""
    if not any(map(str.isalnum, text)):
        raise InputError(say("Type a name."))
    return Names(known).spell(printable(" ".join(text.split())))


def names_in(data: object) -> list[str]:
    """Return the names in an answer that is a name or a list."""
    return [it for it in (data if isinstance(data, list) else [data]) if isinstance(it, str)]


def _after(prompt: str, more: str) -> str:
    return joined([prompt, more], " ")


def _as_key(data: object) -> str:
    return data if isinstance(data, str) else json.dumps(data)
