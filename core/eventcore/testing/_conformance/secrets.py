"""The check that no view or fork depends on a secret roll, pick or card.

Beside a game, the check plays twins. A twin has the same answers and outcomes, except for a
secret outcome. To a player who did not see that outcome, the twin must look the same until a
rule reveals something or a player acts otherwise.
"""

from __future__ import annotations

import json
from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple, TypeVar

import attrs

from eventcore import Decision, Dice, InputError, seeded_dice
from eventcore.records import (
    Back,
    CardsMoved,
    Decided,
    Drew,
    Emitted,
    Happened,
    Picked,
    Record,
    Revealed,
    Rolled,
    Skipped,
)
from eventcore.testing._conformance.differences import Fault, Line, first_difference, parting
from eventcore.testing._conformance.inside import SECRET_REASON, TABLE
from eventcore.testing._conformance.playthrough import CheckRun, Move, Playthrough, dice_seed

_NEW_TWINS = 4
_MOST_TWINS = 8
_MOVES_FOR_A_FORK = 4
_ADVICE = (
    "Keep it secret_to= those who saw the secret, or show the secret first with ctx.reveal. To "
    "tell only some players, give secret_to= to an effect or a deck's reveal: a note does not "
    "count. Prompts are public, whoever is asked sees the options, default and weights, and "
    "whoever sees a pick sees its candidates."
)

V = TypeVar("V", bound=Hashable)
Script = list[tuple[Hashable, Any]]
"""The outcomes and answers of one move, each with what it was for."""


class _Repeater:
    """Dice and players that repeat a script as far as they can, and write down what they give.

    Args:
        script: What to repeat.
        changed: The indexes in the script of the outcomes that are to fall otherwise.
        seed: For all that is not repeated.
    """

    source = "seeded"

    def __init__(self, script: Script, changed: Collection[int], seed: str) -> None:
        self.given: Script = []
        self.asked: dict[int, Decision] = {}
        self._dice, self._random = seeded_dice(seed), Random(seed)
        self._planned: dict[Hashable, deque[tuple[Any, bool]]] = defaultdict(deque)
        for index, (purpose, result) in enumerate(script):
            self._planned[purpose].append((result, index in changed))

    def roll(self, dice: Dice, avoid: tuple[int, ...], why: str) -> int:
        totals = [total for total in dice.weights if total not in avoid]
        return self._give((dice.text, why), totals, self._dice.roll(dice, avoid, why) or 0)

    def pick(self, labels: Sequence[str], weights: Sequence[int] | None, why: str) -> int:
        fresh = labels[self._dice.pick(labels, weights, why) or 0]
        # Only `ctx.happens` has these labels in this order. Its outcome is never a secret.
        purpose = _Public(why) if labels == ("yes", "no") else why
        return labels.index(self._give(purpose, labels, fresh))

    def decide(self, decision: Decision) -> int | str:
        self.asked[decision.id] = decision
        options: Sequence[int | str] = decision.options
        return self._give(_Public(decision.player), options, self._random.choice(options))

    def _give(self, purpose: Hashable, possible: Sequence[V], fresh: V) -> V:
        planned = self._planned[purpose]
        result, change = planned.popleft() if planned else (fresh, False)
        if change:
            result = self._random.choice([it for it in possible if it != result] or possible)
        self.given.append((purpose, result := result if result in possible else fresh))
        return result


@attrs.frozen
class _Public:
    """A player who answers, or a chance that all see. A twin does not change those."""

    name: str


class _Seen(NamedTuple):
    """A record as one viewer sees it, with the question if it was put to that viewer.

    The records of one `part` reach the viewer together: a step's, up to its next question.
    """

    record: Record
    question: Decision | None
    part: int
    author: str


class _Game(Playthrough):
    """A game whose moves can be repeated, and the viewers to whom it looks like the real one."""

    viewers: Sequence[str | None] = ()

    def repeat(self, move: Move, script: Script, changed: Collection[int], seed: str) -> Script:
        repeater = _Repeater(script, changed, seed)
        self.session.dice, self.decide, self._asked = repeater, repeater.decide, repeater.asked
        self.history.clear()
        self._step_ends = set[int]()
        self.start(move)
        while self.is_moving:
            self._step_ends.add(len(self.history))
            self.step()
        return repeater.given

    def seen_by(self, viewer: str | None) -> list[_Seen]:
        """Return the records of the last move as `viewer` sees them."""
        seen, part = [], 0
        for index, (author, record) in enumerate(self.history):
            part += index in self._step_ends or isinstance(record, Decided)
            is_own = isinstance(record, Decided) and record.player in (viewer, TABLE)
            question = self._asked[record.id] if is_own else None  # type: ignore[attr-defined]
            shown = record if record.is_seen_by(viewer) else record.hidden()
            seen.append(_Seen(shown, question, part, author))
        return seen

    def table(self, viewer: str | None) -> dict[str, Any]:
        """Return all that `viewer` sees apart from the log, as JSON data."""
        view = self.session.view(viewer, since=len(self.session.log))
        return {"view": view.to_data(), "world": self.world_data()}


