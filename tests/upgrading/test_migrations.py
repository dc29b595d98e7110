"""The changes that need a migration: the error names the call, and that call mends the save."""

import pytest

import eventcore as ec

NO_FOG = {"FOG: 2, ": "", 'FOG, CALM = ec.Text("Fog", id="fog"), ': "CALM = "}
AMOUNT = "for it in save.values(Toll): it['coins'] = it.pop('amount')"
NEEDS = {
    "a held card is removed": (
        NO_FOG,
        r"fog is in the hand of Bo .* save\.remove_cards\('fog'\)",
        "save.remove_cards('fog')",
    ),
    "a held card leaves the deck, and its event stays": (
        {"FOG: 2, ": ""},
        r"fog is in the hand of Bo .* save\.remove_cards\('fog'\)",
        "save.remove_cards('fog')",
    ),
    "a held card is renamed": (
        {'id="fog"': 'id="mist"'},
        r"save\.rename_event\('fog', NEW\)",
        "save.rename_event('fog', 'mist')",
    ),
    "a zone with a card is removed": (
        {'ec.Zone("stall")': ""},
        r"calm is in the stall .* save\.remove_cards\('calm'\)",
        "save.remove_cards()",
    ),
    "a zone now belongs to each player": (
        {'ec.Zone("stall")': 'ec.Zone("stall", per_player=True)'},
        r"calm is in the stall .* save\.remove_cards\('calm'\)",
        "save.remove_cards()",
    ),
    "a field is renamed": (
        {"amount": "coins"},
        r"ledger\[0\]\.value.*coins.* save\.values\(",
        AMOUNT,
    ),
    "a field has no default": (
        {
            "# of Pay": "\n    why: str",
            "(Pay(": "(pay(",
            "STAKE =": "pay = lambda n: Pay(n, '')\nSTAKE =",
        },
        r"effect\.why: this field is missing.* save\.values\(",
        "for it in save.values(Pay): it['why'] = 'luck'",
    ),
    "a class in force is removed": (
        {"Closed": "Shut"},
        r"'closed'.* save\.drop_values\(",
        "save.drop_values('closed')",
    ),
    "a due step's class is removed": (
        {"Settle": "Close"},
        r"'settle'.* save\.drop_values\(",
        "save.drop_values('settle')",
    ),
    "the signal that ends a value is renamed": (
        {"Repaired": "Mended"},
        r"'repaired'.* save\.drop_values\(",
        "save.drop_values('repaired')",
    ),
    "an option loses the saved value": (
        {'"stake", 2': '"stake", 3', "range(1, 6)": "range(3, 6)"},
        r"stake.* save\.options",
        "save.options['stake'] = 3",
    ),
    "a field of the world is renamed": (
        {"purse": "chest"},
        r"\$\.world: unknown field 'purse'.* save\.world",
        "if save.world: save.world['chest'] = save.world.pop('purse')",
    ),
}


@pytest.mark.parametrize(("edits", "error", "migration"), NEEDS.values(), ids=NEEDS)
def test_the_error_names_the_call_that_mends_it(waiting, release, edits, error, migration):
    save, view = waiting.dumps(), waiting.view("Ada").to_data()
    with pytest.raises(ec.SaveError, match=error) as refusal:
        release(edits).load(save)
    assert "rules_version" in str(refusal.value)
    assert not refusal.value.is_seen_by("Ada")

    new = release(edits, migration)
    session = new.load(save, decider=ec.random_decider(1))
    for _ in range(5):
        session.play_turn()
    assert new.load(session.dumps()).log == session.log
    ec.verify(session.dumps(), view=view, plugins=[new.module])


def mended(release, name, session):
    edits, _, migration = NEEDS[name]
    return release(edits, migration).load(session.dumps())


@pytest.mark.parametrize("name", [*NEEDS][:2])
def test_a_removed_card_leaves_the_hand_and_the_pile(old, release, name):
    deck = mended(release, name, old).view(secrets=True).decks["news"]
    assert (deck.hands, deck.cards) == ({"Ada": ("gift-1",)}, 1)


@pytest.mark.parametrize("name", [*NEEDS][3:5])
def test_the_card_of_a_removed_zone_goes_back_into_the_pile(old, release, name):
    deck = mended(release, name, old).view(secrets=True).decks["news"]
    assert (deck.zones, deck.cards, deck.removed) == ((), 3, ())


