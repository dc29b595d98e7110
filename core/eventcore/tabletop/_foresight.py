"""Foreseeing what the table will be asked, by trying the steps that are due a few times.

Each trial has dice of its own, and guesses the answers that it lacks. So it tells nothing about
the real dice, and it ends where it would read a secret.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache, partial
from itertools import count
from random import Random
from typing import Any, get_args

import attrs

from eventcore._engine.definitions.deck import DrawFrom
from eventcore._engine.definitions.dice import Dice
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.values import Effect, SeenBy
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.playing.chance import SessionChance
from eventcore._engine.playing.decisions import TABLE, Answer, Decision
from eventcore._engine.playing.draft import Draft
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.lasting import Expire, Handle
from eventcore._engine.playing.log import LogStore
from eventcore._engine.playing.offering import Offer
from eventcore._engine.playing.state import BoardAnswers, Task, Waiting
from eventcore._questions import UNKNOWN, NameOf, Question
from eventcore.tabletop._answers import after_effect, answer_of, demo_of, printed_answer
from eventcore.tabletop._board import PartialBoard, question_named
from eventcore.tabletop._names import names_of, parts_of, texts_in

_TRIALS = 8
_OFTEN = 2
"""In how many trials a question about the board must come up to be put at once."""
_MOST_QUESTIONS = 80
_MOST_STEPS = 300
_MOST_LOOKS = 2_000
_GUESSES: tuple[object, ...] = (False, True, None, [], 0, 1, 2, 4)


def questions_ahead(engine: Engine, waiting: Waiting) -> list[str]:
    """Return the keys of the questions about the board that the running event is likely to ask."""
    counts = Counter[str]()
    for trial in _trials(engine, waiting):
        trial.play_event()
        counts.update(trial.questions)
        if not trial.has_guessed:
            return trial.questions[:_MOST_QUESTIONS]
    return [key for key, times in counts.items() if times >= _OFTEN][:_MOST_QUESTIONS]


def outcomes_ahead(engine: Engine, waiting: Waiting) -> list[Decision]:
    """Return the real dice and cards that follow the pending one, whatever comes before them.

    After a question about the board, that is only the dice of later events.
    """
    counts = Counter[tuple[Decision, int]]()
    asks_the_board = waiting.pending[0].kind == "board"
    for trial in _trials(engine, waiting):
        seen = Counter[Decision]()
        for nth_event in range(_MOST_STEPS):
            trial.play_event()
            outcomes = trial.take_outcomes()
            for it in outcomes if nth_event else () if asks_the_board else outcomes[1:]:
                if it.kind == "roll" or (it.kind == "card" and not nth_event):
                    seen[it] += 1
                    counts[it, seen[it]] += 1
            if not trial.has_more:
                break
    # A card that is not needed after all was only looked at. A roll would be wasted.
    needed = {"roll": _TRIALS, "card": _TRIALS // 2}
    return [it for (it, _), times in counts.items() if times >= needed[it.kind]][:_MOST_QUESTIONS]


def starts_anew(task: Task) -> bool:
    """Return True if a task starts another event, or comes from the host."""
    if task.depth == 0:
        return not isinstance(task.step, Handle | Expire)
    return isinstance(task.step, RollOn | DrawFrom | Offer)


def _trials(engine: Engine, waiting: Waiting) -> Iterator["_Trial"]:
    guesses = cache(partial(_guesses_for, engine.game, engine.state.board))
    return (_Trial(engine, waiting, seed, guesses) for seed in range(_TRIALS))


class _GiveUp(BaseException):
    """Ends a trial, such as one whose further course could depend on a secret."""


class _TrialDraft(Draft):
    """Asks for plain rolls. If one that is given ahead must be rolled again, the table is told."""

    def _new_roll(self, dice: Dice, why: str, avoid: tuple[int, ...], seen_by: SeenBy) -> int:
        return super()._new_roll(dice, why, () if self.engine.dice.physical else avoid, seen_by)


class _Trial(PartialBoard):
    """One way in which play may go on. It is the board of a copy of the engine, and its decider.

    Attributes:
        questions: The keys of the questions that it had no answer to, in order.
        has_guessed: Whether another trial might go otherwise.
    """

    def __init__(
        self, real: Engine, waiting: Waiting, seed: int, guesses: Callable[[str], list[Any]]
    ) -> None:
        state = real.state.copy()
        state.waiting, state.board = waiting, attrs.evolve(state.board, ahead=())
        state.ledger = tuple(it for it in state.ledger if it.seen_by is None)
        state.agenda = (state.agenda[0], *(it for it in state.agenda[1:] if it.seen_by is None))
        dice = SessionChance(str(seed), physical=real.dice.physical and not real.dice.host_dice)
        fields = real.rules, real.world, state, LogStore(""), dice, real.origin
        twin = Engine(*fields, self._decide, logs=False, absent=frozenset())
        super().__init__(twin, real.absent)
        twin.board, twin.is_trial = self, True
        self.questions: list[str] = []
        self.has_guessed = False
        self._guesses_for, self._random = guesses, Random(seed)
        self._hidden_cards = any(it.secrets for it in state.shown_piles.values())
        self._guesses: dict[str, Any] = {}
        self._effects: list[Effect] = []
        self._outcomes: list[Decision] = []
        self._has_chosen, self._looks = False, count()

    @property
    def has_more(self) -> bool:
        """Whether another event is due."""
        return bool(self._engine.state.agenda) and self._engine.steps < _MOST_STEPS

    def play_event(self) -> None:
        """Run steps until the next event. If a guess makes one fail, go to that event at once."""
        twin, state, has_failed = self._engine, self._engine.state, False
        while self.has_more:
            self._draft = _TrialDraft(twin, state.agenda[0], state.waiting)
            try:
                has_failed = has_failed or not twin.attempt(self._draft)
                self._refuse_secrets()
                for effect in state.outbox:
                    self._effects.append(effect)
                    state.board = after_effect(twin.game, state.board, effect)
            except _GiveUp:
                state.agenda = ()
            except Exception:
                has_failed = True
            if has_failed:
                state.agenda, state.waiting = state.agenda[1:], None
            state.outbox, self.has_guessed = (), self.has_guessed or bool(twin.dice.position)
            if state.agenda and starts_anew(state.agenda[0]):
                return

    def take_outcomes(self) -> list[Decision]:
        """Return what the table has rolled or drawn in this event, before any player's choice."""
        outcomes, self._outcomes, self._has_chosen = self._outcomes, [], False
        return outcomes

    def _refuse_secrets(self) -> None:
        draft = self._draft
        has_moved_cards = self._hidden_cards and draft.piles is not self._engine.state.piles
        if has_moved_cards or (draft.secret, draft.knows_secret_answers) != (None, None):
            raise _GiveUp

    def _decide(self, decision: Decision) -> Answer:
        self._refuse_secrets()
        self._has_chosen |= decision.player != TABLE
        if not self._has_chosen:
            self._outcomes.append(attrs.evolve(decision, id=0, event=None))
        self.has_guessed = True
        options = decision.options
        if decision.weights:
            return self._random.choices(options, decision.weights)[0]
        return self._random.choice(options)

    def _unanswered(self, question: Question, key: str) -> Any:
        self._refuse_secrets()
        if next(self._looks) > _MOST_LOOKS:
            raise _GiveUp  # Guesses can send a rule round in a circle that no board has.
        game = self._engine.game
        if key not in self._guesses:
            self._guesses[key] = self._guess(key)
        guess = BoardAnswers({key: self._guesses[key]})
        for effect in self._effects:
            guess = after_effect(game, guess, effect)
        # An answer that is given now would not outlast an effect that changes it in an unknown way.
        if key in guess.latest and key not in self.questions:
            self.questions.append(key)
        answer = guess.latest.get(key, self._guesses[key])
        return game.from_data(answer, question.returns)

    def _guess(self, key: str) -> Any:
        guesses = self._guesses_for(key)
        self.has_guessed |= len(guesses) > 1
        return self._random.choice(guesses)


