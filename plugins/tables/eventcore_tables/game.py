"""The plugin that a set of table files becomes."""

import contextlib
import copy
import multiprocessing
import os
import warnings
from collections.abc import Generator, Iterable, Mapping, Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeAlias

import attrs

from eventcore import (
    Deck,
    DrawFrom,
    GameInfo,
    InputError,
    OldSave,
    Phase,
    RollOn,
    Setup,
    Table,
    find_name,
    hookimpl,
)
from eventcore.hookspecs import flatten
from eventcore_tables import files, limits, saves
from eventcore_tables.definitions import MISSING, UNROLLED, Builder, build_tables
from eventcore_tables.expansion import BaseGame
from eventcore_tables.formats import read_files
from eventcore_tables.library import Library
from eventcore_tables.model import Remark, Unclear, few
from eventcore_tables.names import slug, without_marks
from eventcore_tables.options import MISTAKES, OPTIONS, Settings

Wrapper: TypeAlias = Generator[None, list[Any], list[Any]]

OTHERS_CHANGED = "Lists or tables that only an option makes count have changed since the save"

_DEFAULTS = {it.name: it.default for it in OPTIONS}
_BRING_IN = ("all_tables", "dice", "numbers", "columns", "header")
_ALLOWING = attrs.evolve(MISTAKES, default="allow")


class TableFiles:
    """A game, or an expansion of the game that it is loaded with.

    The files are parsed when a game loads, since its options say how. Three hooks are wrappers,
    so that an expansion sees the definitions of its game.
    """

    def __init__(self, paths: Sequence[Path]) -> None:
        self._sources = files.collect(paths)
        first = Path(os.path.abspath(min(paths, key=lambda it: it.name)))
        self._title = first.name if first.is_dir() else first.stem
        self._name = without_marks(slug(self._title)).replace("-", "_") or "tables"
        if entry_points(group="eventcore", name=self._name):
            self._name += "_tables"  # Otherwise eia.csv would take the place of the game eia.
        self._options, self._others_changed = OPTIONS, False
        self._libraries: dict[Settings, Library] = {}
        self._base = BaseGame()
        self._said: set[Remark] = set()
        # The fingerprint is needed before the options are known. Most games then use this reading.
        settings = Settings.of({})
        try:
            found = read_files(self._sources, settings)
            self._unused = {settings: found}
        except limits.OverLimit:
            raise
        except InputError as problem:
            found, self._unused = {it: [Unclear(str(problem))] for it in self._sources}, {}
        self._fingerprint = saves.fingerprint(found)

    @hookimpl
    def eventcore_games(self) -> GameInfo:
        return GameInfo(
            self._name,
            title=self._title,
            options=self._options,
            fingerprint=self._fingerprint,
            reopen=self._reopen,
            rules_version=2,
            migrations={1: self._rename_tables},
        )

    def _reopen(self, name: str, fingerprint: str) -> "TableFiles | None":
        """Return the files under their name in a save, if they say what they said then."""
        is_former = fingerprint.partition("-")[0] != self._fingerprint.partition("-")[0]
        if is_former and fingerprint not in saves.former_fingerprints(self._sources):
            return None
        twin = copy.copy(self)
        twin._name, twin._libraries, twin._unused = name, {}, {}
        twin._others_changed = not is_former and fingerprint != self._fingerprint
        if name != self._name and len(self._sources) == 1 and self._sources[0].named:
            stem = name.removesuffix("_tables")
            stem = stem if entry_points(group="eventcore", name=stem) else name
            twin._sources = [attrs.evolve(self._sources[0], saved_stem=stem.replace("_", " "))]
        if is_former:  # Version 1.1 played files with mistakes, so its saves go on.
            twin._options = (*(it for it in OPTIONS if it is not MISTAKES), _ALLOWING)
        return twin

    def _rename_tables(self, save: OldSave) -> None:
        """Since version 1.2, tables that share a title are named after the headings above them."""
        for step in save.values(RollOn):
            with contextlib.suppress(InputError):  # Loading the game will name the cause.
                library = self._library({**save.options, "mistakes": "allow"}, is_expansion=False)
                step["table"] = library.id_now(step["table"]) or step["table"]

    @hookimpl(wrapper=True)
    def eventcore_events(self, game: Setup) -> Wrapper:
        results = yield
        self._base = BaseGame()
        if game.name != self._name:
            self._base = BaseGame(f"{slug(self._name)}-")
            self._base.learn(flatten(results))
        return results

    @hookimpl(wrapper=True, trylast=True)
    def eventcore_tables(self, game: Setup) -> Wrapper:
        results = yield
        library = self._read(game, results, Table)
        tables, remarks = build_tables(library, self._base)
        self._say([*library.remarks, *self._base.remarks, *remarks])
        return [*results, tables]

    @hookimpl(wrapper=True, trylast=True)
    def eventcore_decks(self, game: Setup) -> Wrapper:
        results = yield
        library = self._read(game, results, Deck)
        builder = Builder(library, self._base)
        decks = [builder.deck(id) for id, it in library.tables.items() if it.deck]
        self._say([*self._base.remarks, *builder.remarks])
        return [*results, decks]

    @hookimpl
    def eventcore_phases(self, game: Setup) -> Phase | None:
        if game.name != self._name:
            return None
        library = self._read(game, [], Table)
        ids = library.top_level()
        if name := library.settings.table:
            former = None if slug(name) in library.tables else library.id_now(slug(name))
            ids = [former or find_name(name, library.tables, "table")]
        return Phase(
            "events", [(DrawFrom if library.tables[it].deck else RollOn)(it) for it in ids]
        )

    def _read(self, game: Setup, theirs: list[Any], kind: type[Table] | type[Deck]) -> Library:
        options = {it.name: game.option(it) for it in self._options}  # type: ignore[misc]
        library = self._library(options, is_expansion=game.name != self._name)
        settings = library.settings
        # Only options make those count, and the fingerprint was compared without them.
        if self._others_changed and any(options[it] != _DEFAULTS[it] for it in _BRING_IN):
            self._say([Remark(OTHERS_CHANGED, self._title)])
        if settings.is_expansion:
            self._base.learn(flatten(theirs))
            self._base.match(library, kind, settings.table)
        return library

    def _library(self, options: Mapping[str, object], *, is_expansion: bool) -> Library:
        settings = Settings.of(options, is_expansion=is_expansion)
        if settings not in self._libraries:
            found = self._unused.pop(settings, None) or read_files(self._sources, settings)
            self._libraries[settings] = Library(found, settings)
            self._unused.clear()
        return self._libraries[settings]

    def _say(self, remarks: Iterable[Remark]) -> None:
        """Give one warning for each topic. A simulation's workers leave that to their parent."""
        by_topic: dict[str, list[Remark]] = {}
        for remark in remarks:
            if remark not in self._said and not multiprocessing.parent_process():
                self._said.add(remark)
                by_topic.setdefault(remark.topic, []).append(remark)
        for topic, each in by_topic.items():
            details = list(dict.fromkeys(it.detail for it in each))
            # Each row of a wiki's table may link to a page that is no table.
            text = few(details, "; ") if topic in (MISSING, UNROLLED) else "; ".join(details)
            alone = f" For one table alone: {each[0].option}" * bool(each[0].option)
            warnings.warn(f"{topic}: {text}.{alone}", stacklevel=1)
