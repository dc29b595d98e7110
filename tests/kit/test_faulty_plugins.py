"""The conformance suite catches each fault, names its cause, and blames no other check."""

import shlex

import pytest

from commands import run

# So that an event may pay Ada in a world without her.
LENIENT = """
def apply(self, effect):
    self.purses[effect.player] = self.purses.get(effect.player, 0) + effect.amount
"""


def verdicts(path, *arguments):
    result = run("check", path, "--json", "--runs", 2, *arguments)
    assert result.status == (0 if result.json["passed"] else 1)
    return {it["check"]: it for it in result.json["checks"]}


def failure(path, check, *arguments, alone=True):
    """The detail of `check`, which must be the only one to fail. `alone` saves running the rest."""
    found = verdicts(path, *(("--only", check) if alone else ()), *arguments)
    assert [name for name, it in found.items() if it["status"] == "failed"] == [check], found
    return found[check]["detail"]


def passes(path, *arguments):
    return all(it["status"] == "passed" for it in verdicts(path, *arguments).values())


# The six classic faults, against the whole suite


def test_calling_random(market):
    path = market('ctx.emit(Pay("Ada", random.randint(1, 6)))', world=LENIENT)
    detail = failure(path, "chance", alone=False)
    assert "event suspect of plugin market calls Python's random module" in detail


def test_state_in_a_global(market):
    happen = """
        global count
        count += 1
        ctx.emit(Pay(ctx.pick(ctx.world.traders()), count))
    """
    detail = failure(market(happen, extra="count = 0"), "globals", alone=False)
    assert "keeps state in a global: market.count" in detail
    assert "event suspect" in detail


def test_picking_from_a_set_of_strings(market):
    happen = 'ctx.emit(Pay(list({"Ada", "Bo", "Cy"})[ctx.roll("1d3") - 1], 1))'
    detail = failure(market(happen, world=LENIENT), "hashes", alone=False)
    assert "event suspect" in detail
    assert "PYTHONHASHSEED" in detail
    assert "set of strings" in detail


def test_changing_the_world_outside_apply(market):
    path = market("ctx.world.purses[ctx.pick(ctx.world.traders())] += 1")
    detail = failure(path, "world", alone=False)
    assert "event suspect of plugin market uses ctx.world.purses" in detail
    assert "Only apply may change the world" in detail
    assert "market.py:" in detail


COINS = """
def coins(self, player: str) -> int:
    return self.purses.get(player, 0)

World.coins = Market.coins = coins
Pay.changed_answers = lambda self: globals().get("CHANGES")
"""


@pytest.mark.parametrize(
    ("extra", "problem"),
    [
        ("CHANGES = []", "coins('Ada') is 12. By its changed_answers(), a real board would say 10"),
        ('CHANGES = [ec.Change("coins", "Bo")]', "would say 10"),
        ('CHANGES = [ec.Change("coins", "Ada", plus=1)]', "would say 11"),
        ('CHANGES = [ec.Change("purse")]', "purse(), which is no question"),
        ("ec.constant(World.coins)", "marked as constant"),
    ],
)
def test_an_effect_that_changes_other_answers_than_it_says(market, extra, problem):
    path = market('ctx.emit(Pay("Ada", min(ctx.world.coins("Ada"), 2)))', extra=COINS + extra)
    assert problem in failure(path, "answers")


def test_a_world_whose_annotations_only_a_type_checker_can_read_passes(market):
    path = market(extra='World.seating.__annotations__ = {"return": "OnlyForMypy"}')
    found = verdicts(path, "--only", "answers", "--only", "order")
    assert {it["status"] for it in found.values()} == {"passed"}
    assert found["answers"]["detail"].startswith("not checked")


CURSE = """
@attrs.frozen
class Curse(ec.Effect):
    player: str
    rule: Callable[[int], int]
    amount: int = 0

    def __str__(self):
        return "A curse."
"""


def test_an_effect_that_cannot_be_saved(market):
    path = market("ctx.emit(Curse(ctx.pick(ctx.world.traders()), lambda n: n // 2))", extra=CURSE)
    detail = failure(path, "play", alone=False)
    assert "event suspect of plugin market" in detail
    assert "Curse.rule" in detail


def test_a_bare_endless_loop(market):
    found = verdicts(market("while True: pass"), "--time-limit", 0.5)
    assert "event suspect of plugin market never ends" in found["play"]["detail"]
    assert "while True: pass" in found.pop("play")["detail"]
    assert {it["status"] for it in found.values()} == {"skipped"}


