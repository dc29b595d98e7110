"""Translating what a game says. `game.translator("de")` is the usual way in.

A plugin's catalogue is the gettext file `locale/NAME.LANGUAGE.mo`, beside its code or its data
files, or in a package that has an entry point in the group "eventcore.translations".
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from eventcore import records
from eventcore._engine.errors import EventcoreError, InputError
from eventcore._engine.loading.discovery import Installed
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.plugin import Plugin, Tool
from eventcore._engine.messages import Message, pieces
from eventcore._engine.names import quoted
from eventcore._engine.playing.decisions import Decision
from eventcore._engine.playing.view import InForce

__all__ = ["Translator", "available", "folder_of", "problem_with", "translator"]

_LANGUAGE = re.compile(r"([a-z]{2,3})((?:[-_][a-z0-9]{2,8})*)(?:[.@][\w@-]*)?", re.I | re.ASCII)
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_NAME_AND_FORM = re.compile(r"(\w*)(?:\.(\w+))?")
_WORD = re.compile(r"[^\W\d_]")
_STOPS = (".", "?", "!")
_SENTENCE_END = re.compile(r"[^\d\s][.?!] $")


class Translator:
    """Call it with a record, a decision, a value, an error or a text, and get that in `language`.

    Whatever its catalogues lack, or have in a broken form, stays English.

    Args:
        language: Such as "de".
        catalogues: The first that has a text wins.
        game: With it, the plain titles and dates in a save of version 1.0 or 1.1 translate too.
    """

    def __init__(
        self, language: str, catalogues: Iterable[NullTranslations], game: Game[Any] | None = None
    ) -> None:
        self.language, self._catalogues, self._game = language, [*catalogues], game
        events = game.events if game else {}
        self._titles = {id: it.title for id, it in events.items()}
        self._titles |= {it: it for it in self._titles.values()}

    def __call__(self, thing: object) -> str:
        """Return the whole line, with a capital unless it is a text that has none in English."""
        english = self._english(thing)
        words = self._words(english, "")
        is_line = not isinstance(thing, str) or english[:1].isupper() or english.endswith(_STOPS)
        return _capital(words, english) if is_line else words

    def of_data(self, data: object) -> dict[str, str]:
        """Return the translation of each text in JSON data that has one, by its English."""
        texts = sorted(_texts_in(data), key=lambda it: type(it) is Message)
        return {it: words for it in {it: it for it in texts}.values() if (words := self(it)) != it}

    def _english(self, thing: object) -> str:
        match thing:
            case records.NewTurn() if self._game and self._game.date(thing.turn) == thing.date:
                return self._game.date(thing.turn)
            case Decision():
                return thing.prompt
            case InForce():
                return thing.text
            case EventcoreError():
                return thing.problem
        return str(thing)

    def _words(self, text: str, form: str) -> str:
        if not (self._catalogues and text):
            return text
        if not isinstance(text, Message):
            if found := self._find(text, None, form):
                return found[0]
            title = self._titles.get(text, text)
            is_other = title != text or isinstance(title, Message)
            words = self._words(title, form) if is_other else title
            return text if words == title else words
        found = self._find(text.template, text.plural, form)
        if found is None or problem_with(text.template, found[0], is_plural=bool(text.plural)):
            if any(_WORD.search(literal) for literal, _, _ in pieces(text.template)):
                return text
            found = text.template, False  # It only joins its arguments.
        return self._fill(found[0], text, "" if found[1] else form)

    def _fill(self, template: str, text: Message, form: str) -> str:
        """A form that the template does not have, such as that of a list, goes to its parts."""
        by_name = {"n": str(text.plural[1])} if text.plural else {}
        by_name |= {_name_and_form(field)[0]: it for field, it in text.arguments.items()}

        def words(match: re.Match[str]) -> str:
            if match[1] is None:
                return match[0][0]
            name, own_form = _name_and_form(match[1])
            if (english := text.arguments.get(match[1])) is not None:
                own_form = ""  # The English has the same placeholder, such as {corps.name}.
            found = self._words(english := english or by_name[name], own_form or form)
            starts = english.endswith(_STOPS) or _SENTENCE_END.search(template, 0, match.start())
            return _capital(found, english) if starts else found

        return _PLACEHOLDER.sub(words, template)

    def _find(
        self, template: str, plural: tuple[str, int] | None, form: str
    ) -> tuple[str, bool] | None:
        """Return a translation, and whether it is in that form. A sentence may lack its stop."""
        key = plural[0] if plural else template
        for context, stop in ((form, ""), ("", ""), ("", ".")) if key else ():
            id = f"{context}\x04{key}{stop}" if context else f"{key}{stop}"
            for catalogue in self._catalogues:
                with suppress(ArithmeticError):  # A broken rule for plurals.
                    found = (
                        catalogue.ngettext(id, id, abs(plural[1]))
                        if plural
                        else catalogue.gettext(id)
                    )
                    if found and found is not id:
                        is_cut = stop and not template.endswith(".")
                        return found.rstrip(".") if is_cut else found, bool(context)
        return None


def translator(language: str, *plugins: Plugin | Tool, game: Game[Any] | None = None) -> Translator:
    """Return a translator for eventcore's own texts and those of some plugins. The last one wins.

    `language` is such as "de", "pt-BR" or "de_AT.UTF-8". A region falls back on its language.
    """
    if not (isinstance(language, str) and (tag := _LANGUAGE.fullmatch(language.strip()))):
        raise InputError(f'A language is such as "de" or "pt-BR", not {quoted(language)}.')
    parts, files = _key(tag[1] + tag[2]).split("_"), [*_files(plugins)]
    wanted = ["_".join(parts[:count]) for count in range(len(parts), 0, -1)]
    found = [(it, path) for it in wanted for its, path in files if _key(its) == it]
    catalogues = [it for _, path in found if (it := _catalogue(path, path.stat().st_mtime_ns))]
    return Translator(found[0][0] if catalogues else "en", catalogues, game)


def available(*plugins: Plugin | Tool) -> list[str]:
    """Return "en", and each language for which eventcore or one of the plugins has a catalogue."""
    return ["en", *sorted({language for language, _ in _files(plugins)} - {"en"})]


def folder_of(plugin: Plugin | Tool) -> Path | None:
    """Return the folder for a plugin's own catalogues. It need not exist yet."""
    if isinstance(plugin, Plugin) and plugin.reader and plugin.sources:
        path = Path(plugin.sources[-1])
        return (path if path.is_dir() else path.parent) / "locale"
    package = sys.modules.get(getattr(plugin.module, "__package__", None) or "", plugin.module)
    file = getattr(package, "__file__", None) or getattr(plugin.module, "__file__", None)
    return Path(file).parent / "locale" if file else None


