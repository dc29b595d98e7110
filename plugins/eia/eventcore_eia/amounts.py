"""The limit of the amounts in signals."""

from eventcore import InputError, say

MOST = 1000
"""A die may be rolled for each unit of an amount, so it cannot be unlimited."""


def require_amount(amount: int, what: str, least: int = 1) -> None:
    """Raise `InputError` if the amount is out of range."""
    if not least <= amount <= MOST:
        raise InputError(
            say("{what} must be from {least} to {most}.", what=what, least=least, most=MOST)
        )
