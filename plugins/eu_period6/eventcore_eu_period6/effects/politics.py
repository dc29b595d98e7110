"""Scores, wars and the diplomatic track."""

from collections.abc import Iterable

import attrs

from eventcore import Change, Effect, joined
from eventcore_eu_period6.names import AUSTRIA
from eventcore_eu_period6.vocabulary import SURRENDER, Power, Privilege, Status


@attrs.frozen
class ChangeVP(Effect):
    """Victory points, lost if `amount` is negative."""

    power: Power
    amount: int
    reason: str

    def __str__(self) -> str:
        if self.amount >= 0:
            return self.say("{power} gains {amount} VP for {reason}.")
        return self.say("{power} loses {amount} VP for {reason}.", amount=-self.amount)

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [(str(self.power), "VP", self.amount)]

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class LoseStability(Effect):
    """A loss of stability. It never takes a power below -3."""

    power: Power
    levels: int

    def __str__(self) -> str:
        return self.say("{power} loses {levels} stability.")

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [(str(self.power), "stability", -self.levels)]

    def changed_answers(self) -> Iterable[Change]:
        return [Change("stability", self.power)]


@attrs.frozen
class DeclareWar(Effect):
    """A war starts at no cost. With `call_allies`, the host holds the normal call for allies."""

    attacker: str
    target: str
    ally_of: str | None = None
    call_allies: bool = True

    def __str__(self) -> str:
        declaration = self.say(
            "{attacker} declares war on {target} as an ally of {ally_of}."
            if self.ally_of
            else "{attacker} declares war on {target}."
        )
        call = "Allies may be called as usual." if self.call_allies else "No allies may be called."
        return joined([declaration, call], " ")

    def changed_answers(self) -> Iterable[Change]:
        yield Change("enemies_of", self.attacker, plus=[self.target])
        yield Change("enemies_of", self.target, plus=[self.attacker])


@attrs.frozen
class MakePeace(Effect):
    """Each winner's war with each loser ends. Provinces change hands by `Annex`."""

    winners: tuple[str, ...]
    losers: tuple[str, ...]
    level: int = 0
    informal: bool = False

    def __str__(self) -> str:
        if self.level == SURRENDER:
            return self.say(
                "The war with {winners} ends in an unconditional surrender for {losers}."
            )
        if self.level:
            return self.say("The war with {winners} ends in a level {level} defeat for {losers}.")
        if self.informal:
            return self.say("An informal peace ends the war of {winners} with {losers}.")
        return self.say("A white peace ends the war of {winners} with {losers}.")

    def changed_answers(self) -> Iterable[Change]:
        yield from (Change("enemies_of", it, minus=self.losers) for it in self.winners)
        yield from (Change("enemies_of", it, minus=self.winners) for it in self.losers)
        yield Change("holder")


@attrs.frozen
class MakeTruce(Effect):
    """Two countries stop being at war, and each goes on holding what it has conquered."""

    country: str
    other: str

    def __str__(self) -> str:
        return self.say("{country} and {other} make a truce, and each holds on to its conquests.")

    def changed_answers(self) -> Iterable[Change]:
        yield Change("enemies_of", self.country, minus=[self.other])
        yield Change("enemies_of", self.other, minus=[self.country])


@attrs.frozen
class LeaveCoalition(Effect):
    """A minor country fights on in its present wars as a non-aligned power."""

    minor: str

    def __str__(self) -> str:
        return self.say("{minor} leaves its coalition and fights on as a non-aligned power.")

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class SetStatus(Effect):
    """A minor country moves to a box of `power`'s track, or, with none, becomes neutral."""

    minor: str
    status: Status
    power: Power | None = None

    def __str__(self) -> str:
        if self.power is None:
            return self.say("{minor} becomes neutral.")
        return self.say("{minor} goes to {status} of {power}.")

    def changed_answers(self) -> Iterable[Change]:
        return _moves(self.minor, self.status, self.power)


@attrs.frozen
class GiveControl(Effect):
    """A power plays a neutral minor country during its war. The minor stays neutral."""

    minor: str
    power: Power

    def __str__(self) -> str:
        return self.say("{power} controls the neutral {minor}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("controller", self.minor, to=self.power), Change("unbesieged_enemy")]


@attrs.frozen
class EndHabsburgBond(Effect):
    """The Habsburgs become Austria, an ordinary and neutral minor country."""

    def __str__(self) -> str:
        return "The bond between SPA and the Habsburgs ends, and Austria is a neutral minor."

    def changed_answers(self) -> Iterable[Change]:
        return [Change("habsburgs_in_play", to=False), *_moves(AUSTRIA, Status.NEUTRAL, None)]


@attrs.frozen
class MakeDynasticAlliance(Effect):
    """Two powers are bound by marriage."""

    power: Power
    other: Power

    def __str__(self) -> str:
        return self.say("{power} makes a dynastic alliance with {other}.")

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class GrantPrivilege(Effect):
    """A Spanish right passes to another country."""

    privilege: Privilege
    country: str

    def __str__(self) -> str:
        return self.say("{country} receives {privilege} from SPA.")

    def changed_answers(self) -> Iterable[Change]:
        return ()


def _moves(minor: str, status: Status, power: Power | None) -> Iterable[Change]:
    yield Change("status", minor, to=status)
    yield Change("controller", minor, to=power)
    yield from map(Change, ("revolt_places", "unbesieged_enemy"))
