"""Checks that nothing reaches where it should not: into the world, a fork, or a view."""

import json

from eventcore import Decision, InputError
from eventcore.testing._conformance.check_run import CheckRun
from eventcore.testing._conformance.differences import Fault, first_difference, require_same
from eventcore.testing._conformance.playthrough import Move, Playthrough, dice_seed
from eventcore.testing._conformance.secret_effects import require_untold
from eventcore.testing._conformance.secrets import compare_twins
from eventcore.testing._conformance.strict_world import OnStrictWorld, OutsideProtocol

_EMIT = "Only apply may change the world: send it an effect with ctx.emit."


class _WatchingWorld(OnStrictWorld):
    before: object = None

    def step(self) -> bool:
        if self.inside.next_step is None:
            if self.inside.next_effect is not None:
                self.before = None
            return super().step()
        author = self.inside.author
        self.before = self.before or self.world_data()
        try:
            more = super().step()
        except OutsideProtocol as outside:
            raise Fault(_explain(author, str(outside))) from outside
        after = self.world_data()
        if after != self.before:
            where = first_difference(self.before, after, "world")
            raise Fault(f"The {author} changes the world outside apply.\n  {where}\n{_EMIT}")
        for name in self.world.changed_answers():
            raise Fault(f"The {author} changes what ctx.world.{name} has returned.\n{_EMIT}")
        return more


def _explain(author: str, name: str) -> str:
    if name == "apply":
        return f"The {author} changes the world by calling apply itself.\n{_EMIT}"
    if "=" in name:
        return f"The {author} changes the world outside apply: ctx.world.{name}\n{_EMIT}"
    return (
        f"The {author} uses ctx.world.{name}, which is not in the World protocol, so a host's "
        f"world need not have it.\nTo read it, add a question to the protocol. {_EMIT}"
    )


def world(run: CheckRun) -> str:
    steps = sum(len(_WatchingWorld(run).play().steps) for _ in run.seeds())
    return f"steps: {steps:,}"


class _Forking(Playthrough):
    """A game in which a fork makes each move first."""

    forks = 0

    def step(self) -> bool:
        players = self.session.players
        if not (more := super().step()) and players:
            self._fork_as(players[len(self.steps) % len(players)])
        return more

    def _fork_as(self, player: str) -> None:
        session, since = self.session, len(self.session.log)
        self.run.starting(None)
        try:
            fork = session.fork(as_player=player, seed=self.seed, world=self.host_board)
        except InputError:  # A refusal is no wrong fork.
            return
        one, other = (it.view(player, since=since).to_data() for it in (session, fork))
        if one != other:
            raise Fault(f"A fork as {player} looks otherwise.\n  {first_difference(one, other)}")

    def make(self, move: Move) -> None:
        before, length = self.position(), len(self.session.log)
        fork = Playthrough(self.run, self.fork())
        fork.make(move)
        self.forks += 1
        if (after := self.position()) != before or len(self.session.log) != length:
            raise Fault(
                f"Playing a fork changes the original.\n  {first_difference(before, after)}\n"
                "The world's copy() shares something mutable, or a lasting value is changed in "
                "place instead of with ctx.replace."
            )
        ahead = fork.transcript()
        self.history.clear()
        super().make(move)
        cause = "The world's copy() probably leaves something out."
        require_same(self.transcript(), ahead, "in a fork", cause)


def forks(run: CheckRun) -> str:
    count = 0
    for _ in run.seeds(-(-run.plan.runs // 2)):
        game = _Forking(run)
        game.play()
        count += game.forks
    return f"forks: {count:,}"


class _WithOtherAnswers(Playthrough):
    """A game in which each secret answer is also given otherwise, to see who can tell."""

    secrets = 0

    def step(self) -> bool:
        for decision in self.session.pending[:1]:
            if decision.secret:
                self.secrets += 1
                self._compare_answers(decision)
        return super().step()

    def _compare_answers(self, decision: Decision) -> None:
        chosen = {decision.player, *self.inside.have_answered}
        forks = []
        for answer in (decision.options[0], decision.options[-1]):
            fork = Playthrough(self.run, self.fork())
            fork.decide = lambda _, answer=answer: answer  # type: ignore[misc]
            fork.step()
            forks.append(fork.session)
        # What a rule reveals once everybody has chosen is no leak.
        for other in forks[0].pending:
            if other.secret and other.prompt == decision.prompt and other.player not in chosen:
                one, two = (fork.view(other.player) for fork in forks)
                if one != two:
                    raise Fault(
                        f"The {self.inside.author} shows {other.player} the secret answer of "
                        f"{decision.player} before all have chosen.\n"
                        f"  {first_difference(one.to_data(), two.to_data(), 'view')}\n"
                        "Ask everybody in one ctx.ask_in_secret, and reveal things after it."
                    )


def views(run: CheckRun) -> str:
    secrets = 0
    for seed in run.seeds(-(-run.plan.runs // 2)):
        game = _WithOtherAnswers(run)
        game.play()
        secrets += game.secrets
        session = game.session
        run.starting(None)
        for player in (None, *session.players):
            if dice_seed(seed) in json.dumps(session.view(player).to_data()):
                raise Fault(f"The view of {player or 'an onlooker'} holds the seed.")
    twins = sum(compare_twins(run) for _ in run.seeds())
    require_untold(run)
    return f"secret answers: {secrets:,}, games with another secret: {twins:,}"
