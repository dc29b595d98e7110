"""`verify` beyond the dice: the save's own seal, its state against its log, and a view."""

import json

import pytest

import eventcore as ec
import forging
import harbour


@pytest.fixture(scope="module")
def session(game):
    """Turn 3, with a toll and a loan in force, an event marked off, and a bid pending."""
    session = ec.Session(game, seed=1)
    session.trigger("tolls")
    with session.ruling("A start") as ruling:
        ruling.skip_to(3)
        ruling.begin(harbour.Loan("Ada"), until=ec.turns(5))
    session.trigger("offer")
    return session


def check(save, **arguments):
    return ec.verify(json.dumps(save), plugins=[harbour], **arguments)


def ledger(save):
    return save["state"]["ledger"]


EDITS = {
    "turn": lambda it: it["state"]["now"].update(turn=1),
    "marks gone": lambda it: it["state"].update(marked=[]),
    "mark added": lambda it: it["state"]["marked"].append("auction"),
    "values gone": lambda it: it["state"].update(ledger=[]),
    "value changed": lambda it: ledger(it)[0]["value"].update(amount=9),
    "value added": lambda it: ledger(it).append({**ledger(it)[0], "id": 77}),
    "value made secret": lambda it: ledger(it)[0].update(seen_by=["Bo"]),
    "expiry": lambda it: ledger(it)[1]["ends_at"].update(turn=99),
    "no expiry": lambda it: ledger(it)[1].update(ends_at=None),
    "expiry's words": lambda it: ledger(it)[1].update(until="", ends_at=None),
    "one use": lambda it: ledger(it)[1].update(one_use=True),
}
WITH_A_VIEW = {
    "options": lambda it: it["options"].update(double=True),
    "game": lambda it: it.update(game="eia"),
    "expansions": lambda it: it.update(expansions=["foggy"]),
    "planted rolls": lambda it: it["dice"].update(script=[1, 1]),
    "planted picks": lambda it: it["dice"].update(picks=["Ada"]),
    "question": lambda it: it["state"]["waiting"]["pending"][0].update(prompt="Pay 9?"),
}
ONLY_SEALED = {
    "board": lambda it: it["world"]["purses"].update(Ada=99),
    "stand-in": lambda it: it.update(stand_in=False),
}


def edited(session, edit):
    save = json.loads(session.dumps())
    edit(save)
    return save


def test_the_honest_save_passes_with_each_view_and_says_what_is_only_sealed(session):
    for player in (*harbour.PLAYERS, None):
        view = session.view(player).to_data()
        proof = check(json.loads(session.dumps()), view=view, commitment=session.commitment)
    assert proof.has_own_seal
    assert "the board" in proof.only_sealed


@pytest.mark.parametrize("name", [*EDITS, *WITH_A_VIEW, *ONLY_SEALED])
def test_any_edit_breaks_the_seal(session, name):
    with pytest.raises(ec.SaveError, match="seal is broken"):
        check(edited(session, {**EDITS, **WITH_A_VIEW, **ONLY_SEALED}[name]))


@pytest.mark.parametrize("name", EDITS)
def test_under_new_seals_the_state_does_not_fit_the_log(session, name):
    forging.reseal(save := edited(session, EDITS[name]))
    with pytest.raises(ec.SaveError, match="does not fit its log"):
        check(save)


@pytest.mark.parametrize("name", WITH_A_VIEW)
def test_under_new_seals_a_commitment_and_a_view_find_the_rest(session, name):
    forging.reseal(save := edited(session, WITH_A_VIEW[name]))
    view = session.view(session.pending[0].player).to_data()
    with pytest.raises(ec.SaveError, match=r"view does not fit|no ruling tells of"):
        check(save, commitment=session.commitment, view=view)


def test_a_broken_seal_outlasts_loading_playing_and_saving(game, session):
    text = json.dumps(edited(session, ONLY_SEALED["board"]))
    for _ in range(2):
        loaded = ec.Session.loads(text, game=game, decider=ec.random_decider(1)).fork()
        loaded.play_turn()
        text = loaded.dumps()
        with pytest.raises(ec.SaveError, match="before it was last loaded"):
            ec.verify(text)


