"""What the events with a war share: deciding which news is theirs, and ending with the war."""

from collections.abc import Iterable
from typing import ClassVar, Self

import attrs

from eventcore import on
from eventcore_eu_period6 import history
from eventcore_eu_period6.bonds import against_tie
from eventcore_eu_period6.control import next_in_line, settle_sides
from eventcore_eu_period6.countries import player, sovereign
from eventcore_eu_period6.grants import diplomacy_is_ahead, this_turn
from eventcore_eu_period6.joined_war import part_in, war_as_it_stands
from eventcore_eu_period6.modifiers import CasusBelli
from eventcore_eu_period6.phases import PEACE
from eventcore_eu_period6.signals import CapitalCaptured, PeaceMade, ProvinceCaptured, WarDeclared
from eventcore_eu_period6.under_way import CannotJoin, UnderWay
from eventcore_eu_period6.vocabulary import Power
from eventcore_eu_period6.wars import Pair, War, WarInForce, cut_down
from eventcore_eu_period6.world import Ctx, Now


@attrs.frozen
class RunningWar(WarInForce):
    """The base of each event that lasts as long as its war."""

    # A subclass's handlers run after these, so they see the updated record. A save names a waiting
    # handler by its place among those of the same trigger, so add new ones only at the very end.

    war: War

    # What a subclass can change

    waits_for_an_attack: ClassVar[bool] = False
    """Whether the event leaves the first declaration to the diplomacy phase."""

    def first_claim(self, minor: str) -> Power | None:
        """Return the power that the event names as the player of a neutral minor, if any."""
        return None

    def after_signing(self, peace: PeaceMade) -> Self:
        """Return this value with what it must keep of a whole peace, other wars included."""
        return self

    def at_peace(self, ctx: Ctx, peace: PeaceMade) -> None:
        """Apply the clauses for any peace of this war, separate or final."""

    def at_end(self, ctx: Ctx) -> None:
        """Apply the clauses for the end of the war, once."""

    def ends_by_itself(self, now: Now) -> bool:
        """Return True if the event makes the peace itself at the end of this peace phase."""
        return False

    def fronts_at_stake(self) -> tuple[Pair, ...]:
        """Return the friends and foes between whom a peace is a peace of this war."""
        return self.war.fronts

    def gives_cb(self, now: Now, country: str) -> bool:
        """Return True if one of `may_oppose` has this event's CB against the centre this turn."""
        return self.war.turn(now) <= 1

    def invites(self, now: Now, attacker: str, target: str) -> bool:
        """Return True if the event expects a declaration that names no ally and no event.

        A power, or the Habsburgs, must have the event's CB or come to help a minor that it plays.
        A minor that the event names needs neither, until it has made its peace.
        """
        war, world = self.war, now.world
        for named, other in ((attacker, target), (target, attacker)):
            if named in war.may_oppose and other in war.centre:
                if sovereign(world, named):
                    return named == attacker and self.gives_cb(now, named)
                return not any(it.between(named, other) for it in war.peaces)
        friends, foes = war.sides
        if attacker not in war.may_help or target not in foes:
            return False
        helps = any(player(world, it) == attacker for it in friends)
        return helps or CasusBelli(attacker, target) in now.in_force(CasusBelli)

    # Declarations

    @on(WarDeclared)
    def open_front(self, ctx: Ctx, news: WarDeclared) -> None:
        attacker, target, war = news.attacker, news.target, self.war
        if self.concerns(ctx, news):
            front = self.as_front(attacker, target, news.ally_of)
            if front and not self.against_front(ctx, *front):
                self.update(ctx, war.with_front(ctx.world, *front))
            elif front or news.events:
                text = "{name} cannot count it: {attacker} and {target} fit no two sides."
                ctx.note(self.say(text, attacker=attacker, target=target))
        elif _is_plain(ctx, news) and attacker in war.may_oppose and target in war.centre:
            text = (
                "{attacker} uses no CB of event {event} and names no ally, "
                "so its war with {target} is not that event's."
            )
            ctx.note(self.say(text, attacker=attacker, target=target))
        # A host makes its declarations on its own board, so the players are parted afterwards.
        settle_sides(ctx, attacker, target)

    def concerns(self, now: Now, news: WarDeclared) -> bool:
        """Return True if a declaration is part of this war. The first test that applies decides."""
        attacker, target = news.attacker, news.target
        if news.events is not None:
            return self.event in news.events
        if news.ally_of is not None:
            return news.ally_of in self.war.sides_of(target)[1]
        reasons = [it.events for it in _rights(now, news)]
        if reasons and None not in reasons:
            return any(events and self.event in events for events in reasons)
        return self.invites(now, attacker, target) or attacker in self.war.sides_of(target)[1]

    def as_front(self, country: str, other: str, ally: str | None = None) -> Pair | None:
        """Return two enemies as friend and foe, if this war shows which is which."""
        war = self.war
        if war.can_face(country, other) and (other in war.foes or {country, ally} & {*war.friends}):
            return country, other
        if war.can_face(other, country) and (other in war.friends or {country, ally} & {*war.foes}):
            return other, country
        return None

    def against_front(self, now: Now, friend: str, foe: str) -> str | None:
        """Return why a new front is impossible: it would part a power from its own vassal."""
        friends, foes = self.war.sides
        return against_tie(now, friend, foes) or against_tie(now, foe, friends)

    def has_joined(self, now: Now, news: WarDeclared) -> bool:
        """Return True if a declaration has opened a front of this war."""
        return self.war.has_front(news.attacker, news.target) and self.concerns(now, news)

    def englands_answer(self, now: Now, news: WarDeclared) -> CasusBelli | None:
        """Return the English CB that a French attack on the centre gives, but for another cause."""
        if news.attacker != Power.FRA or news.target not in self.war.centre:
            return None
        if self.has_joined(now, news):
            return CasusBelli(Power.ENG, Power.FRA, events=(self.event,))
        return CasusBelli(Power.ENG, Power.FRA, events=()) if _is_plain(now, news) else None

    def give_cb(self, ctx: Ctx, holder: str, target: str) -> None:
        """Give a country a free CB for this turn, with which it joins this war."""
        this_turn(ctx, CasusBelli(holder, target, events=(self.event,)))

    # Peaces

    @on(PEACE)
    def prepare_for_talks(self, ctx: Ctx) -> None:
        self.update(ctx, self.war.with_players(ctx.world).without_settled_conquests(ctx.world))

    @on(PeaceMade)
    def close_fronts(self, ctx: Ctx, news: PeaceMade) -> None:
        war, named = self.war, self.event in (news.events or ())
        closed = [front for front in self.fronts_at_stake() if news.between(*front)]
        if named and not closed:
            # The host counts an older war of one of the countries as part of this one.
            fronts = (self.as_front(one, two) for one in news.winners for two in news.losers)
            closed = [it for it in fronts if it and not any(p.between(*it) for p in war.peaces)]
            for front in closed:
                war = war.with_front(ctx.world, *front)
        if not closed:
            return
        # A peace may itself move a minor on the track, so those noted before the talks are paid.
        war = (war if ctx.phase == PEACE else war.with_players(ctx.world)).without(closed)
        if named or news.events is None:
            peace = cut_down(news, {country for front in closed for country in front})
            after = attrs.evolve(self, war=attrs.evolve(war, peaces=(*war.peaces, peace)))
            after = after.after_signing(news)
            after.at_peace(ctx, peace)
        else:
            # The two are at peace on the board, but the result is another event's.
            after = attrs.evolve(self, war=war)
        self.go_on_as(ctx, after)

    # Keeping the record

    def announce(self, ctx: Ctx, terms: Iterable[str]) -> None:
        """Put this war in force, and tell the players the clauses that come later."""
        ctx.begin(self)
        for clause in terms:
            ctx.note(clause)

    def resumed(self, now: Now, state: UnderWay) -> Self:
        """Return this new war as it stands for a group that joins in the middle of it."""
        running = attrs.evolve(self, war=war_as_it_stands(now.world, self.war, state))
        awaited = self.waits_for_an_attack and diplomacy_is_ahead(now, state.since)
        if not (running.war.enemies or awaited):
            text = (
                "The board shows no war of {centre} with an opponent in event "
                "{event}. Put that war on the board first."
            )
            raise CannotJoin(self.say(text, centre=self.war.centre))
        for peace in state.peaces:
            peaces = (*running.war.peaces, part_in(running.war, peace))
            running = attrs.evolve(running, war=attrs.evolve(running.war, peaces=peaces))
            running = running.after_signing(peace)
        for country in (*running.war.friends, *running.war.foes):
            running = running.with_player_for(now, country)
        return running

    def with_player_for(self, now: Now, country: str) -> Self:
        """Note who scores for a minor that nobody is said to play: the power that would get it."""
        war = self.war
        if war.player(now.world, country):
            return self
        other_side = war.foes if country in war.friends else war.friends
        barred = [power for it in other_side if (power := war.player(now.world, it))]
        power = next_in_line(now, country, self.first_claim(country), barred)
        players = (*war.players, (country, power)) if power else war.players
        return attrs.evolve(self, war=attrs.evolve(war, players=players))

    def update(self, ctx: Ctx, war: War) -> None:
        """Put a changed record of the war in force."""
        if war is not self.war:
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


