"""What must hold in every game, whichever wars overlap.

Set EU_GAMES=2000 for the full run. The test works out from the log alone which pairs of countries
belong to which event, and never reads the plugin's own record of a war or a signal's `events`.
"""

import os
import re
from collections import defaultdict
from itertools import permutations, product

import pytest

import eventcore
from eventcore import records
from eventcore_eu_period6 import (
    Position,
    Power,
    actions,
    control,
    effects,
    event_facts,
    event_wars,
    modifiers,
    signals,
)
from eventcore_eu_period6.events.austrian_succession import AustrianWar
from eventcore_eu_period6.reference import stand_in
from eventcore_eu_period6.running_war import RunningWar

GAMES = int(os.environ.get("EU_GAMES", "60"))
WARS = {
    "great-northern-war": "1:VI",
    "spanish-succession": "3:VI",
    "polish-succession": "4:VI",
    "austrian-succession": "9:VI",
    "seven-years-war": "11:VI",
    "war-against-turkey": "13:VI",
}
AUSTRIA = ("Austria", "AUT")
SENT_TO_WAR = {
    "1:VI": [*product(["Sweden"], ["Poland", "Saxony", "Denmark"])],
    "9:VI": [*product(AUSTRIA, ["Prussia", "Bavaria"])],
}
"""The event puts these at war, so an older war between them becomes part of its own."""


def pairs_of(peace):
    return {frozenset(pair) for pair in product(peace.winners, peace.losers)}


def player(board, country):
    if country in [*Power]:
        return country
    return "SPA" if country == "Austria" and board.habsburgs else board.controller(country)


class Watcher:
    """Follows one game's log, and notes each broken invariant."""

    def __init__(self, session):
        self.session, self.faults, self.seen = session, [], 0
        self.at_war = set()
        self.own = defaultdict(set)
        self.rights, self.begun = [], set()
        self.last_peace, self.baltic_spoils = set(), set()
        self.overlapped = False

    def after_a_phase(self):
        new, self.seen = self.session.log[self.seen :], len(self.session.log)
        self.signed = {records.Emitted: set(), records.Notified: set()}
        for record in new:
            self.read(record)
        self.check_board()

    def read(self, record):
        event = WARS.get(getattr(record, "event", None))
        match record:
            case records.Happened() if event in ("1:VI", "9:VI"):
                self.adopt_older_wars(event)
            case records.Began(value=modifiers.CasusBelli(once=False) as right) if event:
                self.rights.append((right, event))
            case records.Ended(value=modifiers.CasusBelli(once=False) as right) if event:
                self.rights.remove((right, event))
            case records.Emitted(effect=effects.DeclareWar() as war):
                self.declare(war, event)
            case records.Emitted(effect=effects.MakePeace() as peace):
                self.sign(record, peace)
                self.at_war -= pairs_of(peace)
            case records.Notified(signal=signals.PeaceMade() as peace):
                self.sign(record, peace)
                self.last_peace = pairs_of(peace)
                ours = [it for it in peace.cessions if {it.giver, it.taker} in self.own["1:VI"]]
                self.baltic_spoils.update(it.province for it in ours)
            case records.Emitted(effect=effects.Annex(place)) if event == "1:VI":
                self.baltic_spoils.add(place)
            case records.Emitted(effect=effects.ChangeVP(reason=reason)) if event == "1:VI":
                # Event 1 is scored in the interphase, by the provinces that its war has moved.
                moved = re.search(
                    "(?:annexing|annexation of|loss of|hold on(?! Courl)) (.*)", reason
                )
                if moved and moved[1] not in self.baltic_spoils:
                    self.faults.append(f"{event} is scored by another war: {record.text}")
            case records.Emitted(effect=effects.ChangeVP(reason=reason)) if event:
                # These follow a decision, not a peace.
                decided = reason.startswith(("giving", "the new tsar")) or event not in self.begun
                if not decided and not self.last_peace & self.own[event]:
                    self.faults.append(f"{event} is scored by another war: {record.text}")
            case records.Began(value=value) if event and hasattr(value, "war"):
                self.begun.add(event)
            case records.Ended(value=value) if event and hasattr(value, "war"):
                self.check_end(event)

    def adopt_older_wars(self, event):
        pairs = [*SENT_TO_WAR[event]]
        if event == "1:VI" and frozenset(("Sweden", "Poland")) in self.at_war:
            pairs += product(["Sweden", "Poland"], Power)  # Their allies come with that war.
        self.own[event] |= {*map(frozenset, pairs)} & self.at_war

    def declare(self, war, event):
        pair = frozenset((war.attacker, war.target))
        self.at_war.add(pair)
        owners = {event} - {None}
        if not event:
            answers_a_call = not war.call_allies
            for right, giver in () if answers_a_call else self.rights:
                # A CB against two is used on the first, unless that one is an enemy already.
                on_first = frozenset((right.holder, right.target)) in self.at_war
                targets = (right.target, on_first and right.together_with)
                if right.holder == war.attacker and war.target in targets:
                    owners.add(giver)
            called_to = frozenset((war.ally_of, war.target))
            owners |= {it for it, pairs in self.own.items() if called_to in pairs}
        for it in self.own.values():
            it.discard(pair)
        for owner in owners:
            self.own[owner].add(pair)
        if "3:VI" in owners:
            # The CB is against SPA and its heir together, even if one is an enemy already.
            for right, _ in self.rights:
                if right.holder == war.attacker and right.together_with:
                    both = (right.target, right.together_with)
                    self.own["3:VI"] |= {frozenset((war.attacker, it)) for it in both}

    def sign(self, record, peace):
        if twice := pairs_of(peace) & self.signed[type(record)]:
            self.faults.append(f"peace is made twice: {[*map(sorted, twice)]}")
        self.signed[type(record)] |= pairs_of(peace)

    def check_end(self, event):
        truce = event == "1:VI" and frozenset(("Sweden", "Denmark")) in self.at_war
        if self.own[event] and not truce and not self.last_peace & self.own[event]:
            self.faults.append(f"{event} is ended by another war")

    def check_board(self):
        board, wars = self.session.world, event_wars(self.session)
        for war in wars:
            members = {country for pair in self.own[war.event] for country in pair}
            if strangers := {*war.side, *war.opponents} - members:
                self.faults.append(f"{war.event} counts the war of {sorted(strangers)}")
        sides = [(war.side, war.opponents) for war in wars]
        for one, two in [*sides, *(([it.attacker], [it.target]) for it in board.wars)]:
            both = {player(board, it) for it in one} & {player(board, it) for it in two}
            if both:
                self.faults.append(f"{both} is on both sides of {one} against {two}")
        for country in {it for war in board.wars for it in (war.attacker, war.target)}:
            if not board.provinces_of(country):
                self.faults.append(f"{country} is at war without land")
        for name, place in board.places.items():
            if board.exists(place.occupier) and not board.enemies_of(place.occupier):
                self.faults += [] if board.truces else [f"{name} is occupied in time of peace"]
        self.overlapped |= any(
            {*one.side, *one.opponents} & {*two.side, *two.opponents}
            for one, two in product(wars, wars)
            if one != two
        )


