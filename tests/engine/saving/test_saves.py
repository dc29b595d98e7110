import json

import attrs
import pytest

import eventcore as ec
import harbour
from eventcore._engine.saving import seals
from eventcore._upgrading import formats


@pytest.fixture(scope="module")
def text(game):
    """A save in the middle of an auction, with a toll in force."""
    session = ec.Session(game, seed=1, rolls=[5, 4])
    session.play_turn()
    session.play_turn()
    session.answer(session.pending[1].id, 3)
    return session.dumps()


def edited(text, change):
    data = json.loads(text)
    change(data)
    return json.dumps(data)


def test_loading_and_saving_changes_nothing(text):
    assert ec.Session.loads(text, plugins=[harbour]).dumps() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_save_reads_as_editors_save_it(game, text, encoding):
    data = f" {text}\n\n".replace("\n", "\r\n").encode(encoding)
    assert ec.Session.loads(data, game=game).dumps() == text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda it: it.update(eventcore=4), "format version 4 .* Install a newer eventcore"),
        (lambda it: it["rules"].update(harbour=2), "rules version 2 .* Install a newer harbour"),
        (lambda it: it.update(game="lost"), "Unknown game 'lost'"),
        (lambda it: it.pop("state"), r"\$\.state: this field is missing"),
        (lambda it: it["dice"].update(position="3"), r"\$\.dice\.position: expected a whole"),
        (lambda it: it["dice"].update(physical=0), r"\$\.dice\.physical: expected true or false"),
        (lambda it: it["world"]["purses"].update(Bo=1.5), r"\$\.world\.purses\['Bo'\]: expected"),
        (lambda it: it["world"].update(extra=1), r"\$\.world: unknown field 'extra'"),
        (lambda it: it["log"][3].update(total=True), r"\$\.log\[3\]\.total: expected a whole"),
        (lambda it: it["log"].pop(), "records are missing"),
        (lambda it: it["state"]["now"].update(phase="noon"), r"\$\.state\.now: Unknown phase"),
        (lambda it: it["state"].update(marked="tolls"), r"\$\.state\.marked: expected a list"),
        (lambda it: it["state"]["agenda"][0].update(event="x"), r"agenda\[0\]\.event: unknown"),
        (lambda it: it["state"]["piles"]["cargo"]["pile"]["loose"].pop(), "not the deck's cards"),
        (
            lambda it: it["state"]["ledger"][0]["value"].update(type="os.system"),
            r"\$\.state\.ledger\[0\]\.value: Unknown lasting type 'os.system'",
        ),
    ],
)
def test_damage_is_named_by_its_path(text, change, message):
    with pytest.raises(ec.SaveError, match=message):
        ec.Session.loads(edited(text, change), plugins=[harbour])


@pytest.mark.parametrize(
    ("damaged", "message"),
    [
        ("", "empty"),
        ("[]", "not an eventcore save"),
        ('{"eventcore": 1, "game": "harb', "cut short"),
        ('{"eventcore": NaN}', "NaN"),
        ('{"eventcore": 1, "eventcore": 1}', "given twice"),
        ("[" * 41 + "]" * 41, "limit of 40"),
        ("[" * 41, "limit of 40"),
        ("[" * 10**6, "limit of 40"),
        ("9" * 5000, "too long"),
        (b"\xff\x01\x02", "not UTF-8"),
        (None, "a save is text"),
    ],
    ids=lambda it: str(it)[:20],
)
def test_what_is_no_save_is_refused(damaged, message):
    with pytest.raises(ec.SaveError, match=message):
        ec.Session.loads(damaged)


def test_a_hosts_own_world_is_not_saved_and_must_be_passed(game):
    class Own(harbour.Harbour):
        pass

    text = ec.Session(game, world=Own()).dumps()
    assert json.loads(text)["world"] is None
    with pytest.raises(ec.SaveError, match="world="):
        ec.Session.loads(text, game=game)


def test_a_save_is_not_loaded_into_a_game_with_other_options(text):
    with pytest.raises(ec.SaveError, match="these options"):
        ec.Session.loads(text, game=ec.load_game(plugins=[harbour], options={"double": True}))


def test_a_save_is_not_loaded_into_another_game_or_with_another_expansion(text, plugin):
    calm = plugin(ec.ExpansionInfo("calm", expands="harbour"))
    for game in (
        ec.load_game(plugins=[plugin()]),
        ec.load_game(plugins=[harbour, calm], expansions=["calm"]),
    ):
        with pytest.raises(ec.SaveError, match=r"not a save of <Game (toy|harbour\+calm)>"):
            ec.Session.loads(text, game=game)


def test_a_board_with_a_field_of_no_known_type_is_refused_as_a_save(plugin):
    @attrs.define
    class Board(ec.ReferenceWorld):
        angle: complex = 1

        def apply(self, effect):
            pass

    game = ec.load_game(plugins=[plugin(ec.GameInfo("toy", reference_world=Board))])
    with pytest.raises(ec.SaveError, match=r"cannot be saved: .*complex"):
        ec.Session(game).dumps()


def test_older_formats_climb_the_chain_of_migrations(game, text, monkeypatch):
    def rename(old, new):
        return lambda data: data.update({new: data.pop(old)})

    monkeypatch.setitem(formats.FORMAT_MIGRATIONS, -1, rename("luck", "chance"))
    monkeypatch.setitem(formats.FORMAT_MIGRATIONS, 0, rename("chance", "dice"))
    old = edited(text, lambda it: it.update(eventcore=-1, luck=it.pop("dice")))
    assert ec.Session.loads(old, game=game).dumps() == text


@attrs.frozen
class Levy(ec.Lasting):
    """Version 2 of the toll: the class and its field have new names."""

    saved_as = "toll"
    coins: int


def to_version_2(save):
    for fields in save.values(Levy):
        fields["coins"] = fields.pop("amount")
    save.rename_event("tax", "duty")


def test_a_plugin_migrates_its_own_state_and_the_seals_stay_valid(plugin):
    @ec.event(once=True)
    class Tax(ec.Event):
        __module__ = "toy"  # Not this file, whose classes would all be registered.

        def happen(self, ctx):
            ctx.begin(harbour.Toll(4))

    old = ec.Session(ec.load_game(plugins=[plugin(events=[Tax], types=[harbour.Toll])]))
    old.trigger("tax")

    duty = ec.event(id="duty")(type("Duty", (Tax,), {"__module__": "toy"}))

    def version_2(**more):
        info = ec.GameInfo("toy", rules_version=2, **more)
        return [plugin(info, events=[duty], types=[Levy])]

    new = ec.Session.loads(old.dumps(), plugins=version_2(migrations={1: to_version_2}))
    assert new.in_force(Levy) == [Levy(4)]
    assert (new.is_marked_off("duty"), new.view().in_force[0].event) == (True, "duty")
    data = json.loads(new.dumps())
    assert data["rules"] == {"toy": 2}
    assert seals.first_broken(data["log"], data["commitment"], data["seal"]) is None
    with pytest.raises(ec.SaveError, match="no migration from rules version 1"):
        ec.Session.loads(old.dumps(), plugins=version_2())
