"""The changes that need no migration. `conftest.py` describes the game that is upgraded."""

from collections import Counter

import pytest

import eventcore as ec

ROWS = "{1: Tax, 2: Wager, (3, 6): None}"
NIGHT = 'ec.Phase("night", [ec.DrawFrom("news")])'
DAY = 'ec.Phase("day", [ec.RollOn("road")])'
NO_TABLE = {f'ec.Table("road", "1d6", {ROWS})': "", 'ec.RollOn("road")': ""}
OMENS = 'ec.Deck("omens", {FOG: 3}, setup=lambda ctx: ctx.deck("omens").deal("Bo")), '
NEW_DECK = {"return [ec.Deck(": f"return [{OMENS}ec.Deck("}
CHANGES = {
    "a new card": {"CALM: 1": 'CALM: 1, ec.Text("Hail"): 2'},
    "a removed card": {"Gift(2): 1, ": ""},
    "more copies": {"FOG: 2": "FOG: 5"},
    "fewer copies": {"FOG: 2": "FOG: 1"},
    "a new deck": NEW_DECK,
    "a new zone": {'ec.Zone("stall")': 'ec.Zone("box", secret_to=()), ec.Zone("stall")'},
    "a new table": {"return [ec.Table(": 'return [ec.Table("sky", weights={FOG: 1}), ec.Table('},
    "a removed table": NO_TABLE,
    "a new row": {"(3, 6): None": '3: ec.Text("Hail"), (4, 6): None'},
    "a removed row": {"1: Tax": "1: None"},
    "other dice": {f'"1d6", {ROWS}': '"2d4", {2: Tax, (3, 8): Wager}'},
    "a new first phase": {DAY: f'ec.Phase("dawn", [CALM]), {DAY}'},
    "a new last phase": {NIGHT: f'{NIGHT}, ec.Phase("late", [CALM])'},
    "a removed phase": {f"{DAY}, ": ""},
    "another order of phases": {f"{DAY}, {NIGHT}": f"{NIGHT}, {DAY}"},
    "a new option": {"[STAKE]": '[STAKE, ec.Option("rain", True, "It rains.")]'},
    "a removed option": {"[STAKE]": "[]", "ctx.option(STAKE)": "2"},
    "another default": {'"stake", 2': '"stake", 3'},
    "a new player": {'["Ada", "Bo"]': '["Ada", "Bo", "Cy"]'},
    "a field of an effect": {"# of Pay": "\n    why: str = 'luck'"},
    "a field of a signal": {"# of Repaired": "\n    days: int = 1"},
    "a field of a value": {"# of Toll": "\n    paid: tuple[str, ...] = ()"},
    "a field of a step": {"# of Settle": "\n    late: bool = False"},
    "a field of an event": {"# of Gift": "\n    times: int = 2"},
    "a first field of an event": {'repaired."""': 'repaired."""\n    depth: int = 3'},
    "a field of the waiting event": {'the coins."""': 'the coins."""\n    tries: int = 1'},
    "a field of the world": {"purse: int = 0": "purse: int = 0\n    debt: int = 0"},
    "other words": {
        "The town gains": "The town receives",
        "The toll is": "Travellers pay",
        "The bridge is closed": "Nobody can cross",
        "Cards seen": "Cards shown",
        'Text("Fog"': 'Text("Thick fog"',
        "@ec.event(once=True)": '@ec.event(once=True, title="High water")',
    },
    "a reworded text without an id": {'ec.Text("Calm")': 'ec.Text("No wind blows.", title="Calm")'},
    "a renamed class that keeps its id": {
        "Toll(": "Levy(",
        "# of Toll": "\n    saved_as = 'toll'",
        "Flood": "Deluge",
        "@ec.event(once=True)": '@ec.event(once=True, id="flood")',
    },
}
every_change = pytest.mark.parametrize("edits", CHANGES.values(), ids=CHANGES)


def cards(session, deck="news"):
    return session.view(secrets=True).decks[deck]


@every_change
def test_the_game_is_as_it_was(old, release, edits):
    session = release(edits).load(old.dumps())
    assert (session.turn, session.world.purse) == (1, 2)
    assert [it.saved_as for it in session.in_force(ec.Lasting)] == ["toll", "closed"]
    assert [session.game.event(it).once for it in session.view().marked_off] == [True]
    deck = cards(session)
    assert (deck.hand_sizes, len(deck.zones[0].cards)) == ({"Ada": 1, "Bo": 1}, 1)
    assert session.game.event(*deck.hands["Ada"]).size == 1
    assert session.sealed_lines()[: len(old.log)] == old.sealed_lines()


