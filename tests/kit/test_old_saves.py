"""`eventcore check --record` and `--saves`."""

import json
import shutil

import attrs
import pytest

import eventcore as ec
from commands import fail, run, succeed
from eventcore.testing import ConformanceError, check_saves
from releases import Release

DEALS = {'ctx.deck("news").turn_up()': 'ctx.deck("news").deal("Bo") or []'}


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    """The saves of a release in which Bo is dealt cards."""
    folder = tmp_path_factory.mktemp("saves")
    first = Release(tmp_path_factory.mktemp("first"), DEALS)
    succeed("check", first.path, "--runs", 2, "--turns", 4, "--record", folder / "1.0")
    return folder


def test_the_saves_cover_each_class_question_and_zone_in_use(saves):
    found = [json.loads(it.read_text()) for it in saves.glob("1.0/*.json")]
    states, logs = [it["state"] for it in found], json.dumps([it["log"] for it in found])
    assert all(f'"type": "{it}"' in logs for it in ("pay", "repaired", "toll", "closed"))
    assert {it["value"]["type"] for state in states for it in state["ledger"]} == {"toll", "closed"}
    assert "settle" in [it["step"]["type"] for state in states for it in state["agenda"]]
    assert {it["waiting"]["pending"][0]["event"] for it in states if it["waiting"]} == {"bet"}
    assert any(it["piles"].get("news", {}).get("held") for it in states)
    assert len(found) < 10


@pytest.mark.parametrize(
    "edits",
    [
        {},
        {"FOG: 2": 'FOG: 1, ec.Text("Hail"): 1', "The toll is": "Travellers pay"},
        {"# of Gift": "\n    times: int = 2", "# of Pay": "\n    why: str = ''"},
        {'ctx.roll("1d6")': 'ctx.roll("1d8")'},
        {"range(1, 6)": "range(0, 9)"},
        {"Pay(": "Gain(", "# of Pay": "\n    saved_as = 'pay'"},
        {"class Pay(ec.Effect)": "class Pay(ec.Step)", "ctx.emit(Pay(": "ctx.note(repr("},
    ],
    ids=["none", "counts", "fields", "dice", "more values", "a kept id", "a removed effect"],
)
def test_a_harmless_change_passes(saves, release, edits):
    assert "play on" in succeed("check", release(DEALS | edits).path, "--saves", saves).out


@pytest.mark.parametrize(
    ("edits", "advice", "migration"),
    [
        (
            {"crew": "gang"},
            "signal.gang: this field is missing",
            "for it in save.values(Repaired): it['gang'] = it.pop('crew')",
        ),
        (
            {"Pay(": "Gain("},
            "If it is now Gain, give that saved_as = 'pay'",
            "save.drop_values('pay')",
        ),
        (
            {"Flood": "Deluge"},
            "save.rename_event('flood', 'deluge')",
            "save.rename_event('flood', 'deluge')",
        ),
        ({"Gift(2): 1, ": ""}, "save.remove_cards('gift-2')", "save.remove_cards('gift-2')"),
    ],
    ids=["a signal's field", "a renamed effect", "a renamed event", "a card that may be held"],
)
def test_a_break_is_named_with_the_call_that_mends_it(saves, release, edits, advice, migration):
    result = run("check", release(DEALS | edits).path, "--saves", saves, "--json")
    assert (result.status, result.json["passed"]) == (1, False)
    assert any(advice in it and str(saves) in it for it in result.json["problems"])
    check_saves(release(DEALS | edits, migration).game, saves)


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("2, 'What', choices=range(1, 6)", "2, 'What', choices=range(1, 5)", 2),
        ("'calm', 'What', choices=['calm', 'wild']", "'calm', 'What', choices=['calm']", "calm"),
    ],
)
def test_an_option_that_loses_a_value_is_found(release, tmp_path, old, new, kept):
    def with_mode(arguments, *migrations):
        return release({"[STAKE]": f"[STAKE, ec.Option('mode', {arguments})]"}, *migrations)

    succeed("check", with_mode(old).path, "--runs", 1, "--record", tmp_path / "saves")
    with pytest.raises(ConformanceError, match="option mode"):
        check_saves(with_mode(new).game, tmp_path / "saves")
    check_saves(with_mode(new, f"save.options['mode'] = {kept!r}").game, tmp_path / "saves")


