"""Checks that a game plays: at random, each event, each option, any signal, and no targets."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from random import Random
from typing import Any

from eventcore import EventcoreError, Game, InputError, Option, Signal, records
from eventcore.testing._conformance.differences import Fault
from eventcore.testing._conformance.plan import MOST_TURNS
from eventcore.testing._conformance.playthrough import (
    CheckRun,
    Playthrough,
    listed_events,
    moves_of,
)
from eventcore.testing._conformance.samples import NoSample, Sampler, classes_of

_SEARCH = 25
"""How many games, for each run, are searched for a moment at which an event's conditions hold."""
_SIGNALS_A_MOVE = 2


def play(run: CheckRun) -> str:
    steps = sum(len(run.plain_game().steps) for _ in run.seeds())
    return f"games: {run.plan.runs}, turns in each: {run.plan.turns}, steps: {steps:,}"


def events(run: CheckRun) -> str:
    """Force each event anywhere. Then trigger it, at moment after moment, until it plays."""
    for _ in run.seeds():
        _force_events(run, every=run.plan.runs)
    listed = listed_events(run.game)
    unplayed = dict.fromkeys(listed, "")
    # A short run must not blame an event that comes late in the game.
    turns = max(run.plan.turns, min(run.game.info.turns, MOST_TURNS))
    for seed in run.seeds(_SEARCH * run.plan.runs):
        game = Playthrough(run)
        for move in moves_of(run.game, seed, turns, every_event=seed % 2 == 0):
            for event in list(unplayed):
                fork = game.fork()
                fork.make(event)
                fork.check_world()
                _note_played(unplayed, fork)
            game.history.clear()
            game.make(move)
            _note_played(unplayed, game)
            if unplayed.keys() <= set(run.plan.excuse):
                return f"{len(listed) - len(unplayed)} of {len(listed)}"
    missing = [f"  {it}: {why}" for it, why in unplayed.items() if it not in run.plan.excuse]
    run.seed = run.plan.seed
    raise Fault(
        f"These events were skipped at every moment of {_SEARCH * run.plan.runs} games:\n"
        + "\n".join(missing)
        + "\nHave the reference world's variants() return a position that meets their conditions, "
        "or excuse them with --excuse EVENT."
    )


def _force_events(run: CheckRun, every: int, world: object = None) -> None:
    """Play a game, and force each event on a fork at one in `every` pauses, by the seed."""
    game = Playthrough(run, run.new_session(world=world), every_event=True)
    listed, pauses = listed_events(run.game), count(run.seed)
    for move in game.moves:
        for event in listed[next(pauses) % every :: every] if isinstance(move, int) else ():
            fork = game.fork()
            with _circumstance(f"When a ruling forces {event} in turn {fork.session.turn}:"):
                run.starting(f"event {event}")
                with fork.session.ruling("The check forces an event") as ruling:
                    ruling.force(event)
                fork.make(move)
                fork.check_world()
        game.make(move)


def _note_played(unplayed: dict[str, str], game: Playthrough) -> None:
    for _, record in game.history:
        if isinstance(record, records.Happened):
            unplayed.pop(record.event, None)
        elif isinstance(record, records.Skipped) and record.event in unplayed:
            earlier = game.session.is_marked_off(record.event) and unplayed[record.event]
            unplayed[record.event] = earlier or record.reason


def options(run: CheckRun) -> str:
    """Play a game with every event, and with each option changed in turn."""
    played = 0
    for _ in run.seeds(1):
        for setting, variant in other_settings(run.game):
            with _circumstance(setting):
                Playthrough(run, run.new_session(variant), every_event=True).play().check_world()
                played += 1
    return f"other settings: {played}"


def other_settings(game: Game) -> Iterator[tuple[str, Game]]:
    """Yield the game with each option changed in turn, and the words for that change."""
    for option in game.declared_options:
        for value in (it for it in _values(option) if it != game.options[option.name]):
            setting = f"With the option {option.name}={value}:"
            with _circumstance(setting), suppress(InputError):  # A game may refuse a mix.
                yield setting, game.with_rules(options={**game.options, option.name: value})


def _values(option: Option[Any]) -> list[Any]:
    if isinstance(option.default, bool):
        return [False, True]
    choices = option.choices
    return [choices[0], choices[-1]] if isinstance(choices, range) else list(choices)


def signals(run: CheckRun) -> str:
    """Send made-up signals into games with every event, as a careless host might."""
    kinds, sent = classes_of(run.game, Signal), 0
    for seed in run.seeds() if kinds else ():
        sampler = Sampler(run, (it for _, it in run.plain_game().values()))
        game, random = Playthrough(run, every_event=True), Random(seed)
        for move in game.moves:
            with _circumstance("In a game that has had made-up signals:"):
                game.make(move)
            for kind in random.choices(kinds, k=_SIGNALS_A_MOVE):
                with suppress(NoSample):
                    sent += _send(game, sampler.make(kind))
    return f"classes: {len(kinds)}, accepted: {sent:,}"


def _send(game: Playthrough, signal: Signal) -> bool:
    with _circumstance(f"After the signal {signal!r}, which its check(now) does not refuse:"):
        game.run.starting(f"signal {signal!r}")
        try:
            signal.check(game.session)
        except InputError:
            return False
        game.make(signal)
    return True


def scarcity(run: CheckRun) -> str:
    """Play with every event marked off, and on the reference world's empty position."""
    covered = "every event marked off"
    for _ in run.seeds(1):
        game = Playthrough(run, every_event=False)
        with game.session.ruling("The check marks off every event") as ruling:
            for event in listed_events(run.game):
                ruling.mark_off(event)
        with _circumstance("With every event marked off:"):
            game.play()
    for _ in run.seeds(min(run.plan.runs, 2)):
        if (world := _empty_world(run)) is None:
            return covered
        with _circumstance(f"On the position {type(world).__name__}():"):
            Playthrough(run, run.new_session(world=world), every_event=True).play()
            _force_events(run, run.plan.turns, _empty_world(run))
    return f"{covered}, and a world made with no arguments"


def _empty_world(run: CheckRun) -> object:
    """The reference world with all its defaults, if that is a legal position."""
    if kind := run.game.info.reference_world:
        with suppress(TypeError, EventcoreError):
            world = kind()
            world.check()
            return world
    return None


@contextmanager
def _circumstance(text: str) -> Iterator[None]:
    """Have any failure inside open with `text`."""
    try:
        yield
    except (Exception, Fault) as error:
        error.add_note(text)
        raise
