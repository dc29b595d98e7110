"""The rulings hold with a host that seeks out the hard cases, and a game can be joined at any turn.

Set EU_GAMES=2000 for the full run.
"""

import os
from collections import Counter

import pytest

import eventcore_eu_period6 as eu
from eventcore import Lasting
from eventcore_eu_period6 import aftermath, control, event_facts, modifiers, running_war, wars
from unruly_host import LAST_TURN, NUMBERS, WARS, UnrulyHost

GAMES = int(os.environ.get("EU_GAMES", "48"))


def wrong_points(host):
    """Yield each event whose points differ from those that its diary and the rule text give."""
    for war in host.over:
        got = Counter()
        for (event, power, reason), amount in host.points.items():
            if event == war.event and (event != "11:VI" or reason.startswith("Prussia's")):
                got[power] += amount
        due = {"4:VI": polish_points, "9:VI": austrian_points, "11:VI": prussian_points}
        if war.event in due and war.opponents and got != (wanted := due[war.event](war)):
            yield f"{war.event} has scored {dict(got)}, not {dict(wanted)}"
    [austria] = host.board.countries.keys() & {"Austria", "AUT"}
    ninth = [it for it in (*host.over, *host.wars.values()) if it.event == "9:VI"]
    if (host.board.emperor() == "Bavaria") != any(it.result(austria) == -5 for it in ninth):
        yield "the crown does not follow the surrender in event 9"


def polish_points(war):
    result = war.result("Poland")
    if result >= 3:
        return Counter(FRA=50)
    paid = {"RUS", "AUT"} & {*war.side, *war.opponents} | (
        {"SPA"} if "habsburgs" in war.notes else set()
    )
    return Counter(FRA=-15, **dict.fromkeys(paid, 50 if result <= -3 else 30))


def austrian_points(war):
    points, [austria] = Counter(), war.centre
    for minor, gain, loss in (("Prussia", 25, 20), ("Bavaria", 30, 30)):
        count = len(war.annexed(minor, austria))
        points[war.players[minor]] += gain * count or -10
        points[war.players[austria]] += -loss * count or 15
    return points


def prussian_points(war):
    if (result := war.result("Prussia")) >= 0:
        return Counter()
    beaten = [peace for peace, signers in war.peaces if "Prussia" in signers & {*peace.losers}]
    spared = "ENG" not in war.opponents and any(it.margin("ENG") > 0 for it in beaten)
    fine = 0 if spared else 75 if result == -5 else 25
    return Counter(ENG=-fine, **dict.fromkeys({"FRA", "AUT"} & {*war.opponents}, 50))


def faults_of(host):
    return [*host.play().faults, *wrong_points(host)]


def test_the_rulings_hold():
    hosts = map(UnrulyHost, range(GAMES))
    faults, seen = {}, Counter()
    for host in hosts:
        if found := faults_of(host):
            faults[host.seed] = found
        seen += host.seen
    assert faults == {}
    assert len(seen) == 6, seen


def major_first(war, country):
    signed = [it for it in war.peaces if it.opponents(country)]
    return max(signed, key=lambda it: any(map(str.isupper, it.opponents(country))), default=None)


BROKEN = {
    "at war with its own minor": (control, "at_war", lambda *_: False),
    "on both sides": (control, "_own_opponents", lambda *_: []),
    "has the sides": (running_war.RunningWar, "invites", lambda *_: True),
    "has scored": (wars.War, "verdict", major_first),
}
"""For each complaint, a change that puts such a fault into the plugin."""


@pytest.mark.parametrize("complaint", BROKEN)
def test_each_invariant_can_fail(monkeypatch, complaint):
    monkeypatch.setattr(*BROKEN[complaint])
    assert any(complaint in it for seed in range(200) for it in faults_of(UnrulyHost(seed)))


def outlives_its_event(value):
    """Whether the manual has a group begin this value by hand."""
    match value:
        case modifiers.PermanentVassal("Poland") | modifiers.Passage(through="Poland"):
            return True
        case modifiers.CasusBelli(once=True) | modifiers.NoWar("ENG") | modifiers.StatusLimit():
            return True
    return isinstance(value, aftermath.JacobitesWon | aftermath.StuartReigns)


def joined(host):
    """The same host with a new session, which is told only what the manual asks for."""
    twin, old = host.twin(), host.session
    with twin.session.ruling("We join") as ruling:
        ruling.skip_to(old.turn)
        for value in filter(outlives_its_event, old.in_force(Lasting)):
            ruling.begin(value, one_use=getattr(value, "once", False))
        for revolt in old.in_force(aftermath.MazeppasRevolt):
            ruling.begin(revolt)
            if revolt.against_russia:
                ruling.begin(modifiers.CasusBelli("TUR", "RUS", events=()))
        running = []
        for id in filter(old.is_marked_off, NUMBERS):
            ruling.mark_off(id)
        for id, turn in ((it.event, it.turn) for it in old.log if it.kind == "event"):
            facts = event_facts(old, number := NUMBERS[id])
            if number in host.wars:
                running.append(host.wars[number].under_way(host.board))
            elif facts.running:
                crowned = number == "5:VI" and host.board.countries["Prussia"].kingdom
                running.append(eu.UnderWay(number, since=turn, crowned=crowned))
            elif facts.took_effect:
                eu.take_effect(ruling, number, lasts=False)
        eu.join(ruling, *running)
    twin.read = len(twin.session.log)
    twin.givers = [(it, None) for it in twin.session.in_force(modifiers.CasusBelli)]
    assert twin.board == host.board
    return twin


def test_a_game_that_is_joined_in_mid_war_ends_like_one_that_was_played_from_the_start():
    different, joins = [], Counter()
    for seed in range(GAMES):
        host = UnrulyHost(seed).play(until=1 + seed % 6)
        # What one turn leaves for the start of the next is done by hand at the table.
        between = {"upcoming", "abdication"} & {
            it.saved_as for it in host.session.in_force(Lasting)
        }
        if host.wars and not between:
            joins.update([*host.wars, *["10:VI"] * event_facts(host.session, "10:VI").running])
            twin = joined(host)
            if twin.play().board != host.play().board or twin.faults:
                different.append(seed)
            assert twin.faults or twin.session.turn == LAST_TURN + 1
    assert different == []
    assert joins.keys() == {*WARS, "10:VI"}
    assert min(joins.values()) >= GAMES // 12
