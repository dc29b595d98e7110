"""Who fights whom in an event's war, and which of the host's news belongs to it."""

from typing import ClassVar, Self

import attrs

from eventcore import Lasting, on
from eventcore_eu_period6 import history
from eventcore_eu_period6.countries import as_power, at_war, player
from eventcore_eu_period6.phases import EVENTS, MONARCHS
from eventcore_eu_period6.signals import CapitalTaken, PeaceMade, ProvinceTaken, WarDeclared
from eventcore_eu_period6.terms import Power, listed
from eventcore_eu_period6.world import Ctx, Now, World


@attrs.frozen
class War:
    """The record of one event's war.

    Each such war turns on one country, or on SPA and its heir. It is over when they are out.

    Attributes:
        centre: That country or those two.
        first_turn: The first turn whose diplomacy phase it sees.
        may_oppose: Those whose war with the centre is this war, called as allies or not.
        may_help: Likewise, those whose war with one of its foes is.
        friends: The centre and all who have fought on its side.
        foes: All who have fought against it, in the order in which they joined.
        fronts: Each friend and foe who are still at war.
        peaces: The peaces so far, cut down to the countries whose fronts they closed.
        players: Who last played each country, for one that is scored after it has left.
        taken: The latest conqueror of each province that the host has reported.
    """

    centre: tuple[str, ...]
    first_turn: int
    may_oppose: tuple[str, ...]
    may_help: tuple[str, ...] = ()
    friends: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    fronts: tuple[tuple[str, str], ...] = ()
    peaces: tuple[PeaceMade, ...] = ()
    players: tuple[tuple[str, Power], ...] = ()
    taken: tuple[tuple[str, str], ...] = ()

    @classmethod
    def around(
        cls, now: Now, *centre: str, may_oppose: tuple[str, ...], may_help: tuple[str, ...] = ()
    ) -> Self:
        """A war that nobody has joined yet."""
        # An event that is played by hand late in a turn has its first turn in the next one.
        late = now.phase not in (None, MONARCHS, EVENTS)
        return cls(centre, now.turn + late, may_oppose, may_help, friends=centre)

    def with_present_foes(self, world: World) -> Self:
        """This war, joined by those of `may_oppose` who are fighting the centre already."""
        war, country = self, self.centre[0]
        for foe in self.may_oppose:
            if at_war(world, country, foe):
                war = war.with_front(world, country, foe)
        return war

    def with_front(self, world: World, friend: str, foe: str) -> Self:
        """This war, with two more countries at war."""
        return attrs.evolve(
            self,
            friends=tuple(dict.fromkeys((*self.friends, friend))),
            foes=tuple(dict.fromkeys((*self.foes, foe))),
            fronts=tuple(dict.fromkeys((*self.fronts, (friend, foe)))),
        )._with_players(world)

    def without(self, world: World, closed: list[tuple[str, str]]) -> Self:
        """This war, with some fronts closed."""
        fronts = tuple(front for front in self.fronts if front not in closed)
        return attrs.evolve(self._with_players(world), fronts=fronts)

    def without_idle_conquests(self, world: World) -> Self:
        """This war, less the reports of conquests that a peace has settled."""
        taken = [(it, by) for it, by in self.taken if at_war(world, by, world.owner(it) or by)]
        return attrs.evolve(self, taken=tuple(taken))

    def front_of(self, news: WarDeclared) -> tuple[str, str] | None:
        """The friend and the foe of a declaration, if it is part of this war."""
        attacker, defender, ally_of = news.attacker, news.defender, news.ally_of
        for friend, foe in ((attacker, defender), (defender, attacker)):
            if friend in self.foes or foe in self.friends:
                continue
            if friend in self.friends and foe in self.foes:
                belongs = True
            elif ally_of is not None:
                helped, fought = (ally_of, foe) if friend == attacker else (friend, ally_of)
                belongs = helped in self.friends and fought in self.foes
            else:
                belongs = (friend in self.centre and foe in self.may_oppose) or (
                    foe in self.foes and friend in self.may_help
                )
            if belongs:
                return friend, foe
        return None

    def turn(self, now: Now) -> int:
        """The turn of the war, from 1."""
        return now.turn - self.first_turn + 1

    @property
    def fighting(self) -> tuple[str, ...]:
        """Everyone who is still in the war, friends first."""
        active = {country for front in self.fronts for country in front}
        return tuple(country for country in (*self.friends, *self.foes) if country in active)

    @property
    def sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The friends and the foes who are still in the war."""
        fighting = self.fighting
        friends = tuple(country for country in fighting if country in self.friends)
        return friends, fighting[len(friends) :]

    @property
    def enemies(self) -> tuple[str, ...]:
        """The foes who are still at war with the centre."""
        return tuple(dict.fromkeys(foe for friend, foe in self.fronts if friend in self.centre))

    @property
    def minors_only(self) -> bool:
        """Whether no major power is in the war."""
        return not any(map(as_power, self.fighting))

    def involved(self, country: str) -> bool:
        """Whether a country has taken part, on either side."""
        return country in self.friends or country in self.foes

    def margin(self, country: str) -> int:
        """The level by which a country won its last peace, negative if it lost."""
        signed = [it for it in self.peaces if country in (*it.winners, *it.losers)]
        return signed[-1].margin(country) if signed else 0

    def annexed(self, *, by: str, of: str | None = None) -> list[str]:
        """The provinces that a country has gained in this war, or only those of one country."""
        cessions = [cession for peace in self.peaces for cession in peace.cessions]
        return [it.province for it in cessions if it.taker == by and of in (None, it.giver)]

    def player(self, world: World, country: str) -> Power | None:
        """Who plays a country in this war, or did when it left."""
        return dict(self.players).get(country) or player(world, country)

    def holder(self, world: World, province: str | None) -> str | None:
        """Who has conquered a province. A report counts first: a peace clears the board."""
        return province and (dict(self.taken).get(province) or world.holder(province))

    def _with_players(self, world: World) -> Self:
        present = {it: power for it in self.fighting if (power := player(world, it))}
        return attrs.evolve(self, players=tuple((dict(self.players) | present).items()))


@attrs.frozen
class RunningWar(Lasting):
    """An event that lasts as long as its war. Its own handlers see the war brought up to date."""

    event: ClassVar[str]
    name: ClassVar[str]
    war: War

    def __str__(self) -> str:
        war = self.war
        if not war.enemies:
            return f"{self.name} hangs over {listed(war.centre)}."
        friends, foes = war.sides
        return f"{self.name} sets {listed(friends)} against {listed(foes)}."

    def at_peace(self, ctx: Ctx, peace: PeaceMade) -> None:
        """Apply the clauses for any peace of this war, separate or final."""

    def at_end(self, ctx: Ctx) -> None:
        """Apply the clauses for the end of the war, once."""

    @on(WarDeclared)
    def open_front(self, ctx: Ctx, news: WarDeclared) -> None:
        if front := self.war.front_of(news):
            self.update(ctx, self.war.with_front(ctx.world, *front))

    @on(PeaceMade)
    def close_fronts(self, ctx: Ctx, news: PeaceMade) -> None:
        closed = [front for front in self.war.fronts if news.between(*front)]
        if not closed:
            return
        signed = {country for front in closed for country in front}
        peace = attrs.evolve(
            news,
            winners=tuple(it for it in news.winners if it in signed),
            losers=tuple(it for it in news.losers if it in signed),
            cessions=tuple(it for it in news.cessions if {it.giver, it.taker} <= signed),
        )
        war = attrs.evolve(self.war.without(ctx.world, closed), peaces=(*self.war.peaces, peace))
        after = attrs.evolve(self, war=war)
        after.at_peace(ctx, peace)
        self.go_on_as(ctx, after)

    @on(ProvinceTaken, CapitalTaken)
    def note_conquest(self, ctx: Ctx, news: ProvinceTaken | CapitalTaken) -> None:
        province = (
            news.province if isinstance(news, ProvinceTaken) else ctx.world.capital(news.country)
        )
        if province:
            taken = dict(self.war.taken) | {province: news.by}
            self.update(ctx, attrs.evolve(self.war, taken=tuple(taken.items())))

    def update(self, ctx: Ctx, war: War) -> None:
        """Keep a changed record of the war."""
        ctx.replace(self, attrs.evolve(self, war=war))

    def go_on_as(self, ctx: Ctx, after: Self) -> None:
        """Carry on after fronts have closed, or end if the centre has no enemy left."""
        if after.war.enemies:
            war = after.war.without_idle_conquests(ctx.world)
            ctx.replace(self, attrs.evolve(after, war=war))
        else:
            after.at_end(ctx)
            self.close(ctx)

    def close(self, ctx: Ctx) -> None:
        """End the event."""
        ctx.end(self)
        history.finish(ctx, self.event)
