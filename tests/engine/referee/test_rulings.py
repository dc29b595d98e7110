"""What a referee can do, on the small harbour game."""

import json

import attrs
import pytest

import eventcore as ec
import harbour
from eventcore import verbs
from harbour import Loan, Pay, ShipArrived, Toll


@pytest.fixture
def session(game):
    return ec.Session(game, seed=1)


def kinds(records):
    return [it.kind for it in records if it.kind not in ("turn", "phase")]


def test_a_ruling_has_an_events_verbs_and_every_player_sees_why(session):
    with session.ruling(" A bet was lost ") as ruling:
        ruling.emit(Pay("Ada", -3))
        ruling.begin(Toll(2))
        ruling.mark_off("auction")
        assert session.world.coins("Ada") == 10
    assert session.world.coins("Ada") == 7
    assert session.in_force(Toll) == [Toll(2)]
    assert session.is_marked_off("auction")
    for player in (*harbour.PLAYERS, None):
        assert [it.why for it in session.view(player).log if it.kind == "ruling"] == [
            "A bet was lost"
        ]


def test_a_block_that_raises_changes_nothing(session):
    session.proceed()
    before = session.dumps()
    with pytest.raises(ZeroDivisionError), session.ruling("Oops") as ruling:  # noqa: PT012
        ruling.emit(Pay("Ada", ruling.roll("1d6")))
        ruling.skip_to(9)
        ruling.next_rolls(1)
        ruling.reroll()
        ruling.drop_failure()
        ruling.note(str(1 / 0))
    assert session.dumps() == before


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda it: it.skip_to(0), "from 1"),
        (lambda it: (it.skip_to(5), it.skip_to(4)), "cannot go back"),
        (lambda it: it.skip_to(2, "audit"), "Turn 2 has no audit phase"),
        (lambda it: it.end(Toll()), "not in force"),
        (lambda it: it.mark_off("auktion"), "Did you mean 'auction'"),
        (lambda it: it.then(ec.RollOn("gnus")), "Unknown table"),
        (lambda it: it.begin(Toll("much")), "wrong type"),
        (lambda it: it.emit(Toll()), "is no effect of harbour"),
        (lambda it: it.next_rolls("3"), "whole numbers"),
        (lambda it: it.drop_step(), "No step is waiting"),
        (lambda it: it.change_rules(options={"triple": True}), "Unknown option"),
        (lambda it: (it.next_picks("Dan"), it.force("windfall")), "Unknown trader 'Dan'"),
    ],
)
def test_a_wrong_ruling_is_refused_whole(session, act, message):
    before = session.dumps()
    with pytest.raises(ec.InputError, match=message), session.ruling("Wrong") as ruling:
        act(ruling)
    assert session.dumps() == before


def test_a_ruling_needs_a_reason_and_ends_with_its_block(session):
    with pytest.raises(ec.InputError, match="reason"), session.ruling(" "):
        pass
    with session.ruling("Fine") as ruling, pytest.raises(ec.InputError, match="middle of"):
        session.play_turn()
    for late in (lambda: ruling.note("Late"), lambda: ruling.roll("1d6"), ruling.reroll):
        with pytest.raises(ec.InputError, match="is over"):
            late()


def test_skipped_turns_are_not_played_and_end_what_has_run_out(session):
    with session.ruling("Joining") as ruling:
        ruling.begin(Loan("Ada"), until=ec.turns(3))
        ruling.begin(Loan("Bo"), until=ec.turns(4))
        ruling.skip_to(4)
        ruling.begin(Loan("Cy"), until=ec.turns(1))
    assert (session.turn, session.phase) == (4, None)
    assert [(it.value.player, it.until) for it in session.view().in_force] == [
        ("Bo", "until the end of Turn 4"),
        ("Cy", "until the end of Turn 4"),
    ]
    assert session.world.purses == {"Ada": 5, "Bo": 10, "Cy": 10}  # Her loan has come due.


