"""Who fights whom in an event's war, and which of the host's news belongs to it."""

from typing import ClassVar, Self

import attrs

from eventcore import Lasting, listed, on
from eventcore_eu_period6 import history
from eventcore_eu_period6.countries import as_power, at_war, player
from eventcore_eu_period6.phases import EVENTS, MONARCHS, PEACE
from eventcore_eu_period6.signals import CapitalCaptured, PeaceMade, ProvinceCaptured, WarDeclared
from eventcore_eu_period6.vocabulary import Power
from eventcore_eu_period6.world import Ctx, Now, World


@attrs.frozen
class War:
    """The record of one event's war.

    Each such war turns on one country, or on SPA and its heir. It is over when they are out.

    Attributes:
        centre: That country or those two.
        first_turn: The first turn whose diplomacy phase it sees.
        may_oppose: Those whose war with the centre is this war, unless they join another's.
        may_help: Likewise, those whose war with one of its foes is.
        friends: The centre and all who have fought on its side.
        foes: All who have fought against it, in the order in which they joined.
        fronts: Each friend and foe who are still at war.
        peaces: The peaces so far, cut down to the countries whose fronts they closed.
        old_peaces: How many of them were signed before the latest peace phase.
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
    old_peaces: int = 0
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
        """This war, joined by those of `may_oppose` who are fighting the centre already.

        So is the power that plays either side, if it is at war with the other.
        """
        war, country = self, self.centre[0]
        for foe in self.may_oppose:
            if at_war(world, country, foe):
                helpers = ((country, player(world, foe)), (player(world, country), foe))
                for one, other in ((country, foe), *helpers):
                    if one and other and at_war(world, one, other) and war._fits(one, other):
                        war = war.with_front(world, one, other)
        return war

    def with_front(self, world: World, friend: str, foe: str) -> Self:
        """This war, with two more countries at war. The friend may have been a foe."""
        return attrs.evolve(
            self,
            friends=tuple(dict.fromkeys((*self.friends, friend))),
            foes=tuple(it for it in dict.fromkeys((*self.foes, foe)) if it != friend),
            fronts=tuple(dict.fromkeys((*self.fronts, (friend, foe)))),
        ).with_players(world)

    def with_players(self, world: World) -> Self:
        """This war, with a note of who now plays each country in it."""
        present = {it: power for it in self.fighting if (power := player(world, it))}
        return attrs.evolve(self, players=tuple((dict(self.players) | present).items()))

    def without(self, closed: list[tuple[str, str]]) -> Self:
        """This war, with some fronts closed."""
        return attrs.evolve(self, fronts=tuple(it for it in self.fronts if it not in closed))

    def before_talks(self, world: World) -> Self:
        """This war as a peace phase begins, less the conquests that older peaces have settled."""
        taken = tuple((it, by) for it, by in self.taken if at_war(world, by, world.owner(it) or by))
        return attrs.evolve(self.with_players(world), taken=taken, old_peaces=len(self.peaces))

    def front_of(self, news: WarDeclared) -> tuple[str, str] | None:
        """The friend and the foe of a declaration, if it is part of this war."""
        attacker, target, ally_of = news.attacker, news.target, news.ally_of
        for friend, foe in ((attacker, target), (target, attacker)):
            if not self._fits(friend, foe):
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

    def verdict(self, country: str) -> PeaceMade | None:
        """The peace that says whether a country won or lost.

        Of several in its last peace phase, in whatever order the host reports them, one with
        a major power counts before one with minors, and then the higher level.
        """

        def weight(peace: PeaceMade) -> tuple[bool, int]:
            return any(map(as_power, peace.opponents(country))), peace.level

        signed = [it for it in reversed(self.peaces) if it.opponents(country)]
        latest = [it for it in signed if it in self.peaces[self.old_peaces :]]
        return max(latest or signed[:1], key=weight, default=None)

    def margin(self, country: str) -> int:
        """The level by which a country won the war, negative if it lost."""
        verdict = self.verdict(country)
        return verdict.margin(country) if verdict else 0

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

    def _fits(self, friend: str, foe: str) -> bool:
        return friend not in self.foes and foe not in self.friends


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

    def fronts_at_stake(self) -> tuple[tuple[str, str], ...]:
        """The friends and foes between whom a peace is a peace of this war."""
        return self.war.fronts

    @on(PEACE)
    def take_stock(self, ctx: Ctx) -> None:
        self.update(ctx, self.war.before_talks(ctx.world))

    @on(WarDeclared)
    def open_front(self, ctx: Ctx, news: WarDeclared) -> None:
        if front := self.war.front_of(news):
            self.update(ctx, self.war.with_front(ctx.world, *front))

    @on(PeaceMade)
    def close_fronts(self, ctx: Ctx, news: PeaceMade) -> None:
        closed = [front for front in self.fronts_at_stake() if news.between(*front)]
        if not closed:
            return
        signed = {country for front in closed for country in front}
        peace = attrs.evolve(
            news,
            winners=tuple(it for it in news.winners if it in signed),
            losers=tuple(it for it in news.losers if it in signed),
            cessions=tuple(it for it in news.cessions if {it.giver, it.taker} <= signed),
        )
        # A peace may itself move a minor on the track, so those noted before the talks are paid.
        war = self.war if ctx.phase == PEACE else self.war.with_players(ctx.world)
        war = attrs.evolve(war.without(closed), peaces=(*war.peaces, peace))
        after = attrs.evolve(self, war=war)
        after.at_peace(ctx, peace)
        self.go_on_as(ctx, after)

    @on(ProvinceCaptured, CapitalCaptured)
    def note_conquest(self, ctx: Ctx, news: ProvinceCaptured | CapitalCaptured) -> None:
        province = (
            news.province if isinstance(news, ProvinceCaptured) else ctx.world.capital(news.country)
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
            ctx.replace(self, after)
        else:
            after.at_end(ctx)
            self.close(ctx)

    def close(self, ctx: Ctx) -> None:
        """End the event."""
        ctx.end(self)
        history.finish(ctx, self.event)