def test_a_renamed_card_stays_in_its_hand_and_secret(old, release):
    session = mended(release, "a held card is renamed", old)
    assert session.view("Bo").decks["news"].hands == {"Bo": ("mist",)}
    assert session.card_chances("news", "Ada") == {
        {"fog": "mist"}.get(id, id): it for id, it in old.card_chances("news", "Ada").items()
    }


def test_a_card_is_removed_in_one_release_and_its_event_renamed_in_the_next(old, release):
    edits = {"FOG: 2, ": "", 'id="fog"': 'id="mist"'}
    new = release(edits, "save.remove_cards('fog')", "save.rename_event('fog', 'mist')")
    assert new.load(old.dumps()).view(secrets=True).decks["news"].hands == {"Ada": ("gift-1",)}


def test_a_renamed_event_stays_marked_off(old, release):
    session = release({"Flood": "Deluge"}, "save.rename_event('flood', 'deluge')").load(old.dumps())
    assert session.view().marked_off == ("deluge",)
    assert session.view().in_force[1].event == "deluge"


def test_a_dropped_value_ends_without_its_expiry(old, release):
    session = release({"Toll": "Levy"}, "save.drop_values('toll')").load(old.dumps())
    session.advance("night")
    session.advance("day")
    gifts = sum(it.effect.coins for it in session.log[len(old.log) :] if it.kind == "effect")
    assert gifts in (0, 1)
    assert [it.text for it in session.log if it.kind == "ended"] == ["Over: Toll: amount 4"]


def test_play_goes_on_in_a_renamed_phase(old, release):
    edits = {'"day"': '"noon"', '"night"': '"dusk"'}
    migration = "save.rename_phase('day', 'noon'); save.rename_phase('night', 'dusk')"
    session = release(edits, migration).load(old.dumps())
    assert (session.phase, session.next_phase) == ("noon", "dusk")
    assert session.view().in_force[0].phases == ("dusk",)


def test_two_events_can_swap_their_ids(old, release):
    edits = {'"Fog", id="fog"': '"Fog", id="calm"', '"Calm")': '"Calm", id="fog")'}
    calls = "[save.rename_event(*it) for it in (('fog', 'x'), ('calm', 'fog'), ('x', 'calm'))]"
    new = release(edits, calls)
    session = new.load(old.dumps())
    deck = session.view(secrets=True).decks["news"]
    assert (deck.hands["Bo"], deck.zones[0].cards, deck.cards) == (("calm",), ("fog",), 2)
    session.play_turn()
    ec.verify(session.dumps(), plugins=[new.module], view=old.view("Bo").to_data())


def test_a_migration_that_counts_on_a_world_is_told_that_old_records_have_none(old, release):
    with pytest.raises(ec.SaveError, match=r"old records, where save\.world is None.* TypeError"):
        release({}, "save.world['purse'] += 1").load(old.dumps())


def test_stored_lines_and_earlier_views_hold_across_several_releases(waiting, release):
    edits, migrations = {}, []
    state, lines = waiting.dumps(log=False), waiting.sealed_lines()
    views = [waiting.view("Bo").to_data()]
    for more, migration in [
        ({"CALM: 1": 'CALM: 1, ec.Text("Hail"): 2'}, None),
        ({"amount": "coins"}, AMOUNT),
        ({'id="fog"': 'id="mist"'}, "save.rename_event('fog', 'mist')"),
        ({"# of Gift": "\n    times: int = 2"}, None),
        (
            {'id="mist"': 'id="haze"', "Closed": "Shut"},
            "save.rename_event('mist', 'haze'); save.drop_values('closed')",
        ),
    ]:
        edits, migrations = edits | more, migrations + [migration] * bool(migration)
        new = release(edits, *migrations)
        session = new.load(state, decider=ec.random_decider(1))
        session.play_turn()
        state, lines = session.dumps(log=False), lines + session.sealed_lines()
        views.append(new.load(ec.join_save(state, lines)).view("Bo").to_data())

    save = ec.join_save(state, lines)
    for view in views:
        for plugins in ([new.module], []):
            ec.verify(save, view=view, plugins=plugins)
    log = new.load(save).log
    assert [it.kind for it in log].count("upgraded") == 5
    assert next(it.value for it in log if it.kind == "began") == new.module.Toll(4)
    assert '"amount": 4' in "".join(lines)
    assert [it.events for it in log if it.kind == "cards"][:2] == [("gift-1-2",), ("haze",)]
    assert new.load(save).view("Bo").decks["news"].hands == {"Bo": ("haze",)}
    assert new.load(save).fork(as_player="Ada").view("Ada") == new.load(save).view("Ada")
