"""The referee's moves: playing on, news, rulings and undo."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from starlette.responses import Response

from eventcore import (
    DrawFrom,
    InputError,
    PluginError,
    RollOn,
    Session,
    Signal,
    WorldError,
    say,
    tabletop,
)
from eventcore.forms import family, in_words
from eventcore.verbs import VERBS
from eventcore.verbs import read as read_verb
from eventcore_web import asking, pacing, rulings, seats
from eventcore_web.campaigns import Plan, Planner
from eventcore_web.errors import NotFound, Stale
from eventcore_web.forms import for_class
from eventcore_web.settings import Settings
from eventcore_web.visit import Page, Visit, go_to


def play_on(visit: Visit) -> Response:
    """Play as far as the next moment at which the people at the table have something to do."""

    def plan(session: Session[Any]) -> Plan:
        if session.unfinished:
            return Plan(say("Play on"), Session.proceed, moves_on=not visit.text("retry"))
        if session.missing == "ask":
            return Plan(say("Play on"), pacing.play_until_needed, moves_on=True)
        if visit.text("whole_turn"):
            return Plan(say("Play on"), Session.play_turn, moves_on=True)
        return Plan(say("Play on"), pacing.start_to_play, moves_on=True, plays_on=True)

    return _move(visit, plan)


def answer_and_play_on(visit: Visit) -> Response:
    """Play on, and answer the questions to which that leads."""

    def plan(session: Session[Any]) -> Plan:
        if (later := asking.coming(visit.site, session)) is None:
            raise Stale
        form = asking.table_form(visit.site, later)
        answers = asking.read_form(form, visit.sent)
        # A refused answer must leave the page as it is, with all that was typed.
        with suppress(PluginError, WorldError):
            tabletop.answer_together(later.fork(), answers)

        def act(session: Session[Any]) -> None:
            pacing.play_until_needed(session)
            pacing.answer_for_the_table(session, answers)

        return Plan(asking.label_of(form, answers), act, moves_on=True)

    return _move(visit, plan)


def next_phase(visit: Visit) -> Response:
    """Play one phase only, so that news can be reported in it."""
    return _move(visit, lambda _: Plan(say("One phase"), Session.advance, moves_on=True))


def roll_or_draw(visit: Visit) -> Response:
    """Roll on a table or draw a card, out of turn."""

    def plan(session: Session[Any]) -> Plan:
        game = session.game
        kind, _, id = visit.text("what").partition(":")
        if kind == "table" and id in game.tables:
            label = say("A roll on {table}", table=game.tables[id].title)
            return Plan(label, lambda it: it.trigger(RollOn(id)), moves_on=True)
        if kind == "deck" and id in game.decks:
            label = say("A card from {deck}", deck=game.decks[id].title)
            return Plan(label, lambda it: it.trigger(DrawFrom(id)), moves_on=True)
        raise NotFound(say("table or deck"))

    return _move(visit, plan)


def use(visit: Visit) -> Response:
    """Spend a lasting value that is good for one use."""

    def act(session: Session[Any]) -> None:
        for entry in session.view(secrets=True, since=len(session.log)).in_force:
            if entry.one_use and entry.text.split() == visit.text("value").split():
                return session.use(entry.value)
        raise Stale

    return _move(visit, lambda _: Plan(say("Something is used"), act))


def ask_again(visit: Visit) -> Response:
    """Start the current event over, after a wrong answer about the real board."""
    plan = Plan(say("The event starts over"), Session.restart_step, cause="restart")
    return _move(visit, lambda _: plan)


def undo(visit: Visit) -> Response:
    """Take back the latest move, or all moves after a given one."""
    to = visit.number("to") if visit.text("to") else None
    visit.site.campaigns.undo(visit.campaign, visit.number("version"), to)
    return go_to(visit.table, seats.sent_seat(visit))


def news_form(visit: Visit) -> Page:
    """List the game's signals, and show the form of one."""
    campaign = visit.site.store.campaign(visit.campaign)
    session = visit.site.sessions.after(campaign.id, campaign.last)
    kinds, awaited = family(session.game, Signal).offered, session.awaited_signals
    chosen = _chosen(visit, kinds) if kinds else None
    return Page(
        "news.html",
        campaign=campaign,
        game=session.game,
        view=session.view(since=len(session.log)),
        kinds=kinds,
        awaited=[id for id, kind in kinds.items() if kind.cls in awaited],
        chosen=chosen,
        field=chosen and for_class(kinds[chosen]),
    )


def report_news(visit: Visit) -> Response:
    """Tell the game what has happened on the board."""

    def plan(session: Session[Any]) -> Plan:
        game = session.game
        kinds = family(game, Signal).offered
        id = _chosen(visit, kinds)
        data = for_class(kinds[id]).read(visit.sent, "news", say("The news"))
        news = game.from_data(data, Signal, say("The news"))
        return Plan(say("News: {kind}", kind=in_words(id)), lambda it: it.report(news))

    return _move(visit, plan)


def ruling_form(visit: Visit) -> Page:
    """List all rulings, and show the form of one."""
    campaign = visit.site.store.campaign(visit.campaign)
    session = visit.site.sessions.after(campaign.id, campaign.last)
    chosen = _chosen(visit, VERBS)
    return Page(
        "rulings.html",
        campaign=campaign,
        game=session.game,
        menu=rulings.menu_for(session),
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
            data = rulings.fields_of(session, name).read(visit.sent, "ruling", say("The ruling"))
        verb = read_verb(session.game, {"verb": name, **data})
        try:
            with session.ruling(visit.text("why")) as ruling:
                verb.apply(ruling)
        except WorldError as error:
            # The board has refused what was typed, so no line of the plugin is at fault.
            if isinstance(error.__cause__, WorldError | InputError):
                raise InputError(error.problem, remedy=error.remedy) from None
            raise

    label = say("Ruling: {kind}", kind=rulings.label_of(name))
    return _move(visit, lambda _: Plan(label, act, cause="ruling"))


def _move(visit: Visit, planner: Planner) -> Response:
    visit.site.campaigns.move(visit.campaign, visit.number("version"), planner)
    return go_to(visit.table, seats.sent_seat(visit))


def _chosen(visit: Visit, kinds: Mapping[str, object]) -> str:
    id = visit.text("kind") or next(iter(kinds), "")
    if id not in kinds:
        raise InputError(say("Choose a form from the list."))
    return id


def _settings(visit: Visit, session: Session[Any]) -> Settings:
    return Settings(session.game, visit.site.library.expansions_of(session.game))
