"""Drawing templates. Every value is escaped, so text from plugins and players stays text.

In a template, `say` and `say_n` give the pages' own texts in the reader's language, and the
filter `t` translates what comes from Python. A translation is escaped like any other value.
"""

import re
from collections.abc import Iterable, Mapping, MutableMapping
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import jinja2
from markupsafe import Markup, escape

import eventcore
from eventcore import say
from eventcore.forms import in_words
from eventcore_web.story import latest_event, row_of, waiting_rulings
from eventcore_web.wording import without_code
from eventcore_web.words import Words

_WORDS = ContextVar[Words]("words")
"""Those of the page that is being drawn. Imported macros do not see a page's values."""


def draw(template: str, words: Words, /, **values: Any) -> str:
    """Return a template filled with values, in the language of `words`."""
    token = _WORDS.set(words)
    try:
        html = _TEMPLATES.get_template(template).render(values, language=words.language)
    finally:
        _WORDS.reset(token)
    # A JSON file can hold half of a surrogate pair, which UTF-8 cannot.
    return html.encode(errors="replace").decode()


def with_query(path: str, *queries: Mapping[str, object]) -> str:
    """Return an address with a query string. Empty values are left out."""
    merged = {name: it for query in queries for name, it in query.items() if it not in (None, "")}
    return f"{path}?{urlencode(merged, doseq=True)}" if merged else path


def percent(chance: Fraction | float) -> str:
    """Return a chance such as "16.7%". It is never rounded to impossible or to certain."""
    share = float(chance)
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}".replace(".0%", "%")


def figure(number: Fraction | float, sign: str = "") -> str:
    """Return a number with about three digits that matter. `sign="+"` shows a plus too."""
    size = abs(float(number))
    decimals = 0 if size >= 100 else 1 if size >= 10 else 2
    return re.sub(r"^[+-](?=[0.]+$)", "", f"{float(number):{sign},.{decimals}f}")


def who(player: str) -> str:
    """Return a decision's player as it stands in a sentence."""
    return {"table": say("the table"), "referee": say("the referee")}.get(player, player)


def _translated(thing: object, words: Words | None = None) -> str:
    """What a template has said or drawn is `Markup`, and is in the reader's language already."""
    return thing if isinstance(thing, Markup) else (words or _WORDS.get()).translate(thing)


def _say(template: str, /, **arguments: object) -> Markup:
    words = _WORDS.get()
    return escape(words.translate(say(template, **arguments)) if arguments else words.own(template))


def _say_n(one: str, several: str, count: int, /, **arguments: object) -> Markup:
    return escape(_translated(eventcore.say_n(one, several, count, **arguments)))


def _explained(text: str) -> str:
    return text if isinstance(text, Markup) else without_code(text, _WORDS.get().translate)


def _marked_up(sentence: Markup, *addresses: str) -> Markup:
    """Turn `words` into code, and [words] into a link to each address in turn."""
    html = re.sub("`(.*?)`", lambda it: f"<code>{it[1]}</code>", sentence)
    links = (f'<a href="{escape(it)}">' for it in addresses)
    return Markup(re.sub(r"\[(.*?)\]", lambda it: f"{next(links, '<a>')}{it[1]}</a>", html))


def _spellings(names: Iterable[str]) -> dict[str, str]:
    return _WORDS.get().spellings(names)


class _Templates(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which each import in each page would walk through.
        return {**self.globals, **(d or {})}


_TEMPLATES = _Templates(
    loader=jinja2.PackageLoader("eventcore_web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    explained=_explained,
    figure=figure,
    in_input=lambda value, spellings: spellings.get(value, value),
    in_words=lru_cache(maxsize=1000)(in_words),
    listed=eventcore.listed,
    marked_up=_marked_up,
    percent=percent,
    spellings=_spellings,
    t=_translated,
    who=who,
)
_TEMPLATES.globals.update(
    latest_event=latest_event,
    row_of=row_of,
    say=_say,
    say_n=_say_n,
    waiting_rulings=waiting_rulings,
    with_query=with_query,
)
