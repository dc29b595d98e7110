"""Modified and weighted tables, rows with several results, text events and events in phases."""

import sys
import types
from fractions import Fraction

import attrs
import pytest

import eventcore as ec
from eventcore import RollOn, Table, Text

CLEAR, MUD, SNOW = Text("Clear"), Text("Mud"), Text("Snow")
COMET = Text("Comet", once=True)
WEATHER = {(1, 3): CLEAR, (4, 5): MUD, 6: SNOW}


@attrs.frozen
class Winter(ec.Lasting):
    def roll_modifiers(self, now, table):
        return {"winter": 2} if table.id == "t" else None


@pytest.fixture
def load(plugin):
    def make(*tables, **hooks):
        return ec.load_game(plugins=[plugin(tables=tables, types=[Winter], **hooks)])

    return make


def played(session):
    return [it.event for it in session.log if it.kind == "event"]


def after(game, *rolls, step=RollOn("t")):  # noqa: B008
    session = ec.Session(game, rolls=rolls, seed=1)
    session.trigger(step)
    return session


def test_modifiers_from_all_four_sources_are_added_and_logged(load):
    own = Table("t", "1d6", WEATHER, modifiers=lambda now: [("early", -now.turn), ("calm", 0)])
    session = ec.Session(load(own, modifiers=[("house rule", 3)]), rolls=[1], seed=1)
    with session.ruling("It is winter") as ruling:
        ruling.begin(Winter())
    session.trigger(RollOn("t", modifiers={"north": 1}))
    [roll] = [it for it in session.log if it.kind == "roll"]
    assert roll.text == "T: 1d6 = 1, +1 north, -1 early, +2 winter, +3 house rule, makes 6"
    assert played(session) == ["snow"]
    assert list(ec.Session.loads(session.dumps(), game=session.game).log) == list(session.log)


def test_a_secret_value_does_not_give_its_reason(load):
    session = ec.Session(load(Table("t", "1d6", WEATHER)), rolls=[2])
    with session.ruling("Something") as ruling:
        ruling.begin(Winter(), secret_to=())
    session.play_turn()
    assert played(session) == ["mud"]
    assert "winter" not in str(session.view().to_data()).lower()


@pytest.mark.parametrize(
    ("open_ended", "amount", "events"),
    [(True, 9, ["snow"]), (True, -9, ["clear"]), (False, 9, []), (False, -9, [])],
)
def test_results_beyond_the_rows(load, open_ended, amount, events):
    game = load(Table("t", "1d6", WEATHER, open_ended=open_ended))
    session = after(game, 3, step=RollOn("t", modifiers={"luck": amount}))
    assert played(session) == events
    assert open_ended or "no row for that result" in session.log[-1].text


def test_rows_may_lie_beyond_the_dice_only_if_something_can_lead_there(load):
    rows = {**WEATHER, (7, 10**9): COMET}
    assert played(after(load(Table("t", "1d6", rows, modifiers={"omen": 1})), 6)) == ["comet"]
    with pytest.raises(ec.PluginError, match="cannot show; if modifiers"):
        load(Table("t", "1d6", rows))
    with pytest.raises(ec.PluginError, match="no row for 7, 8;"):
        load(Table("t", "1d6", {**WEATHER, 9: COMET}, open_ended=True))


def test_marked_rows_are_avoided_by_their_modified_result(load):
    rows = {(1, 5): CLEAR, (6, 8): COMET}
    session = after(load(Table("t", "1d6", rows, modifiers={"omen": 2}, reroll_marked=True)), 4)
    session.trigger(RollOn("t"))
    assert [it.avoid for it in session.log if it.kind == "roll"] == [(), (4, 5, 6)]
    assert played(session) == ["comet", "clear"]


def test_a_queued_roll_keeps_its_modifiers_in_a_save(load):
    game = load(
        Table("t", "1d1", {1: RollOn("sub", modifiers={"north": 2})}), Table("sub", "1d6", WEATHER)
    )
    session = ec.Session(game, dice="physical", rolls=[1])
    session.play_turn()
    session = ec.Session.loads(session.dumps(), game=game)
    session.answer(session.pending[0].id, 4)
    assert played(session) == ["snow"]


