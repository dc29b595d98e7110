"""The check of `Effect.changed_answers`, which a real board relies on."""

import json
from collections import Counter
from inspect import signature

from eventcore import Effect, questions
from eventcore.testing._conformance.check_run import CheckRun
from eventcore.testing._conformance.differences import Fault
from eventcore.testing._conformance.inside import UNKNOWN, answer_of, answers_after, key_of
from eventcore.testing._conformance.strict_world import OnStrictWorld

_TRIES = 1
"""How many effects of each class are tried in one game."""


def answers(run: CheckRun) -> str:
    """Around effects, put each question that any step has asked to the reference world."""
    asked: dict[str, None] = {}
    tried = 0
    for _ in run.seeds() if run.game.info.world else ():
        game = _Asking(run, asked)
        game.play()
        tried += game.tried.total()
    return f"questions: {len(asked):,}, effects: {tried:,}"


class _Asking(OnStrictWorld):
    def __init__(self, run: CheckRun, asked: dict[str, None]) -> None:
        super().__init__(run)
        self.asked, self.tried = asked, Counter[type]()
        self._questions, self.world.asked = questions(run.game.info.world), []

    def _note_questions(self) -> None:
        while self.world.asked:
            name, method, given, named = self.world.asked.pop()
            if named or len(given) != len(self._questions[name].parameters):
                bound = signature(method).bind(*given, **named)
                bound.apply_defaults()
                given = bound.args
            self.asked[key_of(name, given)] = None

    def step(self) -> bool:
        self._note_questions()
        effect, game, world = self.inside.next_effect, self.session.game, self.session.world
        if effect is None or self.tried[type(effect)] >= _TRIES:
            return super().step()
        self.tried[type(effect)] += 1
        keys = self._keys_to_try(effect)
        kept = answers_after(game, {it: answer_of(game, world, it) for it in keys}, effect)
        more = super().step()
        for key, expected in kept.items():
            found, (name, *arguments) = answer_of(game, world, key), json.loads(key)
            if found is not UNKNOWN and _in_any_order(found) != _in_any_order(expected):
                marked = "It is marked as constant, so" if self._questions[name].constant else ""
                raise Fault(
                    f"After {effect!r}, {name}({repr(arguments)[1:-1]}) is {found!r}. "
                    f"{marked or 'By its changed_answers(),'} a real board would say {expected!r}."
                )
        return more

    def _keys_to_try(self, effect: Effect) -> list[str]:
        changes = effect.changed_answers()
        if changes is None:
            return [it for it in self.asked if self._questions[json.loads(it)[0]].constant]
        for change in changes:
            question = self._questions.get(change.question)
            if question is None or len(change.arguments) > len(question.parameters):
                raise Fault(
                    f"{effect!r} says that it changes {change.question}{change.arguments!r}, "
                    "which is no question of the World."
                )
        return [*self.asked]


def _in_any_order(data: object) -> object:
    return sorted(data, key=repr) if isinstance(data, list) else data
