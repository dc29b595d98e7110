"""Sums and counts as the log writes them. They recur in each battle, so they are made once."""

from collections.abc import Mapping
from functools import lru_cache

from eventcore import joined, say

_kept = lru_cache(1024, typed=True)


def added_up(parts: Mapping[str, int]) -> str:
    """Return text such as "5 (Lakeland 3 + Midvale 2)"."""
    terms = joined(map(_term, parts, parts.values()), " + ")
    return say("{total} ({terms})", total=sum(parts.values()), terms=terms)


@_kept
def _term(name: str, amount: int) -> str:
    return say("{name} {amount}", name=name, amount=amount)


@_kept
def unrest_in(colony: str) -> str:
    """Return the name of a colony's unrest in a sum."""
    return say("unrest in {colony}", colony=colony)


@_kept
def troops(count: int, kind: str, strength: int) -> str:
    """Return text such as "3 × Regulars (strength 2)"."""
    return say("{count} × {kind} (strength {strength})", count=count, kind=kind, strength=strength)


@_kept
def ready_to_fight(*army: str) -> str:
    """Return the sentence that lists an army's `troops`."""
    return say("Ready to fight: {pieces}.", pieces=army)


@_kept
def offer(alliance: str, strength: int, price: int) -> str:
    """Return text such as "Hill League (strength 3, £4)"."""
    text = "{alliance} (strength {strength}, £{price})"
    return say(text, alliance=alliance, strength=strength, price=price)


@_kept
def buy(alliance: str) -> str:
    """Return the answer that buys an alliance."""
    return say("buy {alliance}", alliance=alliance)