def test_an_event_without_a_docstring_is_known_by_its_code(release, tmp_path):
    bare, folder = {'"""The bridge is closed until it is repaired."""': ""}, tmp_path / "saves"
    succeed("check", release(bare).path, "--runs", 1, "--record", folder)
    renamed = bare | {"Flood": "Deluge"}
    with pytest.raises(ConformanceError, match="flood seems to be deluge"):
        check_saves(release(renamed).game, folder)
    check_saves(release(renamed, "save.rename_event('flood', 'deluge')").game, folder)
    another_rule = {"ctx.begin(Closed(), until=Repaired)": "ctx.emit(Pay(-1))"}
    check_saves(release(renamed | another_rule).game, folder)


def test_a_misspelt_new_id_does_not_pass(saves, release):
    new = release(DEALS | {"Flood": "Deluge"}, "save.rename_event('flood', 'deluje')")
    with pytest.raises(ConformanceError, match=r"deluje|seems to be deluge"):
        check_saves(new.game, saves)


def test_a_rule_that_fails_on_an_old_state_is_found(saves, release):
    edits = {"# of Toll": "\n    days: int = 0", "Toll(4)": "Toll(4, 2)"}
    new = release(DEALS | edits | {"Pay(self.amount)": "Pay(self.amount // self.days)"})
    with pytest.raises(ConformanceError, match="ZeroDivisionError"):
        check_saves(new.game, saves)


def test_a_class_that_is_no_longer_found_is_named(saves, release, monkeypatch):
    new = release(DEALS | {"class Pay(ec.Effect)": "class Pay", "ctx.emit(Pay(": "ctx.note(repr("})
    source = "import attrs, eventcore\n@attrs.frozen\nclass Pay(eventcore.Effect):\n    coins: int"
    new.path.with_name("town_effects.py").write_text(source)
    monkeypatch.syspath_prepend(new.path.parent)
    assert attrs.has(__import__("town_effects").Pay)
    with pytest.raises(ConformanceError, match=r"the class Pay\. List it in eventcore_types"):
        check_saves(new.game, saves)


def test_players_saves_are_checked_too(release, tmp_path):
    first, folder = release(), tmp_path / "saves"

    class Own(first.module.Town):
        pass

    folder.mkdir()
    other = ec.Session(first.game.with_rules(options={"stake": 5}), dice="physical")
    other.trigger("bet")
    (folder / "a.json").write_text(other.dumps(), encoding="utf-16")
    (folder / "b.json").write_text(other.dumps(log=False))
    (folder / "c.json").write_text(ec.Session(first.game, world=Own()).dumps())
    check_saves(first.game, folder)

    (folder / "d.json").write_text(other.dumps().replace('"purse": 0', '"purse": 9'))
    (folder / "e.json").write_text(ec.Session(ec.load_game("eia")).dumps())
    (folder / "f.json").write_text("{}")
    problems = run("check", first.path, "--saves", folder).out.splitlines()
    for problem, words in zip(problems, ["edited", "of eia", "not an eventcore"], strict=True):
        assert words in problem


def test_nothing_is_overwritten_and_no_saves_are_no_success(saves, release, tmp_path):
    path = release().path
    assert "not an empty folder" in fail("check", path, "--record", saves / "1.0")
    assert "Cannot write" in fail("check", path, "--record", path / "inside", "--runs", 1)
    assert "no save in" in fail("check", path, "--saves", tmp_path / "none")


def test_a_release_that_breaks_saves_is_not_recorded(saves, release, tmp_path):
    folder, path = shutil.copytree(saves, tmp_path / "saves"), release({"crew": "gang"}).path
    assert run("check", path, "--saves", folder, "--record", folder / "2.0").status == 1
    assert not (folder / "2.0").exists()
