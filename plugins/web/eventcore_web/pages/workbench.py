"""The author's pages: the catalogue, one event, and a campaign's history."""

import inspect
from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple

from markupsafe import Markup

import eventcore
from eventcore import EventcoreError, Game, LoadedDeck, LoadedTable, RollOn, Session, analysis
from eventcore.forms import in_words
from eventcore_web import event_page, source, story
from eventcore_web.errors import NotFound
from eventcore_web.event_page import TrialRequest, Tried
from eventcore_web.pages.table import seen_after
from eventcore_web.position import position_of
from eventcore_web.source import Fault
from eventcore_web.visit import Page, Visit
from eventcore_web.workers import Job, Workers


class Bar(NamedTuple):
    """An outcome of a table or deck: its totals or copies, its results, and its chance now."""

    totals: str
    results: tuple[str | RollOn, ...]
    chance: Fraction


def catalogue(visit: Visit) -> Page:
    """Show all tables and decks with their odds, and list the events."""
    library, position = visit.site.library, position_of(visit)
    session, game = position.session, position.session.game

    def bars_of(it: LoadedTable | LoadedDeck) -> list[Bar] | Fault:
        try:
            if isinstance(it, LoadedTable):
                return library.watchdog.run(partial(_bars_of_table, session, it))
            return library.watchdog.run(partial(_bars_of_deck, session, it))
        except EventcoreError as error:
            return library.locate(error)

    return Page(
        "catalogue.html",
        position=position,
        campaign=position.campaign,
        game=game,
        replaced=_replaced(game),
        remarks=visit.site.remarks(game),
        tables=[(it, bars_of(it)) for it in game.tables.values()],
        decks=[(it, bars_of(it)) for it in game.decks.values()],
    )


def event(visit: Visit) -> Page:
    """Show an event's text, a trial of it, its exact odds and its source."""
    site, position = visit.site, position_of(visit)
    session, game, id = position.session, position.session.game, visit.in_path("event")
    if id not in game.events:
        raise NotFound("event")
    kind, save = type(game.events[id]), session.dumps(log=bool(game.decks))
    sent, seed = tuple(visit.sent.multi_items()), visit.number("seed", 1)
    force, seconds = bool(visit.text("force")), event_page.TRIAL_SECONDS
    request = TrialRequest(
        save, id, sent, seed, force, seconds, position.query, site.library.sources
    )
    trial = _trial(site.workers, game, request)
    odds = None
    if not session.missing and isinstance(trial, Tried) and trial.has_ended:
        odds = _odds(site.workers, game, save, id)
    is_text = issubclass(kind, eventcore.Text)
    return Page(
        "event.html",
        position=position,
        campaign=position.campaign,
        game=game,
        event=game.events[id],
        more_text=[] if is_text else inspect.cleandoc(kind.__doc__ or "").split("\n\n")[1:],
        places=_places_of(game, id),
        trial=Markup(trial.html) if isinstance(trial, Tried) else trial,
        odds=Markup(odds) if isinstance(odds, str) else odds,
        listing=None if is_text else source.listing_of(kind),
    )


def history(visit: Visit) -> Page:
    """Show a campaign as it was after any move, from any seat."""
    campaign = visit.site.store.campaign(visit.campaign)
    move = visit.site.store.move(campaign.id, visit.number("move", campaign.last.number))
    session = visit.site.sessions.after(campaign.id, move)
    return Page("history.html", **seen_after(visit, campaign, move, session))


@lru_cache(maxsize=16)
def _trial(workers: Workers, game: Game[Any], request: TrialRequest) -> Tried | Fault:
    """Return a trial. It is kept, because the page's stream draws it again."""
    seconds = request.seconds + event_page.DRAWING_SECONDS
    return workers.run(Job(game, partial(event_page.draw_trial, request), seconds))


@lru_cache(maxsize=16)
def _odds(workers: Workers, game: Game[Any], save: str, id: str) -> str | Fault:
    """Return an event's odds. They are kept, because each trial draws the page again."""
    work = partial(event_page.draw_odds, save, id, event_page.ODDS_BUDGET)
    return workers.run(Job(game, work, event_page.ODDS_SECONDS))


def _replaced(game: Game[Any]) -> list[tuple[str, str]]:
    """Return the title of an expansion for each thing that it replaces, with that thing."""
    titles = {it.name: it.info.title or in_words(it.info.name) for it in game.plugins}
    return [(titles.get(name, name), what) for name, what in game.replaced]


def _bars_of_table(session: Session[Any], table: LoadedTable) -> list[Bar]:
    spans = defaultdict[tuple[str | RollOn, ...], list[tuple[int, int]]](list)
    for row in table.rows if table.dice else ():
        earlier = spans[row.results]
        low = earlier.pop()[0] if earlier and earlier[-1][1] + 1 == row.low else row.low
        earlier.append((low, row.high))
    chances = {it.results: it.probability for it in analysis.table_odds(session, table.id)}
    return [
        Bar(
            ", ".join(story.totals_of(*span) for span in spans[results]),
            results,
            chances.get(results, Fraction()),
        )
        for results in dict.fromkeys([*(row.results for row in table.rows), *chances])
    ]


def _bars_of_deck(session: Session[Any], deck: LoadedDeck) -> list[Bar]:
    copies = Counter(deck.cards)
    chances = {it.event: it.probability for it in analysis.deck_odds(session, deck.id)}
    return [
        Bar(f"{copies[id]}×" if id else "", (id,) if id else (), chances.get(id, Fraction()))
        for id in dict.fromkeys([*copies, *chances])
    ]


def _places_of(game: Game[Any], id: str) -> list[str]:
    """Return where an event can come up, such as "Weather 1–2"."""
    rows = [
        f"{table.title} {story.totals_of(row.low, row.high) if table.dice else ''}"
        for table in game.tables.values()
        for row in table.rows
        if id in row.results
    ]
    decks = game.decks.values()
    return rows + [f"{it.title}, {it.cards.count(id)}×" for it in decks if id in it.cards]
