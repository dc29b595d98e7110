"""Translating what a game says. `game.translator("de")` is the usual way in.

A plugin's catalogue is the gettext file `NAME.LANGUAGE.mo`. It is looked for in the folders that
the variable EVENTCORE_TRANSLATIONS lists, then in the folder `locale` of each package that has an
entry point in the group "eventcore.translations", and then in `locale` beside the plugin.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unicodedata import normalize

from eventcore import records
from eventcore._engine.errors import EventcoreError, InputError
from eventcore._engine.loading.discovery import Installed
from eventcore._engine.loading.finding import module_of
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.plugin import Plugin, Tool
from eventcore._engine.messages import Message, pieces
from eventcore._engine.names import quoted
from eventcore._engine.playing.decisions import Decision
from eventcore._engine.playing.view import InForce

__all__ = ["Translator", "available", "translator"]

CORE = Tool("eventcore", sys.modules["eventcore"], frozenset(), ())
"""The owner of eventcore's own texts."""
FOLDERS = "EVENTCORE_TRANSLATIONS"
ANY_NAME = "{name}"
"""Its entry under a form, such as "de {name}", serves every text that lacks that form."""

_LANGUAGE = re.compile(r"([a-z]{2,3}(?:[-_][a-z0-9]{2,8})*)(?:[.@][\w@-]*)?", re.I | re.ASCII)
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_WORD = re.compile(r"[^\W\d_]")
_ARTICLE = re.compile(r"^[a-z]{1,3}[ '\u2019]")
_STOPS = (".", "?", "!")
_SENTENCE_END = re.compile(r"[^\d\s]\s?[.?!] $")


class Translator:
    """Call it with a record, a decision, a value, an error or a text, and get that in `language`.

    Whatever its catalogues lack, or have in a broken form, stays English.

    Args:
        language: Such as "de".
        catalogues: The first that has a text wins.
        game: With it, ids become titles, and the titles and dates in a save of version 1.0 or 1.1
            translate too.
    """

    _names = frozenset[str]()

    def __init__(
        self, language: str, catalogues: Iterable[NullTranslations], game: Game[Any] | None = None
    ) -> None:
        self.language, self._catalogues, self._game = language, [*catalogues], game
        self._titles = game.cached(_titles) if game and self._catalogues else {}

    def __call__(self, thing: object) -> str:
        """Return the whole line, with a capital unless it is a text that has none in English."""
        words = self._inside_a_line(english := self._english(thing))
        is_line = not isinstance(thing, str) or english[:1].isupper() or english.endswith(_STOPS)
        return _capital(words, english) if is_line else words

    def for_players(self, players: Iterable[str]) -> Translator:
        """Return a translator that leaves people's own names alone, such as that of a Mr Storm."""
        new, listed = copy(self), self._game.info.players if self._game else ()
        new._names = frozenset(players).difference(listed)
        return new

    def of_data(self, data: object) -> dict[str, str]:
        """Return the translation of each text in JSON data that has one, by its English."""
        texts = sorted(_texts_in(data), key=lambda it: type(it) is Message)
        return {it: words for it in {it: it for it in texts}.values() if (words := self(it)) != it}

    def to_english(self, typed: str, among: Iterable[str] | None = None) -> str:
        """Return the one of `among` whose translation somebody has typed, or else `typed`.

        Letter case, accents and an article make no difference. By default it is any text that
        the catalogues have.
        """
        english, index = _by_spelling(self, None if among is None else frozenset(among))
        words = index.get(_bare(typed), {})
        found = [it for it in words if words[it] == typed] or [typed] * (typed in english)
        found = found or [it for it in words if words[it] != it]
        return found[0] if typed and len(found) == 1 else typed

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

    def _inside_a_line(self, text: str) -> str:
        with suppress(RecursionError):  # The default of a form may ask for that very form.
            return self._words(text) if self._catalogues else text
        return text

    def _words(self, text: str, form: str = "") -> str:
        is_a_name = text in self._names
        found = text and not is_a_name and self._translation(text, form)
        if not (found or is_a_name) and (title := self._titles.get(text)):
            # Without the game, since a title may hold its own id.
            found = Translator(self.language, self._catalogues)._translation(title, form)
        if found or not (text and form):
            return found or text
        return self._fill(self._find(ANY_NAME, form) or ANY_NAME, {"name": text})

    def _translation(self, text: str, form: str) -> str | None:
        """An entry for the whole English comes before one for its template."""
        plural = text.plural if isinstance(text, Message) else None
        if not plural and ((whole := self._find(text, form)) or (form and self._find(text, ""))):
            return whole
        if not isinstance(text, Message):
            return None
        arguments = {"n": str(plural[1]), **text.arguments} if plural else text.arguments
        if template := self._find(text.template, form, plural):
            return self._fill(template, arguments)
        if "_0" in arguments or arguments.keys() == {"others", "last"}:  # A list.
            return self._fill(self._find(text.template, "") or text.template, arguments, form)
        has_words = any(_WORD.search(literal) for literal, _, _ in pieces(text.template))
        return None if form or has_words else self._fill(text.template, arguments)

    def _fill(self, template: str, arguments: Mapping[str, str], form: str = "") -> str:
        def words(match: re.Match[str]) -> str:
            if match[1] is None:
                return match[0][0]
            field, own_form = _meant(match[1], arguments)
            if "!" in field:  # With !s or !r, an author keeps a text out of translation.
                return arguments[field]
            found = self._words(english := arguments[field], own_form or form)
            starts = english.endswith(_STOPS) or _SENTENCE_END.search(template, 0, match.start())
            return _capital(found, english) if starts else found

        return _PLACEHOLDER.sub(words, template)

    def _find(self, english: str, form: str, plural: tuple[str, int] | None = None) -> str | None:
        """Return the first sound entry. The English may have lost its full stop."""
        key, count = plural or (english, 0)
        count = 2 if count == -1 else abs(count)  # "One point" may leave out the number.
        for entry in (key, f"{key}."):
            id = f"{form}\x04{entry}" if form else entry
            for catalogue in self._catalogues:
                with suppress(ArithmeticError):  # A broken rule for plurals.
                    found = catalogue.ngettext(id, id, count) if plural else catalogue.gettext(id)
                    if found and found is not id and not problem_with(english, found, bool(plural)):
                        is_cut = entry.endswith(".") and not english.endswith(".")
                        return found.rstrip(".。") if is_cut else found
        return None


