"""One description of a type, from which prompts, forms, schemas and pages are drawn.

`describe` returns a `Form`, and a front end matches on its class. All values are JSON data,
which `Game.from_data` turns into the real thing.
"""

from eventcore.forms._describe import describe, describe_answer, family
from eventcore.forms._forms import (
    NO_DEFAULT,
    Choice,
    Family,
    Field,
    Fields,
    Form,
    ListOf,
    MapOf,
    OneOf,
    Optional,
    Plain,
    TupleOf,
)
from eventcore.forms._typed import as_command, as_typed, in_words, whole_number

__all__ = [
    "NO_DEFAULT",
    "Choice",
    "Family",
    "Field",
    "Fields",
    "Form",
    "ListOf",
    "MapOf",
    "OneOf",
    "Optional",
    "Plain",
    "TupleOf",
    "as_command",
    "as_typed",
    "describe",
    "describe_answer",
    "family",
    "in_words",
    "whole_number",
]
