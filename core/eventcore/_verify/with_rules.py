"""The checks of `verify` that need the game's plugins: what values mean, and their words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from eventcore._engine.errors import EventcoreError
from eventcore._engine.names import quoted
from eventcore._engine.playing.engine import Engine
from eventcore._engine.saving.reading import LoadOptions, load
from eventcore._engine.saving.seals import words_of
from eventcore._verify.faults import Data
from eventcore._verify.standing import StateFromLog
from eventcore.records import Began, Changed, NewTurn, RulesChanged


class WithRules:
    """A save as the installed plugins read it.

    Attributes:
        migrated: How many records were written before the last migration.
        same_times: Whether the phases and the dates have been the present ones all along.
    """

    def __init__(self, engine: Engine, lines: Sequence[Data]) -> None:
        self.engine, self._lines = engine, lines
        self.records = engine.log.records(0, len(lines))
        self.migrated = max((it.before for it in engine.origin.old_records), default=0)
        self.same_times = not engine.log.unlogged and not any(
            isinstance(it, RulesChanged)
            or (isinstance(it, NewTurn) and it.date != engine.game.date(it.turn))
            for it in self.records
        )

    @classmethod
    def of(
        cls, text: str | bytes, plugins: Iterable[object], lines: Sequence[Data]
    ) -> WithRules | None:
        """Return `None` if the plugins are not here, or cannot load the save."""
        try:
            return cls(
                load(text, LoadOptions(plugins=plugins, missing="skip", accept_changes=True)), lines
            )
        except EventcoreError:
            return None

    def words_as_written(self, index: int) -> bool:
        """Return True if the plugins word a record as they did when it was sealed."""
        return self._lines[index].get("words") == words_of(self.records[index].text)

    def last_told(self, length: int) -> dict[int | None, tuple[int, Began | Changed]]:
        """Return the index and the record that last showed each value, of the first records."""
        told = enumerate(self.records[:length])
        return {it.entry: (index, it) for index, it in told if isinstance(it, Began | Changed)}

    def value_faults(self, log: StateFromLog) -> Iterator[str]:
        """Say which value in force reads otherwise than the log last showed it."""
        told = self.last_told(len(self.records))
        for entry in self.engine.state.ledger:
            name, (index, record) = quoted(entry.value.saved_as), told.get(entry.id, (0, None))
            if record and entry.id in log.in_force:
                if index >= self.migrated and str(record.value) != str(entry.value):
                    yield f"the value {name} is not as the log last showed it"
            elif log.knows_all_values and not (entry.value.quiet or log.is_upgraded):
                yield f"the value {name} is in force, but the log never shows it begin"
            ends = entry.ends_at, entry.ends_on, entry.ends_on_type, entry.one_use
            can_tell = self.same_times and entry.ends_on is None  # A signal may be reworded.
            if can_tell and entry.until != self.engine.rules.ending(*ends):
                yield f"the value {name} ends at another time than the log says"
