"""Questions, rolls and cards that the table answers on one form."""

import json

import pytest

import eventcore as ec
from eventcore import tabletop
from quay import Do, Later, Plot, asked, notes, say
from real_table import RealBoard, truth


def both_purses(ctx):
    ctx.note(ctx.world.coins("Ada"))
    ctx.then(Later("coins", ("Bo",)))


def test_an_events_questions_are_pending_together_and_keep_their_ids(at_table):
    session = at_table(both_purses)
    ada, bo = session.pending
    assert (asked([ada, bo]), session.view().waiting_for) == (["coins Ada", "coins Bo"], ("table",))
    view = json.loads(json.dumps(session.view().to_data()))
    session = ec.Session.loads(session.dumps(), game=session.game)
    session.answer(bo.id, 2)
    assert session.pending == (ada,)
    session.answer(ada.id, 1)
    assert notes(session) == ["1", "2"]
    ec.verify(session.dumps(), view=view)


def test_a_foreseen_default_is_never_used_unconfirmed(at_table):
    session = at_table(both_purses)
    say(session, 1, 2)
    session.trigger("it")
    say(session, 1)
    assert [it.default for it in session.pending] == [2]


def test_a_late_answer_to_a_question_that_an_effect_has_overtaken_does_not_count(at_table):
    def happen(ctx):
        ctx.world.coins("Bo")
        ctx.emit(Do("pay"))
        ctx.then(Later("coins", ("Ada",)))

    session = at_table(happen)
    for it in session.pending:
        session.answer(it.id, 5)
    assert asked(session.pending) == ["coins Ada"]
    say(session, 7)
    session.trigger("it")
    tabletop.answer_together(session, {it.id: 10 for it in session.pending})
    assert notes(session) == ["7", "12"]
    with pytest.raises(ec.AnswerError, match="not pending"):
        session.answer(2_000_000, 5)


def test_one_wrong_answer_on_a_form_keeps_none(at_table):
    session = at_table(both_purses)
    before, (ada, bo) = session.dumps(), session.pending
    with pytest.raises(ec.AnswerError, match="does Bo have"):
        tabletop.answer_together(session, {ada.id: 1, bo.id: -1})
    assert session.dumps() == before


def test_no_question_names_what_the_demo_has_invented(at_table):
    def happen(ctx):
        for port in (*ctx.world.ports(), ctx.world.berth("Ada")):
            port and ctx.world.depth(port)

    assert asked(at_table(happen).pending) == ["ports", "berth Ada"]


def test_what_is_foreseen_does_not_depend_on_the_dice(at_table):
    def happen(ctx):
        ctx.world.cargo()
        ctx.world.coins(f"player {ctx.roll('1d3')}")

    assert len({at_table(happen, seed=seed).pending for seed in range(8)}) == 1


def test_what_is_foreseen_does_not_depend_on_a_secret(at_table):
    def rolls(ctx):
        target = ctx.pick(["Ada", "Bo"], secret_to=())
        ctx.world.cargo()
        ctx.world.coins(target)

    assert {(*asked(at_table(rolls, seed=seed).pending),) for seed in range(6)} == {("cargo",)}

    def reads(ctx):
        ctx.world.cargo()
        for plot in ctx.in_force(Plot):
            ctx.world.coins(plot.against)

    session = at_table(reads)
    with session.ruling("A plot") as ruling:
        ruling.begin(Plot("Bo"), secret_to="Ada")
    assert asked(session.pending) == ["cargo"]


def test_rolls_that_do_not_depend_on_each_other_are_given_together_and_counted(at_table):
    def happen(ctx):
        for _ in range(3):
            if (total := ctx.roll("1d6", "Storm")) > 3:
                ctx.roll("1d4", f"Damage of {total}")
        ctx.confirm("Ada", "Bet?")
        ctx.roll("1d8", "The bet")

    session = at_table(happen, dice="physical")
    form = tabletop.together(session)
    assert len(session.pending) == 1
    assert [it.prompt for it in form] == [f"Roll 1d6 (Storm). {n} of 3." for n in (1, 2, 3)]
    tabletop.answer_together(session, {form[0].id: 1, form[1].id: 5, form[2].id: 2})
    session = ec.Session.loads(session.dumps(), game=session.game)
    assert [it.prompt for it in tabletop.together(session)] == ["Roll 1d4 (Damage of 5)."]
    say(session, 4, "yes", 8)
    assert [it.total for it in session.log if it.kind == "roll"] == [1, 5, 4, 2, 8]
    session.trigger("it")
    say(session, 1)
    assert tabletop.together(session)[0].prompt.endswith("2 of 3.")


