"""`--pause`: the phases in which the people at the table have something to do."""

from typing import Any

from eventcore import InForce, ReferenceWorld, Session, Signal
from eventcore.cli._secrets import in_force
from eventcore.forms import family


def reminders(session: Session[Any]) -> list[InForce]:
    """Return what is in force and must be applied, acts or ends in the phase in progress."""
    return [it for it in in_force(session) if session.phase in it.phases]


def reportable(session: Session[Any]) -> list[type[Signal]]:
    """Return the kinds of news that can arise in this phase, and would make a difference."""
    world = session.world
    changes_the_board = (
        isinstance(world, ReferenceWorld) and type(world).hear is not ReferenceWorld.hear
    )
    # A secret value may wait for any news, and naming that news would give the value away.
    has_secrets = in_force(session, secrets=True) != in_force(session)
    kinds: list[Any] = [it.cls for it in family(session.game, Signal).offered.values()]
    if not (changes_the_board or has_secrets):
        kinds = [it for it in session.awaited_signals if it in kinds]
    return [it for it in kinds if not it.during or session.phase in it.during]
