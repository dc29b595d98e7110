"""Whose secrets a page shows."""

from typing import Any

import attrs

from eventcore import Decision, Session, View
from eventcore_web.store import Campaign
from eventcore_web.visit import Visit

ALL_SECRETS = "*"
NO_PLAYERS = ("table", "referee")
"""Whom a decision can be for, besides the players."""


@attrs.frozen
class Seat:
    """A place at the table. Only the referee can choose one, and starts as an onlooker.

    Attributes:
        name: A player's, `ALL_SECRETS`, or "" for an onlooker's.
        query: What the referee's addresses and forms must hold to stay in it.
    """

    name: str
    query: dict[str, str] = attrs.Factory(dict)

    @property
    def sees_all(self) -> bool:
        """Whether it shows all secrets."""
        return self.query.get("as") == ALL_SECRETS

    def sees(self, seen_by: Any) -> bool:
        """Return True if it shows what only the players `seen_by` know. `None` is everybody."""
        return seen_by is None or self.sees_all or self.name in seen_by

    def view(self, session: Session[Any], since: int) -> View:
        """Return the game as it is seen from here."""
        is_empty = self.name in session.game.info.players and self.name not in session.players
        if is_empty or self.name == "referee":
            # Nobody has this seat, so it has no view. The referee makes its decisions.
            own = tuple(it for it in session.pending if it.player == self.name)
            return attrs.evolve(session.view(since=since), pending=own)
        player = None if self.sees_all else self.name or None
        return session.view(player, since=since, secrets=self.sees_all)


def seat_of(visit: Visit, campaign: Campaign, session: Session[Any]) -> Seat:
    """Return the visitor's seat. One that was lent for a decision ends with that decision."""
    if not visit.link.is_referee:
        return Seat(visit.link.player or "")
    query = sent_seat(visit)
    open_loans = (_loan(campaign, it) for it in session.pending)
    if not query["as"] or (query["until"] and query["until"] not in open_loans):
        return Seat("")
    return Seat(query["as"], query)


def sent_seat(visit: Visit) -> dict[str, str]:
    """Return the query of the seat that a request names, whether or not it has ended."""
    return {"as": visit.text("as"), "until": visit.text("until")}


def lend(name: str, campaign: Campaign, decision: Decision) -> dict[str, str]:
    """Return the query of a seat on the shared screen, for as long as a decision is open.

    So neither the Back button nor a page that was left open shows its secrets afterwards.
    """
    return {"as": name, "until": _loan(campaign, decision)}


def _loan(campaign: Campaign, decision: Decision) -> str:
    return f"{campaign.epoch}-{decision.id}"