def translator(language: str, *plugins: Plugin | Tool, game: Game[Any] | None = None) -> Translator:
    """Return a translator for the texts of eventcore, of some plugins, and of a game's plugins.

    `language` is such as "de", "pt-BR" or "de_AT.UTF-8". A region falls back on its language.
    Where several plugins have a text, the game's win, and otherwise the last.
    """
    plugins += (*game.retired_plugins, *game.plugins) if game else ()
    parts, files = tag_of(language).lower().split("_"), [*_files(plugins)]
    wanted = ["_".join(parts[:count]) for count in range(len(parts), 0, -1)]
    found = [(its, path) for it in wanted for its, path in files if its.lower() == it]
    catalogues = [it for _, path in found if (it := _catalogue(path))]
    return Translator(found[0][0] if catalogues else "en", catalogues, game)


def available(*plugins: Plugin | Tool) -> list[str]:
    """Return "en", and each language for which eventcore or one of the plugins has a catalogue."""
    return ["en", *sorted({language for language, _ in _files(plugins)} - {"en"})]


def tag_of(language: object) -> str:
    """Return "pt_BR" for "pt-br" or "pt_BR.UTF-8". Raises `InputError` for what is no language."""
    if not (isinstance(language, str) and (tag := _LANGUAGE.fullmatch(language.strip()))):
        raise InputError(f'A language is such as "de" or "pt-BR", not {quoted(language)}.')
    first, *others = re.split("[-_]", tag[1].lower())
    return "_".join([first, *(it.upper() if len(it) == 2 else it.title() for it in others)])


def folder_of(plugin: Plugin | Tool) -> Path | None:
    """Return the folder for a plugin's own catalogues. It need not exist yet."""
    if isinstance(plugin, Plugin) and plugin.reader and plugin.sources:
        path = Path(plugin.sources[-1])
        return (path if path.is_dir() else path.parent) / "locale"
    module = module_of(plugin.module)
    package = sys.modules.get(getattr(module, "__package__", None) or "")
    file = getattr(package, "__file__", None) or getattr(module, "__file__", None)
    return Path(file).parent / "locale" if file else None


