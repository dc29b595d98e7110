"""A host of Europa Universalis that does what the stand-in avoids.

It uses any CB that is offered, joins wars on any side, starts wars of its own, moves minors on
the tracks, and makes separate peaces. All its chance is keyed by the seed and the moment, so two
hosts with one seed go on alike from equal positions.
"""

import copy
from collections import Counter
from random import Random

import eventcore
import eventcore_eu_period6 as eu
from eventcore import records
from eventcore_eu_period6 import Cession, Power, Rebels, Status, effects, modifiers, signals
from eventcore_eu_period6.pieces import Country, Place
from war_diary import POWERS, Diary, player

GAME = eu.load(options={"events_per_turn": 0})
NUMBERS = {GAME.event(it).id: number for number, it in eu.tables.BY_NUMBER.items()}
WARS = {
    "1:VI": "Sweden",
    "3:VI": "SPA",
    "4:VI": "Poland",
    "9:VI": None,
    "11:VI": "Prussia",
    "13:VI": "TUR",
}
DRAWN = [
    id for id, it in NUMBERS.items() if it in (*WARS, "5:VI", "6:VI", "8:VI", "10:VI", "16:VI")
]
FEUDS = [
    ("ENG", "Hannover"),
    ("FRA", "Lorraine"),
    ("FRA", "Poland"),
    ("RUS", "Sweden"),
    ("FRA", "ENG"),
]
LAST_TURN = 12


def position(seed):
    """The board of 1700 with each form of Austria in turn, and in every other game Cossacks."""
    board = eu.Position.demo()
    board.leaders["Friedrich II"] = "Prussia"
    if seed % 3 == 1:
        board.apply(effects.EndHabsburgBond())
    elif seed % 3 == 2:
        board.habsburgs, board.imperial_crown = False, "AUT"
        board.countries["AUT"] = board.countries.pop("Austria")
        for province in board.provinces_of("Austria"):
            board.change_place(province, owner="AUT")
    if seed % 2:
        board.countries["Cossacks"] = Country(capital="Sich")
        board.places["Sich"] = Place(owner="Cossacks")
    return board


