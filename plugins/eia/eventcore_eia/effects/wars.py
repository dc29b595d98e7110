"""Effects that start and end the minor wars and the American invasion."""

from collections.abc import Iterable

import attrs

from eventcore import Change, Effect
from eventcore_eia.vocabulary import Power


@attrs.frozen
class StartMinorWar(Effect):
    """Set up a minor war by its own rules. Report its end with `MinorWarEnded`."""

    war: str
    targets: tuple[Power, ...]

    def __str__(self) -> str:
        if self.targets:
            return self.say('The minor war "{war}" breaks out against {targets}.')
        return self.say('The minor war "{war}" breaks out.')

    def changed_answers(self) -> Iterable[Change]:
        return [Change("targets_of", self.war), Change("pirate_base")]


@attrs.frozen
class WinMinorWar(Effect):
    """Treat a power as the winner of a minor war. The war goes on for any other target."""

    war: str
    power: Power

    def __str__(self) -> str:
        return self.say('{power} wins the minor war "{war}".')

    def changed_answers(self) -> Iterable[Change]:
        return [Change("targets_of", self.war)]


@attrs.frozen
class EndMinorWar(Effect):
    """Clear a minor war from the board. Every war ends with this, however it ends."""

    war: str

    def __str__(self) -> str:
        return self.say('The minor war "{war}" ends.')

    def changed_answers(self) -> Iterable[Change]:
        return [Change("targets_of", self.war), Change("pirate_base")]


@attrs.frozen
class LandAmericans(Effect):
    """Invade a minor country. Report the outcome with `InvasionEnded`.

    The force comes with the American leaders and always has naval supply.
    """

    minor: str
    heavy_ships: int
    frigates: int
    transports: int
    guards: int

    def __str__(self) -> str:
        return self.say(
            "America invades {minor} with {heavy_ships} heavy ships, {frigates} frigates, "
            "{transports} transport, {guards} guards and its leaders, always in naval supply."
        )

    def changed_answers(self) -> Iterable[Change]:
        return [Change("has_corps_in", self.minor)]


@attrs.frozen
class WithdrawAmericans(Effect):
    """Remove what is left of the force that invaded a minor country."""

    minor: str

    def __str__(self) -> str:
        return self.say("The Americans leave {minor}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("has_corps_in", self.minor)]
