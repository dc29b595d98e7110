import pytest

import eventcore as ec
from eventcore.testing import Scenario


@ec.event
class Conditional(ec.Event):
    name: str
    verdict: ec.Skip | None = None

    @property
    def id(self):
        return self.name

    def skip(self, ctx):
        return self.verdict

    def happen(self, ctx):
        pass


@ec.event(once=True)
class Once(ec.Event):
    def happen(self, ctx):
        pass


@pytest.fixture
def table(plugin):
    def make(*outcomes, **options):
        table = ec.Table("t", f"1d{len(outcomes)}", dict(enumerate(outcomes, 1)), **options)
        return ec.load_game(plugins=[plugin(tables=[table])])

    return make


@pytest.mark.parametrize("mark_off", [False, True])
@pytest.mark.parametrize("reroll", [False, True])
def test_the_four_ways_to_pass_an_event_over(table, mark_off, reroll):
    first = Conditional("first", ec.Skip("not now", mark_off=mark_off, reroll=reroll))
    scenario = Scenario(table(first, Conditional("second")))
    scenario.roll_on("t", rolls=[1, 2] if reroll else [1])
    assert scenario.events == (["second"] if reroll else [])
    assert scenario.is_marked_off("first") == mark_off
    assert "not now" in scenario.text


def test_a_spent_event_is_no_event(table):
    scenario = Scenario(table(Once, Conditional("other")))
    scenario.roll_on("t", rolls=[1])
    assert scenario.events == ["once"]
    scenario.roll_on("t", rolls=[1])
    assert scenario.events == []


def test_a_table_may_roll_past_spent_events(table):
    session = ec.Session(table(Once, Conditional("other"), reroll_marked=True), seed=1)
    for _ in range(30):
        session.play_turn()
    events = [it.event for it in session.log if it.kind == "event"]
    assert (events.count("once"), events.count("other")) == (1, 29)


def test_a_draw_with_nothing_left_ends_and_says_so(table):
    never = [Conditional(name, ec.Skip("never", reroll=True)) for name in "abc"]
    session = ec.Session(table(Once, *never, reroll_marked=True), seed=1)
    session.play_turn()
    start = len(session.log)
    session.play_turn()
    assert sorted(it.event for it in session.log[start:] if it.kind == "skipped") == [*"abc"]
    assert "no event is left" in session.log[-1].text


def test_a_sub_table_is_rolled_only_from_its_row(plugin):
    tables = [
        ec.Table("main", "1d2", {1: None, 2: ec.RollOn("sub")}),
        ec.Table("sub", "1d6", {(1, 6): Once}),
    ]
    session = ec.Session(ec.load_game(plugins=[plugin(tables=tables)]), rolls=[1, 2, 5])
    session.play_turn()
    session.play_turn()
    assert [(it.turn, it.dice) for it in session.log if it.kind == "roll"] == [
        (1, "1d2"),
        (2, "1d2"),
        (2, "1d6"),
    ]


def test_rolling_twice_for_ever_is_an_error_and_commits_nothing(game):
    session = ec.Session(game, seed=1, rolls=[6] * 500)
    before = session.dumps()
    with pytest.raises(ec.PluginError, match=r"busy-day of plugin harbour .* 100 steps deep"):
        session.play_turn()
    assert session.dumps() == before


def test_two_rolls_are_each_resolved_in_full(game):
    scenario = Scenario(game)
    scenario.roll_on("news", rolls=[6, 1, 4, 1, 3], picks=["Ada", "Bo"])
    assert [scenario.world.coins(it) for it in ("Ada", "Bo")] == [14, 13]
