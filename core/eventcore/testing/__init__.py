"""The test kit for plugin authors and hosts. It works with any test runner, or none."""

from eventcore.testing._checks import check_game, check_saves, check_world, record_saves
from eventcore.testing._conformance.plan import ConformanceError
from eventcore.testing._marking import marked_language, unmarked
from eventcore.testing._scenario import Scenario

__all__ = [
    "ConformanceError",
    "Scenario",
    "check_game",
    "check_saves",
    "check_world",
    "marked_language",
    "record_saves",
    "unmarked",
]
