"""The parts of an event's page that run its code. A worker draws them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from eventcore import Game, Session, analysis
from eventcore_web import story
from eventcore_web.drawing import draw
from eventcore_web.fields import Sent
from eventcore_web.source import Sources
from eventcore_web.trial import try_event
from eventcore_web.watchdog import TimeLimitError
from eventcore_web.words import ENGLISH
from eventcore_web.workers import Progress

TRIAL_SECONDS = 3.0
DRAWING_SECONDS = 5.0
"""For all else that a trial takes, such as loading its position in a new process."""
ODDS_SECONDS = 20.0
ODDS_BUDGET = 40_000
"""About a second's work. Where that is not enough, the page shows estimates and says so."""


class Tried(NamedTuple):
    """A trial as HTML, and whether it came to an end."""

    html: str
    has_ended: bool


@attrs.frozen
class TrialRequest:
    """An event, the position to try it in, and what its form has sent.

    Attributes:
        save: The position.
        event: The event's id.
        sent: The form's names and values.
        seed: For all that is not chosen.
        force: Whether to ignore the event's conditions.
        seconds: How long the event may take.
        query: What an address must hold to stay in the position.
        sources: Where to look for the line of an error.
    """

    save: str
    event: str
    sent: Sequence[tuple[str, str]]
    seed: int
    force: bool
    seconds: float
    query: Mapping[str, list[str]] = attrs.field(eq=False)
    sources: Sources = attrs.field(eq=False)


def draw_trial(request: TrialRequest, game: Game[Any], progress: Progress) -> Tried:
    """Try an event."""
    session, seed, force = _load(game, request.save), request.seed, request.force
    sent, seconds = Sent([*request.sent]), request.seconds
    trial = try_event(session, request.event, sent, seed=seed, force=force, seconds=seconds)
    html = draw(
        "trial.html",
        ENGLISH,
        game=game,
        query=request.query,
        has_board=not session.missing,
        seed=seed,
        force=force,
        trial=trial,
        story=story.tell(game, trial.records),
        fault=trial.error and request.sources.locate(trial.error),
    )
    return Tried(html, not isinstance(trial.error, TimeLimitError))


def draw_odds(save: str, event: str, budget: int, game: Game[Any], progress: Progress) -> str:
    """Work out an event's odds in a position."""
    return draw(
        "odds.html", ENGLISH, odds=analysis.event_odds(_load(game, save), event, budget=budget)
    )


def _load(game: Game[Any], save: str) -> Session[Any]:
    session = Session.loads(save, game=game, accept_changes=True)
    session.observed = False
    return session
