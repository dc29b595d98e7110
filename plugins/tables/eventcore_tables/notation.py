"""Dice as people and programs write them, and as the engine does."""

import re
from functools import lru_cache
from unicodedata import normalize

from eventcore import Dice, InputError

COMMENT = re.compile(r"#.*|\[[^\[\]]*\]")
"""What Foundry allows beside a formula: "1d6[fire] # damage"."""

_PRODUCT = re.compile(r"\((?P<sum>[\dd+-]+)\)\*(?P<factor>\d{1,6})")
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
    r"(?:\*\d{1,3})?(?: ?[+-] ?\d{0,2}d\d{1,3})*(?:[+-]\d{1,4})?(?![^\W_])"
)
"""Dice among the words of a text that `simple` has made."""

# Only at the end of a sentence, since "with advantage if you have a guide" is a condition.
_KEPT = re.compile(
    r",? \(?(?:and )?(?:(?P<verb>with|at|keep|take|use|drop) )?(?:the )?"
    r"(?P<end>(?:high|low)(?:er|est)?|best|worst|(?:dis)?adv(?:antage)?)(?:[.:)]|$)"
)
_BEST_OF = re.compile(r"\b(?P<end>best|worst|(?:high|low)(?:er|est)) (?P<count>\d )?of $")
_SPELT_OUT = {"two": "2", "three": "3", "four": "4", "plus": "+", "minus": "-"}
_WORD_IN_DICE = re.compile(
    r"(?:^|(?<=roll )|(?<=of )|(?<=\())(?:two|three|four) (?=d\d)"
    r"|(?<=\d) (?:plus|minus) (?=\d{0,2}d?\d)"
)
_DONE_TO_DICE = re.compile(
    r"\b(?:explod|acing|aces|open[ -]ended|re-?roll|doubl|tripl|hal[fv]|twice|divided|times)"
    r"|\d ?[x×*/÷] ?\d|\d ?[x×*] ?d\d"
)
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


def dice_in(text: str) -> list[str]:
    """Return the dice that a heading or a sentence names."""
    words = _WORD_IN_DICE.sub(lambda it: _SPELT_OUT[it[0].strip()], in_english(simple(text[:2000])))
    formulas = map(_as_kept, IN_WORDS.finditer(words))
    return list(filter(None, map(standard_dice, formulas)))


def _as_kept(found: re.Match[str]) -> str:
    """Turn the dice in "d20 with advantage" into "2d20kh1", in "best 3 of 4d6" into "4d6kh3"."""
    dice, words = found[0], found.string
    if not (plain := re.fullmatch(r"(\d*)(d\d+)", dice)):
        return dice
    count = int(plain[1] or 1)
    if best := _BEST_OF.search(words, max(found.start() - 20, 0), found.start()):
        side, number = _side(best["end"]), int(best["count"] or 1)
    elif not (kept := _KEPT.match(words, found.end())):
        return dice
    elif "adv" in kept["end"]:  # Games differ on what that means for 2d6, but not for 2d20.
        # "d6 Advantage" may head a table of advantages.
        is_one = dice == "2d20" or (count == 1 and (kept["verb"] or "(" in kept[0]))
        return f"2{plain[2]}k{_side(kept['end'])}1" if is_one else dice
    elif kept["end"] in ("high", "low") and not kept["verb"]:  # As in "2d6 (low)".
        return dice
    elif kept["verb"] == "drop":
        side, number = "h" if _side(kept["end"]) == "l" else "l", count - 1
    else:
        side, number = _side(kept["end"]), 1
    return f"{dice}k{side}{number}" if count > 1 else dice


def _side(word: str) -> str:
    """Return "l" if a word names the low dice, and "h" if it names the high ones."""
    return "l" if word.startswith(("low", "worst", "dis")) else "h"


def says_more(text: str, dice: str) -> bool:
    """Return whether a header names other dice too, or does something to them that `dice` lack."""
    is_plain = re.fullmatch(r"\d*d\d+(?:[+-]\d+)?", dice)
    named = dice_in(text)
    is_changed = is_plain and _DONE_TO_DICE.search(simple(text[:2000]))
    return dice in named and bool(len({*named}) > 1 or is_changed)


def first_dice(text: str) -> str:
    """Return the first dice that a text names, or ""."""
    return next(iter(dice_in(text)), "")
