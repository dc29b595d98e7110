"""The hooks of a game and its expansions work together as pluggy's manual says."""

import types

import attrs
import pytest

import eventcore as ec
import harbour
from eventcore import hookspecs
from eventcore.hookspecs import flatten


@ec.event
class Calm(ec.Event):
    def happen(self, ctx):
        pass


def module(name, **functions):
    return types.SimpleNamespace(__name__=name, **functions)


def expansion(name, **functions):
    info = ec.ExpansionInfo(name, expands="harbour")
    return module(name, eventcore_games=ec.hookimpl(lambda: info), **functions)


def load(*plugins):
    names = [it.__name__ for it in plugins if hasattr(it, "eventcore_games")]
    return ec.load_game("harbour", plugins=[harbour, *plugins], expansions=names)


def wrapping(change, **options):
    """A wrapper that returns `change` of all the definitions."""

    @ec.hookimpl(wrapper=True, **options)
    def wrapper():
        return change(flatten((yield)))

    return wrapper


def raising(error):
    def hook():
        raise error

    return ec.hookimpl(hook)


def test_every_hook_is_public():
    hooks = vars(load().plugin_manager.hook)
    assert {*hooks, "flatten"} == set(hookspecs.__all__)


def test_a_wrapper_gets_each_plugins_result_as_it_was_returned():
    seen, extra = [], ec.Table("sky", "1d1", {1: None})

    @ec.hookimpl(wrapper=True)
    def eventcore_tables():
        seen.extend((yield))
        return seen

    load(
        expansion("a", eventcore_tables=eventcore_tables),
        expansion("b", eventcore_tables=ec.hookimpl(lambda: extra)),
    )
    assert seen == [extra, harbour.eventcore_tables()]


def test_a_wrapper_replaces_a_table_whole_and_another_expansion_still_changes_a_row():
    coin = ec.Table("news", "1d2", {1: Calm, 2: None})
    game = load(
        expansion("a", eventcore_tables=ec.hookimpl(lambda: ec.Table("news", "1d2", {2: Calm}))),
        expansion("b", eventcore_tables=wrapping(lambda tables: [tables[0], coin])),
    )
    assert [(row.low, row.event) for row in game.tables["news"].rows] == [(1, "calm"), (2, "calm")]


def test_what_a_wrapper_changes_in_place_does_not_reach_other_games(plugin):
    toy = plugin(ec.GameInfo("harbour"), tables=[ec.Table("news", "1d2", {1: None, 2: None})])

    @ec.hookimpl(wrapper=True)
    def eventcore_tables():
        [tables] = yield
        tables[0].rows[1] = Calm
        tables.append(ec.Table("sky", "1d1", {1: None}))
        return tables

    plugins = [toy, expansion("a", eventcore_tables=eventcore_tables)]
    changed = ec.load_game(plugins=plugins, expansions=["a"])
    assert (list(changed.tables), list(changed.events)) == (["news", "sky"], ["calm"])
    plain = ec.load_game(plugins=plugins)
    assert (list(plain.tables), list(plain.events)) == (["news"], [])


def test_a_wrapper_changes_the_games_description():
    def with_di(infos):
        return [
            attrs.evolve(it, players=[*it.players, "Di"]) if it.name == "harbour" else it
            for it in infos
        ]

    game = load(expansion("a", more=wrapping(with_di, specname="eventcore_games")))
    assert list(game.info.players) == ["Ada", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda tables: [attrs.evolve(it, dice="1d9") for it in tables], "no row for 9"),
        (lambda tables: [], "unknown table 'news'"),
        (lambda tables: [*tables, 7], "gave 7, which is no Table"),
        (lambda tables: None, "must return the results|NoneType"),
        (lambda tables: 1 / 0, "ZeroDivisionError"),
    ],
)
@pytest.mark.parametrize("innocent", ["a", "z"])
def test_a_faulty_wrapper_is_named_and_no_other_plugin(change, cause, innocent):
    with pytest.raises(ec.PluginError, match=rf"^Plugin harbour\.m: .*({cause})") as error:
        load(
            expansion("m", eventcore_tables=wrapping(change)),
            expansion(innocent, eventcore_tables=wrapping(list)),
        )
    assert str(error.value).count("Plugin") == 1


@pytest.mark.parametrize("error", [KeyError("x"), SystemExit(0)])
def test_a_hook_that_raises_inside_a_wrapper_is_named(error):
    with pytest.raises(ec.PluginError, match=r"^Plugin harbour\.b: eventcore_decks raised"):
        load(
            expansion("a", eventcore_decks=wrapping(list)),
            expansion("b", eventcore_decks=raising(error)),
        )


def test_an_event_that_a_wrapper_puts_into_the_games_table_is_the_wrappers(tmp_path):
    (tmp_path / "x.py").write_text("""import eventcore as ec
@ec.event
class Crash(ec.Event):
    def happen(self, ctx): 1 / 0
@ec.hookimpl
def eventcore_games(): return ec.ExpansionInfo("x", expands="harbour")
@ec.hookimpl(wrapper=True)
def eventcore_tables():
    yield
    return ec.Table("news", "1d1", {1: Crash})""")
    game = ec.load_game(plugins=[harbour, tmp_path / "x.py"], expansions=["x"])
    with pytest.raises(ec.PluginError, match=r"event crash of plugin harbour\.x raised"):
        ec.Session(game).play_turn()


def vetoing(name, **options):
    return expansion(name, eventcore_skip=ec.hookimpl(**options)(lambda: ec.Skip(name)))