def test_a_modifier_needs_a_reason():
    with pytest.raises(TypeError, match="reasons with whole numbers"):
        RollOn("t", modifiers=2)


def test_weights_follow_the_position(load):
    weights = {CLEAR: 0.5, SNOW: lambda now: 3 * (now.turn % 2 == 0), None: Fraction(1, 2)}
    session = ec.Session(load(Table("t", weights=weights)), seed=1)
    for _ in range(800):
        session.play_turn()
    snow = [it.turn for it in session.log if it.kind == "event" and it.event == "snow"]
    assert {turn % 2 for turn in snow} == {0}
    assert len(snow) == pytest.approx(400 * 3 / 4, abs=30)
    assert played(session).count("clear") == pytest.approx(400 / 2 + 400 / 8, abs=40)
    assert ec.verify(session.dumps(), commitment=session.commitment)


def test_a_weighted_table_passes_over_marked_events_until_none_is_left(load):
    session = after(load(Table("t", weights={COMET: 1, SNOW: 0}, reroll_marked=True)))
    session.trigger(RollOn("t"))
    assert played(session) == ["comet"]
    assert session.log[-1].text == "T: no event is left that can happen."


def test_a_weighted_table_with_physical_dice_states_the_weights(load):
    session = ec.Session(load(Table("t", weights={CLEAR: 3, (MUD, SNOW): 1})), dice="physical")
    session.play_turn()
    [pick] = session.pending
    assert dict(zip(pick.options, pick.weights, strict=True)) == {"clear": 3, "mud and snow": 1}
    session.answer(pick.id, "mud and snow")
    assert played(session) == ["mud", "snow"]


def test_the_log_of_a_weighted_table_does_not_grow_with_its_rows(load):
    def size(rows):
        weights = {Text("News", id=f"news-{n:04}"): 1 + n for n in range(rows)}
        session = ec.Session(load(Table("t", weights=weights)), seed=1)
        for _ in range(100):
            session.play_turn()
        return len(session.dumps())

    assert size(200) < 1.1 * size(2)


@pytest.mark.parametrize("weight", [-1, "3", float("nan"), float("inf"), None])
def test_a_senseless_weight_is_refused(load, weight):
    with pytest.raises(ec.PluginError, match="not a number from 0 up"):
        load(Table("t", weights={SNOW: weight}))


def test_an_expansion_changes_weights_and_adds_modifiers(plugin):
    base = plugin(tables=[Table("w", weights={CLEAR: 1, SNOW: 1}), Table("t", "1d6", WEATHER)])
    more = plugin(
        ec.ExpansionInfo("more", expands="toy"),
        tables=[
            Table("w", weights={"snow": 5, COMET: 2}),
            Table("t", "1d6", {(6, 7): COMET}, modifiers={"omen": 1}),
        ],
    )
    game = ec.load_game(plugins=[base, more], expansions=["more"])
    weights = {row.event: row.weight for row in game.tables["w"].rows}
    assert weights == {"clear": 1, "snow": 5, "comet": 2}
    assert played(after(game, 6)) == ["comet"]


def test_several_results_happen_in_order(load):
    game = load(
        Table("t", "1d1", {1: [COMET, RollOn("sub"), COMET, CLEAR]}), Table("sub", "1d6", WEATHER)
    )
    session = ec.Session(game, rolls=[1, 6])
    session.play_turn()
    assert played(session) == ["comet", "snow", "clear"]
    [row] = game.tables["t"].rows
    assert (row.event, row.results) == ("comet", ("comet", RollOn("sub"), "comet", "clear"))


def test_a_row_that_says_to_roll_again_can_come_any_number_of_times(load):
    game = load(Table("t", "1d6", {(1, 5): RollOn("t"), 6: SNOW}))
    assert played(after(game, *[1] * 300, 6)) == ["snow"]


