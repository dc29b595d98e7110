import pickle
import subprocess
import sys

import attrs
import pytest

import eventcore as ec
import harbour


@ec.event
class Calm(ec.Event):
    """Nothing stirs."""

    def happen(self, ctx):
        pass


@ec.event(id="windfall", title="Greater windfall")
class Greater(Calm):
    pass


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"tables": [ec.Table("t", "1d6", {(1, 4): Calm})]}, "no row for 5, 6"),
        (
            {"tables": [ec.Table("t", "1d6", {(1, 4): Calm, (4, 6): None})]},
            "row 4 of table t twice",
        ),
        ({"tables": [ec.Table("t", "2d6", {(1, 12): Calm})]}, "2d6 cannot show"),
        ({"tables": [ec.Table("t", "six", {1: Calm})]}, "Cannot read the dice"),
        ({"tables": [ec.Table("t", "1d1", {"1": Calm})]}, "not a total"),
        ({"tables": [ec.Table("t", "1d1", {1: "storm"})]}, "unknown event 'storm'"),
        ({"tables": [ec.Table("t", "1d1", {1: ec.RollOn("u")})]}, "unknown table 'u'"),
        ({"tables": [ec.Table("t", "1d1", {1: None})] * 2}, "table t of toy twice"),
        ({"tables": ["t"]}, "no Table"),
        ({"decks": [ec.Deck("d", {Calm: 0})]}, "1 to 1000 cards"),
        ({"phases": [ec.Phase("p", [ec.DrawFrom("d")])]}, "unknown deck 'd'"),
        ({"events": [Greater, harbour.Windfall]}, "event windfall twice"),
        ({"events": [harbour.Cargo]}, "give instances"),
        ({"events": [type("Plain", (Calm,), {})]}, "decorated with @event"),
        ({"types": [harbour.Loan]}, "Loan names the unknown phase 'market'"),
    ],
)
def test_a_faulty_definition_is_refused_with_the_plugins_name(plugin, hooks, message):
    with pytest.raises(ec.PluginError, match=f"Plugin toy: .*{message}"):
        ec.load_game(plugins=[plugin(**hooks)])


def test_two_classes_cannot_share_a_saved_id(plugin):
    twins = [attrs.frozen(type("Gain", (ec.Effect,), {})) for _ in range(2)]
    with pytest.raises(ec.PluginError, match="both saved as 'gain'"):
        ec.load_game(plugins=[plugin(types=twins)])


@pytest.fixture
def expansion(plugin):
    return lambda name, **hooks: plugin(ec.ExpansionInfo(name, expands="harbour"), **hooks)


def test_an_expansion_does_nothing_until_it_is_named(expansion):
    plugins = [harbour, expansion("rich", events=[Greater])]
    assert ec.load_game(plugins=plugins).events["windfall"].title == "Windfall"
    game = ec.load_game(plugins=plugins, expansions=["Rich"])
    assert game.events["windfall"].title == "Greater windfall"


def test_an_expansion_changes_rows_cards_and_phases_and_the_save_remembers_it(expansion):
    calm = expansion(
        "calm",
        tables=[ec.Table("news", "1d8", {8: Calm})],
        decks=[ec.Deck("cargo", {"rats": 0, Calm: 1})],
        phases=[ec.Phase("noon", after="dawn")],
    )
    game = ec.load_game("harbour", plugins=[harbour, calm], expansions=["calm"])
    rows = [(it.low, it.high, it.event) for it in game.tables["news"].rows]
    assert rows[-2:] == [(7, 7, None), (8, 8, "calm")]
    assert game.decks["cargo"].cards == (*["cargo-1"] * 3, *["cargo-2"] * 2, "calm")
    assert [it.id for it in game.phases][:3] == ["dawn", "noon", "market"]
    text = ec.Session(game).dumps()
    assert ec.Session.loads(text, plugins=[harbour, calm]).game.expansions == ("calm",)
    with pytest.raises(ec.SaveError, match=r"harbour\.calm.* Install"):
        ec.Session.loads(text, plugins=[harbour])


@pytest.mark.parametrize("order", [["a", "b"], ["b", "a"]])
def test_two_expansions_cannot_replace_one_row(expansion, order):
    plugins = [expansion(it, tables=[ec.Table("news", "1d8", {8: "offer"})]) for it in order]
    with pytest.raises(ec.PluginError, match=r"harbour\.a and harbour\.b both replace row 8"):
        ec.load_game(plugins=[harbour, *plugins], expansions=order)


