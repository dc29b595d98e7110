"""Writing a few short saves that cover a game's classes, decks and questions."""

import json
from collections.abc import Hashable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from eventcore import Effect, InputError, Lasting, Session, Signal, to_data
from eventcore.testing._conformance.check_run import CheckRun
from eventcore.testing._conformance.old_saves import OUTLINE, Outline
from eventcore.testing._conformance.plan import Plan
from eventcore.testing._conformance.playthrough import Playthrough
from eventcore.testing._conformance.samples import NoSample, Sampler, classes_of, values_in

_TRIES = 20


class _Save(NamedTuple):
    length: int
    text: str
    covers: frozenset[Hashable]


class _Recorded(Playthrough):
    """A game that is saved wherever it stops with something that no shorter save has."""

    def __init__(self, run: CheckRun, shortest: dict[Hashable, _Save]) -> None:
        super().__init__(run)
        self._shortest = shortest

    def step(self) -> bool:
        if not (more := super().step()):
            self.keep()
        return more

    def keep(self) -> None:
        length, covers, shortest = len(self.session.log), frozenset(self._covers()), self._shortest
        if new := [it for it in covers if it not in shortest or length < shortest[it].length]:
            shortest |= dict.fromkeys(new, _Save(length, self.session.dumps(), covers))

    def _covers(self) -> Iterator[Hashable]:
        session = self.session
        yield "is under way", session.turn > 3
        yield from map(type, (*session.in_force(Lasting), *self.inside.due_steps))
        for decision in session.pending:
            yield "question", type(session.game.events.get(decision.event or "")).__name__
        for id, deck in session.view(since=len(session.log), secrets=True).decks.items():
            for zone in (*["hand"] * bool(deck.hands), *(it.id for it in deck.zones)):
                yield "zone", id, zone


def record(plan: Plan, folder: Path) -> int:
    """Write the saves and their outline into a new folder. Return the number of saves."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{str(folder)!r} exists, and is not an empty folder.")
    game, run, shortest, seen = plan.game, CheckRun(plan), dict[Hashable, _Save](), list[Any]()
    for id in (it for it in game.events if it not in game.unlisted):
        forced = _Recorded(run, shortest)
        with forced.session.ruling("To have it in a save") as ruling:
            ruling.force(id)
        forced.keep()
        forced.finish()
    for seed in range(plan.seed, plan.seed + plan.runs):
        run.seed = seed
        seen += [value for _, value in values_in(_Recorded(run, shortest).play())]

    saves = [_with_every_class(run, seen), *_fewest(shortest)]
    files = {f"{number:02}.json": text for number, text in enumerate(saves, 1)}
    held = {it[1] for it in shortest if isinstance(it, tuple) and it[0] == "zone"}
    files[OUTLINE] = json.dumps(to_data(Outline.of(game, held)), indent=1) + "\n"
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
    sampler, values = Sampler(run, seen), {type(it): it for it in seen}
    kinds = classes_of(run.game, Effect, Signal, Lasting)
    for kind in kinds * _TRIES:
        with suppress(NoSample):
            values[kind] = values.get(kind) or sampler.make(kind)
    with session.ruling("To have each class in a save") as ruling:
        for value in (values[it] for it in kinds if it in values):
            if isinstance(value, Lasting):
                ruling.begin(value)
                ruling.end(value)
            else:
                (ruling.emit if isinstance(value, Effect) else ruling.notify)(value)
    return session.dumps()
