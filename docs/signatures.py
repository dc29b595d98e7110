"""A Griffe extension: gives the API page the constructors that attrs writes at run time."""

import inspect
from typing import Any

import attrs
import griffe

MADE = ("eventcore._engine.definitions.", "eventcore._questions.", "eventcore.records.")
"""The modules whose classes a program makes, or matches on."""


class AttrsSignatures(griffe.Extension):
    """Adds an `__init__` to each of their attrs classes that has none in its source."""

    def on_class(self, *, cls: griffe.Class, **others: Any) -> None:
        """Copy the names, kinds and defaults of the real constructor's parameters."""
        makers = {it.callable_path.partition(".")[0] for it in cls.decorators}
        if "attrs" not in makers or "__init__" in cls.members or not cls.path.startswith(MADE):
            return
        real = griffe.dynamic_import(cls.path)
        parameters = [
            griffe.Parameter(
                name, kind=griffe.ParameterKind[it.kind.name.lower()], default=_text(it)
            )
            for name, it in inspect.signature(real.__init__).parameters.items()
        ]
        cls.set_member(
            "__init__", griffe.Function("__init__", parameters=griffe.Parameters(*parameters))
        )


def _text(parameter: inspect.Parameter) -> str | None:
    if parameter.default is parameter.empty:
        return None
    return "..." if parameter.default in (attrs.NOTHING, ...) else repr(parameter.default)
