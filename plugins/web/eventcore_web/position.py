"""The position that the workbench works on: a new game, or a campaign after one of its moves."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import attrs

from eventcore import Game, Session
from eventcore_web.library import Offer
from eventcore_web.settings import Settings
from eventcore_web.store import Campaign
from eventcore_web.visit import Visit


@attrs.frozen
class Position:
    """A session that is copied for one request, so nothing that is done to it lasts.

    Attributes:
        session: The game.
        path: What the addresses of its workbench pages start with.
        query: What their query strings must hold to stay in this position.
        campaign: Its campaign, if it has one.
        settings: If it has none, the form that changes its options and expansions.
    """

    session: Session[Any]
    path: str
    query: Mapping[str, list[str]]
    campaign: Campaign | None = None
    settings: Settings | None = None


def position_of(visit: Visit) -> Position:
    """Return the position that a request's address names."""
    site = visit.site
    query = {
        name: visit.sent.getlist(name)
        for name in visit.sent
        if name == "move" or _is_a_setting(name)
    }
    if "campaign" in visit.request.path_params:
        campaign = site.store.campaign(visit.campaign)
        move = site.store.move(campaign.id, visit.number("move", campaign.last.number))
        session = site.sessions.after(campaign.id, move)
        if session.game.decks:  # The chance of a card depends on all that players have seen.
            session = site.sessions.after(campaign.id, move, since=0)
        return Position(session.fork(), visit.table, query, campaign)

    offer = site.library.offer(visit.in_path("game"))
    game = chosen_game(visit, offer)
    has_no_demo = game.info.world is not None and game.info.reference_world is None
    session = Session(game, seed="workbench", missing="ask" if has_no_demo else None)
    session.observed = False
    path = f"{visit.home}/games/{quote(game.name)}"
    return Position(session, path, query, settings=Settings(game, offer.expansions))


def chosen_game(visit: Visit, offer: Offer) -> Game[Any]:
    """Return an offered game with the settings that a request has chosen, if it has any."""
    if not any(map(_is_a_setting, visit.sent)):
        return offer.game
    return visit.site.library.load(offer, *Settings(offer.game, offer.expansions).read(visit.sent))


def _is_a_setting(name: str) -> bool:
    return name in ("settings", "expansion") or name.startswith("option.")
