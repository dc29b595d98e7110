"""Turning an exception from somebody else's code into an error that says whose it is."""

import contextlib
import os
from collections.abc import Iterator
from traceback import walk_tb
from types import FrameType

from eventcore._engine.definitions.world import ReferenceWorld
from eventcore._engine.errors import EventcoreError, InputError, PluginError, WorldError

ASKED = "eventcore_asked"
"""On an exception out of an async board, which may have no frame of it: the method's name."""
_CORE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))


def _foreign_frames(error: BaseException) -> Iterator[tuple[FrameType, int]]:
    for frame, line in walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if not file.startswith((_CORE + os.sep, "<", contextlib.__file__)):
            yield frame, line


def explain(error: BaseException) -> str:
    """The exception on one line, with the last place outside eventcore that it passed."""
    text = f"{type(error).__name__}: {error}"
    for frame, line in [*_foreign_frames(error)][-1:]:
        text += f" (at {os.path.basename(frame.f_code.co_filename)}:{line})"
    return text


def blame(error: Exception, step: str, world: object) -> EventcoreError:
    """Return the error for a step that raised: the host's if it came out of the host's world."""
    # A hook's error names its plugin, but it too may have come out of the world.
    cause = (isinstance(error, PluginError) and error.__cause__) or error
    frames = () if isinstance(world, ReferenceWorld) else _foreign_frames(cause)
    asked = next((it.f_code.co_name for it, _ in frames if it.f_locals.get("self") is world), None)
    asked = vars(cause).get(ASKED, asked)
    blamed: EventcoreError
    # A plain InputError here is the plugin's own: it has named a table or a phase wrongly.
    is_clear = isinstance(error, EventcoreError) and type(error) is not InputError
    if asked and not (is_clear and cause is error):
        blamed = WorldError(f"Asked {asked} by the {step}, the world raised {explain(cause)}")
        blamed.__cause__ = cause
    elif is_clear and isinstance(error, EventcoreError):
        blamed = error
    else:
        blamed = PluginError(f"The {step} raised {explain(error)}")
        blamed.__cause__ = error
    blamed.seen_by = ()  # A step may have read any secret.
    return blamed