# Other ways to the same faults


@pytest.mark.parametrize("happen", ["ctx.then(Suspect)", 'while True: ctx.roll("1d6")'])
def test_endless_steps_and_rolls(market, happen):
    assert "event suspect of plugin market never ends" in failure(market(happen), "play")


def test_an_endless_loop_inside_c_code(market):
    path = market("import itertools; any(itertools.repeat(0))")
    detail = failure(path, "play", "--time-limit", 0.3)
    assert "never ends" in detail
    assert "market.py" in detail


def test_a_plugin_that_ends_its_process(market):
    detail = failure(market("import os; print('Goodbye', flush=True); os._exit(3)"), "play")
    assert "status 3" in detail
    assert "Goodbye" in detail


def test_a_random_generator_of_its_own(market):
    path = market("ctx.note(str(random.Random().random()))")
    assert "a random generator of its own" in failure(path, "chance")


@pytest.mark.parametrize(
    ("extra", "happen", "name"),
    [
        ("SEEN = []", "SEEN.append(1); ctx.note(str(len(SEEN)))", "market.SEEN"),
        ("class Tally: n = 0", "Tally.n += 1; ctx.note(str(Tally.n))", "market.Tally.n"),
        (
            "def count(seen=[]):\n    seen.append(1)\n    return len(seen)",
            "ctx.note(str(count()))",
            "market.count.__defaults__",
        ),
    ],
)
def test_globals_that_hide(market, extra, happen, name):
    assert f"global: {name}." in failure(market(happen, extra=extra), "globals")


def test_a_global_that_only_carries_a_value_to_the_next_step(market):
    extra = """
        target = None

        @attrs.frozen
        class Collect(ec.Step):
            def happen(self, ctx):
                global target
                ctx.emit(Pay(target, 1))
                target = None
    """
    path = market('global target; target = "Bo"; ctx.then(Collect())', extra=extra)
    assert "global: market.target" in failure(path, "globals")


def test_a_cache_is_not_state(market):
    happen = 'n = ctx.roll("1d6"); ctx.note(str(SQUARES.setdefault(n, n * n)))'
    assert passes(market(happen, extra="SQUARES = {}"), "--only", "globals")


def test_calling_apply(market):
    assert "calling apply itself" in failure(market('ctx.world.apply(Pay("Ada", 1))'), "world")


def test_changing_the_world_through_an_answer(market):
    path = market('ctx.world.traders()["Ada"] = 0', world="def traders(self): return self.purses")
    detail = failure(path, "world")
    assert "changes the world outside apply" in detail
    assert "world.purses.Ada: 10, then 0" in detail


def test_an_unsavable_effect_that_no_game_emits(market):
    assert "Curse cannot be saved: field rule" in failure(market(extra=CURSE), "values")


def test_a_field_that_holds_another_type_than_it_says(market):
    detail = failure(market('ctx.emit(Pay("Ada", 3 / 2))'), "play", alone=False)
    assert "Pay.amount: expected a whole number, found 1.5" in detail


# The other checks


def test_an_exception_is_shown_at_its_line(market):
    detail = failure(market("ctx.note(str(1 / 0))"), "play")
    assert "event suspect of plugin market raised ZeroDivisionError" in detail
    assert "in happen: ctx.note(str(1 / 0))" in detail


def test_an_illegal_position(market):
    world = """
        def check(self):
            if min(self.purses.values()) < 0:
                raise ec.WorldError("a purse is in debt")
    """
    assert "a purse is in debt" in failure(market('ctx.emit(Pay("Bo", -11))', world=world), "play")


def test_a_value_with_no_english_line(market):
    path = market(extra="@attrs.frozen\nclass Fog(ec.Lasting): pass")
    assert "lasting value Fog has no English line" in failure(path, "values")


def test_a_game_with_a_text_event_is_not_shown_a_line_of_the_core(market):
    events = (
        "@ec.hookimpl(specname='eventcore_events')\ndef eventcore_more(): return ec.Text('Rain')"
    )
    path = market(extra=f"@attrs.frozen\nclass Fog(ec.Lasting): pass\n{events}")
    assert "raise Fault" not in failure(path, "values")


def test_an_event_whose_conditions_never_hold_unless_it_is_excused(market):
    path = market(event='def skip(self, ctx): return ec.Skip("pigs do not fly")')
    assert "suspect: pigs do not fly" in failure(path, "events")
    assert passes(path, "--only", "events", "--excuse", "suspect")