@every_change
def test_a_waiting_step_keeps_its_question_its_roll_and_its_card(waiting, release, edits):
    [asked] = waiting.pending
    session = release(edits).load(waiting.dumps())
    session.answer(asked.id, "yes")
    assert session.world.purse == 2 + 5 + 2
    assert [it.events for it in session.log if it.kind == "cards" and it.target == "discards"][
        -1
    ] == ("fog",)


@every_change
def test_it_plays_on_and_views_of_before_and_after_verify(waiting, release, edits):
    new, before = release(edits), waiting.view("Bo").to_data()
    session = new.load(waiting.dumps(), decider=ec.random_decider(1))
    after = session.view("Ada").to_data()
    for _ in range(3):
        session.play_turn()
        session = ec.Session.loads(session.dumps(), game=session.game, decider=session.decider)
    assert 4 in [it.effect.coins for it in session.log if it.kind == "effect"]  # The toll
    ec.verify(session.dumps(), view=before, plugins=[new.module])
    ec.verify(session.dumps(), view=after)


@pytest.mark.parametrize(
    ("change", "pile", "discards"),
    [
        ("a new card", {"gift-1": 1, "fog": 1, "hail": 2}, ("flood", "gift-2")),
        ("a removed card", {"gift-1": 1, "fog": 1}, ("flood",)),
        ("more copies", {"gift-1": 1, "fog": 4}, ("flood", "gift-2")),
        ("fewer copies", {"gift-1": 1}, ("flood", "gift-2")),
        ("a field of an event", {"gift-1-2": 1, "fog": 1}, ("flood", "gift-2-2")),
    ],
)
def test_a_deck_gets_the_new_counts(old, release, change, pile, discards):
    session = release(CHANGES[change]).load(old.dumps())
    assert (cards(session).cards, cards(session).discards) == (sum(pile.values()), discards)
    with session.ruling("To see the pile") as ruling:
        seen = [it.event.id for it in ruling.deck("news").look(9)]
    assert {it: seen.count(it) for it in seen} == pile


def test_a_new_deck_is_set_up_before_the_next_step(old, release):
    session = release(NEW_DECK).load(old.dumps())
    session.proceed()
    assert (cards(session, "omens").cards, cards(session, "omens").hands) == (2, {"Bo": ("fog",)})


def test_a_removed_deck_leaves_the_views(release, first):
    session = ec.Session(
        release({"return [ec.Deck(": 'return [ec.Deck("x", {FOG: 3}), ec.Deck('}).game
    )
    session.trigger(ec.DrawFrom("x"))
    session = first.load(session.dumps())
    assert list(session.view().decks) == ["news"]
    ec.verify(session.dumps(), plugins=[first.module])


@pytest.mark.parametrize("viewers", ["None", '["Ada"]'])
def test_a_hidden_zone_is_shown_to_its_new_viewers(release, viewers):
    session = ec.Session(release({'Zone("stall")': 'Zone("stall", secret_to=())'}).game)
    with session.ruling("All but one card") as ruling:
        ruling.deck("news").deal(ruling.deck("news").zone("stall"), 6)
    new = release({'Zone("stall")': f'Zone("stall", secret_to={viewers})'})
    session = new.load(session.dumps())
    left = Counter(new.game.decks["news"].cards)
    left -= Counter(session.view("Ada").decks["news"].zones[0].cards)
    assert session.card_chances("news", "Ada") == left
    assert len(session.card_chances("news", "Bo")) == (1 if viewers == "None" else 5)
    ec.verify(session.dumps(), view=session.view("Ada").to_data())


def test_a_deck_that_would_pass_its_limit_is_refused(release):
    session = ec.Session(release({"FOG: 2": "FOG: 990"}).game)
    session.proceed()
    with pytest.raises(ec.SaveError, match="more than 1,000 cards"):
        release({"FOG: 2": 'ec.Text("Hail"): 990'}).load(session.dumps())


def test_a_card_that_a_rule_took_out_stays_out(old, release):
    with old.ruling("It is used up") as ruling:
        ruling.deck("news").remove("gift-2")
    session = release(CHANGES["a new card"]).load(old.dumps())
    assert (cards(session).cards, cards(session).removed) == (2 + 2, ("gift-2",))


def test_a_due_roll_on_a_removed_table_is_dropped_and_the_log_says_so(release):
    then = {"Settle(ctx.option(STAKE))": 'ec.RollOn("road")'}
    session = ec.Session(release(then).game)
    session.trigger("wager")
    session = release(NO_TABLE).load(session.dumps())
    session.answer(session.pending[0].id, "no")
    assert [it.reason for it in session.log if it.kind == "dropped"] == [
        "the rules no longer have it"
    ]


@pytest.mark.parametrize(
    ("change", "phases"),
    [
        ("a new first phase", ["night", "dawn"]),
        ("a new last phase", ["night", "late"]),
        ("a removed phase", ["night", "night"]),
    ],
)
def test_play_goes_on_with_the_phase_that_now_follows(old, release, change, phases):
    session = release(CHANGES[change]).load(old.dumps())
    assert [session.advance() or session.phase for _ in phases] == phases


