import warnings
from pathlib import Path

import pytest

import eventcore as ec


class Read:
    """A game that was read from files, and what was said about them."""

    def __init__(self, paths, base=None, **options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            self.game = ec.load_game(base, plugins=paths, options=options)
        self.said = "\n".join(str(it.message) for it in caught)

    def words(self, result):
        if isinstance(result, ec.RollOn):
            return f">{result.table}"
        event = self.game.events[result]
        is_whole = event.summary.startswith(event.title.removesuffix("...")) or not event.summary
        return (event.summary or event.title) if is_whole else f"{event.title}: {event.summary}"

    def table(self, id=None):
        """A table on one line: "1d4 | 1-3 Rain | 4 Sun + >storms"."""
        [table] = [self.game.tables[id]] if id else self.game.tables.values()
        rows = [
            f"{row.low}{f'-{row.high}' * (row.high > row.low)} "
            + " + ".join(map(self.words, row.results))
            for row in table.rows
        ]
        return " | ".join([str(table.dice), *map(str.strip, rows)])

    @property
    def tables(self):
        return {id: self.table(id) for id in self.game.tables}

    def play(self, *rolls, table=None, times=1):
        """The titles and notes that these rolls give."""
        session = ec.Session(self.game, seed=1, rolls=rolls)
        for _ in range(times):
            session.trigger(ec.RollOn(table or next(iter(self.game.tables))))
        told = ec.records.Happened | ec.records.Note
        return [it.text for it in session.log if isinstance(it, told)]


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Writes `read(text, "t.csv")` or `read({name: text})` into files, and loads them."""
    monkeypatch.chdir(tmp_path)

    def load(content, name="t.csv", **options):
        if isinstance(content, Path):
            return Read([content], **options)
        files = content if isinstance(content, dict) else {name: content}
        for path, data in files.items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(data if isinstance(data, bytes) else data.encode())
        # Files with a folder in their names are given as that folder.
        return Read(list(dict.fromkeys(Path(it).parts[0] for it in files)), **options)

    return load
