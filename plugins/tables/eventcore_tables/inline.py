"""The dice and links inside a row's text, in the notations of Foundry, Roll20 and Obsidian."""

import re
from typing import NamedTuple
from urllib.parse import unquote

import attrs

from eventcore_tables.model import HERE, Link, Result, Roll
from eventcore_tables.notation import COMMENT, standard_dice

_INNER_ROLL = r"\[\[([^\[\]\n]{1,60})\]\]"
IN_BRACKETS = rf"\[\[(?P<brackets>(?:[^\[\]\n]|{_INNER_ROLL}|\[[^\[\]\n]{{0,200}}\]){{1,300}})\]\]"
_MARKUP = re.compile(
    rf"(?:!(?=\[\[[^\[\]\n]{{0,300}}[#^]))?{IN_BRACKETS}"
    r"(?:\{(?P<label>[^{}]{0,200})\})?"
    r"|(?:@|&(?=[Rr]eference))(?P<kind>[A-Za-z]{2,20})"
    r"\[(?P<target>(?:[^\[\]\n]|\[[^\[\]\n]{0,200}\]){1,300})\]"
    r"(?:\{(?P<name>[^{}]{0,200})\})?"
    r"|`dice(?:-mod|[+-])?:(?P<obsidian>[^`\n]{1,300})`"
    r"|(?P<image>!?)\[(?P<words>[^\[\]\n]{0,300})\]"
    r"\((?P<address>(?:[^()\s]|\([^()\s]{0,100}\)){1,500})\)"
)
_MARKUP_SIGNS = re.compile(r"[\[`]")
_ROLL20_TABLE = re.compile(r"([\dd()+* -]*)t\[([^\[\]]+)\]", re.IGNORECASE)
_OBSIDIAN_TABLE = re.compile(
    r"(?P<times>[\dDd+ -]*)"
    r"(?:\[\[(?P<wiki>[^\[\]|]+?)(?:\\?\|[^\[\]]*)?\]\]|\[[^\[\]]*\]\(<?(?P<address>[^<>]+?)>?\))"
    r"(?P<after>(?:\\?\|.*)?)"
)
_DISPLAY_FLAG = re.compile(
    r"nodice|(?:no)?(?:render|form|paren)|avg|none|round|floor|ceil|signed|text\(.*"
)
_ROLL_COMMAND = re.compile(r"/(?:r|roll|gmr|gmroll|br|broll|blindroll|sr|selfroll|pr|publicroll) ")
_ASKS_FOR_A_ROLL = re.compile(r"\b(?:re-?)?roll", re.IGNORECASE)
_NOTE_NAME = re.compile(r"\^[\w-]+(?:\||$)")
_SCHEME = re.compile(r"[\w.]+:")


class _Unrolled(NamedTuple):
    """A formula that the engine cannot roll, and the words that stand for it."""

    formula: str
    label: str = ""


def read(text: str, *, title: str = "") -> Result:
    """Return the result that a text stands for. Markup that is not rolled becomes words."""
    if not _MARKUP_SIGNS.search(text):
        return Result((str(text),) if text else (), title=title)
    pieces: list[str | Roll] = []
    links: list[Link] = []
    unrolled: list[str] = []
    end = 0
    for found in _MARKUP.finditer(text):
        meaning = _meaning(found)
        if isinstance(meaning, _Unrolled):
            unrolled.append(meaning.formula)
            meaning = meaning.label or meaning.formula
        elif isinstance(meaning, Link):
            # "See [Weather](#weather)" refers to a table. It does not ask for a roll.
            if meaning.optional and _names_a_table(found):
                links.append(attrs.evolve(meaning, optional=False))
            elif not meaning.optional or found[0] == text or _asks_for_a_roll(found):
                links.append(meaning)
            meaning = meaning.label
        pieces += [text[end : found.start()], meaning]
        end = found.end()
    pieces.append(text[end:])
    return Result(_merged(pieces), tuple(links), title, tuple(unrolled))


def plain(text: str) -> str:
    """Return a heading or a name as one line without markup."""
    return " ".join(read(text).text.split())


def _asks_for_a_roll(found: re.Match[str]) -> bool:
    sentence = found.string[max(found.start() - 60, 0) : found.start()].rpartition(". ")[2]
    return bool(_ASKS_FOR_A_ROLL.search(sentence))


def _names_a_table(found: re.Match[str]) -> bool:
    """Whether a link is surely meant to be rolled, so that a missing table is worth a warning."""
    if found["brackets"] and found[0] == found.string:
        return "|" not in found["brackets"] or "^" in found["brackets"]
    before = found.string[max(found.start() - 8, 0) : found.start()]
    return before.lower().endswith((" on ", " on the ")) and _asks_for_a_roll(found)


def _merged(pieces: list[str | Roll]) -> tuple[str | Roll, ...]:
    merged: list[str | Roll] = []
    for piece in filter(None, pieces):
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            merged[-1] += piece
        else:
            merged.append(piece)
    return tuple(merged)


def _meaning(found: re.Match[str]) -> str | Roll | Link | _Unrolled:
    if found["brackets"]:
        return _in_brackets(found["brackets"].strip(), found["label"] or "")
    if found["kind"]:
        return _foundry_link(found["kind"], found["target"], found["name"] or "")
    if found["obsidian"]:
        return _dice_roller(found["obsidian"].strip())
    words, address = found["words"], unquote(found["address"])
    if found["image"] or _SCHEME.match(address):
        # Iron Vault rolls the oracles that a row links to.
        oracle = address.removeprefix("datasworn:")
        return Link(words, (oracle,)) if oracle.startswith("oracle_rollable:") else words
    is_address = re.search(r"[#/.]", address)
    return _note_link(address, words, optional=True) if is_address else found[0]


