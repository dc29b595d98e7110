"""Refusing a call whose arguments make no sense, or that needs an extra which is not installed."""

from importlib import import_module
from types import ModuleType

from eventcore import InputError, Session, quoted


def check_count(name: str, value: object, most: int) -> None:
    """Raise `InputError` unless `value` is a whole number from 1 to `most`."""
    if type(value) is not int or not 1 <= value <= most:
        raise InputError(f"{name} takes a whole number from 1 to {most:,}, not {quoted(value)}.")


def check_session(session: object) -> None:
    """Raise `InputError` for an `AsyncSession`, whose moves would do nothing unless awaited."""
    if not isinstance(session, Session):
        raise InputError("Odds need a Session. With an AsyncSession, give the function to its run.")


def import_extra(module: str, *, extra: str, purpose: str) -> ModuleType:
    """The module, or an error that says what to install."""
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"{purpose} needs {module}, which cannot be imported ({error}). "
            f'In eventcore\'s source folder, run: pip install ".[{extra}]"'
        ) from error
