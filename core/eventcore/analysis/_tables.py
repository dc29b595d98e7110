"""What the next roll on a table, or the next card of a deck, brings up."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import TypeAlias

import attrs

from eventcore import InputError, RollOn, Session, find_name
from eventcore.analysis._branches import GivenUp, Tree
from eventcore.analysis._requirements import check_session
from eventcore.analysis._totals import Calculator

Results: TypeAlias = tuple[str | RollOn, ...]

_MOST_BRANCHES = 10_000


@attrs.frozen
class RowOdds:
    """The chance of one outcome of a table or a deck. With no results, it is "no event".

    Attributes:
        event: The first result, if that is an event.
        table: The first result's table, if that is a roll.
        probability: Its chance.
        results: All its results, in order: event ids and `RollOn` steps.
    """

    event: str | None
    table: str | None
    probability: Fraction
    results: Results = attrs.field(kw_only=True)

    @results.default
    def _only_the_first(self) -> Results:
        return (self.event,) if self.event else (RollOn(self.table),) if self.table else ()


def table_odds(session: Session, table: str | RollOn) -> list[RowOdds]:
    """Return the chance of each outcome of the next roll on a table, in the order of its rows.

    Modifiers and weights are those of the present position. To add a caller's modifiers, give
    `RollOn(table, modifiers=...)`. A marked-off event counts as no event, or is rolled again if
    the table says so. An event's own conditions are part of its `event_odds`, not of these.
    """
    return _rows(result_chances(session, table if isinstance(table, RollOn) else RollOn(table)))


def result_chances(session: Session, roll: RollOn) -> dict[Results, Fraction]:
    """Return the chance of each list of results, without the events that are marked off."""
    check_session(session)
    chances: defaultdict[Results, Fraction] = defaultdict(Fraction)
    # There is one branch, unless a modifier is itself rolled or chosen.
    tree = Tree(Calculator(lazy=False))
    with suppress(GivenUp):
        for branch in tree.explore(_MOST_BRANCHES):
            fork = session.fork(world=session.world, dice=branch, decider=branch.decide, log=False)
            weights = Counter[Results]()
            for results, weight in fork.table_weights(roll) or [((), 1)]:
                left = (
                    it for it in results if isinstance(it, RollOn) or not fork.is_marked_off(it)
                )
                weights[tuple(left)] += weight
            share = branch.probability / weights.total()
            for results, weight in weights.items():
                chances[results] += share * weight
        if not tree.unexplored:
            return chances
    raise InputError(f"The modifiers of table {roll.table} have too many outcomes for exact odds.")


def deck_odds(session: Session, deck: str, player: str | None = None) -> list[RowOdds]:
    """Return the chance of each event to be a deck's next card, from what `player` knows.

    Without a player, only what everybody knows counts. A player knows the discards, the back that
    shows, where cards were put back, and the cards that they hold or have looked at.

    The card of a marked-off event counts as no event. If the deck removes such cards, the other
    cards that may be on top share its chance.
    """
    decks = session.game.decks
    found = decks[find_name(deck, decks, "deck")]
    chances = session.card_chances(found.id, player)
    if found.remove_marked:
        chances = {it: chance for it, chance in chances.items() if not session.is_marked_off(it)}
        chances = {it: chance / sum(chances.values()) for it, chance in chances.items()}
    weights: defaultdict[Results, Fraction] = defaultdict(Fraction)
    for event in dict.fromkeys([*found.cards, *chances]):
        if chances.get(event):
            weights[() if session.is_marked_off(event) else (event,)] += chances[event]
    return _rows(weights)


def _rows(chances: Mapping[Results, Fraction]) -> list[RowOdds]:
    rows = []
    for results, chance in chances.items():
        first = results[0] if results else None
        event, table = (None, first.table) if isinstance(first, RollOn) else (first, None)
        rows.append(RowOdds(event, table, chance, results=results))
    return rows or [RowOdds(None, None, Fraction(1))]