@pytest.mark.parametrize(
    ("plugins", "first"),
    [
        ([vetoing("a"), vetoing("b")], "b"),
        ([vetoing("b"), vetoing("a")], "b"),
        ([vetoing("a", tryfirst=True), vetoing("b")], "a"),
        ([vetoing("a"), vetoing("b", trylast=True)], "a"),
    ],
)
def test_the_first_veto_counts(plugins, first):
    session = ec.Session(load(*plugins))
    session.trigger("windfall")
    assert session.log[-1].text == f"Windfall does not happen: {first}"


def test_a_wrapper_lifts_a_veto():
    @ec.hookimpl(wrapper=True)
    def eventcore_skip():
        yield

    session = ec.Session(load(expansion("a", eventcore_skip=eventcore_skip), vetoing("b")))
    session.trigger("windfall")
    assert session.log[-1].kind == "effect"


def test_a_veto_may_ask_a_player_from_inside_a_wrapper():
    @ec.hookimpl(wrapper=True)
    def passing():
        return (yield)

    ask = ec.hookimpl(lambda ctx: ec.Skip("Ada says so") if ctx.confirm("Ada", "Veto?") else None)
    session = ec.Session(
        load(expansion("a", eventcore_skip=passing), expansion("b", eventcore_skip=ask))
    )
    session.trigger("windfall")
    session.answer(session.pending[0].id, True)
    assert session.log[-1].reason == "Ada says so"


def test_the_modifiers_of_all_plugins_add_up():
    game = load(
        expansion("a", eventcore_modifiers=ec.hookimpl(lambda: iter([("wind", 2)]))),
        expansion("b", eventcore_modifiers=ec.hookimpl(lambda table: {table.id: 3})),
    )
    session = ec.Session(game, rolls=[3])
    session.trigger(ec.RollOn("news"))
    [roll] = [it for it in session.log if it.kind == "roll"]
    assert (sorted(roll.modifiers), roll.result) == ([("news", 3), ("wind", 2)], 8)


@pytest.mark.parametrize(
    ("hook", "function", "cause"),
    [
        ("eventcore_skip", lambda: True, "gave True, which is no Skip"),
        ("eventcore_skip", lambda ctx: ctx.roll("six"), "dice"),
        ("eventcore_modifiers", lambda: ("wind", 2), "modifiers are reasons with whole numbers"),
        ("eventcore_modifiers", lambda: {}["x"], "KeyError"),
    ],
)
def test_a_faulty_rule_hook_is_named(hook, function, cause):
    session = ec.Session(load(expansion("a", **{hook: ec.hookimpl(function)})), rolls=[1])
    with pytest.raises(ec.PluginError, match=rf"Plugin harbour\.a: {hook} .*{cause}"):
        session.play_turn()


def test_a_hosts_board_that_raises_inside_a_rule_hook_gets_the_blame():
    class Board:
        def traders(self):
            return ["Ada"]

        def coins(self, player):
            raise KeyError(player)

        def apply(self, effect):
            pass

    game = load(expansion("a", eventcore_skip=ec.hookimpl(lambda ctx: ctx.world.coins("Ada"))))
    with pytest.raises(ec.WorldError, match=r"Asked coins .* KeyError"):
        ec.Session(game, world=Board()).trigger("windfall")


@pytest.mark.parametrize(
    ("functions", "meant"),
    [
        ({"eventore_decks": ec.hookimpl(lambda: None)}, "eventcore_decks"),
        ({"veto": ec.hookimpl(specname="eventcore_skips")(lambda: None)}, "eventcore_skip"),
        ({"Eventcore_Decks": ec.hookimpl(lambda: None)}, "eventcore_decks"),
    ],
)
def test_a_marked_function_that_is_no_hook_is_refused(functions, meant):
    with pytest.raises(ec.PluginError, match=f"Did you mean '{meant}'"):
        load(expansion("a", **functions))


def test_an_optional_hook_may_be_unknown():
    later = ec.hookimpl(optionalhook=True)(lambda: 1 / 0)
    assert load(expansion("a", eventcore_of_tomorrow=later)).expansions == ("a",)


def test_an_observer_hears_each_record_once_and_a_failing_one_harms_nothing():
    heard = []
    good = module("good", eventcore_recorded=ec.hookimpl(lambda records: heard.extend([*records])))
    bad = module("worse", eventcore_recorded=raising(SystemExit(1)))
    session, unobserved = (
        ec.Session(it, seed=1, decider=ec.random_decider(1)) for it in (load(good, bad), load())
    )
    session.fork().play_turn()
    with pytest.warns(RuntimeWarning, match="Plugin worse: eventcore_recorded raised SystemExit"):
        session.play_turn()
    unobserved.play_turn()
    assert heard == list(session.log) != []
    assert session.dumps() == unobserved.dumps()


def test_other_rules_keep_the_given_plugins_and_the_types_of_an_expansion_that_is_off():
    omen = attrs.frozen(type("Omen", (ec.Lasting,), {}))
    info = ec.ExpansionInfo("a", expands="harbour", options=[ec.Option("dark", False, "")])
    a = module("a", eventcore_games=ec.hookimpl(lambda: info), omen=omen)
    on = load(a).with_rules(options={"double": True, "dark": True})
    off = on.with_rules(expansions=[])
    assert (off.options, off.expansions, off.retired) == ({"double": True}, (), ("a",))
    assert omen in off.types - load().types
    again = off.with_rules(expansions=["A"])
    assert (again.options, again.retired) == ({"double": True, "dark": False}, ())
