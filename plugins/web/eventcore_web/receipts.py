"""Telling players that a sealed answer has arrived, and why they are asked again.

A view has neither, since a sealed answer enters the log only together with all the others.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

import attrs

from eventcore import Session, records

Cause: TypeAlias = Literal["ruling", "restart", "change"]


@attrs.frozen
class Receipt:
    """A player's answer in the step that waits. Only that player may see it.

    Attributes:
        player: Who was asked.
        decision: The id of the decision, or of the one that has taken its place.
        prompt: The question.
        answer: What the player answered, if anything.
        lost_to: If the player is being asked again, the kind of move that has caused it.
    """

    player: str
    decision: int
    prompt: str
    answer: int | str | None = None
    lost_to: Cause | None = None


def after_move(
    receipts: Sequence[Receipt], before: Session[Any], after: Session[Any], cause: Cause
) -> Iterator[Receipt]:
    """Yield the receipts after a move. Of two in `receipts` for one decision, the later counts."""
    new_records = [*after.log[len(before.log) :], *after.draft]
    if not after.pending or any(isinstance(it, records.Dropped) for it in new_records):
        return
    decided = {it.id for it in new_records if isinstance(it, records.Decided)}
    was_pending, is_pending = ({it.id for it in each.pending} for each in (before, after))
    new = {it.player: it.id for it in after.pending if it.id not in was_pending}
    earlier = [
        *(Receipt(it.player, it.id, it.prompt) for it in before.pending if it.kind == "choice"),
        *(
            Receipt(it.player, it.id, it.prompt, it.answer)
            for it in before.draft
            if isinstance(it, records.Decided)
        ),
        *receipts,
    ]
    for _, it in sorted({it.decision: it for it in earlier if it.decision not in decided}.items()):
        if it.decision not in is_pending and it.player in new:
            yield attrs.evolve(it, decision=new.pop(it.player), lost_to=cause)
        elif it in receipts and (it.decision in is_pending or not it.lost_to):
            yield it
