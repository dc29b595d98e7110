"""Effects on leaders."""

from collections.abc import Iterable

import attrs

from eventcore import Change, Effect
from eventcore_eia.vocabulary import Power, Rank, Ratings


@attrs.frozen
class AddLeader(Effect):
    """Give a power a new leader. The host names him."""

    power: Power
    strategic: int
    tactical: int
    tactical_maximum: int
    rank: Rank
    cavalry: bool

    @property
    def ratings(self) -> Ratings:
        """The ratings and the rank together."""
        return Ratings(self.strategic, self.tactical, self.tactical_maximum, self.rank)

    def __str__(self) -> str:
        if self.cavalry:
            return self.say("{power} gains a {ratings} cavalry leader.")
        return self.say("{power} gains a {ratings} leader.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("leaders_of", self.power)]


@attrs.frozen
class PromoteLeader(Effect):
    """Give a leader new ratings."""

    leader: str
    ratings: Ratings
    becomes_royal: bool

    def __str__(self) -> str:
        if self.becomes_royal:
            return self.say("{leader} is promoted to {ratings} and becomes a royal.")
        return self.say("{leader} is promoted to {ratings}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("ratings", self.leader, to=self.ratings), Change("commander")]


@attrs.frozen
class WithdrawLeader(Effect):
    """Take a sick leader off the map until a `ReturnLeader`."""

    leader: str

    def __str__(self) -> str:
        return self.say("{leader} leaves the map.")

    def changed_answers(self) -> Iterable[Change]:
        return _leaves(self.leader)


@attrs.frozen
class ExileLeader(Effect):
    """Send a leader into exile. His owner may buy him back at the usual price."""

    leader: str

    def __str__(self) -> str:
        return self.say("{leader} goes into exile. He may be bought back at the usual price.")

    def changed_answers(self) -> Iterable[Change]:
        return [*_leaves(self.leader), Change("exiled_leaders", plus=[self.leader])]


@attrs.frozen
class KillLeader(Effect):
    """Kill a leader. Row 50 can bring him back."""

    leader: str

    def __str__(self) -> str:
        return self.say("{leader} is killed.")

    def changed_answers(self) -> Iterable[Change]:
        return [*_leaves(self.leader), Change("dead_leaders", plus=[self.leader])]


@attrs.frozen
class ReturnLeader(Effect):
    """Give a sick, exiled or dead leader back to his owner, free of charge."""

    leader: str

    def __str__(self) -> str:
        return self.say("{leader} returns to service, at no cost.")

    def changed_answers(self) -> Iterable[Change]:
        yield from (Change(it, minus=[self.leader]) for it in ("exiled_leaders", "dead_leaders"))
        yield from map(Change, ("leaders_of", "minor_leaders", "commander"))


def _leaves(leader: str) -> Iterable[Change]:
    lists = ("leaders_of", "minor_leaders", "exiled_leaders", "dead_leaders")
    return [*(Change(it, minus=[leader]) for it in lists), Change("commander")]