def compare_twins(run: CheckRun) -> int:
    """Play the game of the current seed beside its twins. Return how many there were."""
    log = run.plain_game().session.log
    if not any(map(_is_secret_outcome, log)):
        return 0
    knowers = (player for record in log for player in record.seen_by or ())
    viewers = [None, *dict.fromkeys([*run.plain_game().session.players, *knowers])]
    real, random = _Game(run), Random(run.seed)
    twins, count = list[_Game](), 0
    for number, move in enumerate(real.moves):
        before = real.fork()
        script = real.repeat(move, [], (), f"{dice_seed(run.seed)}-{number}")
        due: list[tuple[_Game, Collection[int]]] = [(twin, ()) for twin in twins]
        outcomes = [at for at, (what, _) in enumerate(script) if not isinstance(what, _Public)]
        if any(_is_secret_outcome(record) for _, record in real.history):
            for index in random.sample(outcomes, min(_NEW_TWINS, len(outcomes))):
                twin = before.fork()
                twin.viewers = viewers
                due.append((twin, [index]))
                count += 1
        twins = []
        for twin, changed in due:
            twin.repeat(move, script, changed, str(random.random()))
            twin.viewers = [it for it in twin.viewers if _looks_the_same(real, twin, it)]
            twins += [twin] if twin.viewers else []
        twins = random.sample(twins, min(len(twins), _MOST_TWINS))
        for twin in twins[:1] if number % _MOVES_FOR_A_FORK == 0 else ():
            _compare_forks(real, twin, random.choice(twin.viewers))
    return count


def _is_secret_outcome(record: Record) -> bool:
    return record.seen_by is not None and isinstance(record, Rolled | Picked | CardsMoved)


def _looks_the_same(real: _Game, twin: _Game, viewer: str | None) -> bool:
    """Return False if the viewer may tell the games apart. Fail if the viewer can, and may not."""
    one, other = real.seen_by(viewer), twin.seen_by(viewer)
    who, end = viewer or "an onlooker", _end_of_comparison(real, twin)
    for index, pair in enumerate(zip_longest(one[:end], other[:end])):
        first, second = (it and (it.record, it.question) for it in pair)
        if first == second:
            continue
        if _may_differ(one[index:], other[index:]):
            return False
        author, text, other_text = parting(_lines(one[:end]), _lines(other[:end]), index)
        raise Fault(
            f"The {author} shows {who} something that depends on a secret roll, pick or card, "
            "which no rule has revealed.\n"
            f"  with one secret: {text}\n  with another:    {other_text}\n{_ADVICE}"
        )
    if end is not None:
        return False
    if (table := real.table(viewer)) != (other_table := twin.table(viewer)):
        raise Fault(
            f"What {who} sees in turn {real.session.turn} depends on a secret roll, pick or card, "
            f"which no rule has revealed.\n  {first_difference(table, other_table)}\n{_ADVICE}"
        )
    return True


def _end_of_comparison(real: _Game, twin: _Game) -> int | None:
    """Return the end of the event whose secret effects have made the boards differ, if one has.

    A later event may tell what it finds on its board: the rules cannot say what is secret there.
    """
    info, author = real.run.game.info, None
    if not (info.world or info.reference_world):
        return None
    for index, (one, other) in enumerate(zip(real.history, twin.history, strict=False)):
        is_next = (
            it.author != author or isinstance(it.record, Happened | Skipped) for it in (one, other)
        )
        if author and all(is_next):
            return index
        if isinstance(one.record, Emitted) and one.record.seen_by is not None and one != other:
            author = author or one.author
    return max(len(real.history), len(twin.history)) if author else None


def _may_differ(one: Sequence[_Seen], other: Sequence[_Seen]) -> bool:
    """Whether two logs, which part at their first records, do so for a reason that is allowed."""
    if one and other and one[0].question == other[0].question:
        first, second = one[0].record, other[0].record
        if isinstance(first, Rolled | Picked | Decided) and _setting(first) == _setting(second):
            return True
    asks = any(it and isinstance(it[0].record, Decided) for it in (one, other))
    # What a question gives away is out before the step can reveal anything.
    return [*_revelations(one[:1] if asks else one)] != [
        *_revelations(other[:1] if asks else other)
    ]


def _setting(record: Record) -> object:
    """What is rolled, picked or asked, without the result and a secret value's modifier."""
    match record:
        case Rolled() if record.table:  # What a table avoids follows from its modifiers.
            public = tuple(it for it in record.modifiers if it[0] != SECRET_REASON)
            return attrs.evolve(record, total=0, avoid=(), modifiers=public)
        case Rolled():
            return attrs.evolve(record, total=0)
        case Picked():
            return record.what, record.among, record.share and record.share[2]
        case Decided():
            return attrs.evolve(record, answer=None)
    return record


def _revelations(seen: Sequence[_Seen]) -> Iterator[Record]:
    """The records of the first part that show a secret by a verb for that."""
    for record, _, part, _ in seen:
        shows_cards = isinstance(record, CardsMoved) and (record.backs or any(record.events))
        is_told = isinstance(record, Emitted) and record.seen_by is not None
        shows = shows_cards or is_told or isinstance(record, Revealed | Drew | Back)
        if part == seen[0].part and shows:
            yield record


def _lines(seen: Sequence[_Seen]) -> list[Line]:
    lines = []
    for record, question, _, author in seen:
        text = f"{record.text} (of {question.options})" if question else record.text
        asked = question.to_data() if question else {}
        lines.append(Line(author, {**asked, **record.to_data(), "text": text}))
    return [*lines, Line(None, {})]


def _compare_forks(real: _Game, twin: _Game, player: str | None) -> None:
    if player is None:
        return
    real.run.starting(None)
    one, other = (_fork_data(game, player) for game in (real, twin))
    if one != other:
        raise Fault(
            f"A fork as {player} holds something that depends on a secret which {player} has not "
            f"seen.\n  {first_difference(one, other)}\n"
            "Begin a value that holds a secret with secret_to=, even if it is quiet."
        )


def _fork_data(game: _Game, player: str) -> object:
    try:
        fork = game.fork(as_player=player, seed=0)
        return json.loads(fork.session.dumps(log=False))["state"]
    except InputError as refusal:
        return str(refusal)
