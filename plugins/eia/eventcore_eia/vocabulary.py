"""The game's terms."""

from enum import StrEnum

import attrs


class Power(StrEnum):
    """A major power."""

    FRANCE = "France"
    GREAT_BRITAIN = "Great Britain"
    RUSSIA = "Russia"
    AUSTRIA = "Austria"
    PRUSSIA = "Prussia"
    SPAIN = "Spain"
    TURKEY = "Turkey"


class Zone(StrEnum):
    """A zone of the political status track, from the lowest."""

    FIASCO = "fiasco"
    INSTABILITY = "instability"
    NEUTRAL = "neutral"
    DOMINANT = "dominant"


class Troop(StrEnum):
    """A kind of army factor."""

    INFANTRY = "infantry"
    MILITIA = "militia"
    GUARD = "guard"
    CAVALRY = "cavalry"
    ARTILLERY = "artillery"
    COSSACK = "cossack"
    GUERILLA = "guerilla"
    FEUDAL_INFANTRY = "feudal infantry"
    FEUDAL_CAVALRY = "feudal cavalry"


class Ship(StrEnum):
    """A kind of ship."""

    HEAVY = "heavy ship"
    FRIGATE = "frigate"
    TRANSPORT = "transport"


class Chit(StrEnum):
    """A tactic that a side chooses for a field battle."""

    ASSAULT = "assault"
    ESCALATED_ASSAULT = "escalated assault"
    ECHELON = "echelon"
    PROBE = "probe"
    OUTFLANK = "outflank"
    COUNTER_ATTACK = "counter-attack"
    ESCALATED_COUNTER_ATTACK = "escalated counter-attack"
    CORDON = "cordon"
    DEFEND = "defend"
    WITHDRAW = "withdraw"


class MinorWar(StrEnum):
    """The minor wars of the table. Fields that name a war are `str`, so expansions can add more."""

    PERSIAN_INVASION = "Persian invasion"
    CONFEDERATION_OF_THE_RHINE = "Confederation of the Rhine"
    GUSTAV_OF_SWEDEN = "Gustav of Sweden"
    BALTIC_SOUND_TOLL = "Baltic Sound toll"
    COLONIAL_WAR = "Colonial war"
    HUNGARIAN_INSURRECTION = "Hungarian insurrection"
    MEDITERRANEAN_PIRATES = "Mediterranean pirates"
    POLISH_REVOLT = "Polish revolt"
    WAHHABI_REVOLT = "Wahhabi revolt"


class Rank(StrEnum):
    """A leader's rank, from the lowest."""

    D = "D"
    C = "C"
    B = "B"
    A = "A"

    def promoted(self, steps: int = 1) -> "Rank":
        """Return the rank that many steps higher, at most A."""
        return Rank("DCBA"[min("DCBA".index(self) + steps, 3)])  # no translation


@attrs.frozen
class Ratings:
    """What a leader's counter shows."""

    strategic: int
    tactical: int
    tactical_maximum: int
    rank: Rank

    def __str__(self) -> str:
        return f"{self.strategic}{self.tactical}{self.tactical_maximum}{self.rank}"
