"""The plugin that a set of table files becomes."""

import hashlib
import multiprocessing
import os
import warnings
from collections.abc import Generator, Iterable, Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeAlias

from eventcore import Deck, DrawFrom, GameInfo, Phase, RollOn, Setup, Table, find_name, hookimpl
from eventcore.hookspecs import flatten
from eventcore_tables import files
from eventcore_tables.definitions import MISSING, UNROLLED, Builder, build_tables
from eventcore_tables.expansion import BaseGame
from eventcore_tables.library import Library
from eventcore_tables.model import Remark, few
from eventcore_tables.names import slug, without_marks
from eventcore_tables.options import OPTIONS, Settings

Wrapper: TypeAlias = Generator[None, list[Any], list[Any]]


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
        self._libraries: dict[Settings, Library] = {}
        self._base = BaseGame()
        self._said: set[Remark] = set()

    @hookimpl
    def eventcore_games(self) -> GameInfo:
        hashes = b"".join(hashlib.sha256(it.data).digest() for it in self._sources)
        fingerprint = hashlib.sha256(hashes).hexdigest()[:32]
        return GameInfo(self._name, title=self._title, options=OPTIONS, fingerprint=fingerprint)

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
        if library.settings.table:
            ids = [find_name(library.settings.table, library.tables, "table")]
        return Phase(
            "events", [(DrawFrom if library.tables[it].deck else RollOn)(it) for it in ids]
        )

    def _read(self, game: Setup, theirs: list[Any], kind: type[Table] | type[Deck]) -> Library:
        settings = Settings.of(game, is_expansion=game.name != self._name)
        if settings not in self._libraries:
            self._libraries[settings] = Library(self._sources, settings)
        library = self._libraries[settings]
        if settings.is_expansion:
            self._base.learn(flatten(theirs))
            self._base.match(library, kind, settings.table)
        return library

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
