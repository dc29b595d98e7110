"""Rights and limits in diplomacy and in peace talks."""

import attrs

from eventcore import Lasting
from eventcore_eu_period6.phases import DIPLOMACY, PEACE
from eventcore_eu_period6.vocabulary import Power, Status


@attrs.frozen
class CasusBelli(Lasting):
    """A right to declare war.

    Attributes:
        holder: Who may declare.
        target: On whom.
        free: It costs no stability.
        ally_of: Using it joins this country's war. Pass it on in `WarDeclared`.
        together_with: The same declaration is one on this country too.
        once: It stays until the host uses it with `Session.use`.
        events: The events whose wars a declaration with it is part of. Pass it on in
            `WarDeclared`. Comparisons ignore it.
    """

    during = (DIPLOMACY,)
    holder: str
    target: str
    free: bool = True
    ally_of: str | None = None
    together_with: str | None = None
    once: bool = False
    events: tuple[str, ...] | None = attrs.field(
        default=None, eq=False, metadata={"optional": True}
    )

    def __str__(self) -> str:
        both = self.together_with and self.say("{target} and {together_with} together")
        return self.say(
            "{holder} has {right} against {target}, as an ally of {ally_of}."
            if self.ally_of
            else "{holder} has {right} against {target}.",
            right="a free CB" if self.free else "an ordinary CB",
            target=both or self.target,
        )


@attrs.frozen
class NoWar(Lasting):
    """A country may not declare war on another."""

    during = (DIPLOMACY,)
    attacker: str
    target: str

    def __str__(self) -> str:
        return self.say("{attacker} may not declare war on {target}.")


@attrs.frozen
class Alliance(Lasting):
    """An alliance that an event has made. If `binding`, no call may be refused."""

    during = (DIPLOMACY,)
    country: str
    ally: str
    offensive: bool
    binding: bool = False

    def __str__(self) -> str:
        return self.say(
            "{country} has {alliance} with {ally}, and must answer every call."
            if self.binding
            else "{country} has {alliance} with {ally}.",
            alliance="an offensive alliance" if self.offensive else "a defensive alliance",
        )


@attrs.frozen
class AnswersCalls(Lasting):
    """A minor country joins a power's wars without a roll."""

    during = (DIPLOMACY,)
    minor: str
    power: Power

    def __str__(self) -> str:
        return self.say("{minor} joins any war to which {power} invites it.")


@attrs.frozen
class MayIgnoreCall(Lasting):
    """A power may refuse one ally's call at no loss of stability. Use it with `Session.use`."""

    during = (DIPLOMACY,)
    power: Power

    def __str__(self) -> str:
        return self.say("{power} may ignore an ally's call for help without losing stability.")


@attrs.frozen
class DiplomacyBonus(Lasting):
    """A bonus to a power's diplomacy on some minor countries."""

    during = (DIPLOMACY,)
    power: Power
    bonus: int
    minors: tuple[str, ...]

    def __str__(self) -> str:
        return self.say("{power} has {bonus:+} to its diplomacy on {minors}.")


@attrs.frozen
class PermanentVassal(Lasting):
    """A minor country stays in VA of a power."""

    during = (DIPLOMACY,)
    minor: str
    power: Power

    def __str__(self) -> str:
        return self.say("{minor} is a vassal of {power} for the rest of the game.")


@attrs.frozen
class StatusLimit(Lasting):
    """No power can move a minor country past a box of its track."""

    during = (DIPLOMACY,)
    minor: str
    highest: Status

    def __str__(self) -> str:
        return self.say("{minor} cannot be controlled beyond {highest} for the rest of the game.")


@attrs.frozen
class SeparatePeaceModifier(Lasting):
    """A modifier to every attempt at a separate peace with a minor country."""

    during = (PEACE,)
    minor: str
    modifier: int

    def __str__(self) -> str:
        return self.say("Attempts at a separate peace with {minor} are at {modifier:+}.")


@attrs.frozen
class RefusesDefeat(Lasting):
    """While a leader is in play, only an enforced unconditional surrender defeats a country."""

    during = (PEACE,)
    country: str
    leader: str

    def __str__(self) -> str:
        return self.say(
            "While {leader} is in play, {country} accepts no defeat "
            "but an enforced unconditional surrender."
        )
