"""The hashes by which `verify` finds that a save was edited.

A record's seal covers the seal before it and the record's own JSON. The first one follows the
commitment. The save's own seal covers all else in it, the last record's seal included.
A loaded log keeps the seals that it came with, so playing on hides no damage.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from eventcore._engine.data.files import Unreadable
from eventcore._engine.messages import with_outline
from eventcore._engine.playing.chance import digest

_sorted = json.JSONEncoder(sort_keys=True, check_circular=False).encode
_DIGITS = 16
_BESIDE = ("seal", "words", "said")
_NOT_SEALED = ("log", "log_start", "save_seal")
"""Left out of the save's seal, so that it holds with or without the records."""


def seal_of(previous: str, record: Mapping[str, Any]) -> str:
    """Return the seal of a record's data, which may or may not hold one already."""
    fields = {key: value for key, value in record.items() if key != "seal"}
    return digest(previous + _sorted(fields), b"eventcore-seal").hex()[:_DIGITS]


def seal_of_save(data: Mapping[str, Any]) -> str:
    """Return the seal of all that a save holds beside its records."""
    fields = {key: value for key, value in data.items() if key not in _NOT_SEALED}
    return digest(_sorted(fields), b"eventcore-save").hex()


def words_of(text: str) -> str:
    """Return a short hash of a record's text, by which `verify` knows a plugin's rewording."""
    return digest(text, b"eventcore-words").hex()[:4]


def first_broken(log: Sequence[Mapping[str, Any]], first: str | None, closing: str) -> int | None:
    """Return the index of the first wrong seal, or the log's length if its end is cut off.

    `first` is the seal before the log, and `closing` the one that its last record must have.
    Without `first`, the first record's own seal is taken on trust.
    """
    seal = first if log or first is not None else closing
    for index, record in enumerate(log):
        seal = record["seal"] if seal is None else seal_of(seal, record)
        if record.get("seal") != seal:
            return index
    return None if seal == closing else len(log)


def unsealed(log: Any) -> list[dict[str, Any]]:
    """Return a saved log's records with their messages, and without their seals and hashes."""
    if not isinstance(log, list):
        raise Unreadable("$.log: expected a list")
    for index, record in enumerate(log):
        if not isinstance(record, dict) or not isinstance(record.get("seal"), str):
            raise Unreadable(f"$.log[{index}]: expected a record with a seal")
    return [
        with_outline({key: it for key, it in line.items() if key not in _BESIDE}, line.get("said"))
        for line in log
    ]
