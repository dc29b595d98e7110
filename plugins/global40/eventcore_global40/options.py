"""The readings that a group can choose between."""

from eventcore import Option

__all__ = ["QUELL_ON_EXACT_THREE", "SPANISH_ARMY_JOINS", "SUBMARINE_REPEATS", "TAKE_MOROCCO"]

SUBMARINE_REPEATS = Option(
    "submarine_repeats", False, "Germany's free submarine can come up more than once."
)
SPANISH_ARMY_JOINS = Option(
    "spanish_army_joins", False, "When Spain joins the Axis, its neutral infantry turns German."
)
TAKE_MOROCCO = Option(
    "take_morocco", False, "When Spain joins the Axis, Italy takes Morocco from the Allies."
)
QUELL_ON_EXACT_THREE = Option(
    "quell_on_exact_three",
    False,
    "Only a saving roll of exactly 3 ends the Soviet or Chinese partisans for good.",
)

OPTIONS = (SUBMARINE_REPEATS, SPANISH_ARMY_JOINS, TAKE_MOROCCO, QUELL_ON_EXACT_THREE)