@pytest.mark.parametrize(
    "edit",
    [
        lambda it: it.update(turn=2),
        lambda it: it.update(turn=4),
        lambda it: it.update(date="Turn 9"),
        lambda it: it.update(phase="dusk"),
        lambda it: it.update(marked_off=[]),
        lambda it: it["in_force"].pop(),
        lambda it: it["in_force"].append(it["in_force"][0]),
        lambda it: it["in_force"][0].update(text="Ships are free."),
        lambda it: it["in_force"][0]["value"].update(amount=0),
        lambda it: it["in_force"][1].update(until="for ever"),
        lambda it: it["log"][3].update(text="Nothing happens"),
        lambda it: it["pending"][0].update(options=["no"]),
        lambda it: it["pending"][0].update(id=40),
        lambda it: it["draft"][-1].update(choice="Nobody"),
    ],
)
def test_all_that_a_player_reads_in_a_view_is_checked(session, edit):
    view = session.view(session.pending[0].player).to_data()
    edit(view)
    with pytest.raises(ec.SaveError, match="view"):
        check(json.loads(session.dumps()), view=view)


@pytest.mark.parametrize(
    "edit",
    [
        lambda save, _: save["state"]["waiting"].update(pending=None),
        lambda save, _: save["state"]["waiting"].update(answers=[5]),
        lambda save, _: save["state"].update(board=5),
        lambda save, _: save["log"][0].update(seen_by=5),
        lambda _, view: [it.update(zones=5) for it in view["decks"].values()],
    ],
)
def test_a_field_of_the_wrong_type_is_refused_when_a_view_is_checked(session, edit):
    save, view = json.loads(session.dumps()), session.view(session.pending[0].player).to_data()
    edit(save, view)
    forging.reseal(save)
    with pytest.raises(ec.SaveError):
        check(save, view=view)


@pytest.mark.parametrize("name", ["harbour", "eia", "global40", "america_deck", "eu_period6"])
def test_views_from_all_through_a_game_fit_its_last_save(name):
    plugins = [harbour] * (name == "harbour")
    session, views = ec.Session(ec.load_game(name, plugins=plugins), seed=3), []
    decide = ec.random_decider(1)
    while session.turn < 7:
        player = session.pending[0].player if session.pending else None
        views.append(session.view(player, since=len(views) % 3).to_data())
        if session.pending:
            session.answer(session.pending[0].id, decide(session.pending[0]))
        else:
            session.advance()
    save = session.dumps()
    for view in views[:: len(views) // 6 + 1]:
        assert ec.verify(save, view=view, plugins=plugins).records == len(session.log)


def test_a_weighted_pick_that_the_seed_does_not_give_is_named(playing):
    session = playing(lambda ctx: ctx.pick("ab", weights=[2, 2]))
    session.trigger("it")
    save = json.loads(session.dumps())
    pick = save["log"][-1]
    pick.update(choice="ab"[pick["choice"] == "a"], share=[2 - pick["share"][0], 2, 4])
    forging.reseal(save)
    with pytest.raises(ec.SaveError, match="not where the seed's pick falls"):
        check(save)


def test_a_migration_does_not_mend_a_broken_log(plugin):
    def version(number):
        info = ec.GameInfo("toy", rules_version=number, migrations={1: lambda save: None})
        return ec.load_game(plugins=[plugin(info, events=[ec.Text("Rain.", id="rain")])])

    session = ec.Session(version(1), seed=1)
    session.trigger("rain")
    changed = session.dumps().replace("Turn 1", "Turn one")
    with pytest.raises(ec.SaveError, match="its seal is wrong"):
        ec.verify(ec.Session.loads(changed, game=version(2)).dumps())


def test_a_save_notices_that_its_games_files_have_changed(plugin):
    old, new = (ec.load_game(plugins=[plugin(ec.GameInfo("toy", fingerprint=it))]) for it in "ab")
    save = ec.Session(old).dumps()
    with pytest.raises(ec.SaveError, match="files of toy have changed"):
        ec.Session.loads(save, game=new)
    ec.Session.loads(ec.Session.loads(save, game=new, accept_changes=True).dumps(), game=new)


def test_no_word_follows_play_that_has_used_no_dice(playing):
    session = playing(lambda ctx: None)
    session.trigger("it")
    with pytest.raises(ec.InputError, match="before play"):
        session.add_word("Ada", "plum")
