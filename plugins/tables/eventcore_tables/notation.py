"""Dice as people and programs write them, and as the engine does."""

import re
from functools import lru_cache
from unicodedata import normalize

from eventcore import Dice, InputError

COMMENT = re.compile(r"#.*|\[[^\[\]]*\]")
"""What Foundry allows beside a formula: "1d6[fire] # damage"."""

_PRODUCT = re.compile(r"\((?P<sum>[\dd+-]+)\)\*(?P<factor>\d{1,6})")
_DROPPED = re.compile(r"\b(\d{1,2})(d\d{1,3})dl?(\d)$")
# German, Russian and Ukrainian; then Polish, Czech, Nordic and Finnish. "T4" may be a tier or a
# turn and "3k5" a price, so those letters count only in dice that can hardly be anything else.
_OTHER_LETTER = re.compile(
    r"(?<![^\W_])(?:(\d{0,2})[wдк](?=(?:\d{1,5}|%)(?![^\W_]))"
    r"|(\d{0,2})[ktn](?=(?:6|8|10|12|20|66|100)(?![^\W_]))"
    r"|(\d{1,2}|(?<![^(\[]))[ktn](?=[234](?:[)\]+*-]|$))|(\d{1,2})[ktn](?=[234] ))",
    re.IGNORECASE,
)
IN_WORDS = re.compile(
    r"(?<![^\W_])\d{0,2}d(?:\d{1,5}|%|f)"
    r"(?:k[hl]\d?)?(?:\*\d{1,3})?(?: ?[+-] ?\d{0,2}d\d{1,3})*(?:[+-]\d{1,4})?(?![^\W_])"
)
"""Dice among the words of a text that `simple` has made."""

_RAISED = re.compile("[⁰¹²³⁴-⁹]")
DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u301c~", "-"))


def in_english(text: str) -> str:
    """Turn "2k6", "1W6" or "T8" into "2d6", "1d6" or "d8". The text keeps its length."""
    return _OTHER_LETTER.sub(lambda it: f"{it[0][:-1]}d", text)


def simple(text: str) -> str:
    """Return a text in lower case, with single spaces and one kind of dash and of digit.

    A footnote's raised digits are dropped, or "3¹" would become 31.
    """
    return " ".join(normalize("NFKC", _RAISED.sub("", text)).translate(DASHES).lower().split())


@lru_cache(maxsize=1024)
def standard_dice(formula: str) -> str | None:
    """Return a formula as the engine spells it, or `None` if the engine cannot roll it."""
    formula = in_english(COMMENT.sub("", formula)).lower()
    if any(int(b) <= int(a) for a, b in re.findall(r"d(\d{1,6})x(\d{1,6})", formula)):
        return None  # To Foundry, 1d6x6 explodes on a 6. To people it is a product.
    formula = "".join(formula.split())
    formula = re.sub(r"(?<=\d)[x×](?=\d)|(?<=\))[x×]", "*", formula)
    formula = re.sub(r"(?<=\d)x(?![\w(])", "!", formula)  # Foundry's exploding dice.
    formula = _DROPPED.sub(lambda it: f"{it[1]}{it[2]}kh{int(it[1]) - int(it[3])}", formula)
    formula = _PRODUCT.sub(_multiplied, formula)
    formula = re.sub(r"(?<!\w)\((\d*d\d+)\)(?!\w)", r"\1", formula).replace("d%", "d100")
    if re.fullmatch(r"1?d6\*10\+1?d6|10\*1?d6\+1?d6", formula):
        return "d66"
    try:
        return Dice(formula).text
    except InputError:
        return None


def _multiplied(found: re.Match[str]) -> str:
    """Turn "(1d6+1)*10" into "1d6*10+10"."""
    if found.start() and found.string[found.start() - 1] != "+":
        return found[0]
    factor = int(found["factor"])
    return re.sub(
        r"[^+-]+",
        lambda it: f"{it[0]}*{factor}" if "d" in it[0] else str(int(it[0][:20]) * factor),
        found["sum"],
    )


@lru_cache(maxsize=64)
def totals_of(dice: str) -> tuple[int, ...]:
    """Return the totals that dice can show, lowest first."""
    return tuple(Dice(dice).weights)