def test_a_short_run_does_not_blame_a_late_event(market):
    event = 'def skip(self, ctx): return None if ctx.turn == 4 else ec.Skip("it is too early")'
    assert passes(market(event=event), "--only", "events", "--turns", 1)


def test_an_event_that_plays_only_in_a_variant_position(market):
    event = """
        def skip(self, ctx):
            return None if "Zed" in ctx.world.traders() else ec.Skip("Zed is away")
    """
    world = '@classmethod\ndef variants(cls): return [cls({"Zed": 1})]'
    assert passes(market(event=event, world=world), "--only", "events")


def test_a_fault_behind_an_option(market):
    detail = failure(market("assert not ctx.option(HARD)"), "options")
    assert detail.startswith("With the option hard=True:")


@pytest.mark.parametrize("refuses", [False, True])
def test_a_signal_that_breaks_a_handler_unless_it_is_refused(market, refuses):
    extra = f"""
        @attrs.frozen
        class Sold(ec.Signal):
            bales: int

            def __str__(self):
                return "Wool is sold."

            def check(self, now):
                if {refuses} and self.bales == 1:
                    raise ec.InputError("A sale is of two bales or more.")

        @attrs.frozen
        class Tax(ec.Lasting):
            def __str__(self):
                return "Wool is taxed."

            @ec.on(Sold)
            def collect(self, ctx, sale):
                ctx.emit(Pay("Ada", 12 // (sale.bales - 1)))
    """
    path = market("ctx.begin(Tax())", extra=extra)
    if refuses:
        assert passes(path, "--only", "signals")
    else:
        assert "After the signal Sold(bales=1)" in failure(path, "signals")


def test_a_target_from_an_empty_list(market):
    detail = failure(market("ctx.emit(Pay(min(ctx.world.traders()), 1))"), "scarcity")
    assert detail.startswith("On the position Market():")


def test_state_that_a_save_leaves_out(market):
    world = """
        bonus: int = attrs.field(default=0, init=False)

        def apply(self, effect):
            self.bonus += 1
            self.purses[effect.player] += self.bonus
    """
    detail = failure(market(world=world), "saves")
    assert "bonus=1) would load as" in detail


def test_relying_on_the_order_of_a_collection_but_not_of_a_sequence(market):
    detail = failure(market("ctx.emit(Pay(next(iter(ctx.world.traders())), 1))"), "order")
    assert "event suspect of plugin market plays differently when the world lists" in detail
    assert passes(market("ctx.emit(Pay(ctx.world.seating()[0], 1))"), "--only", "order")


def test_a_copy_that_shares_the_board(market):
    detail = failure(market(world="def copy(self): return Market(self.purses)"), "forks")
    assert "Playing a fork changes the original" in detail


def test_a_copy_that_forgets_the_board(market):
    assert "in a fork" in failure(market(world="def copy(self): return self.demo()"), "forks")


def test_a_secret_that_is_told_too_soon_but_not_one_revealed_afterwards(market):
    early = """
        for player in PLAYERS:
            ctx.note(str(ctx.ask_in_secret({player: range(5)}, "Bid?")))
    """
    assert "shows Bo the secret answer of Ada" in failure(market(early), "views")
    late = 'ctx.note(str(ctx.ask_in_secret(dict.fromkeys(PLAYERS, range(5)), "Bid?")))'
    assert passes(market(late), "--only", "views")


def test_a_seed_in_the_log(market):
    assert "holds the seed" in failure(market("ctx.note(ctx._draft.engine.dice.seed)"), "views")


def test_the_printed_command_reproduces_a_rare_failure(market):
    path = market('assert not (ctx.option(HARD) and ctx.roll("1d100") == 100)')
    first = verdicts(path, "--option", "hard=yes", "--runs", 300, "--only", "play")["play"]
    assert first["seed"] > 0
    again = run(*shlex.split(first["command"])[1:])
    assert again.status == 1
    assert f"Seed {first['seed']}. To reproduce:" in again.out
    assert first["detail"].splitlines()[0] in again.out
    assert again.err == "eventcore: market fails these checks: play.\n"


def test_an_event_that_fails_only_when_it_is_forced(market):
    event = 'def skip(self, ctx): return None if ctx.turn == 1 else ec.Skip("it is too late")'
    detail = failure(market("assert ctx.turn == 1", event=event), "events")
    assert detail.startswith("When a ruling forces suspect in turn ")
