"""The referee's moves: playing on, news, rulings and undo."""

from collections.abc import Mapping
from typing import Any

from starlette.responses import Response

from eventcore import DrawFrom, InputError, RollOn, Session, Signal
from eventcore.forms import family, in_words
from eventcore.verbs import VERBS
from eventcore.verbs import read as read_verb
from eventcore_web import rulings
from eventcore_web.campaigns import Action
from eventcore_web.errors import NotFound, Stale
from eventcore_web.forms import for_class
from eventcore_web.settings import Settings
from eventcore_web.visit import Page, Visit, go_to


def play_on(visit: Visit) -> Response:
    """Play a whole turn, or on the real board as far as the next phase that needs the table."""

    def act(session: Session[Any]) -> None:
        if session.unfinished:
            session.proceed()
        elif session.missing != "ask":
            session.play_turn()
        else:
            records = len(session.log)
            session.advance()
            while len(session.log) == records and not _needs_the_table(session):
                session.advance()

    return _move(visit, "Play on", act, moves_on=not visit.text("retry"))


def next_phase(visit: Visit) -> Response:
    """Play one phase only, so that news can be reported in it."""
    return _move(visit, "One phase", Session.advance, moves_on=True)


def roll_or_draw(visit: Visit) -> Response:
    """Roll on a table or draw a card, out of turn."""

    def act(session: Session[Any]) -> str:
        game = session.game
        kind, _, id = visit.text("what").partition(":")
        if kind == "table" and id in game.tables:
            session.trigger(RollOn(id))
            return f"A roll on {game.tables[id].title}"
        if kind == "deck" and id in game.decks:
            session.trigger(DrawFrom(id))
            return f"A card from {game.decks[id].title}"
        raise NotFound("table or deck")

    return _move(visit, "A roll", act, moves_on=True)


def use(visit: Visit) -> Response:
    """Spend a lasting value that is good for one use."""

    def act(session: Session[Any]) -> None:
        for entry in session.view(secrets=True).in_force:
            if entry.one_use and entry.text.split() == visit.text("value").split():
                return session.use(entry.value)
        raise Stale

    return _move(visit, "Something is used", act)


def ask_again(visit: Visit) -> Response:
    """Start the current event over, after a wrong answer about the real board."""
    return _move(visit, "The event starts over", Session.restart_step)


def undo(visit: Visit) -> Response:
    """Take back the latest move."""
    visit.site.campaigns.undo(visit.campaign, visit.number("version"))
    return go_to(visit.table, {"as": visit.text("as")})


def news_form(visit: Visit) -> Page:
    """List the game's signals, and show the form of one."""
    campaign = visit.site.store.campaign(visit.campaign)
    session = visit.site.campaigns.open(campaign.id, campaign.last)
    kinds, awaited = family(session.game, Signal).offered, session.awaited_signals
    chosen = _chosen(visit, kinds) if kinds else None
    return Page(
        "news.html",
        campaign=campaign,
        kinds=kinds,
        awaited=[id for id, kind in kinds.items() if kind.cls in awaited],
        chosen=chosen,
        field=chosen and for_class(kinds[chosen]),
    )


def report_news(visit: Visit) -> Response:
    """Tell the game what has happened on the board."""

    def act(session: Session[Any]) -> str:
        kinds = family(session.game, Signal).offered
        id = _chosen(visit, kinds)
        data = for_class(kinds[id]).read(visit.sent, "news", "The news")
        session.report(session.game.from_data(data, Signal))
        return f"News: {in_words(id)}"

    return _move(visit, "News", act)


def ruling_form(visit: Visit) -> Page:
    """List all rulings, and show the form of one."""
    campaign = visit.site.store.campaign(visit.campaign)
    session = visit.site.campaigns.open(campaign.id, campaign.last)
    chosen = _chosen(visit, VERBS)
    return Page(
        "rulings.html",
        campaign=campaign,
        menu=rulings.menu_for(session.game),
        label=rulings.label_of(chosen),
        chosen=chosen,
        field=rulings.fields_of(session, chosen),
        settings=_settings(visit, session) if chosen == "change_rules" else None,
    )


def make_ruling(visit: Visit) -> Response:
    """Make one ruling. Every player sees it in the log, with its reason."""
    name = _chosen(visit, VERBS)

    def act(session: Session[Any]) -> None:
        if name == "change_rules":
            options, expansions = _settings(visit, session).read(visit.sent)
            data = {"options": options, "expansions": expansions}
        else:
            data = rulings.fields_of(session, name).read(visit.sent, "ruling", "The ruling")
        verb = read_verb(session.game, {"verb": name, **data})
        with session.ruling(visit.text("why")) as ruling:
            verb.apply(ruling)

    return _move(visit, f"Ruling: {rulings.label_of(name)}", act)


def _move(visit: Visit, label: str, act: Action, *, moves_on: bool = False) -> Response:
    version = visit.number("version")
    visit.site.campaigns.move(visit.campaign, version, label, act, moves_on=moves_on)
    return go_to(visit.table, {"as": visit.text("as")})


def _needs_the_table(session: Session[Any]) -> bool:
    """Return True at a question, a reminder, a phase of awaited news, or a turn's last phase."""
    phase = session.phase
    return (
        bool(session.pending)
        or session.next_phase is None
        or any(phase in entry.phases for entry in session.view().in_force)
        or any(phase in kind.during for kind in session.awaited_signals)
    )


def _chosen(visit: Visit, kinds: Mapping[str, object]) -> str:
    id = visit.text("kind") or next(iter(kinds), "")
    if id not in kinds:
        raise InputError("Choose a form from the list.")
    return id


def _settings(visit: Visit, session: Session[Any]) -> Settings:
    return Settings(session.game, visit.site.library.expansions_of(session.game))
