"""The event of a row that does more than show its text."""

from collections.abc import Callable, Iterable
from typing import Any

import attrs

from eventcore import Context, RollOn, Text, say
from eventcore_tables.model import Roll


@attrs.frozen
class FurtherRoll:
    """Rolls on a table, by id. `times` may be dice. With `different`, no result comes twice."""

    table: str
    times: int | str = 1
    different: bool = False

    @property
    def steps(self) -> list[RollOn]:
        """The rolls as steps of a row, or none if only an event can make them."""
        is_fixed = isinstance(self.times, int) and not self.different
        return [RollOn(self.table)] * int(self.times) if is_fixed else []


@attrs.frozen(init=False)
class RolledText(Text):  # type: ignore[override]
    """A text whose dice are rolled and filled in, and which may then roll on tables."""

    pieces: tuple[str | Roll, ...]
    further: tuple[FurtherRoll, ...]

    def __init__(
        self, text: Text, pieces: tuple[str | Roll, ...], further: tuple[FurtherRoll, ...]
    ) -> None:
        self.__attrs_init__(text.text, text.id, text.title, text.once, pieces, further)

    def happen(self, ctx: Context[Any]) -> None:
        if any(isinstance(it, Roll) for it in self.pieces):
            ctx.note(worded(self.pieces, lambda roll: _rolled(ctx, roll)))
        else:
            Text.happen(self, ctx)
        for roll in self.further:
            times = ctx.roll(roll.times) if isinstance(roll.times, str) else roll.times
            if roll.different:
                ctx.roll_on(roll.table, different=times)
            else:
                ctx.then(*[RollOn(roll.table)] * times)


def worded(pieces: Iterable[str | Roll], words_for: Callable[[Roll], str] = str) -> str:
    """Return a row's text, which translators get with `{roll_1}` and so on for its dice."""
    template, rolls = "", dict[str, str]()
    for piece in pieces:
        if isinstance(piece, Roll):
            rolls[name := f"roll_{len(rolls) + 1}"] = words_for(piece)
            template += f"{{{name}}}"
        else:
            template += piece.replace("{", "{{").replace("}", "}}")
    return say(template, **rolls)


def _rolled(ctx: Context[Any], roll: Roll) -> str:
    total = ctx.roll(roll.dice)
    return say("{what} ({detail})", what=roll.label, detail=total) if roll.label else str(total)