@pytest.mark.parametrize("given", [True, "true", " Yes ", "1"])
def test_options_may_come_as_text(given):
    assert ec.load_game(plugins=[harbour], options={"Double": given}).options == {"double": True}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "harbor"}, "Unknown game 'harbor'. Did you mean 'harbour'"),
        ({"options": {"doubel": True}}, "Did you mean 'double'"),
        ({"options": {"double": 2}}, "takes true or false, not 2"),
        ({"expansions": ["x"]}, "Unknown expansion of harbour 'x'. There are none"),
    ],
)
def test_unknown_names_get_the_nearest(arguments, message):
    with pytest.raises(ec.InputError, match=message):
        ec.load_game(plugins=[harbour], **arguments)


def test_a_game_is_immutable_and_can_travel_to_another_process(game):
    with pytest.raises(TypeError):
        game.events["x"] = Calm()
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        game.phases = ()
    assert pickle.loads(pickle.dumps(game)).events == game.events


def imported_by(code):
    program = f"import sys; old = set(sys.modules); {code}; print(*set(sys.modules) - old)"
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    names = {name.partition(".")[0] for name in output.split()} - sys.stdlib_module_names
    return {name for name in names if not name.startswith("_")}


def test_importing_eventcore_is_light():
    allowed = {"eventcore", "pluggy", "attr", "attrs", "cattrs", "typing_extensions"}
    assert imported_by("import eventcore") <= allowed


def test_loading_one_game_imports_no_other():
    modules = imported_by("import eventcore; eventcore.load_game('America-Deck')")
    assert {it for it in modules if it.startswith("eventcore_")} == {"eventcore_america_deck"}


def test_an_expansion_may_name_an_event_that_another_replaces(expansion):
    plugins = [
        expansion("a", events=[Greater]),
        expansion("b", tables=[ec.Table("news", "1d8", {8: harbour.Windfall})]),
    ]
    game = ec.load_game(plugins=[harbour, *plugins], expansions=["a", "b"])
    assert game.events[game.tables["news"].rows[-1].event] == Greater()


def test_an_id_keeps_the_sign_of_a_field():
    assert (harbour.Cargo(3).id, harbour.Cargo(-3).id) == ("cargo-3", "cargo-minus-3")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def eventcore_tables(): ...", "must be marked with @eventcore.hookimpl"),
        ("ec.Table('t', '1d6', [])", "'rows' must be"),
        ("ec.Option('n', 1.5, '')", "a bool, an int or a str"),
        ("@ec.hookimpl\ndef eventcore_deck(): ...", "Did you mean 'eventcore_decks'"),
        ("ec.on(ec.Signal)(lambda self, ctx: None)", r"must take \(self, ctx, signal\)"),
        ("ec.event('storm')", "id='storm'"),
        ("@ec.event\nclass E(ec.Event):\n once: bool = True", "cannot have a field once"),
        ("@attrs.define\nclass L(ec.Lasting): ...", "must be frozen"),
        ("info = dict(players=2)", "'players' must be"),
        ("info = dict(date=lambda turn: '')", "takes 1 positional argument"),
        ("info = dict(date=lambda game, turn: turn)", "not text"),
        ("info = dict(reference_world=dict)", "subclass of eventcore.ReferenceWorld"),
    ],
)
def test_a_slip_in_a_plugin_file_is_named(tmp_path, code, message):
    hook = "@ec.hookimpl\ndef eventcore_games(): return ec.GameInfo('g', **info)"
    (tmp_path / "g.py").write_text(f"import attrs, eventcore as ec\ninfo = {{}}\n{code}\n{hook}")
    with pytest.raises(ec.PluginError, match=message):
        ec.load_game(plugins=[tmp_path / "g.py"])


def test_a_game_that_does_not_introduce_itself_is_named_after_its_file(tmp_path):
    file = tmp_path / "My Game.py"
    hook = "def eventcore_tables(): return ec.Table('t', '1d1', {1: None})"
    file.write_text(f"import eventcore as ec\n@ec.hookimpl\n{hook}")
    game = ec.load_game(plugins=[file])
    assert game.name == "my_game"
    assert ec.Session.loads(ec.Session(game).dumps(), plugins=[file]).game.name == "my_game"
