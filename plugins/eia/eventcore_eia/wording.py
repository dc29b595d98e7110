"""Pieces of the log's sentences."""

from collections.abc import Collection, Iterable


def counted(count: int, noun: str) -> str:
    """Such as "1 frigate" or "2 frigates"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(names: Iterable[str]) -> str:
    """Such as "Russia, Prussia and Spain"."""
    *others, last = [*names] or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last


def against(targets: Collection[str]) -> str:
    """Such as " against Russia and Turkey", or nothing."""
    return f" against {listed(targets)}" if targets else ""


def gains_or_loses(amount: int) -> str:
    """The verb for a signed change."""
    return "loses" if amount < 0 else "gains"
