"""What one player knows and the others, who share the terminal, must not see."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from eventcore import Decision, Game, InForce, Session, View, joined, records, say, say_n
from eventcore.chronicle import with_titles

_TABLE = "table"


def in_force(session: Session[Any], *, secrets: bool = False) -> Sequence[InForce]:
    """Return the lasting values that an onlooker knows of, or with `secrets` all of them."""
    return session.view(since=len(session.log), secrets=secrets).in_force


def secrets_of(session: Session[Any], player: str, *, since: int = 0) -> list[str]:
    """Return a line for each thing that `player` knows and an onlooker does not.

    That is cards, lasting values, and the records from index `since` on, but not sealed answers.
    """
    own, public = session.view(player, since=since), session.view(since=since)
    pairs = zip((*own.log, *own.draft), (*public.log, *public.draft), strict=True)
    secret = [it for it, seen in pairs if it != seen and not isinstance(it, records.Decided)]
    lines = [with_titles(session.game, it).text for it in secret]
    lines += [
        say("In force: {value}", value=it.text) for it in own.in_force if it not in public.in_force
    ]
    known = list(deck_lines(session.game, public))
    return lines + [it for it in deck_lines(session.game, own) if it not in known]


def is_private(session: Session[Any], decision: Decision) -> bool:
    """Return True if the wording or the options of a decision may give away a secret."""
    if decision.kind != "choice":
        return decision.player != _TABLE
    # In a secret choice of several, the options that are left show what was chosen so far.
    follows_a_secret = not isinstance(decision.options, range) and any(
        isinstance(it, records.Decided) and it.secret and it.player == decision.player
        for it in session.draft
    )
    return follows_a_secret or bool(secrets_of(session, decision.player))


def deck_lines(game: Game[Any], view: View) -> Iterator[str]:
    """Describe each deck as a view shows it."""
    for id, deck in view.decks.items():
        title = game.decks[id].title
        size = say_n("{deck}: {n} card", "{deck}: {n} cards", deck.cards, deck=title)
        back = deck.top_back
        yield say("{size}; the top one's back shows {back}", size=size, back=back) if back else size
        if any(deck.seen):
            yield say("{deck}, from the top: {cards}", deck=title, cards=_titles(game, deck.seen))
        if deck.hand_sizes:
            sizes = joined(joined(it, " ") for it in deck.hand_sizes.items())
            yield say("{deck}, cards in hand: {sizes}", deck=title, sizes=sizes)
        for player, hand in deck.hands.items():
            words = {"deck": title, "player": player, "cards": _titles(game, hand)}
            yield say("{deck}, the hand of {player}: {cards}", **words)
        for zone in deck.zones:
            place = say("the {name}", name=zone.id.replace("_", " ").replace("-", " "))
            if zone.player:
                place = say("{place} of {owner}", place=place, owner=zone.player)
            yield joined([joined([title, place]), _titles(game, zone.cards)], ": ")
        if deck.removed:
            cards = _titles(game, deck.removed)
            yield say("{deck}, out of the game: {cards}", deck=title, cards=cards)


def _titles(game: Game[Any], cards: Iterable[str | None]) -> str:
    return joined(game.events[it].title if it and it in game.events else it or "?" for it in cards)
