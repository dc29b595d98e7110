"""Writing a few short saves that cover a game's classes, decks, questions and options."""

import json
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from eventcore import Effect, InputError, Lasting, Session, Signal, to_data
from eventcore.testing._conformance.old_saves import OUTLINE, Outline
from eventcore.testing._conformance.plan import Plan
from eventcore.testing._conformance.playing import other_settings
from eventcore.testing._conformance.playthrough import CheckRun, Playthrough, listed_events
from eventcore.testing._conformance.samples import Sampler, classes_of


class _Save(NamedTuple):
    length: int
    text: str
    covers: frozenset[Hashable]


def _covers(game: Playthrough) -> Iterator[Hashable]:
    session = game.session
    yield "is under way", session.turn > 3
    yield from map(type, (*session.in_force(Lasting), *game.due_steps))
    for decision in session.pending:
        yield "question", type(session.game.events.get(decision.event or "")).__name__
    for id, deck in session.view(since=len(session.log), secrets=True).decks.items():
        for zone in (*["hand"] * bool(deck.hands), *(it.id for it in deck.zones)):
            yield "zone", id, zone


def _keep(game: Playthrough, shortest: dict[Hashable, _Save]) -> None:
    """Save a game if it has something that no shorter save has."""
    length, covers = len(game.session.log), frozenset(_covers(game))
    if new := [it for it in covers if it not in shortest or length < shortest[it].length]:
        shortest |= dict.fromkeys(new, _Save(length, game.session.dumps(), covers))


def record(plan: Plan, folder: Path) -> int:
    """Write the saves and their outline into a new folder. Return the number of saves."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{str(folder)!r} exists, and is not an empty folder.")
    run, shortest, seen = CheckRun(plan), dict[Hashable, _Save](), list[Any]()
    for id in listed_events(plan.game):
        game = Playthrough(run)
        with game.session.ruling("To have it in a save") as ruling:
            ruling.force(id)
        _keep(game, shortest)
        while game.is_moving:
            if not game.step():
                _keep(game, shortest)
    for _ in run.seeds():
        game = Playthrough(run)
        while game.goes_on():
            if not game.step():
                _keep(game, shortest)
        seen += [value for _, value in game.values()]

    saves = [_with_every_class(run, seen), *_fewest(shortest)]
    for _, variant in other_settings(plan.game):
        saves.append(Session(variant, seed=0, missing="skip", players=plan.players).dumps())
    files = {f"{number:02}.json": text for number, text in enumerate(saves, 1)}
    held = {it[1] for it in shortest if isinstance(it, tuple) and it[0] == "zone"}
    files[OUTLINE] = json.dumps(to_data(Outline.of(plan.game, held)), indent=1) + "\n"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write into {str(folder)!r}: {error.strerror}.") from error
    return len(saves)


def _fewest(shortest: dict[Hashable, _Save]) -> Iterator[str]:
    """Give the save that covers the most of what is left, until nothing is."""
    left, saves = set(shortest), sorted(set(shortest.values()))
    while left:
        best = max(saves, key=lambda it: len(it.covers & left))
        left -= best.covers
        yield best.text


def _with_every_class(run: CheckRun, seen: list[Any]) -> str:
    """Return a save without a board whose log has a value of each class, if need be made up."""
    session = Session(run.game, seed=0, missing="skip", players=run.plan.players)
    values = Sampler(run, seen).one_of_each(classes_of(run.game, Effect, Signal, Lasting))
    with session.ruling("To have each class in a save") as ruling:
        for value in values.values():
            if isinstance(value, Lasting):
                ruling.begin(value)
                ruling.end(value)
            else:
                (ruling.emit if isinstance(value, Effect) else ruling.notify)(value)
    return session.dumps()