def test_what_a_skipped_expiry_begins_counts_from_that_time(playing):
    @attrs.frozen
    class Fuse(ec.Lasting):
        left: int

        def expire(self, ctx):
            ctx.begin(Fuse(self.left - 1), until=ec.turns(3))

    session = playing(lambda ctx: ctx.begin(Fuse(9), until=ec.turns(2)), types=[Fuse])
    session.trigger("it")
    with session.ruling("Later") as ruling:
        ruling.skip_to(8)
    # It ran out at the ends of the turns 2, 4 and 6.
    [fuse] = session.view().in_force
    assert (fuse.value.left, fuse.until) == (6, "until the end of Turn 8")


def test_a_ruling_puts_the_latest_discard_back(plugin):
    game = ec.load_game(plugins=[plugin(decks=ec.Deck("d", {ec.Text(it): 1 for it in "ABC"}))])
    session = ec.Session(game, seed=1)
    with pytest.raises(ec.InputError, match="no discard"), session.ruling("Too soon") as ruling:
        ruling.put_back("d")
    with session.ruling("Drawn by mistake") as ruling:
        ruling.deck("d").discard("a", "b")
        ruling.put_back("D", "top")
    assert (session.view().decks["d"].discards, session.card_chances("d")) == (("a",), {"b": 1})


def test_play_goes_on_with_the_phase_that_was_skipped_to(session):
    with session.ruling("Joining") as ruling:
        ruling.skip_to(3, "market")
    session.advance()
    assert (session.turn, session.phase) == (3, "market")
    assert "roll" not in kinds(session.log)


def test_words_can_follow_a_ruling_and_change_the_dice(game):
    def first_rolls(*words):
        session = ec.Session(game, seed=1, decider=ec.random_decider(1))
        with session.ruling("Joining") as ruling:
            ruling.skip_to(7)
        for word in words:
            session.add_word("Ada", word)
        for _ in range(6):
            session.play_turn()
        assert len(ec.verify(session.dumps(), commitment=session.commitment).words) == len(words)
        return [it.total for it in session.log if it.kind == "roll"]

    assert first_rolls("plum") != first_rolls()


def test_no_word_follows_a_ruling_that_has_rolled(session):
    with session.ruling("A roll") as ruling:
        ruling.roll("1d6")
    with pytest.raises(ec.InputError, match="before play"):
        session.add_word("Ada", "plum")


def test_an_event_is_forced_on_a_chosen_target_although_it_is_marked_off(session):
    session.proceed()
    with session.ruling("Cy's luck") as ruling:
        ruling.mark_off("windfall")
        ruling.next_picks("cy")
        ruling.next_rolls(4)
        ruling.force("windfall")
    assert session.world.purses == {"Ada": 10, "Bo": 10, "Cy": 14}


def test_each_reroll_gives_other_dice(session):
    def totals(reroll):
        fork = session.fork()
        with fork.ruling("Again") as ruling:
            if reroll:
                ruling.reroll()
            return [ruling.roll("1d1000") for _ in range(5)]

    assert totals(False) == totals(False) != totals(True) != totals(True)


@pytest.mark.parametrize("used", [False, True], ids=["to come", "used"])
@pytest.mark.parametrize(
    "act",
    [lambda it: it.next_rolls(4), lambda it: it.next_picks("Ada"), lambda it: it.reroll()],
    ids=["rolls", "picks", "reroll"],
)
def test_a_ruling_on_the_dice_fails_against_a_commitment_unless_allowed(session, act, used):
    session.proceed()
    with session.ruling("Dice") as ruling:
        act(ruling)
    if used:
        session.trigger("windfall")
    save, commitment = session.dumps(), session.commitment
    with pytest.raises(ec.SaveError, match="allow_rulings=True"):
        ec.verify(save, commitment=commitment)
    proof = ec.verify(save, commitment=commitment, allow_rulings=True)
    assert [it.why for it in proof.rulings.values()] == ["Dice"]


def test_allowing_rulings_does_not_allow_other_fixed_rolls(game):
    session = ec.Session(game, seed=1, rolls=[7])
    session.play_turn()
    with pytest.raises(ec.SaveError, match="'scripted'"):
        ec.verify(session.dumps(), commitment=session.commitment, allow_rulings=True)


# While a step waits


@pytest.fixture
def offered(session):
    session.trigger("offer")
    return session