def files_in(folder: Path, name: str, suffix: str) -> Iterator[tuple[str, Path]]:
    """Yield the language and the path of each of a plugin's ".po" or ".mo" files in a folder."""
    for path in sorted(folder.glob(f"*{suffix}")):
        owner, _, language = path.stem.rpartition(".")
        if owner == name and _LANGUAGE.fullmatch(language):
            yield tag_of(language), path


@lru_cache(4096)
def problem_with(english: str, translation: str, has_count: bool = False) -> str | None:
    """Return what is wrong with the placeholders of a translation, if anything.

    With `has_count`, the translation is free to show `{n}` or not.
    """
    free, shown = {"n"} if has_count else set(), _placeholders(english)
    used = {it: _path(_meant(it, [*free, *shown])[0]) for it in _placeholders(translation)}
    if extra := [it for it, path in used.items() if not path]:
        return f"it has {{{extra[0]}}}, which the English lacks"
    if lost := {*map(_path, shown)} - {*used.values()} - free:
        return f"it lacks {{{min(lost)}}}"
    is_open = [re.search("[{}]", _PLACEHOLDER.sub("", it)) for it in (english, translation)]
    return "a brace is not closed" if is_open[1] and not is_open[0] else None


def forms_in(english: str, translation: str) -> set[str]:
    """Return the forms that a translation asks for, such as "dat" in `{power.dat}`."""
    return {_meant(it, _placeholders(english))[1] for it in _placeholders(translation)} - {""}


def _placeholders(text: str) -> list[str]:
    return [it[1] for it in _PLACEHOLDER.finditer(text) if it[1] is not None]


def _meant(placeholder: str, fields: Collection[str]) -> tuple[str, str]:
    """Return the English placeholder that a translator means, or "", and the form asked for."""
    by_path = {_path(it): it for it in fields} | {it: it for it in fields}
    if found := by_path.get(placeholder) or by_path.get(_path(placeholder)):
        return found, ""
    path, _, form = _path(placeholder).rpartition(".")
    return (by_path[path], form) if path in by_path else ("", "")


def _path(placeholder: str) -> str:
    return re.split("[!:]", placeholder)[0]


def _files(plugins: Iterable[Plugin | Tool]) -> Iterator[tuple[str, Path]]:
    listed = [Path(it) for it in os.environ.get(FOLDERS, "").split(os.pathsep) if it]
    for plugin in reversed([CORE, *plugins]):
        for folder in filter(None, (*listed, *_published(), folder_of(plugin))):
            yield from files_in(folder, plugin.name, ".mo")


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


def _catalogue(path: Path) -> GNUTranslations | None:
    with suppress(Exception):  # A damaged file raises errors of all kinds.
        return _read(path, (status := path.stat()).st_mtime_ns, status.st_size)
    return None


@lru_cache(256)
def _read(path: Path, *version: int) -> GNUTranslations:
    with path.open("rb") as file:
        return GNUTranslations(file)


@lru_cache(100)
def _by_spelling(
    its: Translator, among: frozenset[str] | None
) -> tuple[frozenset[str], dict[str, dict[str, str]]]:
    """Return the English texts, and each with its translation under the bare spellings of that."""
    if among is None:
        entries = (it for each in its._catalogues for it in getattr(each, "_catalog", ()))
        among = frozenset(it for it in entries if isinstance(it, str) and "\x04" not in it)
    index: dict[str, dict[str, str]] = {}
    for text, words in zip(among, map(its._inside_a_line, among), strict=True):
        for spelling in (words, _ARTICLE.sub("", words)):
            index.setdefault(_bare(spelling), {})[text] = words
    return among, index


def _titles(game: Game[Any]) -> dict[str, str]:
    """Return the titles by their ids, and those with a template by their plain English."""
    named: dict[str, Any] = {**game.decks, **game.tables, **game.events}
    titles = {id: it.title for id, it in named.items()}
    return titles | {it: it for it in titles.values() if isinstance(it, Message)}


def _capital(text: str, english: str) -> str:
    """A name that is not translated stays as it is."""
    is_same = text.partition(" ")[0] == english.partition(" ")[0]
    return text if is_same else text[:1].upper() + text[1:]


def _bare(text: str) -> str:
    return re.sub(r"[\W_](?!\d)", "", normalize("NFKD", text.casefold()))


def _texts_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data if isinstance(data, Message) else str(data)
    elif isinstance(data, Mapping | list | tuple):
        for item in data.values() if isinstance(data, Mapping) else data:
            yield from _texts_in(item)