def test_events_stand_directly_in_a_phase(load):
    @ec.event
    class Thaw(ec.Event):
        def skip(self, ctx):
            return ec.Skip("it is too early") if ctx.turn == 1 else None

        def happen(self, ctx):
            pass

    session = ec.Session(load(events=[MUD], phases=[ec.Phase("p", [COMET, Thaw, "mud"])]))
    session.play_turn()
    session.play_turn()
    assert played(session) == ["comet", "mud", "thaw", "mud"]


def test_a_text_is_in_the_log_the_view_and_the_json_once(load):
    long = "A pedlar comes to town. " * 5 + "\nHe sells {lamps}."
    game = load(Table("t", "1d1", {1: [Text(long), Text("Gone.", title="Rats"), SNOW]}))
    lines = [it["text"] for it in after(game, 1).view().to_data()["log"]]
    assert lines[-4:] == [long, "Rats", "Gone.", "Snow"]


def test_different_texts_have_different_ids():
    texts = ["Rain", "Rain.", "rain", "Gain +1", "Gain -1", "?", "!", "a" * 99, "a" * 100, "龍"]
    assert len({Text(it).id for it in texts}) == len(texts)
    assert Text("Heavy rain").id == "heavy-rain"


@pytest.mark.parametrize(
    ("dice", "rows"),
    [
        ("d66", {(1, 26): CLEAR, (27, 66): SNOW}),
        ("d666", {(1, 666): SNOW}),
        ("D66+5", {(6, 71): SNOW}),
    ],
)
def test_digit_dice_with_rows_too_low_for_them_are_refused_with_the_way_out(load, dice, rows):
    with pytest.raises(ec.PluginError, match="for one die, write 1d66"):
        load(Table("t", dice, rows))


def test_digit_dice_with_modifiers_may_have_lower_rows(load):
    table = Table("t", "d66", {(1, 10): CLEAR, (11, 66): SNOW}, modifiers={"drought": -10})
    assert load(table).tables["t"].dice == ec.Dice("d66")


@pytest.mark.filterwarnings("error")
def test_digit_dice_need_no_rows_for_totals_that_they_skip(load):
    table = load(Table("t", "d66", {(11, 26): CLEAR, (31, 66): SNOW})).tables["t"]
    assert len(table.by_total) == 36
    assert table.row_for(29).event == "clear"


@pytest.mark.parametrize("weighted", [False, True])
def test_the_work_of_loading_grows_in_step_with_the_rows(load, weighted):
    def calls(count):
        rows = {n: Text(f"Row {n}") for n in range(1, count + 1)}
        weights = dict.fromkeys(rows.values(), 1)
        table = Table("t", weights=weights) if weighted else Table("t", f"1d{count}", rows)
        seen = types.SimpleNamespace(calls=0)
        sys.setprofile(lambda *_: setattr(seen, "calls", seen.calls + 1))
        try:
            load(table)
        finally:
            sys.setprofile(None)
        return seen.calls

    assert calls(4000) < 4.4 * calls(1000)


@pytest.mark.parametrize(
    ("weights", "share"), [((1 / 3, 2 / 3), 3), ((0.1, 0.6), 7), ((0.123457, 1), 1_123_457)]
)
def test_weights_with_a_fraction_are_logged_in_small_whole_numbers(load, weights, share):
    session = after(load(Table("t", weights=zip([CLEAR, MUD], weights, strict=True))))
    assert [it.share[2] for it in session.log if it.kind == "pick"] == [share]


@pytest.mark.parametrize("weights", [[CLEAR, MUD], [(CLEAR, 1, 2)], 3])
def test_a_tables_weights_need_their_outcomes(weights):
    with pytest.raises(TypeError, match="outcome: weight"):
        Table("t", weights=weights)


@pytest.mark.parametrize(
    ("weights", "cause"), [({1, 2}, "a mapping, a list"), (3, "a list"), ([1, None], "not None")]
)
def test_senseless_weights_of_a_pick_are_named(load, weights, cause):
    @ec.event
    class Raid(ec.Event):
        def happen(self, ctx):
            ctx.pick(["farm", "mill"], weights=weights)

    with pytest.raises(ec.PluginError, match=cause):
        after(load(Table("t", "1d1", {1: Raid})))