def _guesses_for(game: Game[Any], known: BoardAnswers, key: str) -> list[Any]:
    """Return answers that might be true, the likely ones often. No name in them is invented."""
    if (answer := known.latest.get(key, printed_answer(game, key))) is not UNKNOWN:
        return [answer]
    question, arguments = parts_of(game, key)
    guesses, names = [*game.cached(_plain_guesses, question.name)], list[str]()
    if isinstance(limit := question.limits.get("return"), NameOf):
        names, are_all = names_of(game, known, limit, arguments)
        if names and are_all and limit.listed_by:
            guesses += [it for it in (names[0], names[-1], names) if _fits(game, question, it)]
    demo = answer_of(game, game.cached(demo_of), key)
    if isinstance(demo, list):
        demo = [it for it in demo if not _is_invented(game, question, [it], names)]
    if demo is UNKNOWN or _is_invented(game, question, demo, names):
        return guesses
    return guesses + [demo] * (4 * len(guesses) + 1)


def _plain_guesses(game: Game[Any], name: str) -> list[Any]:
    question = game.cached(question_named, name)
    kinds = question.returns, *get_args(question.returns)
    enums = [it for it in kinds if isinstance(it, type) and issubclass(it, Enum)]
    members = [it.value for kind in enums for it in kind]
    return [it for it in (*_GUESSES, *members) if _fits(game, question, it)]


def _is_invented(game: Game[Any], question: Question, data: object, names: list[str]) -> bool:
    """Return True if an answer holds a text that is neither one of `names` nor one of an enum."""
    written = json.dumps(data)
    return any(
        _fits(game, question, json.loads(written.replace(json.dumps(text), '"any name"')))
        for text in texts_in(data)
        if text not in names
    )


def _fits(game: Game[Any], question: Question, data: object) -> bool:
    with suppress(InputError):
        game.from_data(data, question.returns)
        return True
    return False