def _rights(now: Now, news: WarDeclared) -> list[CasusBelli]:
    own = (it for it in now.in_force(CasusBelli) if it.holder == news.attacker)
    return [it for it in own if news.target in (it.target, it.together_with)]


def _is_plain(now: Now, news: WarDeclared) -> bool:
    """Return True if a declaration names no ally and no event, and no event gives a CB for it."""
    return news.ally_of is None and news.events is None and not _rights(now, news)


class WarOfConquest(RunningWar):
    """The base of each war whose clauses ask who has conquered a province.

    It keeps the reports, because the host has cleared the board by the time it reports a peace.
    """

    __slots__ = ()
    prize: ClassVar[str | None] = None
    """The one province that the clauses ask about. Without it, they may ask about any."""

    def resumed(self, now: Now, state: UnderWay) -> Self:
        running, prize = super().resumed(now, state), self.prize
        holder = prize and now.world.holder(prize)
        if prize and holder and holder != now.world.owner(prize):
            taken = ((prize, holder if running.has_conquered(now, holder, prize) else ""),)
            return attrs.evolve(running, war=attrs.evolve(running.war, taken=taken))
        return running

    @on(ProvinceCaptured, CapitalCaptured)
    def note_conquest(self, ctx: Ctx, news: ProvinceCaptured | CapitalCaptured) -> None:
        province = (
            news.province if isinstance(news, ProvinceCaptured) else ctx.world.capital(news.country)
        )
        if not province or self.prize not in (None, province):
            return
        if news.events is None:
            counts = not self.taken_in_another_war(ctx, province, news.by)
        else:
            counts = self.event in news.events
        taken = dict(self.war.taken) | {province: news.by if counts else ""}
        self.update(ctx, attrs.evolve(self.war, taken=tuple(taken.items())))

    def has_conquered(self, now: Now, country: str, province: str | None) -> bool:
        """Return True if a country holds a province by a conquest that counts for this war."""
        if province is None:
            return False
        if (reported := dict(self.war.taken).get(province)) is not None:
            return reported == country
        held = now.world.holder(province) == country
        return held and not self.taken_in_another_war(now, province, country)

    def taken_in_another_war(self, now: Now, province: str, by: str) -> bool:
        """Return True if conqueror and owner are enemies in another event's war only."""
        owner = now.world.owner(province)
        if owner is None or self.war.has_front(by, owner):
            return False
        return any(it.war.has_front(by, owner) for it in now.in_force(WarInForce))