@pytest.mark.parametrize(
    "act",
    [
        lambda it: it.roll("1d6"),
        lambda it: it.pick("ab"),
        lambda it: it.draw("cargo"),
        lambda it: it.skip_to(3),
        lambda it: it.reroll(),
        lambda it: it.change_rules(options={"double": True}),
    ],
)
def test_chance_time_and_rules_need_the_waiting_step_dropped_first(offered, act):
    with pytest.raises(ec.InputError, match="drop_step"), offered.ruling("No") as ruling:
        act(ruling)
    with offered.ruling("Yes") as ruling:
        ruling.drop_step()
        act(ruling)
    assert not offered.pending
    assert kinds(offered.log)[:5] == ["back", "event", "ruling", "pick", "dropped"]
    ec.verify(offered.dumps())


def test_other_verbs_leave_the_waiting_step_and_ask_again_only_what_changed(session):
    session.trigger("auction")
    session.answer(1, 4)
    with session.ruling("A gift") as ruling:
        ruling.emit(Pay("Cy", 5))
        ruling.then("tolls")
    assert [(it.id, it.player) for it in session.pending] == [(2, "Bo"), (4, "Cy")]
    session = ec.Session.loads(session.dumps(), game=session.game)
    session.answer(2, 0)
    session.answer(4, 15)
    assert [it.event for it in session.log if it.kind == "event"] == ["auction", "tolls"]
    ec.verify(session.dumps(), commitment=session.commitment)


def test_after_a_dropped_step_the_turn_goes_on(game):
    session = ec.Session(game, seed=1, rolls=[3])
    session.play_turn()
    with session.ruling("Nobody is there") as ruling:
        ruling.drop_step()
    assert (session.turn, session.unfinished) == (2, False)


def test_with_physical_dice_a_ruling_takes_its_rolls_first(game):
    session = ec.Session(game, dice="physical")
    with pytest.raises(ec.InputError, match="next_rolls"), session.ruling("Roll") as ruling:
        ruling.roll("1d6")
    with session.ruling("Roll") as ruling:
        ruling.next_rolls(5)
        assert ruling.roll("1d6") == 5


# Getting past errors


def test_an_effect_that_the_board_keeps_refusing_can_be_dropped(session):
    session.trigger("tolls")
    session.trigger("offer")
    session.notify(ShipArrived("Nobody"))
    with pytest.raises(ec.WorldError, match="Nobody"):
        session.answer(session.pending[0].id, "no")
    with session.ruling("Unrelated") as ruling:
        ruling.mark_off("auction")
    assert session.unfinished
    with session.ruling("There is no such trader") as ruling:
        ruling.drop_failure()
    assert not session.unfinished
    assert session.log[-1].text.startswith("A step is dropped: the board could not carry out")


@attrs.frozen
class Grudge(ec.Lasting):
    @ec.on(ShipArrived)
    def fail(self, ctx, ship):
        ctx.roll("1d6")
        raise KeyError(ship.owner)


def test_a_queued_signal_whose_handler_raises_is_dropped_once_with_its_rolls_kept(playing):
    session = playing(lambda ctx: (ctx.begin(Grudge()), ctx.confirm("Ada", "?")), types=[Grudge])
    session.trigger("it")
    session.notify(ShipArrived("Ada"))
    with pytest.raises(ec.PluginError):
        session.answer(1, "yes")
    with session.ruling("A bug") as ruling:
        ruling.drop_failure()
    session = ec.Session.loads(session.dumps(), game=session.game)
    session.answer(1, "yes")
    assert kinds(session.log)[-3:] == ["signal", "roll", "dropped"]
    ec.verify(session.dumps(), commitment=session.commitment)
    with pytest.raises(ec.PluginError):
        session.notify(ShipArrived("Ada"))


def test_an_unused_leave_to_drop_ends_with_the_turn(playing):
    session = playing(lambda ctx: 1 / 0)
    with session.ruling("Just in case") as ruling:
        ruling.drop_failure()
    session.play_turn()
    with pytest.raises(ec.PluginError):
        session.trigger("it")


# Changing the rules


@attrs.frozen
class Fog(ec.Lasting):
    pass


@ec.event
class Mist(ec.Event):
    def happen(self, ctx):
        ctx.begin(Fog())


@pytest.fixture
def foggy(plugin):
    info = ec.ExpansionInfo("foggy", expands="harbour", options=[ec.Option("thick", 1, "How.")])
    night = ec.Phase("night", after="dawn")
    return plugin(info, events=[Mist], phases=[night], types=[Fog])