def problem_with(english: str, translation: str, *, is_plural: bool = False) -> str | None:
    """Return what is wrong with the placeholders of a translation, if anything."""
    names = {name for _, field, name in pieces(english) if field} | ({"n"} if is_plural else set())
    used = {
        _name_and_form(it[1])[0] for it in _PLACEHOLDER.finditer(translation) if it[1] is not None
    }
    if extra := used - names:
        return f"it has {{{min(extra)}}}, which the English lacks"
    if lost := names - used - ({"n"} if is_plural else set()):
        return f"it lacks {{{min(lost)}}}"
    return "a brace is not closed" if re.search("[{}]", _PLACEHOLDER.sub("", translation)) else None


def _files(plugins: Iterable[Plugin | Tool]) -> Iterator[tuple[str, Path]]:
    """Yield the language and the path of each catalogue. Those of other packages come first."""
    owners = [("eventcore", Path(__file__).with_name("locale"))]
    owners += [(it.name, folder_of(it)) for it in plugins]  # type: ignore[misc]
    for name, own in reversed(owners):
        for folder in filter(None, (*_published(), own)):
            for path in sorted(folder.glob("*.mo")):
                if path.stem.rpartition(".")[0] == name:
                    yield path.stem.rpartition(".")[2], path


@cache
def _published() -> list[Path]:
    """Return the `locale` folders of the installed translations. None of their code runs."""
    folders = []
    for points in Installed("eventcore.translations").points.values():
        for point in points:
            with suppress(ImportError, ValueError, AttributeError, TypeError):
                places = find_spec(point.module).submodule_search_locations  # type: ignore[union-attr]
                folders += [Path(it, "locale") for it in places]  # type: ignore[union-attr]
    return sorted(folders)


@cache
def _catalogue(path: Path, changed: int) -> GNUTranslations | None:
    with suppress(Exception), path.open("rb") as file:  # A damaged file raises errors of all kinds.
        return GNUTranslations(file)
    return None


def _key(language: str) -> str:
    return language.lower().replace("-", "_")


def _name_and_form(placeholder: str) -> tuple[str, str]:
    name, form = _NAME_AND_FORM.match(placeholder).groups("")  # type: ignore[union-attr]
    return name, form


def _capital(text: str, english: str) -> str:
    """A name that is not translated stays as it is."""
    is_same = text.partition(" ")[0] == english.partition(" ")[0]
    return text if is_same else text[:1].upper() + text[1:]


def _texts_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data if isinstance(data, Message) else str(data)
    elif isinstance(data, Mapping | list | tuple):
        for item in data.values() if isinstance(data, Mapping) else data:
            yield from _texts_in(item)
