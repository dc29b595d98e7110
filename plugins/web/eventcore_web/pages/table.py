"""The pages that players have too. They show only what the visitor's seat sees."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from starlette.exceptions import HTTPException
from starlette.responses import Response

from eventcore import Session, Signal, View, records, say
from eventcore.forms import family
from eventcore_web import asking, pacing, seats, sessions, story
from eventcore_web.asking import Input
from eventcore_web.campaigns import Plan
from eventcore_web.drawing import who
from eventcore_web.errors import Stale
from eventcore_web.receipts import Receipt
from eventcore_web.store import Campaign, Move, Undo
from eventcore_web.story import Chapter
from eventcore_web.visit import Page, Visit, go_to

_CHRONICLE_PAGE = 300
_stories = WeakKeyDictionary[Session[Any], dict[object, list[Chapter]]]()


class Question(NamedTuple):
    """A form for answers.

    Attributes:
        first: The decision that play waits for.
        more: What the table can answer along with it.
        lost: Why it is asked again, if it is.
    """

    first: Input
    more: Sequence[Input]
    lost: Receipt | None


def game_page(visit: Visit) -> Page:
    """Show the game as it is now."""
    site = visit.site
    campaign = site.store.campaign(visit.campaign)
    last = campaign.last
    session = site.sessions.after(campaign.id, last)
    undos = site.store.undos(campaign.id, _first_shown(last), last.records + 1)
    values = seen_after(visit, campaign, last, session, undos)
    seat, view = values["seat"], values["view"]
    receipts = [it for it in last.receipts if seat.sees([it.player])]
    lost = {it.decision: it for it in receipts if it.lost_to}
    decisions = [it for it in view.pending if visit.link.is_referee or it.player != "table"]
    shared = asking.table_form(site, session) if visit.link.is_referee else []
    own = asking.inputs_for(session, [it for it in decisions if it.player != "table"])
    questions = [Question(it, (), lost.get(it.decision.id)) for it in own]
    values |= {
        "questions": [Question(shared[0], shared[1:], None), *questions] if shared else questions,
        "checklist": site.checklists.lines(campaign.id) if last.has_a_list else None,
        "others": [it for it in view.waiting_for if all(it != own.player for own in decisions)],
        "receipts": [it for it in receipts if not it.lost_to],
        "just_undone": _just_made(undos, campaign),
        "takes_word": _takes_word(session, view),
    }
    if visit.link.is_referee:
        values |= _for_the_referee(visit, campaign, session)
    return Page("table.html", **values)


def seen_after(
    visit: Visit, campaign: Campaign, move: Move, session: Session[Any], undos: Sequence[Undo] = ()
) -> dict[str, Any]:
    """Return what view.html needs to show the game after a move, from the visitor's seat."""
    first, since = _first_shown(move), sessions.first_recent(move)
    seat = seats.seat_of(visit, campaign, session)
    game, view = session.game, seat.view(session, first)
    earlier = story.headlines(session.log[since:first])
    by_turn = groupby((it for it in earlier if seat.sees(it.seen_by)), lambda it: it.turn)
    # Seats that see the same records share one story.
    recent = (*session.log[first:], *session.draft)
    seen = tuple(seat.sees_all or it.is_seen_by(view.player) for it in recent)
    key, stories = (
        (first, tuple(it.version for it in undos), seen),
        _stories.setdefault(session, {}),
    )
    if key not in stories:
        stories[key] = story.tell(game, [*view.log, *view.draft], undos, first)
    return {
        "campaign": campaign,
        "move": move,
        "game": game,
        "view": view,
        "seat": seat,
        "players": players_of(session),
        "on_real_board": session.missing == "ask",
        # A waiting step's effects are not final, so the table must not carry them out yet.
        "changes": [
            (at, it) for at, it in enumerate(view.log, first) if isinstance(it, records.Emitted)
        ],
        "story": stories[key],
        "is_cut_short": first > move.first_shown,
        "earlier": [(game.date(turn), [it.text for it in its]) for turn, its in by_turn][::-1],
    }


def chronicle(visit: Visit) -> Page:
    """Show the log, a page at a time, starting with the latest."""
    site = visit.site
    campaign = site.store.campaign(visit.campaign)
    total = campaign.last.records
    stop = min(max(visit.number("before", total), 0), total)
    start = max(stop - _CHRONICLE_PAGE, 0)
    session = site.sessions.with_records(campaign.id, campaign.last, start, stop)
    seat = seats.seat_of(visit, campaign, session)
    view = seat.view(session, start)
    log = view.log[: stop - start]
    # A page starts with a whole turn, unless one turn fills it.
    turns = (at for at, record in enumerate(log) if isinstance(record, records.NewTurn))
    first = start + next(turns, 0) if start else 0
    undos = site.store.undos(campaign.id, first, stop + (stop == total))
    return Page(
        "chronicle.html",
        campaign=campaign,
        game=session.game,
        view=view,
        seat=seat,
        players=players_of(session),
        story=story.tell(session.game, log[first - start :], undos, first)[::-1],
        older=first,
        is_latest=stop == total,
    )


