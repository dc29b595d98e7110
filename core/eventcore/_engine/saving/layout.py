"""The layout of a save: a header that needs no game, then the state, the world and the log."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import attrs
from attrs.validators import ge

from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks.dealing import viewers_of_zones
from eventcore._engine.decks.moves import Decks
from eventcore._engine.decks.pile import Card
from eventcore._engine.definitions.values import SeenBy
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.tables import Row
from eventcore._engine.playing.chance import digest
from eventcore._engine.saving.codecs import CORE_CODEC

FORMAT = 3
BODY = ("state", "world", "log")
_ADVICE = (
    "The plugins have changed since it was saved. Its plugin must raise rules_version and add a "
    "migration: save.values(CLASS) edits values, save.drop_values(ID) ends them, and save.world "
    "and save.options hold the rest. A renamed class needs only its old id as saved_as"
)


@attrs.frozen
class SavedDice:
    """The arguments of `SessionChance`."""

    seed: str
    words: tuple[str, ...]
    position: int = attrs.field(validator=ge(0))
    script: tuple[int, ...]
    physical: bool
    picks: tuple[str, ...]


@attrs.frozen
class OldRecords:
    """An upgrade: the records before index `before` were written under these rules, or older.

    Attributes:
        renamed: The ids that changed without a migration.
        cards: If events were renamed: each deck's first cards, under their old ids.
    """

    before: int
    rules: dict[str, int]
    options: dict[str, bool | int | str]
    renamed: dict[str, str] = attrs.Factory(dict)
    cards: dict[str, tuple[Card, ...]] = attrs.Factory(dict)


@attrs.frozen
class Outline:
    """What a later version of the plugins must know of the rules that a save was written under.

    Attributes:
        digest: A hash of their ids, titles, rows, counts and fields. Another means an upgrade.
        phases: The ids of the phases, in order.
        own_events: The ids of each expansion's own events.
        decks: The cards that each deck lists, if others have joined or left it in play.
        zones: Who sees each zone.
    """

    digest: str
    phases: tuple[str, ...]
    own_events: dict[str, tuple[str, ...]]
    decks: dict[str, tuple[str, ...]]
    zones: dict[str, SeenBy] = attrs.Factory(dict)


def versions_of(game: Game[Any]) -> dict[str, int]:
    """Return the rules version of each plugin whose values a save of `game` may hold."""
    return {it.name: it.info.rules_version for it in (*game.plugins, *game.retired_plugins)}


def outline_of(game: Game[Any], decks: Decks) -> Outline:
    """Return the outline of a game that has those decks in play."""
    changed = [id for id, deck in decks.items() if deck.first is not None]
    return Outline(
        game.cached(_digest),
        tuple(phase.id for phase in game.phases),
        {name: tuple(sorted(ids.values())) for name, ids in game.own_events.items()},
        {id: game.decks[id].cards if id in game.decks else () for id in changed},
        viewers_of_zones(game.decks.values()),
    )


def _digest(game: Game[Any]) -> str:
    parts = (
        sorted((id, it.title) for id, it in game.events.items()),
        sorted(game.options),
        [phase.id for phase in game.phases],
        [(it.id, it.cards) for it in game.decks.values()],
        viewers_of_zones(game.decks.values()),
        [zone.per_player for it in game.decks.values() for zone in it.zones.values()],
        [(it.id, str(it.dice), [*map(_row_data, it.rows)]) for it in game.tables.values()],
        sorted((it.saved_as, _field_names(it)) for it in game.types),
    )
    return digest(json.dumps(parts), b"eventcore-rules").hex()[:16]


def _row_data(row: Row) -> object:
    return row.low, row.high, [*map(str, row.results)]


def _field_names(kind: type) -> list[str]:
    return [*attrs.fields_dict(kind)] if attrs.has(kind) else []


@attrs.frozen
class Header:
    """The part of a save that can be read before its game is loaded.

    docs/reference/save-format.md describes each field.
    """

    eventcore: int
    game: str
    options: dict[str, bool | int | str]
    expansions: tuple[str, ...]
    retired: tuple[str, ...]
    rules_changed: bool
    rules: dict[str, int]
    fingerprints: dict[str, str]
    outline: Outline | None
    players: tuple[str, ...] | None
    commitment: str
    dice: SavedDice
    stand_in: bool
    missing: Literal["skip", "ask"] | None
    has_board: bool
    log_start: int = attrs.field(validator=[ge(0), attrs.validators.le(10**15)])
    log_length: int
    has_gaps: bool
    old_records: tuple[OldRecords, ...]
    seal: str
    broken_seal: bool
    save_seal: str | None

    def explained(self, problem: Exception) -> Unreadable:
        """Return the error for the plugins' own data. Unless it was edited, they have changed."""
        return Unreadable(problem if self.broken_seal else f"{str(problem).rstrip('.')}. {_ADVICE}")


def read_header(data: Mapping[str, Any]) -> Header:
    """Return the header of a save of the present format."""
    fields = {key: it for key, it in data.items() if key not in (*BODY, "said")}
    return CORE_CODEC.read(fields, Header)


def as_text(data: Mapping[str, Any], lines: Sequence[str], **encoded: str) -> str:
    """Return a save with one field on each line, and then one record on each line.

    `encoded` has the JSON of those fields for which it is known already.
    """
    fields = [
        f'"{key}": {encoded.get(key) or json.dumps(it)}' for key, it in data.items() if key != "log"
    ]
    return "{\n" + ",\n".join(fields) + ',\n"log": [\n' + ",\n".join(lines) + "\n]}\n"
