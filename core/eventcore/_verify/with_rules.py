"""The checks of `verify` that need the game's plugins: what values mean, and their words."""

from collections.abc import Iterator

from eventcore._engine.names import quoted
from eventcore._engine.playing.engine import Engine
from eventcore._verify.standing import StateFromLog
from eventcore.records import Began, Changed


def value_faults(engine: Engine, log: StateFromLog) -> Iterator[str]:
    """Say which value in force reads otherwise than the log last showed it."""
    records = engine.log.records(0, len(engine.log))
    shown = {it.entry: it.value for it in records if isinstance(it, Began | Changed)}
    for entry in engine.state.ledger:
        name = quoted(entry.value.saved_as)
        if entry.id in log.in_force:
            if str(shown[entry.id]) != str(entry.value) or entry.value.quiet:
                yield f"the value {name} is not as the log last showed it"
        elif log.knows_all_values and not entry.value.quiet:
            yield f"the value {name} is in force, but the log never shows it begin"
        ends = entry.ends_at, entry.ends_on, entry.ends_on_type, entry.one_use
        # After a change of rules, the phase in which it was to end may be gone.
        if not engine.origin.rules_changed and entry.until != engine.rules.ending(*ends):
            yield f"the value {name} ends at another time than the log says"
