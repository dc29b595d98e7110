"""Dice among words: what the words do to them, and whether they stand as a table's dice."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from eventcore_tables.notation import IN_WORDS, in_english, simple, standard_dice

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_NUMBER = r"(?:\d{1,3}|one|two|three|four)"
_SPELT_OUT = {**_NUMBERS, "plus": "+", "minus": "-"}
_WORD_IN_DICE = re.compile(
    r"(?:^|(?<=roll )|(?<=of )|(?<=\())(?:two|three|four) (?=d\d)"
    r"|(?<=\d) (?:plus|minus) (?=\d{0,2}d?\d)"
)
_SIDES = {"four": 4, "six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}
_SIDED = re.compile(rf"\b({'|'.join(_SIDES)}|\d{{1,3}})-sided(?: dic?e\b|(?= and ))")
_WITH = "(?:with|w/|mit|avec|con)"
_ADVANTAGE = r"(?:(?:dis|dés|des)?(?:adv(?:antage)?|avantage|ventaja)|vorteil|nachteil)"
_SIDE = r"(?:(?:high|low)(?:er|est)?|best|better|wors[et])"

# The phrases that are read. Other words after one may be a condition: "+1 at night".
_AND = r"[,;.]? \(?(?:and |then )?"
_END = (
    r"(?=[.:)!]|$| on th(?:is|e) (?:following )?table| to (?:see|determine|find)"
    r"|,? (?:and|then) consult)"
)
_TWICE = re.compile(r",? \(?(?:roll(?:ed)? )?twice")
_SUMMED = re.compile(rf"{_AND}(?:add|sum)(?: them| the results)?(?: up| together)?{_END}")
_KEPT = re.compile(
    rf"{_AND}(?:(?P<verb>{_WITH}|at|keep|take|use|drop) ?)?(?:the )?(?P<end>{_SIDE}|{_ADVANTAGE})"
    rf"(?: (?P<count>{_NUMBER}))?(?: (?:die|dice|result|roll))?(?: counts)?{_END}"
)
_ADDED = re.compile(
    rf"(?: \((?P<sign>[+-]) ?|{_AND}(?P<verb>add|plus|subtract|minus) )(?P<number>{_NUMBER})"
    rf"(?: to the (?:roll|result|total))?{_END}"
)
_BEST_OF = re.compile(rf"\b(?P<end>{_SIDE}) (?P<count>\d )?of $")
_DICE_LAST = re.compile(r"\broll ([^\d().]{1,60}) \((\d{0,2}d\d{1,3})\)")
_NO_DICE = re.compile(
    rf"(?:\broll |\()(?=twice|re-?roll|(?:{_WITH}|at) {_ADVANTAGE}\b|{_ADVANTAGE}\))"
)
_TWO_DICE = re.compile(r"\b(\d?d\d+) (?:and|&) (?:an? )?(\d?d\d+)\b|\b([2-9]) ?[x×] ?1?(d\d+)\b")

# What is left once those are read. "§" stands for the dice.
_NO_NOUN = (
    r"\b(?! (?!(?:di(?:ce|e)|rolls?|results?|totals?|ones?|two|three|of (?:the )?(?:two|three|\d)"
    r"|on|to|for|from|and|any|all|the)\b)[a-z])"
)
_CHANGES = re.compile(
    rf"§ \(?{_WITH} (?!th|wh|your|an?y? |no |mod|sav|check)|(?:{_ADVANTAGE}|exploding) §"
    rf"|(?:\b{_WITH} |\bat |[(,] ?){_ADVANTAGE}\b|\b(?:{_SIDE}|middle) (?:dic?e|of {_NUMBER})\b"
    rf"|\b(?:keep|tak|us|drop|discard|pick|choos)\w* (?:\w+ ){{0,2}}(?:{_SIDE}|middle){_NO_NOUN}"
    rf"|\b(?:keep|drop|ignor|add|subtract)\w* {_NUMBER}s?{_NO_NOUN}"
    rf"|\b(?:explod\w+|acing|open[ -]ended|re-?roll\w*(?! (?:any |all )?(?:dupl|repe))){_NO_NOUN}"
)
_MAY_CHANGE = re.compile(
    r"\b(?:explod|acing|aces|open[ -]ended|re-?roll|doubl|tripl|hal[fv]|twice|divided|times)"
    r"|\d ?[x×*/÷] ?\d|\d ?[x×*] ?d\d"
)
_CONDITION = re.compile(
    r"\b(?:if|when|unless|while|during|per|for e(?:ach|very)|may|can|instead|wenn|bei|si"
    rf"|(?:at|in|by) (?!{_ADVANTAGE}|random|th\w+ table)\w+|\w+s (?:roll|have|get|add))\b"
)
# A clause is an instruction only if all its words are known. Any other may limit it or deny it.
_FACE = rf"(?:\d+(?:'?s|\+)?|ones?|twos?|threes?|six(?:es)?|tens?|doubles|max\w*|{_SIDE})"
_DICE_WORD = (
    rf"(?:§|{_WITH}|{_ADVANTAGE}|{_FACE}|\d*d\d+|(?:re-?)?roll\w*|explod\w+|acing|open|ended"
    r"|(?:keep|tak|us|drop|discard|pick|choos|ignor|add|subtract)(?:e?s?|p?ing)|middle|twice|once"
    r"|dic?e|results?|totals?|values?|numbers?|nat(?:ural)?|below|above|under|less|than|single"
    r"|an?|the|any|all|each|every|of|on|at|to|from|is|are|it|them|always|only|must|made|up)"
)
_KNOWN = rf"(?:{_DICE_WORD}(?![\w'])|[^\w§])*+"
_OPENS_INSTRUCTION = re.compile(rf"(?:[,;( ]*you |§ (?:for|on|to) [\w ]*)?{_KNOWN}")
_ENDS_INSTRUCTION = re.compile(
    rf"(?:{_DICE_WORD}(?![\w'])|or {_FACE}|that (?:is|are|shows?) (?:an? )?{_FACE}|[^\w§])*?"
    rf"(?:{_END}|[,;(]| (?:and|then|until|before|as usual|here|below|each|every)\b"
    r"| to (?:learn|pick|choose|decide|generate|get|check)| (?:for|on) [\w ]*\b(?:table|chart|list)"
    r"| for (?:the |an? |random )*(?:encounter|event|weather|loot|treasure|result))"
)
_OTHER_ROLL = re.compile(
    r"^ (?:for |of )?damage"
    r"|then roll (?:on th(?:is|e following) table|(?:on the table )?below|here)"
)
# These say when to use a table, not when its dice differ.
_OCCASION = re.compile(
    r"\b(?:for e(?:ach|very)|per|at the (?:start|end)|in the morning|at dawn"
    r"|when (?:you|the party|they) (?:enter|travel|camp|rest|search|explore|arrive|need)s?"
    r"|(?:if|when) (?:an encounter (?:occurs|happens)|there is an encounter))\b"
)
_FULL_STOP = re.compile(r"[.!?](?: |$)(?!re-?roll|keep|take|drop|add|subtract)")
_AFTER_ROLL = re.compile(r"\broll(?:s|ing)?:? (?:an? |one |the )?(?:exploding )?$")
_LABEL = re.compile(r"(?:\w D|\b[KTN])(\d+)\b")
_NEAR = 200


class Standing(IntEnum):
    """How surely dice in a title are those of its table."""

    STATED = 0  # "Weather (d20)", "Roll d20 for the weather"
    LIKELY = 1  # "d20 Weather", "Weather d20"
    PASSING = 2  # "Hoard of 2d6 gems", "Area D12"


class Phrase(NamedTuple):
    """Dice in a text.

    Attributes:
        dice: With what the words around them do, as far as that was understood.
        bare: Without that.
        usual: The plain dice if a condition comes before words such as "keep the highest".
        is_unread: Other words change them at every roll.
        is_conditional: A condition comes before them, as in "At night, roll d6+1".
        is_limited: A condition follows them.
        is_alone: Its sentence says no more than to roll them.
    """

    dice: str
    bare: str
    usual: str
    standing: Standing
    is_unread: bool
    is_conditional: bool
    is_limited: bool
    is_alone: bool


@lru_cache(maxsize=256)
def phrases(text: str, implied: str = "") -> tuple[Phrase, ...]:
    """Return the dice in a text. `implied` are those that "roll with advantage" speaks of."""
    words = _DICE_LAST.sub(lambda it: f"roll {it[2]} {it[1]}", _in_figures(text))
    if implied and not IN_WORDS.search(words):
        words = _NO_DICE.sub(rf"\g<0>{implied} (", words)
    labels = {f"d{it}" for it in _LABEL.findall(text[:2000])}
    found = (_phrase(it, is_label=it[0] in labels) for it in IN_WORDS.finditer(words))
    return tuple(it for it in found if it.dice)


def _in_figures(text: str) -> str:
    """Turn "Two six-sided dice" into "2d6", and "d8 plus d12" into "d8+d12"."""
    words = _SIDED.sub(lambda it: f"d{_SIDES.get(it[1], it[1])}", in_english(simple(text[:2000])))
    return _WORD_IN_DICE.sub(lambda it: _SPELT_OUT[it[0].strip()], words)


def _phrase(found: re.Match[str], *, is_label: bool) -> Phrase:
    words = found.string
    formula, start, end = _with_words(found)
    lead = _FULL_STOP.split(words[max(start - _NEAR, 0) : start])[-1].lstrip("#* ")
    tail = _FULL_STOP.split(words[end : end + _NEAR])[0].rstrip("*: ")
    is_opening, goes_on = not lead or lead[-1] in "([", re.match(r" [^\W\d]", tail)
    if tail.startswith(" times"):
        standing = Standing.PASSING
    elif _AFTER_ROLL.search(lead) or (is_opening and not goes_on and (lead or not is_label)):
        standing = Standing.STATED
    elif is_label or (goes_on and not is_opening):
        standing = Standing.PASSING
    else:
        standing = Standing.LIKELY
    rest = f"{''.join(lead.split()[-1:])} §{tail}"
    is_other = bool(_OTHER_ROLL.search(tail))
    is_changed = any(map(_is_instruction, _CHANGES.finditer(rest)))
    dice = standard_dice(formula) or ""
    is_at_times = is_other or (
        _AFTER_ROLL.search(lead) and _CONDITION.search(_OCCASION.sub("", lead))
    )
    return Phrase(
        dice,
        standard_dice(found[0]) or "",
        _without_choice(dice) if is_at_times else dice,
        standing,
        is_unread=is_changed and not (is_other or " if " in rest),
        is_conditional=bool(_CONDITION.search(lead)),
        is_limited=is_other or bool(_CONDITION.search(tail)),
        is_alone=bool(not _AFTER_ROLL.sub("", lead) and re.match(_END, tail)),
    )


def _is_instruction(change: re.Match[str]) -> bool:
    """Return whether the whole clause around words such as "reroll" applies to every roll."""
    words, start = change.string, change.start()
    opening = max(0, *(words.rfind(it, 0, start + 1) for it in ",;(§"))
    before, after = words[opening:start], words[start:]
    if _CONDITION.search(before) or re.search(r"\b(?:or|no|not|never)\b", before):
        return False
    if re.fullmatch(rf"§ \(?{_WITH} \w+\)?", after):  # Perhaps "advantage" in another language.
        return True
    first = re.split(r"\b(?:and|then|but)\b", before)[-1]
    ending = _ENDS_INSTRUCTION.match(after, len(change[0].rstrip()))
    if not (ending and _OPENS_INSTRUCTION.fullmatch(first)):
        return False
    # A reroll that names no faces is the player's choice.
    clause = first + after[: ending.end()]
    return not re.match("re-?roll", after) or bool(re.search(rf"\b{_FACE}\b(?! re-?roll)", clause))


def _without_choice(dice: str) -> str:
    """Turn "2d6kh1" into "1d6", and "3d6kl2" into "2d6"."""
    return re.sub(r"^\d+(d\d+)k[hl](\d+)$", r"\2\1", dice)


def _with_words(found: re.Match[str]) -> tuple[str, int, int]:
    """Return the formula for words such as "d20 with advantage", and where they start and end."""
    words, (start, end) = found.string, found.span()
    if not (plain := re.fullmatch(r"(\d*)(d\d+)", found[0])):
        return found[0], start, end
    count, die = int(plain[1] or 1), plain[2]
    if count > 1 and (best := _BEST_OF.search(words, max(start - 20, 0), start)):
        return f"{count}{die}k{_side(best['end'])}{int(best['count'] or 1)}", best.start(), end
    if added := _ADDED.match(words, end):
        sign = added["sign"] or ("+" if added["verb"] in ("add", "plus") else "-")
        return f"{found[0]}{sign}{_number(added['number'])}", start, added.end()
    twice = _TWICE.match(words, end)
    if twice and (summed := _SUMMED.match(words, twice.end())):
        return f"{2 * count}{die}", start, summed.end()
    kept = _KEPT.match(words, twice.end() if twice and count == 1 else end)
    if kept and (formula := _as_kept(2 if twice else count, die, kept)):
        return formula, start, kept.end()
    return found[0], start, end


def _as_kept(count: int, die: str, kept: re.Match[str]) -> str:
    """Return the formula that keeps some of the dice, or "" if the words may mean other things."""
    side, number = _side(kept["end"]), _number(kept["count"] or "1")
    if not re.fullmatch(_SIDE, kept["end"]):
        # Games differ on what advantage means for 2d6, and "d6 Advantage" may head advantages.
        is_one = (count, die) == (2, "d20") or (count == 1 and (kept["verb"] or "(" in kept[0]))
        return f"2{die}k{side}1" if is_one else ""
    if kept["verb"] == "drop":
        side, number = "h" if side == "l" else "l", count - number
    is_label = kept["end"] in ("high", "low") and not kept["verb"]  # As in "2d6 (low)".
    return f"{count}{die}k{side}{number}" if 0 < number < count and not is_label else ""


def _side(word: str) -> str:
    """Return "l" if a word names the low dice, and "h" if it names the high ones."""
    return "l" if word.startswith(("low", "wors", "d", "nach")) else "h"


def _number(word: str) -> int:
    return int(_NUMBERS.get(word, word))


def dice_in(text: str) -> list[str]:
    """Return the dice that a heading or a sentence names."""
    return [it.dice for it in phrases(text)]


def usual_dice_in(text: str) -> list[str]:
    """Return the dice that a sentence names, as they are when none of its conditions holds."""
    return [it.usual for it in phrases(text)]


def counted_die(title: str) -> str:
    """Return the die in a title such as "Three d6 Tables", whose number may count other things."""
    found = re.match(r"\W*(?:two|three|four) (d\d+) (?:\w+ )?\w+s\b", simple(title[:_NEAR]))
    return (found and standard_dice(found[1])) or ""


def title_dice(*titles: str) -> str:
    """Return the dice that are most likely a table's, of the first title that names any, or ""."""
    found = next(filter(None, map(phrases, titles)), ())
    return min(found, key=lambda it: it.standing).dice if found else ""


def as_sum(text: str) -> str:
    """Return the sum that "d8 and d12" or "2 x d6" may mean, or ""."""
    found = _TWO_DICE.search(_in_figures(text))
    return (found and standard_dice(found.expand(r"\1+\2" if found[1] else r"\3\4"))) or ""


def may_say_more(text: str, dice: str) -> bool:
    """Return whether a header names other dice too, or has a word that may change `dice`."""
    is_plain = re.fullmatch(r"\d*d\d+(?:[+-]\d+)?", dice)
    named = dice_in(text)
    is_changed = is_plain and _MAY_CHANGE.search(simple(text[:2000]))
    return dice in named and bool(len({*named}) > 1 or is_changed)
