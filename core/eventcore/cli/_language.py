"""The language of the terminal: `--language`, and answers that are typed in it."""

import locale
import os
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

import click

from eventcore import Game, InputError, find_name, forms, say
from eventcore.forms._typed import NOTHING, items_in
from eventcore.languages import Translator, tag_of, translator

YES_OR_NO = say("yes"), say("no"), say("y"), say("n")
_ENGLISH = "en", Translator("en", [])
_IN_USE = ContextVar("language", default=_ENGLISH)
"""The language that was asked for, and its translator."""


def speak(
    language: str | None = None, game: Game[Any] | None = None, players: Iterable[str] = ()
) -> None:
    """Print in another language from now on, or add the catalogues of `game`."""
    language = language or _IN_USE.get()[0]
    _IN_USE.set((language, translator(language, game=game).for_players(players)))


def translate(text: object) -> str:
    """Return a text or a record in the language that is in use."""
    return _IN_USE.get()[1](text)


def in_english(typed: str, among: Iterable[str] | None = None) -> str:
    """Return the English of a name that is typed in that language."""
    return _IN_USE.get()[1].to_english(typed, among)


def find_label(typed: str, labels: Collection[str]) -> str:
    """Return the label that is typed in either language. The error lists them as they are shown."""
    with suppress(InputError):
        return find_name(in_english(typed, labels), labels, "answer")
    shown = {translate(it): it for it in labels}
    return shown[find_name(typed, shown, "answer")]


def line_in_english(typed: str, form: forms.Form, names: Iterable[str] = ()) -> str:
    """Return a line for `form.read`. `names` come before all others that the catalogues have."""
    if isinstance(form, forms.Optional | forms.ListOf):
        if in_english(typed, NOTHING).lower() in NOTHING:
            return "none"
        if isinstance(form, forms.Optional):
            return line_in_english(typed, form.parts[0], names)
        items, names = items_in(typed), [*names]
        english = [line_in_english(it, form.parts[0], names) for it in items]
        return typed if english == items else str(forms.as_typed(english))
    if isinstance(form, forms.Choice):
        return find_label(typed, [*map(forms.as_typed, form.options)])
    if form.annotation is bool:
        return in_english(typed, YES_OR_NO)
    if form.annotation is not str or typed in (names := [*names]):
        return typed
    return found if (found := in_english(typed, names)) != typed else in_english(typed)


def _of_the_user() -> str:
    """As for gettext, LANGUAGE comes before the locale, unless that is "C"."""
    found = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not found:
        from ctypes import windll

        found = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    with suppress(InputError):
        return tag_of(found) and tag_of(os.environ.get("LANGUAGE", "").partition(":")[0] or found)
    return "en"


language_option = click.option(
    "--language",
    metavar="CODE",
    default=_of_the_user,
    expose_value=False,
    callback=lambda ctx, option, language: speak(language),
    help="Such as de or fr. By default, that of your locale. JSON stays English.",
)
