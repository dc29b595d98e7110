"""Joining a campaign that is under way, with rulings and a partial board."""

import random

import eventcore
import eventcore_eia as eia

# --8<-- [start:join]
session = eventcore.Session(eia.load(), seed=7)
with session.ruling("We joined in 1808") as ruling:
    ruling.skip_to(turn=121)
    ruling.mark_off("plague")
    ruling.begin(eia.modifiers.PaymentDue(eia.Power.SPAIN, 15), until=eventcore.end_of("economic"))
session.add_word("France", "plum")  # Play has not started, so words are still welcome.
assert session.date == "January 1808"
# --8<-- [end:join]

# --8<-- [start:force]
with session.ruling("Spain's king throws a party") as ruling:
    ruling.next_picks("Spain")
    ruling.force("royal-party")
# --8<-- [end:force]
assert [it.power for it in session.in_force(eia.modifiers.PaymentDue)] == ["Spain", "Spain"]

# --8<-- [start:reroll]
before = session.fork()
session.play_turn()
session = before  # Undo.
with session.ruling("The die fell off the table") as ruling:
    ruling.reroll()
# --8<-- [end:reroll]


# --8<-- [start:skip]
class Treasuries:
    def __init__(self):
        self.money_of = dict.fromkeys(eia.Power, 40)

    def powers(self):
        return list(self.money_of)

    def money(self, power):
        return self.money_of[power]

    def apply(self, effect):
        if isinstance(effect, eia.effects.ChangeMoney):
            self.money_of[effect.power] += effect.amount


session = eventcore.Session(eia.load(), world=Treasuries(), missing="skip")
session.trigger("plague")
print(session.log[-1])  # A step of plague is dropped: the board does not answer all_provinces
# --8<-- [end:skip]
assert str(session.log[-1]).endswith("is dropped: the board does not answer all_provinces")

# --8<-- [start:ask]
session = eventcore.Session(eia.load(), world=Treasuries(), missing="ask")
session.trigger("plague")
question = session.pending[0]
assert (question.kind, question.question) == ("board", "all_provinces")
session.answer(question.id, ["Castile", "Bavaria", "Saxony"])
# --8<-- [end:ask]


# --8<-- [start:dice]
class DiceServer:
    source = "dice server"

    def __init__(self):
        self.random = random.SystemRandom()  # Call your server instead.

    def roll(self, dice, avoid, why):
        return dice.roll(self.random.randrange, avoid)

    def pick(self, labels, weights, why):
        return self.random.choices(range(len(labels)), weights)[0]


session = eventcore.Session(eia.load(), dice=DiceServer())
session.play_turn()
# --8<-- [end:dice]
assert (
    next(it.source for it in (*session.log, *session.draft) if it.kind == "roll") == "dice server"
)
