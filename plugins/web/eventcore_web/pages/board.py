"""The page of the real board: what the game remembers of it, and its map."""

from collections.abc import Callable
from itertools import groupby, islice
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from eventcore import InputError, Ruling, Session, joined, say, tabletop
from eventcore_web.asking import Input, inputs_for
from eventcore_web.campaigns import Plan
from eventcore_web.fields import Checkboxes
from eventcore_web.visit import Page, Visit, go_to

_MOST_OPEN = 150
"""How many open cases of one question are shown. The others follow as these are answered."""


def answers(visit: Visit) -> Page:
    """Show each answer that the game remembers, and the questions about the map that are open."""
    campaign = visit.site.store.campaign(visit.campaign)
    session = visit.site.sessions.after(campaign.id, campaign.last)
    known, unknown = _inputs(session)
    return Page(
        "board.html",
        campaign=campaign,
        game=session.game,
        known=_by_question(known),
        unknown=_by_question(unknown),
        takes_files=session.game.info.reference_world is not None,
    )


def correct(visit: Visit) -> Response:
    """Take the answers that the referee has changed or filled in, as one ruling."""

    def change(session: Session[Any], ruling: Ruling[Any]) -> None:
        for it, answer in given(session):
            try:
                ruling.set_answer(it.decision.question or "", it.decision.arguments, answer)
            except InputError as problem:
                raise InputError(joined([it.decision.prompt, problem.problem], " ")) from None

    def given(session: Session[Any]) -> list[tuple[Input, Any]]:
        (known, unknown), shown = _inputs(session), {*visit.sent.getlist("shown")}
        found = [(it, it.read(visit.sent)) for it in known if it.name in shown]
        found = [(it, answer) for it, answer in found if _differs(it, answer)]
        found += [(it, it.read(visit.sent)) for it in unknown if it.is_filled(visit.sent)]
        if not found:
            raise InputError(say("No answer has been changed."))
        return found

    return _rule(visit, say("The referee has looked at the board"), change)


def read_map(visit: Visit) -> Response:
    """Take the map from a world file."""

    def change(session: Session[Any], ruling: Ruling[Any]) -> None:
        ruling.read_map(visit.site.uploads.read_world(session.game, visit.files("world")))

    return _rule(visit, say("The map is in a world file"), change)


def _rule(visit: Visit, why: str, change: Callable[[Session[Any], Ruling[Any]], None]) -> Response:
    def act(session: Session[Any]) -> None:
        with session.ruling(why) as ruling:
            change(session, ruling)

    plan = Plan(say("Ruling: {kind}", kind="Answers about the board"), act, cause="ruling")
    visit.site.campaigns.move(visit.campaign, visit.number("version"), lambda _: plan)
    return go_to(f"{visit.table}/board")


def _inputs(session: Session[Any]) -> tuple[list[Input], list[Input]]:
    if session.missing != "ask":
        raise HTTPException(404, say("This campaign is not played on the real board."))
    groups = groupby(tabletop.open_on_the_map(session), lambda it: it.question)
    unknown = [it for _, cases in groups for it in islice(cases, _MOST_OPEN)]
    return inputs_for(session, tabletop.remembered(session)), inputs_for(session, unknown)


def _by_question(inputs: list[Input]) -> dict[str | None, list[Input]]:
    return {name: [*cases] for name, cases in groupby(inputs, lambda it: it.decision.question)}


def _differs(it: Input, answer: Any) -> bool:
    if isinstance(it.field, Checkboxes):
        return sorted(answer, key=str) != sorted(it.value, key=str)
    return bool(answer != it.value)
