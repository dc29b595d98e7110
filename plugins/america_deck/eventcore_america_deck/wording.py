"""Lists and sums as the log writes them."""

from collections.abc import Iterable, Mapping


def listed(names: Iterable[str]) -> str:
    """Such as "A, B and C"."""
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def added_up(parts: Mapping[str, int]) -> str:
    """Such as "5 (Lakeland 3 + Midvale 2)"."""
    terms = " + ".join(f"{name} {amount}" for name, amount in parts.items())
    return f"{sum(parts.values())} ({terms})"
