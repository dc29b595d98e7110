"""The check that views leak nothing: no seed, sealed answer, secret outcome or secret effect."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import attrs

from eventcore import Decision
from eventcore.records import Emitted, Happened, Note, Revealed
from eventcore.testing._conformance.differences import Fault, first_difference
from eventcore.testing._conformance.playthrough import CheckRun, Playthrough, dice_seed
from eventcore.testing._conformance.secrets import compare_twins


def views(run: CheckRun) -> str:
    secrets = 0
    for seed in run.half_the_seeds():
        game = Playthrough(run)
        while game.goes_on():
            for decision in (it for it in game.session.pending[:1] if it.secret):
                secrets += 1
                _compare_answers(game, decision)
            game.step()
        run.starting(None)
        for player in (None, *game.session.players):
            if dice_seed(seed) in json.dumps(game.session.view(player).to_data()):
                raise Fault(f"The view of {player or 'an onlooker'} holds the seed.")
    twins = sum(compare_twins(run) for _ in run.seeds())
    _require_untold(run)
    return f"secret answers: {secrets:,}, games with another secret: {twins:,}"


def _compare_answers(game: Playthrough, decision: Decision) -> None:
    """Give a secret answer in two ways, and fail if a player who has yet to choose can tell."""
    chosen, forks = {decision.player, *game.have_answered}, [game.fork(), game.fork()]
    for fork, answer in zip(forks, (decision.options[0], decision.options[-1]), strict=True):
        fork.decide = lambda _, answer=answer: answer  # type: ignore[misc]
        fork.step()
    # What a rule reveals once everybody has chosen is no leak.
    for other in forks[0].session.pending:
        if other.secret and other.prompt == decision.prompt and other.player not in chosen:
            one, two = (fork.session.view(other.player) for fork in forks)
            if one != two:
                raise Fault(
                    f"The {game.next_author} shows {other.player} the secret answer of "
                    f"{decision.player} before all have chosen.\n"
                    f"  {first_difference(one.to_data(), two.to_data(), 'view')}\n"
                    "Ask everybody in one ctx.ask_in_secret, and reveal things after it."
                )


class _Case(NamedTuple):
    """A secret effect, with the notes and all the text that outsiders read of its event.

    `effects` is the text of all the effects of that event.
    """

    effect: Any
    effects: str
    notes: str
    text: str
    seed: int


def _require_untold(run: CheckRun) -> None:
    """Fail if an event's notes tell outsiders all that varies in its secret effects, each time."""
    cases, players = defaultdict[tuple[str, type], list[_Case]](list), set[str]()
    for _ in run.seeds():
        game = run.plain_game()
        players |= {
            *game.session.players,
            *(p for it in game.session.log for p in it.seen_by or ()),
        }
        for author, case in _cases(game):
            cases[author, type(case.effect)].append(case)
    for (author, kind), found in cases.items():
        values = {name: {_words(it, name) for it in found} for name in attrs.fields_dict(kind)}
        varying = [name for name in values if len(values[name]) > 1]
        # A note may name who takes part, and may list all that is possible.
        secrets = [
            name for name in varying if not {w for it in values[name] for w in it} <= players
        ]
        is_told = all(_has(it.text, _words(it, name)) for it in found for name in varying) and any(
            all(_has(it.notes, _words(it, name)) for it in found)
            and not all(_has(it.notes, words) for it in found for words in values[name])
            for name in secrets
        )
        for case in found:
            if case.notes and (is_told or _is_spelt_out(case, found)):
                run.seed = case.seed
                raise Fault(
                    f"The {author} shows other players a note that gives a secret effect away.\n"
                    f"  the effect: {case.effect}\n  the note:   {case.notes}\n"
                    "Give the note secret_to= as well, or show the secret with ctx.reveal."
                )


def _is_spelt_out(case: _Case, cases: list[_Case]) -> bool:
    """Whether a note has the words of an effect, and no note has them without that effect."""
    words = (str(case.effect).rstrip("."),)
    return _has(case.notes, words) and all(
        _has(it.effects, words) for it in cases if _has(it.notes, words)
    )


def _cases(game: Playthrough) -> Iterator[tuple[str, _Case]]:
    for author, written in groupby(game.history, lambda it: it.author):
        log = [it.record for it in written]
        starts = [at for at, it in enumerate(log) if isinstance(it, Happened)]
        for event in (log[start:end] for start, end in pairwise([0, *starts, None])):
            for secret in () if any(isinstance(it, Revealed) for it in event) else event:
                if isinstance(secret, Emitted) and (knowers := secret.seen_by) is not None:
                    told = [it for it in event if it.seen_by is None or {*it.seen_by} - {*knowers}]
                    notes = " ".join(it.text for it in told if isinstance(it, Note))
                    text = " ".join(it.text if it in told else it.hidden().text for it in event)
                    effects = " ".join(str(it.effect) for it in event if isinstance(it, Emitted))
                    yield author, _Case(secret.effect, effects, notes, text, game.run.seed)


def _words(case: _Case, field: str) -> tuple[str, ...]:
    value = getattr(case.effect, field)
    return tuple(map(str, value if isinstance(value, tuple | list | frozenset) else [value]))


def _has(text: str, words: tuple[str, ...]) -> bool:
    return all(re.search(rf"(?<!\w){re.escape(it.lstrip('-'))}(?!\w)", text, re.I) for it in words)
