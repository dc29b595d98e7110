"""Tables: rolled with dice, or picked by weight."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs
from attrs.validators import instance_of, optional

from eventcore._engine.definitions.event import EventRef
from eventcore._engine.definitions.values import OPTIONAL, Step
from eventcore._engine.messages import joined, say

if TYPE_CHECKING:
    from eventcore._engine.definitions.world import Situation
    from eventcore._engine.playing.context import Context

Modifiers: TypeAlias = Mapping[str, int] | Iterable[tuple[str, int]]
TableModifiers: TypeAlias = "Modifiers | Callable[[Situation[Any]], Modifiers | None]"
Weight: TypeAlias = "float | Fraction | Callable[[Situation[Any]], float | Fraction]"
Outcome: TypeAlias = "EventRef | RollOn | Sequence[EventRef | RollOn] | None"


def modifier_pairs(given: Modifiers | None) -> tuple[tuple[str, int], ...]:
    """Return modifiers as `(reason, amount)` pairs, without those that add nothing."""
    items = given.items() if isinstance(given, Mapping) else given or ()
    pairs = []
    for item in items if isinstance(items, Iterable) else [items]:
        match item:
            case (str(reason), int(amount)):
                if amount:
                    pairs.append((str(reason), int(amount)))
            case _:
                raise TypeError(
                    "modifiers are reasons with whole numbers, such as {'winter': 2} or "
                    f"[('winter', 2)], not {given!r}"
                )
    return tuple(pairs)


@attrs.frozen
class RollOn(Step):
    """A roll on a table: a step of a phase, or the result of a row that has a sub-table.

    Attributes:
        table: The table's id.
        modifiers: Amounts to add to this roll, by reason: `{"winter": 2}`, or such pairs.
        subject: Whom or what the roll is about. The row's event reads it as `ctx.subject`.
    """

    table: str
    modifiers: tuple[tuple[str, int], ...] = attrs.field(
        default=(), converter=modifier_pairs, kw_only=True, metadata=OPTIONAL
    )
    subject: str | None = attrs.field(default=None, kw_only=True, metadata=OPTIONAL)

    def happen(self, ctx: Context[Any]) -> None:
        ctx._roll_on(self)

    def __str__(self) -> str:
        return joined([say("Roll on {table}", table=self.table), *modifier_words(self.modifiers)])


def modifier_words(modifiers: Iterable[tuple[str, int]]) -> list[str]:
    """Return each modifier as in "+2 winter"."""
    return [say("{amount:+} {reason}", amount=amount, reason=it) for it, amount in modifiers]


def _fixed(given: TableModifiers | None) -> TableModifiers | None:
    return given if given is None or callable(given) else modifier_pairs(given)


def _reusable(given: Any) -> Any:
    if given is None or isinstance(given, Mapping):
        return given
    pairs = tuple(given) if isinstance(given, Iterable) else (given,)
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise TypeError(
                f"a table's weights are {{outcome: weight}} or such pairs, not {pair!r}"
            )
    return pairs


@attrs.frozen
class Table:
    """A list of outcomes, one of which comes up at random. Give `dice` and `rows`, or `weights`.

    An outcome is an event, `RollOn(table)`, a list of those, or `None` for a blank.
    An expansion that gives a table with an existing id changes only the rows it lists.

    Attributes:
        id: The table's name.
        dice: Such as "2d6" or "1d100". See `Dice`.
        rows: From a total, or an inclusive `(low, high)`, to an outcome. Every total needs
            exactly one row. Rows may go beyond the dice's totals if the table has `modifiers`
            or is `open_ended`. A modified result that has no row is "no event".
        title: How the log names the roll.
        reroll_marked: Roll again past marked-off events. Otherwise they are "no event".
        modifiers: Amounts to add to every roll, by reason: a mapping, `(reason, amount)` pairs,
            or a function that takes the `Situation` and returns those.
        open_ended: The first row also takes lower results, and the last row higher ones.
        weights: From each outcome to its weight: a number from 0 up, or a function that takes
            the `Situation` and returns one. `(outcome, weight)` pairs work too.
    """

    id: str
    dice: str | None = attrs.field(default=None, validator=optional(instance_of(str)))
    rows: Mapping[Any, Outcome] = attrs.field(factory=dict, validator=instance_of((dict, Mapping)))
    title: str = attrs.field(default="", kw_only=True)
    reroll_marked: bool = attrs.field(default=False, kw_only=True)
    modifiers: TableModifiers | None = attrs.field(default=None, converter=_fixed, kw_only=True)
    open_ended: bool = attrs.field(default=False, kw_only=True)
    weights: Mapping[Any, Weight] | Iterable[tuple[Outcome, Weight]] | None = attrs.field(
        default=None, converter=_reusable, kw_only=True
    )

    def __attrs_post_init__(self) -> None:
        if self.weights is None and self.dice is None:
            raise TypeError(f"table {self.id} needs dice and rows, or weights")
        if self.weights is not None and (
            self.dice or self.rows or self.modifiers or self.open_ended
        ):
            raise TypeError(
                f"table {self.id} has weights, so it cannot have dice, rows, modifiers or open ends"
            )
