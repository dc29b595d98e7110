"""Links: every address starts with a secret, which says who is asking."""

import hashlib
import secrets
from collections.abc import Iterable

import attrs

from eventcore_web.database import Database

_SELECT = "SELECT id, secret, campaign, player FROM links"


@attrs.frozen
class Link:
    """The referee's link has no campaign. The onlookers' link has a campaign but no player."""

    id: int
    secret: str = attrs.field(repr=False)
    campaign: int | None
    player: str | None

    @property
    def is_referee(self) -> bool:
        """Whether this link opens everything."""
        return self.campaign is None


class Links:
    """Makes, finds and replaces links.

    Attributes:
        replaced: How many links have been replaced since the server started.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.replaced = 0

    def find(self, secret: str) -> Link | None:
        """Return the link with that secret, if there is one."""
        # Comparing digests keeps the time of the search from telling how close a guess was.
        rows = self._database.read(f"{_SELECT} WHERE digest = ?", _digest(secret))
        return Link(*rows[0]) if rows else None

    def referee(self) -> Link:
        """Return the referee's link."""
        return self._provide(None, None)

    def of_campaign(self, campaign: int, players: Iterable[str]) -> list[Link]:
        """Return a campaign's links. Any that `players` or the onlookers lack are made first."""
        for player in (*players, None):
            self._provide(campaign, player)
        query = f"{_SELECT} WHERE campaign = ? ORDER BY player IS NULL, id"
        return [Link(*row) for row in self._database.read(query, campaign)]

    def replace(self, id: int) -> None:
        """Give a link a new secret. The old one stops working at once."""
        with self._database.transaction() as sql:
            sql.execute("UPDATE links SET secret = ?, digest = ? WHERE id = ?", (*_new(), id))
        self.replaced += 1

    def _provide(self, campaign: int | None, player: str | None) -> Link:
        query, owner = f"{_SELECT} WHERE campaign IS ? AND player IS ?", (campaign, player)
        if not self._database.read(query, *owner):
            with self._database.transaction() as sql:
                insert = f"INSERT INTO links SELECT NULL, ?, ?, ?, ? WHERE NOT EXISTS ({query})"
                sql.execute(insert, (*_new(), *owner, *owner))
        return Link(*self._database.read(query, *owner)[0])


def _new() -> tuple[str, bytes]:
    # Hexadecimal, because chat programs cut a trailing "-" or "_" off an address.
    secret = secrets.token_hex(16)
    return secret, _digest(secret)


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()