def answer(visit: Visit) -> Response:
    """Answer a decision. Where the referee does so for a player, the log says it."""
    site, id, link = visit.site, visit.number("decision"), visit.link
    player = ""

    def plan(session: Session[Any]) -> Plan:
        nonlocal player
        decision = next((it for it in session.pending if it.id == id), None)
        if decision is None:
            raise Stale
        player = decision.player
        if not (link.is_referee or (player == link.player and player not in seats.NO_PLAYERS)):
            raise HTTPException(403, say("That is not your decision."))
        if player == "table" and decision != session.pending[0]:
            raise Stale
        if player == "table":
            form = asking.table_form(site, session)
            answers = asking.read_form(form, visit.sent)
            label = asking.label_of(form, answers)
            return Plan(label, lambda it: pacing.answer_for_the_table(it, answers))
        given: Any = asking.read_first(asking.inputs_for(session, [decision])[0], visit.sent)
        by = "the referee" if link.is_referee else None
        # A secret roll is in the player's story at once.
        receipt = Receipt(player, id, decision.prompt, given) if decision.kind == "choice" else None
        label = say("{player} answers", player=who(player))
        return Plan(label, lambda it: it.answer(id, given, by=by), receipt=receipt)

    site.campaigns.answer(visit.campaign, visit.number("epoch"), plan)
    seat = seats.sent_seat(visit) if link.is_referee else {}
    if seat and (seat["until"] or seat["as"] == player):
        # On a shared screen, the next person must not find this player's secrets.
        campaign = site.store.campaign(visit.campaign)
        pending = site.sessions.after(campaign.id, campaign.last).pending
        loans = (seats.lend(seat["as"], campaign, it) for it in pending if it.player == player)
        seat = next(loans, {})
    return go_to(visit.table, seat)


def tick(visit: Visit) -> Response:
    """Tick changes that have been made on the real board, or untick one."""
    site, link = visit.site, visit.link
    if not (link.is_referee or link.player):
        raise HTTPException(403, say("An onlooker cannot tick a change."))
    lines = site.checklists.lines(visit.campaign)
    own = [
        it.id for it in lines if link.is_referee or seats.Seat(link.player or "").sees(it.seen_by)
    ]
    ids = [it for it in own if str(it) in visit.sent.getlist("line")]
    site.checklists.tick(visit.campaign, ids, done=bool(visit.text("done")))
    site.updates.announce(("campaign", str(visit.campaign)))
    return go_to(visit.table, seats.sent_seat(visit) if link.is_referee else {})


def add_word(visit: Visit) -> Response:
    """Mix a player's word into the dice, so that the referee cannot have chosen them."""
    player = visit.link.player
    if player is None:
        raise HTTPException(403, say("Only a player's own link can add a word."))
    label = say("{player} adds a word", player=player)
    plan = Plan(label, lambda it: it.add_word(player, visit.text("word")))
    visit.site.campaigns.answer(visit.campaign, visit.number("epoch"), lambda _: plan)
    return go_to(visit.table)


def players_of(session: Session[Any]) -> list[str]:
    """Return who gets a link: the seated players, and anyone else whom the rules have named."""
    others = {*session.game.info.players, *seats.NO_PLAYERS}
    asked = [it.player for it in session.pending if it.player not in others]
    return [*dict.fromkeys(map(str, [*session.players, *asked]))]


def _for_the_referee(visit: Visit, campaign: Campaign, session: Session[Any]) -> dict[str, Any]:
    site = visit.site
    news = session.game.cached(family, Signal).offered
    awaited, coming = pacing.awaited_now(session), asking.coming(site, session)
    return {
        # Whoever has just answered on the shared screen gets a receipt too, without the answer.
        "answered": [*dict.fromkeys(it.player for it in campaign.last.receipts if not it.lost_to)],
        "is_stuck": session.unfinished,
        "coming": coming,
        "coming_form": asking.table_form(site, coming) if coming else [],
        "takes_news": bool(news),
        "awaited": [id for id, it in news.items() if it.cls in awaited],
        "loans": {
            it.player: seats.lend(it.player, campaign, it) for it in reversed(session.pending)
        },
        "before_turn": site.store.move_before_turn(campaign),
        "hidden_fault": site.campaigns.hidden_faults.get(campaign.id),
        "remarks": site.remarks(session.game),
    }


def _first_shown(move: Move) -> int:
    return max(move.first_shown, move.records - sessions.MOST_RECENT)


def _just_made(undos: Sequence[Undo], campaign: Campaign) -> list[Undo]:
    """Return the undos since which no move has been made, oldest first."""
    latest = enumerate(reversed(undos))
    return [it for age, it in latest if it.version == campaign.version - age][::-1]


def _takes_word(session: Session[Any], view: View) -> bool:
    """Return True before play starts, if the viewer has not added a word to the dice."""
    is_new = (view.turn, view.phase, view.since, view.waiting_for) == (1, None, 0, ())
    only_others = all(isinstance(it, records.Word) and it.player != view.player for it in view.log)
    return session.dice == "seeded" and is_new and only_others
