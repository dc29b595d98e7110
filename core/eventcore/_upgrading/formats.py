"""Bringing the data of a save to the present format."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from eventcore._engine.data.files import Unreadable
from eventcore._engine.names import quoted
from eventcore._engine.saving import seals
from eventcore._engine.saving.layout import BODY, FORMAT

S = TypeVar("S")


def _from_format_1(data: dict[str, Any]) -> None:
    """Format 1 has no seal of its own, no rulings and no partial boards. Its records stay."""
    log, state = seals.unsealed(data["log"]), data["state"]
    data.update(retired=[], rules_changed=False, fingerprints={}, missing=None, has_board=True)
    data.update(log_start=0, log_length=len(log), old_records=[], broken_seal=False, save_seal=None)
    # What is damaged is left as it is. Reading it then names the place.
    if isinstance(data.get("dice"), dict):
        data["dice"]["picks"] = []
    if isinstance(state, dict):
        start = {"turn": 1, "phase": None, "edge": "start"}
        state["started"] = state.get("heading") is not None or state.get("now") != start
        state["words_from"] = [it.get("player") for it in log if it.get("kind") == "word"]
        decks = state["piles"] if isinstance(state.get("piles"), dict) else {}
        for id, pile in decks.items():
            if isinstance(pile, dict) and "loose" in pile:
                decks[id] = {"discards": pile.pop("discards", []), "pile": pile}
        state["players"] = sorted(
            {str(it.get("player")) for it in log if it.get("kind") == "decision"}
        )


def _from_format_2(data: dict[str, Any]) -> None:
    """Format 2 has no outline of its rules and no zones but hands. Its piles are not sorted."""
    data.update(has_gaps=False, players=None, outline=None)
    # What is damaged is left as it is. Reading it then names the place.
    with suppress(TypeError, LookupError, AttributeError):
        waiting = data["state"].get("waiting") or {}
        waiting.pop("subjects", None)
        if board := data["state"].get("board"):
            board["current"] = [*board["current"]]  # `tabletop` reads the old keys at the load.
        for deck in (*data["state"]["piles"].values(), *(waiting.get("piles") or {}).values()):
            deck["pile"]["loose"].sort(key=lambda card: (card["event"], card["back"] or ""))
            deck["held"] = [
                {"place": {"name": "hand", "player": it["player"]}, "card": it["card"]}
                for it in deck.pop("hands", ())
            ]


FORMAT_MIGRATIONS: dict[int, Callable[[dict[str, Any]], None]] = {
    1: _from_format_1,
    2: _from_format_2,
}
"""For each older format, the function that changes a save, in place, to the format after it."""


def migrate_format(data: dict[str, Any]) -> None:
    """Raise the save to `FORMAT`."""
    version = data["eventcore"]
    if type(version) is not int:
        raise Unreadable(f"$.eventcore: expected a format version, found {quoted(version)}")
    if version <= FORMAT and (lacking := [key for key in BODY if key not in data]):
        raise Unreadable(f"$.{lacking[0]}: this field is missing")
    if version != FORMAT:
        was_sealed = data.get("save_seal") in (None, seals.seal_of_save(data))
        climb(data, version, FORMAT, FORMAT_MIGRATIONS, "eventcore", "format")
        data["eventcore"] = FORMAT
        if was_sealed and data.get("save_seal"):
            data["save_seal"] = seals.seal_of_save(data)


def climb(
    data: S,
    version: int,
    current: int,
    chain: Mapping[int, Callable[[S], None]],
    owner: str,
    what: str,
) -> None:
    """Take `data` from one version to the `current` one, with each function of `chain` in turn."""
    if version > current:
        raise Unreadable(
            f"it has {what} version {quoted(version)} of {owner}, and the one installed reads "
            f"up to {current}. Install a newer {owner}"
        )
    for old in range(version, current):
        if old not in chain:
            raise Unreadable(f"{owner} has no migration from {what} version {quoted(old)}")
        try:
            chain[old](data)
        except Unreadable:
            raise
        except Exception as error:
            raise Unreadable(
                f"the migration of {owner} from {what} version {old} raised "
                f"{type(error).__name__}: {error}"
            ) from error
