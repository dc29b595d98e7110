"""The data of a position, which is also the layout of a world file."""

from itertools import cycle

import attrs

from eventcore_america_deck.pieces import Act, Alliance, Pieces, Region, Score
from eventcore_america_deck.vocabulary import Office, Sea

_DEFAULT_PLAYERS = ("Red", "Blue", "Green")


@attrs.define
class Board:
    """Everything on the table.

    Attributes:
        map: The regions, by name.
        players: Each player's `trophies` and `victory_points`.
        offices: Who holds each office that is not vacant. By default, the first players do.
        army: For each kind of piece, its `strength` and how many are `ready` and `exhausted`.
        alliances: The `strength` and `price` of each local alliance.
        treasury: What the Colonial Secretary can spend.
        act: The latest Colonial Act, with its `name` and `regions`.
        hidden_rebels: What the check for rebels adds to each revolt.
        storm: The seas of the latest storm.
        backs: For a card's id, the region on the back of each copy. Other backs are dealt.
        forfeited: The trophies that Commanders have lost since the last upkeep.
    """

    map: dict[str, Region] = attrs.Factory(dict)
    players: dict[str, Score] = attrs.Factory(lambda: {it: Score() for it in _DEFAULT_PLAYERS})
    offices: dict[Office, str] = attrs.Factory(
        lambda self: dict(zip(Office, cycle(self.players), strict=False)), takes_self=True
    )
    army: dict[str, Pieces] = attrs.Factory(dict)
    alliances: dict[str, Alliance] = attrs.Factory(dict)
    treasury: int = 0
    act: Act | None = None
    hidden_rebels: int = 0
    storm: tuple[Sea, ...] = ()
    backs: dict[str, tuple[str, ...]] = attrs.Factory(dict)
    forfeited: int = attrs.field(default=0, metadata={"optional": True})