class UnrulyHost:
    """Plays one game, and is its world, its dice and its decider.

    Attributes:
        wars: The diary of each event's war that is going on.
        over: Those of the wars that have ended.
        faults: Each broken invariant.
        seen: How often each hard case has come up.
    """

    source = "unruly host"

    def __init__(self, seed):
        self.seed, self.board = seed, position(seed)
        self.wars, self.over, self.faults, self.seen = {}, [], [], Counter()
        self.givers, self.points = [], Counter()
        self.start_a_session()

    def start_a_session(self):
        self.read, self.intent, self.uses = 0, None, Counter()
        self.session = eventcore.Session(GAME, world=World(self), dice=self, decider=self.decide)

    def twin(self):
        """The same host with the same board and diaries, and a session that has not begun."""
        twin = copy.copy(self)
        twin.board, twin.wars = self.board.copy(), copy.deepcopy(self.wars)
        twin.over, twin.faults, twin.seen, twin.givers = [], [], Counter(), []
        twin.points = self.points.copy()
        twin.start_a_session()
        return twin

    # Chance

    def chance(self, *about):
        key = (self.seed, self.session.turn, self.session.phase, *about)
        self.uses[key] += 1
        return Random(repr((key, self.uses[key])))

    def roll(self, dice, avoid, why):
        return dice.roll(self.chance(why).randrange, avoid)

    def pick(self, labels, weights, why):
        return self.chance(why).randrange(len(labels))

    def decide(self, decision):
        random = self.chance(decision.prompt)
        wanted = [it for it in decision.options if it == "Poland" and "crown" in decision.prompt]
        return random.choice(
            wanted if wanted and random.random() < 0.4 else sorted(decision.options)
        )

    # Playing

    def play(self, until=LAST_TURN):
        while self.session.turn <= until and not self.faults:
            for act in (self.monarchs, self.events, self.diplomacy, self.military, self.peace):
                self.call(self.session.advance, act.__name__)
                act(self.chance("host"))
            self.call(self.session.play_turn)
        return self

    def monarchs(self, random):
        if random.random() < 0.4:
            self.call(self.session.notify, signals.MonarchDied(Power.RUS))

    def events(self, random):
        left = [it for it in DRAWN if not self.session.is_marked_off(it)]
        for event in random.sample(left, min(len(left), random.randint(1, 2))):
            if self.session.turn < LAST_TURN:
                self.call(self.session.trigger, event)

    def diplomacy(self, random):
        board, countries = self.board, self.countries()
        minors = [it for it in countries if not self.master(it) and not board.enemies_of(it)]
        for minor in random.sample(minors, min(len(minors), 2)):
            move = minor, random.choice([Status.MA, Status.EG]), random.choice(board.powers())
            if minor != "Scotland" and eu.may_have_status(self.session, *move):
                board.apply(effects.SetStatus(*move))
        for _ in range(2):
            rights = [it for country in countries for it in eu.casus_belli(self.session, country)]
            for right in sorted(rights, key=str):
                if random.random() < 0.5 and right in eu.casus_belli(self.session, right.holder):
                    self.use(right, says_which=random.random() < 0.5)
        for event in sorted(self.wars):
            if event in self.wars and self.wars[event].fronts and random.random() < 0.6:
                ally, target = random.sample(random.choice(sorted(self.wars[event].fronts)), 2)
                self.join(
                    random.choice([player(board, ally) or "HOL", random.choice(countries)]),
                    target,
                    ally,
                )
        for pair in (random.choice(FEUDS), random.sample(countries, 2)):
            if random.random() < 0.4:
                self.quarrel(*pair)

    def use(self, right, says_which):
        targets = (right.target, right.together_with)
        target = next(it for it in targets if it not in self.board.enemies_of(right.holder))
        events = {giver for it, giver in self.givers if it == right and right.events != ()}
        if right.ally_of and not says_which:
            events = self.wars_of(right.ally_of, target)
            if not self.can_join(right.holder, target, events):
                return
        elif (
            not says_which
            and sum(target in (it.target, it.together_with) for it in self.rights(right.holder)) > 1
        ):
            says_which = True
        [named] = (it.events for it in eu.casus_belli(self.session, right.holder) if it == right)
        self.seen["a CB against one's own minor"] += player(self.board, target) == right.holder
        self.declare(
            signals.WarDeclared(right.holder, target, right.ally_of, named if says_which else None),
            events,
        )
        if right.once:
            self.session.use(right)

    def join(self, attacker, target, ally):
        events = self.wars_of(ally, target)
        if attacker not in (ally, target) and self.can_join(attacker, target, events):
            self.declare(signals.WarDeclared(attacker, target, ally), events)

    def quarrel(self, attacker, target):
        """Start a war that is no event's. Say so only where the manual asks for that."""
        board = self.board
        mine = player(board, attacker)
        if not board.exists(target) or target in board.enemies_of(attacker):
            return
        if (mine and mine == player(board, target)) or not self.can_join(attacker, target, ()):
            return
        helps = any(
            player(board, it) == attacker for war in self.wars.values() for it in war.facing(target)
        )
        plain = {attacker, target} - POWERS <= {target} and not (helps or self.rights(attacker))
        plain = plain and attacker not in ("SPA", "TUR")
        self.seen["a plain declaration"] += plain
        self.declare(
            signals.WarDeclared(attacker, target, events=None if plain else ()),
            self.wars_of(attacker, target) if plain else (),
        )

    def declare(self, news, events):
        self.board.apply(effects.DeclareWar(news.attacker, news.target))
        self.intent = events
        self.call(self.session.notify, news)

    def military(self, random):
        board = self.board
        if "1:VI" in self.wars and random.random() < 0.4:
            land = "Sich" if board.exists("Cossacks") else "Ukraine"
            self.call(self.session.notify, signals.ProvinceEntered(land, "Sweden"))
        for war in board.wars:
            by, enemy = random.sample([war.attacker, war.target], 2)
            if enemy == "Sweden" and random.random() < 0.7:
                by, enemy = enemy, by
            goal = random.choice([board.capital(enemy), *sorted(board.provinces_of(enemy))])
            if board.holder(goal) == enemy and random.random() < 0.6:
                board.change_place(goal, occupier=by)
                self.call(self.session.notify, signals.ProvinceCaptured(goal, by))
        for rebels in (Rebels.JACOBITES, Rebels.MAZEPPA):
            if (revolts := sorted(board.revolts_of(rebels))) and random.random() < 0.3:
                board.revolt_counters = tuple(
                    it for it in board.revolt_counters if it.rebels != rebels
                )
                board.units = tuple(it for it in board.units if it.side != rebels)
                self.call(self.session.notify, signals.RevoltEnded(revolts[0], rebels))

    def peace(self, random):
        for event in sorted(self.wars):
            if (war := self.wars.get(event)) and war.fronts and random.random() < 0.15:
                self.sign(
                    random,
                    *(
                        [it for it in some if it in war.fighting]
                        for some in (war.side, war.opponents)
                    ),
                )
        for war in self.board.wars:
            due = self.session.turn == LAST_TURN or random.random() < 0.3
            if due and war.target in self.board.enemies_of(war.attacker):
                self.sign(random, [war.attacker], [war.target])

    def sign(self, random, *sides):
        board, level = self.board, random.choice([0, 0, 1, 2, 3, 4, 5, 5])
        winners, losers = map(tuple, random.sample(sides, 2))
        land = sorted({*board.provinces_of(losers[0])} - {board.capital(losers[0])})
        spoils = random.sample(land, min(len(land), (level + 1) // 3))
        cessions = tuple(Cession(it, losers[0], winners[0]) for it in spoils)
        peace = signals.PeaceMade(winners, losers, level, cessions, enforced=level == 5)
        if not all(eu.would_accept(self.session, it, peace) for it in losers):
            peace = signals.PeaceMade(winners, losers)
        board.apply(effects.MakePeace(winners, losers))
        for cession in peace.cessions:
            board.apply(effects.Annex(cession.province, cession.taker))
        self.call(self.session.notify, peace)

    # What the host knows

    def countries(self):
        return sorted(filter(self.board.exists, self.board.countries))

    def master(self, country):
        if country in POWERS or (country == "Austria" and self.board.habsburgs):
            return player(self.board, country)
        vassals = self.session.in_force(modifiers.PermanentVassal)
        return next((it.power for it in vassals if it.minor == country), None)

    def rights(self, holder):
        return [it for it in self.session.in_force(modifiers.CasusBelli) if it.holder == holder]

    def wars_of(self, ally, target):
        return {event for event, war in self.wars.items() if ally in war.facing(target)}

    def can_join(self, attacker, target, events):
        """False if the events forbid it, or if it is bound to a country on the target's side."""
        wars = [self.wars[it] for it in events]
        others = [it for war in wars for ally in war.facing(target) for it in war.facing(ally)]
        bound = self.master(attacker) and self.master(attacker) in map(self.master, others)
        return not bound and eu.may_declare_war(self.session, attacker, target)

    # Keeping the diaries

    def call(self, method, *arguments):
        self.before = self.board.copy()
        method(*arguments)
        new, self.read = self.session.log[self.read :], len(self.session.log)
        for record in new:
            self.note(record, NUMBERS.get(getattr(record, "event", None)))
        for war in self.wars.values():
            if self.session.phase != "peace" or method == self.session.advance:
                war.players |= players(self.board, war)
        self.faults += faults_now(self)

    def note(self, record, event):
        war = self.wars.get(event)
        match record:
            case records.Began(value=modifiers.CasusBelli() as right):
                self.givers.append((right, event))
                if self.master(right.holder) and self.master(right.holder) in map(
                    self.master, (right.target, right.together_with)
                ):
                    self.faults.append(f"a CB against one's own vassal: {right}")
            case records.Ended(value=modifiers.CasusBelli() as right):
                self.givers.remove((right, event if (right, event) in self.givers else None))
            case records.Began(value=value) if hasattr(value, "war") and event not in self.wars:
                centre = [WARS[event] or ("AUT" if self.board.exists("AUT") else "Austria")]
                self.wars[event] = war = Diary(event, record.turn, centre, [*centre])
                self.open(war)
            case records.Ended(value=value) if hasattr(value, "war"):
                self.over.append(self.wars.pop(event))
                if war.fighting & {*war.centre}:
                    self.faults.append(f"{event} has ended while its war goes on")
            case records.Notified(signal=signals.WarDeclared() as news):
                events, self.intent = news.events if self.intent is None else self.intent, None
                self.note_war(news, events)
            case records.Notified(signal=signals.PeaceMade() as peace):
                for it in self.wars.values():
                    if self.session.phase != "peace":
                        it.players |= players(self.before, it)
                    it.sign(peace)
            case records.Emitted(effect=effects.Enthrone("SPA", monarch)):
                self.heir = monarch.split()[-1]
            case records.Emitted(effect=effects.MakeTruce()):
                war.fronts.remove(("Sweden", "Denmark"))
                war.notes["truce"] = record.turn
            case records.Emitted(effect=effects.PlaceRevolt(rebels=Rebels.MAZEPPA)):
                war.notes["cossacks_raised"] = True
            case records.Emitted(effect=effects.ChangeVP(power, amount, reason)):
                self.points[event, power, reason] += amount
            case records.Decided(prompt=prompt, answer=answer):
                self.note_answer(
                    self.wars.get("1:VI" if "Cossacks" in prompt else "3:VI"), prompt, answer
                )

    def open(self, war):
        if war.event == "3:VI":
            war.centre.append(self.heir)
            war.side.append(self.heir)
            war.notes |= {"heir": self.heir, "shares": {}}
            self.seen["a permanent vassal as heir"] += self.master(self.heir) not in (
                None,
                "SPA",
                self.heir,
            )
        if war.event == "1:VI":
            war.notes["saxon_king"] = self.board.earlier_event("16:V").running
        enemies = self.before.enemies_of(war.centre[0])
        self.seen["an older war of a power"] += bool(POWERS & {*enemies})
        if war.event == "1:VI" and "Poland" in enemies:
            war.add("Poland", "Sweden")
            for minor, enemy in (("Poland", "Sweden"), ("Sweden", "Poland")):
                patron = self.before.status(minor) != Status.NEUTRAL and self.before.controller(
                    minor
                )
                elsewhere = any(
                    {patron, enemy} == {*it} for other in self.wars.values() for it in other.fronts
                )
                if patron in self.before.enemies_of(enemy) and not elsewhere:
                    war.add(patron, enemy, minor)

    def note_war(self, news, events):
        attacker, target = news.attacker, news.target
        for war in (self.wars[it] for it in events if it in self.wars):
            war.add(attacker, target, news.ally_of)
            if war.event == "1:VI" and ("Sweden", "Denmark") in war.fronts:
                war.notes.pop("truce", None)
            if war.event == "4:VI" and "Austria" in war.fighting and self.board.habsburgs:
                war.notes["habsburgs"] = True

    def note_answer(self, war, prompt, answer):
        lot = next((it for it in eu.Lot if it in prompt), None)
        if prompt.startswith("What is the plan"):
            war.notes["plan"] = eu.Plan(answer)
        elif prompt.startswith("Seize") and answer == "yes":
            war.notes["shares"][lot] = Power(war.notes["heir"])
        elif prompt.startswith("Who gets") and answer != "SPA":
            war.notes["shares"][lot] = Power(answer)
        elif prompt.startswith("Claim the Cossacks") and answer == "yes":
            war.notes["cossacks_raised"] = True
            self.seen["the Cossacks join Sweden"] += 1
            war.fronts = [it for it in war.fronts if it[1] != "Cossacks"]
            if any(friend == "Sweden" for friend, _ in war.fronts):
                war.opponents = [it for it in war.opponents if it != "Cossacks"]
                war.side = [*dict.fromkeys([*war.side, "Cossacks"])]
                # The two share their enemies, even those with whom both are at war already.
                for enemy in sorted(
                    {
                        *self.before.enemies_of("Cossacks"),
                        *(it for own, it in war.fronts if own == "Sweden"),
                    }
                    & {*self.board.enemies_of("Sweden")}
                ):
                    war.add("Sweden", enemy)
                    war.add("Cossacks", enemy)


class World:
    """The host's board, which notes an effect that sets a power against its own minor."""

    def __init__(self, host):
        self.host = host

    def __getattr__(self, question):
        return getattr(self.host.board, question)

    def apply(self, effect):
        board = self.host.board
        before = own_enemies(board)
        board.apply(effect)
        if own_enemies(board) - before:
            self.host.faults.append(f"a power is at war with its own minor after: {effect}")


def players(board, war):
    return {it: power for it in war.fighting if (power := player(board, it))}


def own_enemies(board):
    pairs = ((it.attacker, it.target) for it in board.wars)
    return {(a, b) for a, b in pairs if player(board, a) == b or player(board, b) == a}


def faults_now(host):
    """Yield what is wrong with the game between two calls."""
    board, session = host.board, host.session
    told = {it.event: ({*it.side}, {*it.opponents}) for it in eu.event_wars(session)}
    for event, war in host.wars.items():
        sides = tuple({*it} & war.fighting for it in (war.side, war.opponents))
        if told.get(event, (set(), set())) != sides:
            yield f"{event} has the sides {told.get(event)}, and should have {sides}"
        elif war.fronts and not war.fighting & {*war.centre}:
            yield f"{event} outlasts its war"
    for one, two in [*told.values(), *(([it.attacker], [it.target]) for it in board.wars)]:
        if both := {player(board, it) for it in one} & {player(board, it) for it in two} - {None}:
            yield f"{both} is on both sides of {one} against {two}"
    for it in session.in_force(modifiers.PermanentVassal):
        if board.exists(it.minor) and (board.status(it.minor), board.controller(it.minor)) != (
            Status.VA,
            it.power,
        ):
            yield f"{it.minor} has left its master"
    if eu.event_facts(session, "6:VI").took_effect and not host.master("Hannover"):
        host.seen["Hannover waits"] += 1
        if "ENG" not in board.enemies_of("Hannover"):
            yield "Hannover is at peace with ENG, and no vassal"