def test_the_eight_rolls_of_global_1940_share_a_form_and_each_goes_to_its_table():
    session = ec.Session(ec.load_game("global40"), dice="physical", stand_in=False)
    session.advance()
    totals = dict(zip(tabletop.together(session), [7, 6, 5, 12, 8, 9, 7, 2], strict=True))
    tabletop.answer_together(session, {it.id: total for it, total in totals.items()})
    assert [it.total for it in session.log if it.kind == "roll"] == [*totals.values()]
    events = [it.event for it in session.log if it.kind == "event"]
    assert events == ["usa-total-war", "anzac-leader-toppled"]
    assert "Saving roll" in session.pending[0].prompt


def test_a_roll_given_ahead_is_rolled_again_if_its_event_is_gone_by_then():
    session = ec.Session(ec.load_game("eu_period6"), dice="physical", stand_in=False)
    session.decider = ec.random_decider(1)
    session.advance("events")
    tabletop.answer_together(session, {it.id: 7 for it in tabletop.together(session)})
    assert session.pending[0].prompt == "Roll 1d18 (Period VI events). Roll again on 7."


def test_the_next_events_roll_comes_with_the_questions_of_this_one():
    game = ec.load_game("eu_period6")
    real = game.info.reference_world.demo()
    session = ec.Session(game, dice="physical", missing="ask")
    session.advance("events")
    while session.pending[0].kind == "board":
        session.answer(session.pending[0].id, truth(game, real, session.pending[0]))
    session.answer(session.pending[0].id, 14)  # The Bantu raids ask only about the map.
    *questions, roll = tabletop.together(session)
    assert (questions, roll.kind) == ([*session.pending], "roll")
    answers = {it.id: truth(game, real, it) for it in questions}
    tabletop.answer_together(session, {**answers, roll.id: 2})
    while session.pending:
        session.answer(session.pending[0].id, truth(game, real, session.pending[0]))
    assert [it.total for it in session.log if it.kind == "roll"] == [14, 2]


def america_with_real_cards():
    game = ec.load_game("america_deck")
    real = game.info.reference_world.demo()

    def decide(it):
        return truth(game, real, it) if it.question else ec.random_decider(1)(it)

    session = ec.Session(
        game, world=RealBoard(real), missing="ask", dice="physical", decider=decide
    )
    with session.ruling("Our map") as ruling:
        ruling.read_map(real)
    session.trigger(ec.DrawFrom("america"))
    return session


def test_a_real_card_and_the_region_on_the_next_share_a_form_and_cards_have_their_odds():
    session = america_with_real_cards()
    card, region = tabletop.together(session)
    assert dict(zip(card.options, card.weights, strict=True))["liberty"] == 5
    assert tabletop.titles(session.game, card)["conflict-circle"] == "Conflict (circle)"
    assert region.prompt.startswith("Which region is on the back")
    tabletop.answer_together(session, {card.id: "dispute", region.id: "Midvale"})
    assert session.pending[0].arguments == {"region": "Midvale", "order": "Three Forks"}


def test_a_region_that_its_card_did_not_need_is_not_used_for_the_next_card():
    session = america_with_real_cards()
    card, region = tabletop.together(session)
    with session.ruling("One more card") as ruling:
        ruling.then(ec.DrawFrom("america"))
    tabletop.answer_together(session, {card.id: "revolt", region.id: "Midvale"})
    say(session, "dispute")
    assert session.pending[0].prompt == region.prompt


def test_nobody_is_asked_which_copy_a_real_card_is():
    session = america_with_real_cards()
    with session.ruling("One revolt was put back") as ruling:
        ruling.drop_step()
        ruling.deck("america").discard("revolt")
        ruling.deck("america").put_back("revolt", part="top half")
    for _ in range(2):
        session.trigger(ec.DrawFrom("america"))
        say(session, "revolt")
        assert not session.pending
    ec.verify(session.dumps())
