"""The calls that a host makes, on the reference world of Empires in Arms."""

# --8<-- [start:start]
import eventcore
import eventcore.chronicle
import eventcore_eia as eia

game = eventcore.load_game("eia", options={"start_year": 1805})
session = eventcore.Session(game, seed=7, stand_in=False)
# --8<-- [end:start]


# --8<-- [start:world]
class Board:
    def __init__(self) -> None:
        self.treasuries = dict.fromkeys(eia.Power, 40)

    def powers(self) -> list[eia.Power]:
        return list(self.treasuries)

    def money(self, power: eia.Power) -> int:
        return self.treasuries[power]

    def apply(self, effect: eia.AnyEffect) -> None:
        match effect:
            case eia.effects.ChangeMoney(power, amount):
                self.treasuries[power] += amount
            case _:
                print("For the players to do:", effect)


board = Board()
hosted = eventcore.Session(game, world=board, missing="skip")
hosted.trigger("embezzlement")  # A random power loses 30% of its money.
assert min(board.treasuries.values()) == 28
# --8<-- [end:world]

# --8<-- [start:time]
session.advance()
assert (session.date, session.phase) == ("January 1805", "events")
session.advance(to="economic")
assert (session.date, session.phase) == ("March 1805", "economic")
session.play_turn()
assert (session.date, session.phase) == ("April 1805", None)
# --8<-- [end:time]

# --8<-- [start:decisions]
session.trigger("royal-marriage")
for decision in session.pending:
    print(decision.player, decision.prompt, decision.options)
    session.answer(decision.id, decision.options[0])
# --8<-- [end:decisions]

# --8<-- [start:decider]
machine = eventcore.random_decider(seed=7)


def all_but_france(decision: eventcore.Decision) -> int | str | None:
    return None if decision.player == "France" else machine(decision)


solo = eventcore.Session(game, decider=all_but_france)
# --8<-- [end:decider]

# --8<-- [start:lasting]
session.trigger("bad-harvest")
harvest = session.in_force(eia.modifiers.TaxChange)[-1]
assert eia.tax_income(session, harvest.power, {"Home": 50}) == 40
# --8<-- [end:lasting]

# --8<-- [start:signals]
session.trigger("bandits")
session.notify(eia.signals.MoneyGiven(eia.Power.FRANCE, eia.Power.SPAIN, 10))
# --8<-- [end:signals]

# --8<-- [start:log]
for record in session.view("france").log:
    match record:
        case eventcore.records.Happened(title=title):
            print(title)
        case eventcore.records.Emitted(effect=effect):
            print("   ", effect)
# --8<-- [end:log]

# --8<-- [start:scenes]
for scene in eventcore.chronicle.scenes(session.game, session.view("france").log):
    if scene.heading:
        print(*scene.causes, scene.heading.text)
    for line in scene.lines:
        print("   ", line)
# --8<-- [end:scenes]
