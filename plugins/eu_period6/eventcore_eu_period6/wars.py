"""The record of an event's war: who fights whom, and the peaces and conquests so far."""

from collections.abc import Set
from functools import lru_cache
from itertools import chain
from typing import ClassVar, Self, TypeAlias

import attrs

from eventcore import say
from eventcore_eu_period6.countries import as_power, at_war, player
from eventcore_eu_period6.history import Running
from eventcore_eu_period6.phases import EVENTS, MONARCHS, PEACE
from eventcore_eu_period6.signals import PeaceMade
from eventcore_eu_period6.vocabulary import SURRENDER, WHITE_PEACE, Power
from eventcore_eu_period6.world import Now, World

Pair: TypeAlias = tuple[str, str]


def cut_down(peace: PeaceMade, countries: Set[str]) -> PeaceMade:
    """Return the part of a peace that is between these countries."""
    return attrs.evolve(
        peace,
        winners=tuple(it for it in peace.winners if it in countries),
        losers=tuple(it for it in peace.losers if it in countries),
        cessions=tuple(it for it in peace.cessions if {it.giver, it.taker} <= countries),
    )


@attrs.frozen
class War:
    """The record of one event's war.

    Each such war is about one country, or about SPA and its heir. It is over when they have no
    enemy left in it.

    Attributes:
        centre: That country or those two.
        first_turn: The first turn whose diplomacy phase is part of the war.
        may_oppose: The countries that the event sends, or gives a CB, against the centre.
        may_help: The countries that the event invites to attack the centre's foes.
        friends: The centre and all who have fought on its side.
        foes: All who have fought against it, in the order in which they joined.
        fronts: Each friend and foe who are still at war. Two events can share a front.
        peaces: The peaces so far, cut down to the countries whose fronts they closed.
        old_peaces: Not used. The logs of 1.0 hold it, and their seals cover it.
        players: Who last played each country, for one that is scored after it has left.
        taken: The latest reported conqueror of each province. It is "" for a conquest in
            another war.
    """

    centre: tuple[str, ...]
    first_turn: int
    may_oppose: tuple[str, ...]
    may_help: tuple[str, ...] = ()
    friends: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    fronts: tuple[Pair, ...] = ()
    peaces: tuple[PeaceMade, ...] = ()
    old_peaces: int = 0
    players: tuple[tuple[str, Power], ...] = ()
    taken: tuple[tuple[str, str], ...] = ()

    @classmethod
    def around(
        cls, now: Now, *centre: str, may_oppose: tuple[str, ...], may_help: tuple[str, ...] = ()
    ) -> Self:
        """Return a war that nobody has joined yet."""
        # An event that is played by hand late in a turn has its first turn in the next one.
        late = now.phase not in (None, MONARCHS, EVENTS)
        return cls(centre, now.turn + late, may_oppose, may_help, friends=centre)

    # Changed copies

    def with_front(self, world: World, friend: str, foe: str) -> Self:
        """Add two countries that are at war. The friend may have been a foe."""
        return attrs.evolve(
            self,
            friends=tuple(dict.fromkeys((*self.friends, friend))),
            foes=tuple(it for it in dict.fromkeys((*self.foes, foe)) if it != friend),
            fronts=tuple(dict.fromkeys((*self.fronts, (friend, foe)))),
            players=self._players(world, friend, foe),
        )

    def with_players(self, world: World) -> Self:
        """Note who now plays each country in the war."""
        players = self._players(world)
        return self if players == self.players else attrs.evolve(self, players=players)

    def _players(self, world: World, *joining: str) -> tuple[tuple[str, Power], ...]:
        present = {it: power for it in (*self.fighting, *joining) if (power := player(world, it))}
        return tuple((dict(self.players) | present).items())

    def without(self, closed: list[Pair]) -> Self:
        """Close some fronts."""
        return attrs.evolve(self, fronts=tuple(it for it in self.fronts if it not in closed))

    def without_settled_conquests(self, world: World) -> Self:
        """Forget the conquests that a peace has undone."""

        def stands(province: str, by: str) -> bool:
            owner, holder = world.owner(province), world.holder(province)
            return holder != owner and (not by or at_war(world, by, owner or by))

        taken = tuple(it for it in self.taken if stands(*it))
        return self if taken == self.taken else attrs.evolve(self, taken=taken)

    # Who is in it

    def turn(self, now: Now) -> int:
        """Return the turn of the war, from 1."""
        return now.turn - self.first_turn + 1

    @property
    def sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The friends and the foes who are still in the war."""
        return _at_the_fronts(self.fronts, self.friends, self.foes)

    @property
    def fighting(self) -> tuple[str, ...]:
        """Everyone who is still in the war, friends first."""
        friends, foes = self.sides
        return friends + foes

    @property
    def enemies(self) -> tuple[str, ...]:
        """The foes who are still at war with the centre."""
        return tuple({foe: None for friend, foe in self.fronts if friend in self.centre})

    @property
    def minors_only(self) -> bool:
        """Whether no major power is in the war at present."""
        return not any(as_power(friend) or as_power(foe) for friend, foe in self.fronts)

    def involved(self, country: str) -> bool:
        """Return True if a country has taken part, on either side."""
        return country in self.friends or country in self.foes

    def has_front(self, country: str, other: str) -> bool:
        """Return True if two countries are fighting each other in this war."""
        return (country, other) in self.fronts or (other, country) in self.fronts

    def can_face(self, friend: str, foe: str) -> bool:
        """Return True if neither of the two has fought on the other side."""
        return friend not in self.foes and foe not in self.friends

    def sides_of(self, country: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return a country's side and the other side. Both are empty if it is not fighting."""
        if not self.involved(country):
            return (), ()
        friends, foes = self.sides
        if country in friends:
            return friends, foes
        return (foes, friends) if country in foes else ((), ())

    def player(self, world: World, country: str) -> Power | None:
        """Return who plays a country in this war, or did when it left."""
        return dict(self.players).get(country) or player(world, country)

    # Results

    def verdict(self, country: str) -> PeaceMade | None:
        """Return the peace that says whether a country won or lost, from whichever turn.

        Its own surrender counts first, whoever imposed it, and a white peace last. Between those,
        a peace with a major power comes before one with minors, then the higher level, and then
        the later one.
        """

        def weight(peace: PeaceMade) -> tuple[int, ...]:
            surrendered = peace.margin(country) == -SURRENDER
            with_a_power = any(map(as_power, peace.opponents(country)))
            return surrendered, peace.level != WHITE_PEACE, with_a_power, peace.level

        signed = [peace for peace in self.peaces if peace.opponents(country)]
        return max(reversed(signed), key=weight, default=None)

    def margin(self, country: str) -> int:
        """Return the level by which a country won the war, negative if it lost."""
        verdict = self.verdict(country)
        return verdict.margin(country) if verdict else 0

    def annexed(self, *, by: str, of: str | None = None) -> list[str]:
        """Return the provinces that a country has gained in this war, or those of one country."""
        cessions = [cession for peace in self.peaces for cession in peace.cessions]
        return [it.province for it in cessions if it.taker == by and of in (None, it.giver)]


class WarInForce(Running):
    """The base of a running event's war. The event's number, such as "9:VI", names the war."""

    __slots__ = ()
    during = (PEACE,)
    event: ClassVar[str]
    name: ClassVar[str]
    war: War

    def __str__(self) -> str:
        friends, foes = self.war.sides
        if not foes:
            return self.say("{name} hangs over {centre}.", centre=self.war.centre)
        return _line_up(self.name, friends, foes)


@lru_cache(1024)  # Each change of a war's record compares its old line with its new one.
def _line_up(name: str, friends: tuple[str, ...], foes: tuple[str, ...]) -> str:
    return say("{name} sets {friends} against {foes}.", name=name, friends=friends, foes=foes)


@lru_cache(1024)
def _at_the_fronts(
    fronts: tuple[Pair, ...], friends: tuple[str, ...], foes: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    in_it = {*chain.from_iterable(fronts)}
    return tuple(it for it in friends if it in in_it), tuple(it for it in foes if it in in_it)
