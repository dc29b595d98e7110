"""The readings that a group can choose between."""

from eventcore import Option

__all__ = ["REVOLT_BONUS"]

REVOLT_BONUS = Option(
    "revolt_bonus",
    "each-region",
    "Whether a Revolt adds 1 to the unrest of each rebel region, or once to their sum.",
    choices=("each-region", "once"),
)

OPTIONS = (REVOLT_BONUS,)
