"""What the game keeps of the table's answers, and which answers it refuses."""

import pytest

import eventcore as ec
from eventcore import tabletop
from quay import Demo, Do, Later, Paid, asked, notes, say


def after(what, *question):
    """Return an event that asks, has an effect, and asks again."""

    def happen(ctx):
        Later(question[0], question[1:]).happen(ctx)
        ctx.emit(Do(what))
        ctx.then(Later(question[0], question[1:]))

    return happen


@pytest.mark.parametrize(
    ("what", "question", "before", "now"),
    [
        ("pay", ("coins", "Ada"), 5, 7),
        ("pay", ("coins", "Bo"), 5, 5),
        ("rob", ("coins", "Bo"), 5, 5),
        ("sail", ("berth", "Ada"), "Ayr", None),
        ("trade", ("cargo",), ["Pepper", "Tea"], ["Tea", "Wool"]),
        ("spill", ("hand",), ["Tea", "Tea", "Tea"], ["Tea", "Tea"]),
    ],
)
def test_an_answer_follows_an_effect_and_is_the_next_default(at_table, what, question, before, now):
    session = at_table(after(what, *question))
    say(session, before)
    assert not session.pending
    session.trigger("it")
    assert (session.pending[0].default, session.pending[0].has_default) == (now, True)


@pytest.mark.parametrize(
    ("what", "player"), [("rob", "Ada"), ("tax", "Bo"), ("unsaid", "Bo"), ("a typo", "Bo")]
)
def test_an_answer_that_an_effect_has_made_unknown_is_asked_with_no_default(at_table, what, player):
    session = at_table(after(what, "coins", player))
    say(session, 5)
    [again] = session.pending
    assert (again.arguments, again.has_default) == ({"player": player}, False)


def test_a_rulings_effect_changes_the_default_but_the_next_event_still_asks(at_table):
    session = at_table(Later("berth", ("Ada",)).happen)
    say(session, "Ayr")
    with session.ruling("She has left") as ruling:
        ruling.emit(Do("sail"))
    session.trigger("it")
    assert [(it.default, it.has_default) for it in session.pending] == [(None, True)]


def test_a_secret_effect_does_not_show_in_the_defaults(at_table):
    def happen(ctx):
        ctx.note(ctx.world.coins("Ada") + ctx.world.coins("Bo"))
        ctx.emit(Do("pay"), secret_to="Ada")

    session = at_table(happen)
    say(session, 1, 2)
    assert tabletop.remembered(session) == []


def test_only_a_printed_fact_comes_from_the_demo(at_table):
    session = at_table(lambda ctx: (ctx.world.rounds(), ctx.world.ports()))
    assert [(it.default, it.has_default) for it in session.pending] == [(6, True), (None, False)]


@pytest.mark.parametrize(
    ("question", "answer", "problem"),
    [
        (("coins", "Ada"), -20, "-20 is below 0"),
        (("coins", "Ada"), 100, "100 is above 99"),
        (("berth", "Ada"), "Ayrr", "Did you mean 'Ayr'"),
        (("berth", "Ada"), "Hull", "Choose from: Ayr, Wick"),
        (("cargo",), ["Tea", "Peper"], "Did you mean 'Pepper'"),
        (("cargo",), [" "], "no usable name"),
    ],
)
def test_what_cannot_be_is_refused_and_nothing_changes(at_table, question, answer, problem):
    session = at_table(
        lambda ctx: (ctx.world.ports(), Later(question[0], question[1:]).happen(ctx))
    )
    say(session, ["Ayr", "Wick"])
    before = session.dumps()
    with pytest.raises(ec.AnswerError, match=problem):
        say(session, answer)
    assert session.dumps() == before


def test_names_are_respelt_and_counted_once_and_new_ones_are_taken(at_table):
    session = at_table(lambda ctx: ctx.note(", ".join(ctx.world.cargo())))
    assert tabletop.names_for(session, session.pending[0]) == (["Pepper", "Timber"], False)
    say(session, ["pepper", "Red Pepper", "PEPPER", "Tea"])
    assert notes(session) == ["Pepper, Red Pepper, Tea"]


