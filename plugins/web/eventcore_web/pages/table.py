"""The pages that players have too. All that they show comes from `Session.view`."""

from typing import Any

import attrs
from starlette.exceptions import HTTPException
from starlette.responses import Response

import eventcore
from eventcore import Decision, Session, View, records
from eventcore_web import forms, story
from eventcore_web.errors import Stale
from eventcore_web.store import Campaign, Move
from eventcore_web.visit import Page, Visit, go_to

ALL_SECRETS = "*"

_MOST_RECENT = 400
_EARLIER = 30
_CHRONICLE_PAGE = 300


def game_page(visit: Visit) -> Page:
    """Show the game as it is now."""
    campaign = visit.site.store.campaign(visit.campaign)
    return page_of_move(visit, "table.html", campaign, campaign.last)


def page_of_move(visit: Visit, template: str, campaign: Campaign, move: Move) -> Page:
    """Return a page that shows the game after a move, from the visitor's seat."""
    first = max(move.first_shown, move.records - _MOST_RECENT)
    since = max(first - _EARLIER, 0)
    session = visit.site.campaigns.open(campaign.id, move, since=since)
    game, view = session.game, _view(visit, session)
    earlier, recent = view.log[: first - since], view.log[first - since :]
    decisions = [it for it in view.pending if visit.link.is_referee or it.kind == "choice"]
    return Page(
        template,
        campaign=campaign,
        move=move,
        game=game,
        view=view,
        seat=_seat(visit),
        players=players_of(session),
        on_real_board=session.missing == "ask",
        is_stuck=session.unfinished,
        takes_word=_takes_word(session, view),
        questions=[(it, forms.for_decision(game, it)) for it in decisions],
        # A waiting step's effects are not final, so the table must not carry them out yet.
        changes=[
            (at, it) for at, it in enumerate(recent, first) if isinstance(it, records.Emitted)
        ],
        story=story.tell(game, [*recent, *view.draft]),
        is_cut_short=first > move.first_shown,
        earlier=[it for it in story.tell(game, earlier) if it.headlines][::-1],
    )


def chronicle(visit: Visit) -> Page:
    """Show the log, a page at a time, starting with the latest."""
    campaign = visit.site.store.campaign(visit.campaign)
    total = campaign.last.records
    stop = min(max(visit.number("before", total), 0), total)
    start = max(stop - _CHRONICLE_PAGE, 0)
    session = visit.site.campaigns.open(campaign.id, campaign.last, since=start)
    view = _view(visit, session)
    log = view.log[: stop - start]
    # A page starts with a whole turn, unless one turn fills it.
    turns = (at for at, record in enumerate(log) if isinstance(record, records.NewTurn))
    skipped = next(turns, 0) if start else 0
    return Page(
        "chronicle.html",
        campaign=campaign,
        game=session.game,
        view=view,
        seat=_seat(visit),
        players=players_of(session),
        story=story.tell(session.game, log[skipped:])[::-1],
        older=start + skipped,
        is_latest=stop == total,
    )


def answer(visit: Visit) -> Response:
    """Answer a decision. Where the referee does so for a player, the log says it."""
    id, link, seat = visit.number("decision"), visit.link, _seat(visit)

    def act(session: Session[Any]) -> str:
        nonlocal seat
        decision = next((it for it in session.pending if it.id == id), None)
        if decision is None:
            raise Stale
        is_choice = decision.kind == "choice"
        if not (link.is_referee or (is_choice and decision.player == link.player)):
            raise HTTPException(403, "That is not your decision.")
        by = "the referee" if link.is_referee and is_choice else None
        session.answer(id, _read_answer(visit, session, decision), by=by)
        if seat == decision.player and all(it.player != seat for it in session.pending):
            seat = ""  # On a shared screen, the next person must not find this player's secrets.
        return f"{decision.player} answers" if is_choice else "The table answers"

    visit.site.campaigns.answer(visit.campaign, visit.number("epoch"), act)
    return go_to(visit.table, {"as": seat} if link.is_referee else {})


def add_word(visit: Visit) -> Response:
    """Mix a player's word into the dice, so that the referee cannot have chosen them."""
    player = visit.link.player
    if player is None:
        raise HTTPException(403, "Only a player's own link can add a word.")

    def act(session: Session[Any]) -> str:
        session.add_word(player, visit.text("word"))
        return f"{player} adds a word"

    visit.site.campaigns.answer(visit.campaign, visit.number("epoch"), act)
    return go_to(visit.table)


def players_of(session: Session[Any]) -> list[str]:
    """Return the game's players, and anyone else for whom it waits."""
    asked = [it.player for it in session.pending if it.kind == "choice"]
    return [*dict.fromkeys(map(str, [*session.game.info.players, *asked]))]


def _seat(visit: Visit) -> str:
    """Return whose view to show: a player's, `ALL_SECRETS`, or "" for an onlooker's.

    Only the referee has a choice, and starts as an onlooker.
    """
    return visit.text("as") if visit.link.is_referee else visit.link.player or ""


def _view(visit: Visit, session: Session[Any]) -> View:
    seat = _seat(visit)
    if visit.link.is_referee and seat == ALL_SECRETS:
        return session.view(secrets=True)
    return session.view(seat or None)


def _takes_word(session: Session[Any], view: View) -> bool:
    """Return True before play starts, if the viewer has not added a word to the dice."""
    is_new = (view.turn, view.phase, view.since, view.waiting_for) == (1, None, 0, ())
    only_others = all(isinstance(it, records.Word) and it.player != view.player for it in view.log)
    return session.dice == "seeded" and is_new and only_others


def _read_answer(visit: Visit, session: Session[Any], decision: Decision) -> object:
    if decision.kind == "pick" and visit.text("at_random"):
        return eventcore.random_decider()(attrs.evolve(decision, kind="choice"))
    return forms.for_decision(session.game, decision).read(visit.sent, "answer", "The answer")