def test_an_option_changes_from_the_ruling_on_and_is_saved(session):
    with session.ruling("House rule") as ruling:
        ruling.change_rules(options={"double": "yes"})
    session = ec.Session.loads(session.dumps(), game=ec.load_game(plugins=[harbour]))
    assert session.option(harbour.DOUBLE) is True
    assert "The rules change: double is now true" in map(str, session.log)


def test_an_expansion_is_switched_on_in_mid_turn_and_expiries_keep_their_place(foggy):
    session = ec.Session(ec.load_game(plugins=[harbour, foggy]), seed=1, rolls=[5])
    session.advance("market")
    with session.ruling("Fog") as ruling:
        ruling.change_rules(expansions=["foggy"])
    assert (session.turn, session.phase, session.game.expansions) == (1, "market", ("foggy",))
    session.decider = ec.random_decider(1)
    session.advance("audit")
    assert (session.turn, session.in_force(Toll)) == (3, [Toll()])
    session.advance()
    assert session.in_force(Toll) == []


def test_an_expansion_goes_only_without_its_values_and_its_old_records_still_load(foggy):
    plugins = [harbour, foggy]
    session = ec.Session(ec.load_game(expansions=["foggy"], plugins=plugins), seed=1)
    session.trigger(Mist)
    with pytest.raises(ec.InputError, match="the value fog"), session.ruling("Off") as ruling:
        ruling.change_rules(expansions=[])
    assert session.game.expansions == ("foggy",)
    with session.ruling("Off") as ruling:
        ruling.mark_off(Mist)
        ruling.end(Fog())
        ruling.change_rules(expansions=[])
    save = session.dumps()
    assert json.loads(save)["retired"] == ["foggy"]
    loaded = ec.Session.loads(save, plugins=plugins)
    assert (loaded.log, loaded.game.expansions) == (session.log, ())
    assert "thick" not in loaded.game.options
    ec.verify(save, plugins=plugins, view=session.view("Ada").to_data())


def test_an_expansions_queued_step_keeps_it_on(foggy):
    session = ec.Session(ec.load_game(expansions=["foggy"], plugins=[harbour, foggy]), seed=1)
    with pytest.raises(ec.InputError, match="the event mist"), session.ruling("Off") as ruling:  # noqa: PT012
        ruling.then(Mist)
        ruling.change_rules(expansions=[])


# As data


def test_every_method_of_a_ruling_that_changes_the_game_has_a_verb():
    methods = {name for name in dir(ec.Ruling) if not name.startswith("_")}
    reading = {"world", "turn", "phase", "option", "in_force", "is_marked_off", "top_back"}
    reading |= {"players"}
    only_in_code = {"stop", "sample", "renew", "put_back", "deck", "happens", "read_map"}
    assert methods - reading - only_in_code <= verbs.VERBS.keys()


def test_verbs_are_read_from_data(session):
    toll = {"type": "toll", "amount": 2}
    with session.ruling("As data") as ruling:
        for data in [
            {"verb": "Skip to", "turn": 2},
            {"verb": "begin", "value": toll, "until_end_of": "dusk", "turns": 2, "event": "tolls"},
            {"verb": "replace", "old": toll, "new": {**toll, "amount": 3}},
            {"verb": "notify", "signal": {"type": "ship-arrived", "owner": "Bo"}},
            {"verb": "emit", "effect": {"type": "pay", "player": "Ada", "amount": 1}},
        ]:
            verbs.read(session.game, data).apply(ruling)
    [toll] = session.view().in_force
    assert (toll.event, toll.until) == ("tolls", "until the end of the dusk phase, Turn 3")
    assert session.world.purses == {"Ada": 11, "Bo": 7, "Cy": 10}


@pytest.mark.parametrize(
    ("data", "message"),
    [([], 'field "verb"'), ({"verb": "skip"}, "Did you mean"), ({"verb": "skip_to"}, "turn")],
)
def test_bad_data_is_no_verb(game, data, message):
    with pytest.raises(ec.InputError, match=message):
        verbs.read(game, data)


# Details