def watch(game, seed, world, events=None):
    """Play the whole period. `events` gives, by turn, some to play by hand in the events phase."""
    decider = eventcore.random_decider(seed)
    watcher = Watcher(eventcore.Session(game, seed=seed, world=world, decider=decider))
    session = watcher.session
    while session.turn <= 12 and not watcher.faults:
        session.advance()
        for event in (events or {}).get(session.turn, ()) if session.phase == "events" else ():
            session.trigger(event)
        watcher.after_a_phase()
    if any(event_facts(session, it).running for it in WARS.values()) and not watcher.faults:
        watcher.faults.append("a war outlasts the period")
    return watcher


@pytest.mark.parametrize(
    ("austria", "games"),
    [(None, GAMES), ("ordinary_austria", GAMES // 4), ("major_austria", GAMES // 4)],
)
def test_overlapping_wars_stay_apart(t, austria, games):
    if austria:
        getattr(t, austria)()
    game, faults, overlaps = eventcore.load_game("eu_period6"), {}, 0
    for seed in range(games):
        watcher = watch(game, seed, t.world.copy())
        overlaps += watcher.overlapped
        if watcher.faults:
            faults[seed] = (watcher.session.turn, watcher.session.phase, watcher.faults)
    assert faults == {}
    assert overlaps > games // 4


FAULTS = {
    "on both sides": [(control, "_own_opponents", lambda *_: [])],
    "peace is made twice": [
        (stand_in, "at_war", lambda *_: True),
        (AustrianWar, "ends_by_itself", lambda *_: False),
    ],
    "at war without land": [
        (Position, "capital", lambda *_: None),
        (actions, "remove_the_landless", lambda *_: None),
    ],
    "ended by another war": [(signals.PeaceMade, "between", lambda it, one, _: it.opponents(one))],
    "scored by another war": [(signals.PeaceMade, "between", lambda it, one, _: it.opponents(one))],
    "counts the war of": [(RunningWar, "concerns", lambda *_: True)],
}
"""For each complaint of the watcher, changes that put such a fault into the plugin."""


@pytest.mark.parametrize("complaint", FAULTS)
def test_each_invariant_can_fail(t, monkeypatch, complaint):
    for change in FAULTS[complaint]:
        monkeypatch.setattr(*change)
    t.ordinary_austria()
    t.world.leaders["Friedrich II"] = "Prussia"
    game, wars = eventcore.load_game("eu_period6"), {1: ["seven-years-war", "austrian-succession"]}
    games = (watch(game, seed, t.world.copy(), wars) for seed in range(200))
    assert any(complaint in fault for it in games for fault in it.faults)


@pytest.fixture(scope="module")
def without_draws():
    return eventcore.load_game("eu_period6", options={"events_per_turn": 0})


@pytest.mark.parametrize(
    ("first", "second"), [*permutations([*WARS, "kingdom-of-prussia", "jacobite-rebellion"], 2)]
)
def test_each_pair_of_war_events_in_both_orders(without_draws, table_with, first, second):
    forms = (None, "ordinary_austria", "major_austria")
    for seed, (austria, same_turn) in enumerate(product(forms, (True, False))):
        t = table_with()
        t.world.leaders["Friedrich II"] = "Prussia"
        if austria:
            getattr(t, austria)()
        events = {1: [first, second]} if same_turn else {1: [first], 2: [second]}
        watcher = watch(without_draws, seed, t.world, events)
        assert watcher.faults == [], (austria, same_turn)
        came_up = [it.event for it in watcher.session.log if it.kind in ("event", "skipped")]
        assert came_up == [first, second]