def test_a_value_whose_last_phase_is_removed_ends_where_that_was(old, release):
    session = release({f", {NIGHT}": "", 'end_of("night")': "turns(1)"}).load(old.dumps())
    session.play_turn()
    assert session.world.purse == 2 + 4


def test_a_new_option_has_its_default_and_an_old_one_its_saved_value(old, release):
    edits = CHANGES["a new option"] | CHANGES["another default"]
    assert release(edits).load(old.dumps()).game.options == {"stake": 2, "rain": True}


def test_new_fields_have_their_defaults_in_the_state_and_in_old_records(old, release):
    edits = CHANGES["a field of an effect"] | CHANGES["a field of a value"]
    session = release(edits).load(old.dumps())
    assert session.in_force(ec.Lasting)[0].paid == ()
    assert [it.effect.why for it in session.log if it.kind == "effect"] == ["luck"]


def test_a_field_before_the_old_ones_keeps_the_cards_apart(old, release):
    edits = {
        "    size: int = 1": "    n: int = attrs.field(default=2, kw_only=True)\n    size: int = 1"
    }
    deck = cards(release(edits).load(old.dumps()))
    assert (deck.hands["Ada"], deck.discards) == (("gift-2-1",), ("flood", "gift-2-2"))


def test_a_text_with_a_new_title_is_another_card(old, release):
    with pytest.raises(ec.SaveError, match=r"rename_event\('calm', NEW\)"):
        release({'ec.Text("Calm")': 'ec.Text("Calm at last")'}).load(old.dumps())


def test_an_upgrade_is_logged_once_and_an_unchanged_game_never(old, release, first):
    new = release(CHANGES["a new card"])
    session = new.load(new.load(old.dumps()).dumps())
    assert [it.text for it in session.log[len(old.log) :]] == [
        "The rules are updated",
        "2 cards from outside the game to a random place in the news deck: hail, hail",
    ]
    assert release().load(old.dumps()).dumps() == old.dumps()


def test_a_reworded_question_is_asked_again_with_the_same_roll(waiting, release):
    session = release({"Take the coins?": "Keep the money?"}).load(waiting.dumps())
    session.answer(session.pending[0].id, "yes")
    [again] = session.pending
    assert again.prompt == "Keep the money?"
    session.answer(again.id, "yes")
    assert session.world.purse == 2 + 5 + 2


def test_a_waiting_step_that_now_rolls_other_dice_starts_over(waiting, release):
    session = release({'ctx.roll("1d6")': 'ctx.roll("1d8")'}, "pass").load(waiting.dumps())
    session.decider = lambda _: "yes"
    session.proceed()
    assert [it.dice for it in session.log[len(waiting.log) :] if it.kind == "roll"] == ["1d8"]
    ec.verify(session.dumps())


@pytest.mark.parametrize("is_loaded", [False, True])
@pytest.mark.parametrize(
    "edits",
    [
        {'confirm("Ada", "Take the coins?")': 'ask("Ada", "Take the coins?", ["yes", "half"])'},
        {'ctx.roll("1d6")': 'ctx.roll("1d8")'},
    ],
    ids=["other options", "other dice"],
)
def test_a_view_of_a_waiting_step_verifies_after_the_step_has_changed(
    waiting, release, edits, is_loaded
):
    session = release(edits, "pass").load(waiting.dumps())
    session.dumps()
    view = (session if is_loaded else waiting).view("Ada").to_data()
    session.proceed()
    assert session.pending[0].id == view["pending"][0]["id"]
    ec.verify(session.dumps(), view=view)


@pytest.mark.parametrize("dice", ["seeded", "physical"])
@pytest.mark.parametrize(("cards", "count"), [("FOG: 1, CALM: 2", 3), ("FOG: 9, CALM: 2", 11)])
def test_a_deck_gets_other_counts_while_its_setup_waits(release, dice, cards, count):
    setup = 'lambda ctx: (ctx.deck("omens").deal("Bo"), ctx.confirm("Bo", "Ready?"))'
    before, after = (
        release(
            {"return [ec.Deck(": f'return [ec.Deck("omens", {{{it}}}, setup={setup}), ec.Deck('}
        )
        for it in ("FOG: 3, CALM: 2", cards)
    )
    old = ec.Session(before.game, seed=1, dice=dice)
    old.proceed()
    session = after.load(old.dumps(), decider=lambda it: it.options[0])
    session.proceed()
    omens = session.view().decks["omens"]
    assert (omens.cards, omens.hand_sizes) == (count - 1, {"Bo": 1})
    ec.verify(session.dumps(), view=old.view("Bo").to_data())