def _dice_roller(formula: str) -> Roll | Link | _Unrolled:
    """Read what follows "dice:" for Obsidian's Dice Roller, as in "2d[[Note^id]]|Column"."""
    table = _OBSIDIAN_TABLE.fullmatch(formula)
    if not table:
        return _roll(formula.partition("|")[0].strip("\\ "), "")
    link = _note_link(table["wiki"] or unquote(table["address"]), "")
    link = attrs.evolve(link, names_note=True)
    after = (it.strip("\\ ") for it in table["after"].split("|"))
    # After a link without a block's id comes a kind of paragraph, not a column.
    if "^" in unquote(formula):
        column = next((it for it in after if it and not _DISPLAY_FLAG.fullmatch(it)), "")
        link = attrs.evolve(link, column=column, label=link.label + f": {column}" * bool(column))
    return _repeated(link, table["times"].lower(), formula)


def _in_brackets(inside: str, label: str) -> str | Roll | Link | _Unrolled:
    inside = re.sub(_INNER_ROLL, r"(\1)", inside)
    if table := _ROLL20_TABLE.fullmatch(inside):
        return _repeated(Link(label or table[2], (table[2],)), table[1], inside)
    if re.search(r"(?<![^\W\d])[tT]\[", inside):  # A table's result in a sum.
        return _Unrolled(inside, label)
    if command := _ROLL_COMMAND.match(inside):
        # Foundry shows this as a button, so the words around it need the formula to stay.
        formula = COMMENT.sub("", inside[command.end() :]).strip()
        return _roll(formula, label or formula)
    if inside.startswith("/"):
        return label or _system_command(inside[1:])
    is_dice = standard_dice(inside) and not re.fullmatch(r"[ktnKTN]\d+", inside)  # A note "T8".
    if is_dice or (re.search(r"[\d)]d[\d(]|\bd\d", inside) and not _NOTE_NAME.search(inside)):
        return _roll(inside, label)
    if re.fullmatch(r"[\d\W]*", inside):
        return label or inside
    target, _, words = inside.partition("|")
    return _note_link(target.rstrip("\\"), words or label, optional=True)


def _roll(formula: str, label: str) -> Roll | _Unrolled:
    dice = standard_dice(formula)
    return Roll(dice, label) if dice else _Unrolled(formula, label)


def _repeated(link: Link, count: str, formula: str) -> Link | _Unrolled:
    """Return a link that is rolled `count` times, which may be dice, or "2d" in Obsidian."""
    count = re.sub(r"^\(([^()]*)\)$", r"\1", count.strip()).removesuffix("d") or "1"
    times = int(count) if count.isdecimal() else standard_dice(count)
    return _Unrolled(formula) if times is None else attrs.evolve(link, times=times)


def _system_command(command: str) -> str:
    """Turn "save ability=con dc=15 format=long" into "con DC 15 save"."""
    verb, *arguments = command.split() or [""]
    pairs = (it.rpartition("=")[::2] for it in arguments)
    words = [
        f"DC {value}" if key == "dc" else value
        for key, value in pairs
        if key not in ("format", "average", "activity") and value not in ("average", "extended")
    ]
    return " ".join([*words, verb] if verb in ("save", "check") else words) or verb


def _foundry_link(kind: str, target: str, label: str) -> str | Link:
    if kind in ("Check", "Damage", "Template") and not label:  # Pathfinder's buttons.
        words = re.sub(r"[\[\]|]", " ", re.sub(r"\btype:", "", target)).replace("dc:", "DC ")
        return " ".join([*words.split(), kind.lower()]).removesuffix(" template")
    if kind.lower() == "reference":  # As in [condition=prone apply=false].
        return label or re.sub(r"^\w+=| \w+=.*", "", target)
    address = target.split()[0] if kind in ("UUID", "Embed") and target.strip() else target
    parts = address.split(".")
    name = label or (parts[-1] if kind in ("UUID", "Embed", "Compendium") else target)
    # Up to version 10, a link into a compendium does not say what kind of thing it leads to.
    in_pack = kind == "Compendium" or (parts[0] == "Compendium" and len(parts) == 4)
    if "RollTable" in (kind, *parts) or (in_pack and "table" in "".join(parts[-2:-1]).lower()):
        return Link(name, (parts[-1], name))
    return Link(name, (parts[-1],), optional=True) if in_pack else name


def _note_link(target: str, label: str, *, optional: bool = False) -> Link:
    """Read "Name", "Note^block", "folder/note.md#heading#subheading" or "#heading"."""
    path, _, part = target.replace("#^", "#").replace("^", "#").partition("#")
    note = re.sub(r"\.(?:md|markdown|html?)$", "", path.strip())
    label = label or part.rpartition("#")[2] or note.rpartition("/")[2]
    if part:
        return Link(label, (part, part.rpartition("#")[2]), optional=optional, note=note or HERE)
    # Without a suffix it may be a table's name as well as a file's.
    return Link(label, (target,) * (note == target), optional=optional, note=note)