def test_a_fixed_pick_that_a_failed_call_used_is_still_fixed(playing):
    picked = []

    def happen(ctx):
        picked.append(ctx.pick(range(1000)))
        assert len(picked) > 1

    session = playing(happen)
    with session.ruling("Fixed") as ruling:
        ruling.next_picks(7)
    with pytest.raises(ec.PluginError):
        session.trigger("it")
    session.trigger("it")
    assert picked == [7, 7]


def test_a_fixed_pick_may_name_the_only_candidate(playing):
    session = playing(lambda ctx: ctx.note(ctx.pick(["Ada"]) + ctx.pick(["Bo", "Cy"])))
    with session.ruling("Fixed") as ruling:
        ruling.next_picks("Ada", "Cy")
        ruling.force("it")
    assert session.log[-1].text == "AdaCy"


def test_rolls_fixed_while_a_step_waits_outlast_its_restart(playing):
    session = playing(lambda ctx: (ctx.confirm("Ada", "?"), ctx.roll("1d1000")))
    session.trigger("it")
    with session.ruling("Fixed") as ruling:
        ruling.next_rolls(777)
    session.restart_step()
    session.answer(session.pending[0].id, "yes")
    assert session.log[-1].total == 777


def test_the_card_of_a_dropped_step_stays_drawn(plugin):
    @ec.event
    class Fussy(ec.Event):
        def skip(self, ctx):
            ctx.confirm("Ada", "Play it?")

        def happen(self, ctx):
            pass

    phases = [ec.Phase("market", [ec.DrawFrom("deck")])]
    toy = plugin(decks=[ec.Deck("deck", {Fussy: 3})], phases=phases)
    session = ec.Session(ec.load_game(plugins=[toy]))
    session.play_turn()
    with session.ruling("Ada is away") as ruling:
        ruling.drop_step()
    assert session.view().decks["deck"].discards == ("fussy",)
    ec.verify(session.dumps())


def test_skipping_to_a_phase_ends_what_lasted_to_the_end_of_the_one_before(session):
    with session.ruling("Joining") as ruling:
        ruling.begin(Loan("Ada"), until=ec.end_of("dawn"))
        ruling.skip_to(1, "market")
    assert session.in_force(Loan) == []


def test_a_queued_signal_outlasts_a_skip(offered):
    offered.notify(ShipArrived("Bo"))
    with offered.ruling("Later") as ruling:
        ruling.drop_step()
        ruling.skip_to(9)
    assert (offered.log[-1].kind, offered.log[-1].turn) == ("signal", 9)


def test_a_refused_ruling_leaves_the_save_as_it_was():
    session = ec.Session(ec.load_game("eia"), seed=1)
    before = session.dumps()

    def rule():
        with session.ruling("A slip") as ruling:
            ruling.change_rules(options={"stack": True})
            ruling.mark_off("no-such-event")

    with pytest.raises(ec.InputError, match="no-such-event"):
        rule()
    assert session.dumps() == before


def test_an_effect_that_would_spoil_the_games_own_board_is_refused():
    session = ec.Session(ec.load_game("eu_period6"), seed=1)
    before = session.dumps()
    war = {"type": "declare-war", "attacker": "FRA", "target": "Prusia"}
    with pytest.raises(ec.WorldError, match="Prusia"), session.ruling("A slip") as ruling:
        ruling.emit(session.game.from_data(war, ec.Effect))
    assert session.dumps() == before


def test_dropping_a_set_up_that_asks_about_the_board_only_puts_it_off():
    session = ec.Session(ec.load_game("america_deck"), seed=1, missing="ask")
    session.play_turn()
    with session.ruling("We join late") as ruling:
        ruling.drop_step()
        ruling.skip_to(5)
    session.play_turn()
    assert (session.turn, session.pending[0].question) == (5, "regions")


def test_an_impossible_fixed_pick_says_how_to_go_on():
    session = ec.Session(ec.load_game("eia"), seed=1, rolls=[66])
    with session.ruling("A slip") as ruling:
        ruling.next_picks("Atlantis")
    with pytest.raises(ec.AnswerError, match=r"Atlantis.*next_picks"):
        session.play_turn()
    with session.ruling("Take that back") as ruling:
        ruling.next_picks()
    session.play_turn()
    assert session.turn == 2