def test_global_1940_offers_its_territories_and_suggests_the_near_one():
    session = ec.Session(ec.load_game("global40"), missing="ask", seed=1)
    session.trigger("ussr-partisans")
    first = session.pending[0]
    names, are_all = tabletop.names_for(session, first)
    assert (asked([first]), are_all, "Ukraine" in names) == (["territories_of Germany"], True, True)
    with pytest.raises(ec.AnswerError, match="Did you mean 'Ukraine'"):
        session.answer(first.id, ["Germany", "Ukrane"])
    with pytest.raises(ec.AnswerError, match="Unknown territory 'Moscow'"):
        tabletop.answer_together(session, {first.id: ["Moscow"]})
    with session.ruling("Our variant has it") as ruling:
        ruling.set_answer("territories_of", {"power": "Germany"}, ["Moscow"])
    assert session.log[-1].reason == "Germany holds no Russian territory"


def test_the_map_is_entered_before_play_and_is_not_asked_for_again(at_table):
    session = at_table(lambda ctx: ctx.note(sum(map(ctx.world.depth, ctx.world.ports()))))
    assert asked(tabletop.open_on_the_map(session)) == ["ports", "rounds"]
    with session.ruling("Our map") as ruling:
        ruling.set_answer("ports", {}, ["Ayr", "Wick"])
        ruling.set_answer("depth", {"port": "ayr"}, 2)
    assert asked(tabletop.open_on_the_map(session)) == ["depth Wick", "rounds"]
    assert asked(session.pending) == ["depth Wick"]
    with session.ruling("The file has all of it") as ruling:
        ruling.read_map(Demo({"Oban": 4, "Wick": 7}))
    assert notes(session) == ["11"]
    known = tabletop.remembered(session)
    assert asked(known) == ["ports", "depth Oban", "depth Wick", "rounds"]
    assert [it.default for it in known] == [["Oban", "Wick"], 4, 7, 6]
    ec.verify(session.dumps())


def test_a_correction_starts_a_step_over_that_has_picked_among_the_old_answer(at_table):
    session = at_table(lambda ctx: ctx.confirm("Ada", f"To {ctx.pick(ctx.world.ports())}?"))
    say(session, ["Ayr", "Wick"])
    with session.ruling("Wrong map") as ruling:
        ruling.set_answer("ports", {}, ["Oban", "Perth", "Troon"])
    assert session.pending[0].prompt in ("To Oban?", "To Perth?", "To Troon?")
    say(session, "yes")
    ec.verify(session.dumps())


def test_a_correction_between_events_is_a_default_and_is_confirmed(at_table):
    session = at_table(Later("coins", ("Ada",)).happen)
    say(session, 3)
    with session.ruling("A slip") as ruling:
        ruling.set_answer("coins", {"player": "Ada"}, 30)
    assert session.log[-1].text == "How many coins does Ada have? The referee answers: 30"
    session.trigger("it")
    assert session.pending[0].default == 30


def test_questions_have_titles_and_none_asks_whether_a_power_is_in_the_game():
    game, prompts = ec.load_game("eu_period6"), []
    for event in game.events.keys() - game.unlisted:
        session = ec.Session(game, missing="ask", seed=1)
        session.trigger(event)
        prompts += [it.prompt for it in session.pending]
    assert any("The Saxon king in Poland" in it for it in prompts)
    assert [it for it in prompts if ":V" in it or ":I" in it or "country ENG in" in it] == []
    session = ec.Session(ec.load_game("america_deck"), missing="ask")
    assert any("Conflict (circle) cards" in it.prompt for it in tabletop.open_on_the_map(session))


