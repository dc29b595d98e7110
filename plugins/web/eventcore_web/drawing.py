"""Drawing templates. Every value is escaped, so text from plugins and players stays text."""

import re
from fractions import Fraction
from typing import Any

import jinja2

import eventcore
from eventcore.forms import in_words
from eventcore_web.story import row_of
from eventcore_web.visit import with_query


def draw(template: str, **values: Any) -> str:
    """Return a template filled with values."""
    html = _TEMPLATES.get_template(template).render(values)
    # A JSON file can hold half of a surrogate pair, which UTF-8 cannot.
    return html.encode(errors="replace").decode()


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
    return f"the {player}" if player in ("table", "referee") else player


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("eventcore_web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    figure=figure, in_words=in_words, listed=eventcore.listed, percent=percent, who=who
)
_TEMPLATES.globals.update(row_of=row_of, with_query=with_query)
