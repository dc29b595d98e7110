"""The test kit for plugin authors and hosts."""

from eventcore.testing._scenario import Scenario

__all__ = ["Scenario"]
