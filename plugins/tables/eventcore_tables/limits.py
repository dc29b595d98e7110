"""The limits on what is read. docs/reference/table-files.md lists them for users."""

import attrs

from eventcore import InputError

MIB = 2**20
MAX_FILES = 5_000
MAX_FILE_BYTES = 16 * MIB
MAX_TOTAL_BYTES = 64 * MIB
MAX_UNPACKED_BYTES = 64 * MIB
MAX_MARKUP_BYTES = 4 * MIB  # Markdown and YAML, whose parsers are written in Python.
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 1_000_000
MAX_TEXT = 32_767  # What a spreadsheet's cell can hold.
MAX_CHARACTERS = 20_000_000
MAX_ELEMENTS = 5_000_000
MAX_NESTING = 40
MAX_TOTALS = 2_000_000
MAX_CARDS = 1_000
MAX_TIMES = 100


class OverLimit(InputError):
    """A file is too big to read. Unlike other faults, this is never passed over."""


def check(amount: int, limit: int, what: str, place: str) -> None:
    """Raise `OverLimit` if there are more than `limit` of `what`."""
    if amount > limit:
        size = f"{limit // MIB} MiB" if "bytes" in what else f"{limit:,}"
        what = what.replace("bytes", "").strip()
        raise OverLimit(f"{place} is over the limit of {size} {what}".strip() + ".")


@attrs.define
class Budget:
    """Counts what one file spells out, with each repeated or merged cell as often as it shows."""

    place: str
    _cells: int = 0
    _characters: int = 0
    _elements: int = 0

    def spend(self, *, cells: int = 0, characters: int = 0, elements: int = 0) -> None:
        """Add to the counts, before anything of that size is built."""
        self._cells += cells
        self._characters += characters
        self._elements += elements
        check(self._cells, MAX_CELLS, "cells", self.place)
        check(self._characters, MAX_CHARACTERS, "characters in its cells", self.place)
        check(self._elements, MAX_ELEMENTS, "XML elements", self.place)