@pytest.mark.parametrize(
    ("what", "question", "before"), [("ruin", ("coins", "Ada"), "1"), ("fill", ("hand",), ["Tea"])]
)
def test_an_answer_that_is_in_doubt_after_an_effect_has_no_default(
    at_table, what, question, before
):
    session = at_table(after(what, *question))
    say(session, before)
    assert [it.has_default for it in session.pending] == [False]


@pytest.mark.parametrize(("player", "kept"), [("Ada", ["coins Bo", "ports"]), (None, ["ports"])])
def test_news_outdates_answers(at_table, player, kept):
    session = at_table(lambda ctx: [ctx.world.ports(), *map(ctx.world.coins, ctx.players)])
    say(session, ["Hull"], 1, 2)
    session.notify(Paid(player))
    assert sorted(asked(tabletop.remembered(session))) == kept


def count_coins(ctx):
    ctx.note(sum(map(ctx.world.coins, ctx.players)))


@pytest.mark.parametrize("player", ["Ada", None])
def test_a_waiting_step_asks_again_for_what_news_has_changed(at_table, player):
    session = at_table(count_coins)
    say(session, 1)
    [about_bo] = session.pending
    session.notify(Paid(player))
    session = ec.Session.loads(session.dumps(), game=session.game)
    session.answer(about_bo.id, 20)
    assert [(it.arguments, it.has_default) for it in session.pending] == [
        ({"player": "Ada"}, False)
    ]
    say(session, 2)
    assert (notes(session), session.waiting_news) == (["22"], ())
    assert [it.default for it in tabletop.remembered(session)] == [2, 20]
    ec.verify(session.dumps())


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_default_from_before_the_news_is_withdrawn(at_table, is_confirmed):
    session = at_table(count_coins)
    say(session, 1, 20)
    session.trigger("it")
    old = session.pending[0]
    session.notify(Paid("Ada"))
    if is_confirmed:  # On a form that was open when the news came.
        session.answer(old.id, old.default)
    assert [it.default for it in session.pending] == [None, 20]


def test_news_during_a_players_decision_outdates_answers_too(at_table):
    def happen(ctx):
        coins = ctx.world.coins("Ada")
        ctx.note(coins * ctx.confirm("Bo", "Rob her?"))

    session = at_table(happen)
    say(session, 1)
    session.notify(Paid("Ada"))
    say(session, "yes")
    assert [it.has_default for it in session.pending] == [False]
    say(session, 2)
    assert (notes(session), session.pending) == (["2"], ())


def test_a_step_starts_over_if_news_has_changed_what_it_picked_among(at_table):
    session = at_table(lambda ctx: ctx.confirm("Ada", f"Buy {ctx.pick(ctx.world.cargo())}?"))
    say(session, ["Tea", "Wool"])
    session.notify(Paid(None))
    say(session, "yes", ["Salt", "Silk", "Wine"])
    assert session.pending[0].prompt in ("Buy Salt?", "Buy Silk?", "Buy Wine?")


def test_a_deciders_news_outdates_answers_too(at_table):
    session, answers = at_table(count_coins), iter([1, 20, 2])

    def decider(decision):
        if decision.arguments["player"] == "Bo":
            session.notify(Paid("Ada"))
        return next(answers)

    session.decider = decider
    session.proceed()
    assert notes(session) == ["22"]


def test_the_map_has_each_name_once_and_another_list_says_which_is_repeated(at_table):
    session = at_table(lambda ctx: ctx.note([ctx.world.ports(), ctx.world.cargo()]))
    say(session, ["Cadiz", "Brest", "cadiz"])
    assert tabletop.remembered(session)[0].default == ["Cadiz", "Brest"]
    with pytest.raises(ec.AnswerError, match="'Pepper' is given twice"):
        say(session, ["Pepper", "Pepper"])
    with pytest.raises(ec.InputError, match="Did you mean 'Brest'"), session.ruling("It") as ruling:
        ruling.set_answer("depth", {"port": "Brset"}, 3)
