"""Exact odds from a game in progress."""

# --8<-- [start:odds]
from fractions import Fraction

import eventcore
from eventcore.analysis import deck_odds, event_odds

session = eventcore.Session(eventcore.load_game("eia"), seed=7)
general = event_odds(session, "talented-general")
assert general.unexplored == 0
assert general.fields["add-leader.strategic"][5] == Fraction(1, 216)

america = eventcore.load_game("america_deck")
session = eventcore.Session(america, seed=7, decider=eventcore.random_decider(7))
session.play_turn()
for card in deck_odds(session, "america"):
    print(card.event, card.probability)
# --8<-- [end:odds]


# --8<-- [start:decider]
def fight_hard(decision: eventcore.Decision) -> int | None:
    """Commit as many pieces as allowed, and leave other choices to chance."""
    return decision.options[-1] if isinstance(decision.options, range) else None


invasion = event_odds(session, "foreign-invasion", decider=fight_hard, budget=10_000)
for line, chance in list(invasion.lines.items())[:3]:
    print(f"{float(chance):.0%} to {float(chance + invasion.unexplored):.0%}: {line}")
# --8<-- [end:decider]
