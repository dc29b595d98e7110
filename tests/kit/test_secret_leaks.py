"""The check `views` finds what depends on a secret roll or card, unless it is revealed."""

import pytest

from commands import run

EXTRA = """
@ec.hookimpl
def eventcore_decks():
    return ec.Deck("cards", {ec.Text(it): 1 for it in "ABCDEF"}, setup=deal)

@ec.hookimpl
def eventcore_phases():
    return ec.Phase("news", [ec.RollOn("news")])

def deal(ctx):
    ctx.deck("cards").deal("Ada", 2)

def holds_a(ctx):
    return "A" in map(str, ctx.deck("cards").hand("Ada"))

@attrs.frozen
class Plot(ec.Lasting):
    size: int

    def __str__(self):
        return f"A plot of {self.size}."

@attrs.frozen
class QuietPlot(Plot):
    quiet = True

@attrs.frozen
class Bonus(Plot):
    def roll_modifiers(self, now, table):
        return {"a plot": self.size} if self.size > 2 else None

@ec.hookimpl(specname="eventcore_tables")
def eventcore_more():
    rows = {(1, 4): ec.Text("Low", once=True), (5, 9): ec.Text("High")}
    return ec.Table("side", "1d6", rows, open_ended=True, reroll_marked=True)
"""
ROLL = 'ctx.roll("1d6", secret_to="Ada")'
LATER = f"""
for plot in ctx.in_force(Plot):
    {{}}
    ctx.end(plot)
ctx.begin(Plot({ROLL}), secret_to="Ada")
"""
BONUS = f"ctx.begin(Bonus(n := {ROLL}), until=ec.turns(1), secret_to='Ada')"
TELL = f"n = {ROLL}; ctx.confirm('Ada', 'Tell Bo?') and "
SEALED = "ctx.emit(Pay('Ada', n := ctx.ask('Ada', '?', range(1, 4), secret=True)), secret_to='Ada')"
LEAKS = {
    "a note": f"ctx.note(str({ROLL} > 3))",
    "an effect": f"ctx.emit(Pay('Ada', {ROLL}))",
    "a public value": f"ctx.begin(Plot({ROLL}))",
    "the dice of a public roll": f"ctx.roll('1d' + str({ROLL} + 1))",
    "the number of secret notes": f"[ctx.note('x', secret_to='Ada') for _ in range({ROLL})]",
    "a secret pick": "ctx.note(ctx.pick('XY', secret_to='Ada'))",
    "a turn later": LATER.format("ctx.emit(Pay('Ada', plot.size))"),
    "too early": f"n = {ROLL}; ctx.note(str(n)); ctx.confirm('Bo', 'Look?'); ctx.reveal(n)",
    "a note after a secret effect": f"""
        ctx.emit(Pay('Ada', n := {ROLL}), secret_to='Ada')
        ctx.note(str(n > 3))
    """,
    "a chance": f"ctx.happens(1 / ({ROLL} + 1))",
    "a hand": "ctx.note(str(holds_a(ctx)))",
    "a question that needs a card": "holds_a(ctx) and ctx.confirm('Ada', 'Play A?')",
    "another's options": "ctx.ask('Bo', 'Which?', ctx.deck('cards').hand('Ada'), secret=True)",
    "another's default": f"ctx.ask('Bo', 'Guess?', range(1, 7), default={ROLL})",
    "another's weights": f"ctx.ask('Bo', 'Guess?', ['a', 'b'], weights=[{ROLL}, 1])",
    "the table's default": f"ctx.ask('table', 'Guess?', range(1, 7), default={ROLL})",
    "a modifier beside a secret value's": f"{BONUS}; ctx.roll_on('side', modifiers=[('x', n)])",
    "a note to another player": TELL + "ctx.note(str(n), secret_to='Bo')",
    "the candidates of a pick": "ctx.pick(ctx.deck('cards').hand('Ada'))",
    "the top card": "ctx.note(str(*ctx.deck('cards').look(1, secret_to='Bo')))",
}
SOUND = {
    "a revealed roll": f"n = {ROLL}; ctx.reveal(n); ctx.emit(Pay('Ada', n))",
    "chances beside a secret": f"{ROLL}; [ctx.happens(0.5) and ctx.note(str(n)) for n in range(3)]",
    "a secret note": f"ctx.note(str({ROLL}), secret_to='Ada')",
    "one's own default": f"ctx.ask('Ada', 'Claim?', range(1, 7), default={ROLL})",
    "a secret value's modifier": f"{BONUS}; ctx.roll_on('side')",
    "an effect that tells another player": TELL + "ctx.emit(Pay('Bo', n), secret_to='Bo')",
    "revealed a turn later": LATER.format("ctx.reveal(plot); ctx.emit(Pay('Ada', plot.size))"),
    "a secret effect": f"ctx.emit(Pay('Ada', {ROLL}), secret_to=['Ada', 'Bo'])",
    "a secret effect with a public amount": """
        who = ctx.pick(PLAYERS, secret_to="Ada")
        ctx.emit(Pay(who, amount := ctx.roll("1d6")), secret_to="Ada")
        ctx.note(f"Somebody gets {amount}.")
    """,
    "a revealed hand": """
        ctx.deck("cards").reveal("Ada", *ctx.deck("cards").hand("Ada"))
        ctx.note(str(holds_a(ctx)))
    """,
    "a stolen card": """
        deck = ctx.deck("cards")
        deck.deal("Ada")
        deck.give(ctx.pick(deck.hand("Ada"), secret_to="Ada"), to="Bo", from_hand="Ada")
        deck.play(ctx.ask("Bo", "Which?", deck.hand("Bo")), from_hand="Bo")
    """,
}


def views(market, happen):
    result = run("check", market(happen, extra=EXTRA), "--json", "--runs", 4, "--only", "views")
    return result.json["checks"][-1]


@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_is_found(market, leak):
    verdict = views(market, LEAKS[leak])
    assert verdict["status"] == "failed"
    assert "event suspect of plugin market shows" in verdict["detail"]
    assert "depends on a secret" in verdict["detail"]


def test_a_quiet_value_that_gives_a_secret_to_a_fork_is_found(market):
    verdict = views(market, f"ctx.begin(QuietPlot({ROLL}))")
    assert "holds something that depends on a secret" in verdict["detail"]


@pytest.mark.parametrize(
    ("more", "status"),
    [
        ("ctx.note('Ada gets 1, 2 or 3.')", "passed"),
        ("n == 1 and ctx.note('Ada gets 1.')", "failed"),
        ("ctx.emit(Pay('Bo', 7), secret_to='Bo'); ctx.note(str(Pay('Ada', n)))", "failed"),
    ],
)
def test_a_secret_effects_words_are_a_leak_only_if_they_go_with_it(market, more, status):
    verdict = views(market, f"{SEALED}; {more}")
    assert verdict["status"] == status, verdict["detail"]
    assert ("gives a secret effect away" in verdict["detail"]) == (status == "failed")


@pytest.mark.parametrize("rule", SOUND)
def test_what_is_kept_secret_or_revealed_passes(market, rule):
    verdict = views(market, SOUND[rule])
    assert verdict["status"] == "passed", verdict["detail"]
    assert not verdict["detail"].endswith(": 0")
