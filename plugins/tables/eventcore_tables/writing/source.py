"""The Python source of a table or deck, with a class for each event.

A file's text reaches the source only through `literal` and `_docstring`, and its names only
through `identifier`. So nothing in a file can become code.
"""

import keyword
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any
from unicodedata import normalize

from eventcore import Event, Game, LoadedDeck, LoadedTable, RollOn
from eventcore_tables.events import RolledText
from eventcore_tables.model import Roll
from eventcore_tables.names import UniqueNames

_IMPORTED = ("Any", "Context", "Deck", "Event", "RollOn", "Table", "Text", "TABLE", "DECK")
_WIDTH = 88


def literal(text: str) -> str:
    """Return a string literal in double quotes."""
    return f'"{_escaped(text)}"'


def _escaped(text: str) -> str:
    return "".join('\\"' if it == '"' else repr(it)[1:-1] for it in text)


def _docstring(text: str, indent: str) -> str:
    lines = textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
    body = f"\n{indent}".join(map(_escaped, lines))
    return f'{indent}"""{body}' + (f'\n{indent}"""' if lines[1:] else '"""')


def identifier(text: str, fallback: str, *, is_class: bool = False) -> str:
    """Return an ASCII name made of the first words of a text."""
    words = re.findall(
        r"[a-z0-9]+", normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    )
    name = "".join(map(str.capitalize, words[:4])) if is_class else "_".join(words)
    if name[:1].isalpha() and not keyword.iskeyword(name):
        return name[:60]
    return f"{fallback}{'' if is_class or not name else '_'}{name[:60]}"


def module(game: Game[Any], own: LoadedTable | LoadedDeck) -> str:
    """Return a module that defines the events, and then `TABLE` or `DECK`."""
    results = (
        own.cards if isinstance(own, LoadedDeck) else (it for row in own.rows for it in row.results)
    )
    names = UniqueNames("_")
    for taken in _IMPORTED:
        names.take(taken)
    events = [game.events[it] for it in dict.fromkeys(results) if isinstance(it, str)]
    classes = {it.id: names.take(identifier(it.title, "Row", is_class=True)) for it in events}
    values = {it.id: classes[it.id] + "()" * _has_dice(it) for it in events}
    definition = _deck(own, values) if isinstance(own, LoadedDeck) else _table(own, values)
    used = {"Deck" if isinstance(own, LoadedDeck) else "Table"}
    for event in events:
        used |= {"Context", "Text", "say"} if _has_dice(event) else {"Context", "Event", "event"}
    rolls_later = any(
        isinstance(it, RolledText) and not all(r.different for r in it.further) for it in events
    )
    if rolls_later or any(
        isinstance(it, RollOn) for row in getattr(own, "rows", ()) for it in row.results
    ):
        used.add("RollOn")
    imports = (
        "from typing import Any\n\n" * bool(events)
        + "import attrs\n" * ("Text" in used)
        + f"from eventcore import {', '.join(sorted(used))}"
    )
    parts = [_event(it, classes[it.id]) for it in events]
    return f"{_docstring(own.title, '')}\n\n" + "\n\n\n".join([imports, *parts, definition]) + "\n"


def _has_dice(event: Event) -> bool:
    return isinstance(event, RolledText) and any(isinstance(it, Roll) for it in event.pieces)


def _event(event: Event, name: str) -> str:
    fields = f"id={literal(event.id)}, title={literal(event.title)}" + ", once=True" * event.once
    if _has_dice(event):
        # The log shows the summary of any other event, so the text would be there twice.
        head = [
            "@attrs.frozen(init=False)",
            f"class {name}(Text):",
            "    def __init__(self) -> None:",
            f"        super().__init__({literal(event.summary)}, {fields})",
            "",
        ]
    else:
        head = [f"@event({fields})", f"class {name}(Event):", *_summary(event)]
    body = list(_rule(event)) or ["pass  # The log shows the title. Write the rule here."]
    head.append("    def happen(self, ctx: Context[Any]) -> None:")
    return "\n".join([*head, *(" " * 8 + it for it in body)])


def _summary(event: Event) -> list[str]:
    """Return the lines that give an event its text. Without any, the log shows only its title."""
    if event.summary.strip() in ("", event.title):
        return []
    if " ".join(event.summary.split()) == event.summary:
        return [_docstring(event.summary, " " * 4), ""]
    return [f"    summary = {literal(event.summary)}", ""]  # A docstring would lose its lines.


def _rule(event: Event) -> Iterator[str]:
    """Return the lines that do what the file's event does."""
    if isinstance(event, RolledText) and _has_dice(event):
        text, count = "", 0
        for piece in event.pieces:
            words = _escaped(piece if isinstance(piece, str) else piece.label)
            words = words.replace("{", "{{").replace("}", "}}")
            if isinstance(piece, Roll):
                count += 1
                yield f"roll_{count} = ctx.roll({literal(piece.dice)})"
                words = f"{words} ({{roll_{count}}})" if words else f"{{roll_{count}}}"
            text += words
        rolls = "".join(f", roll_{it}=roll_{it}" for it in range(1, count + 1))
        yield f'ctx.note(say("{text}"{rolls}))'
    elif event.summary.strip() not in ("", event.title):
        yield "ctx.note(self.summary)"
    for roll in event.further if isinstance(event, RolledText) else ():
        if isinstance(roll.times, str):
            yield f"ctx.then(*[RollOn({literal(roll.table)})] * ctx.roll({literal(roll.times)}))"
        elif roll.different:
            yield f"ctx.roll_on({literal(roll.table)}, different={roll.times})"
        else:
            yield from [f"ctx.then(RollOn({literal(roll.table)}))"] * roll.times


def _outcome(results: Iterable[str | RollOn], classes: dict[str, str]) -> str:
    parts = [
        classes[it] if isinstance(it, str) else f"RollOn({literal(it.table)})" for it in results
    ]
    return f"[{', '.join(parts)}]" if parts[1:] else "".join(parts) or "None"


def _call(start: str, arguments: Iterable[str]) -> str:
    return "".join([f"{start}(\n", *(f"    {it},\n" for it in arguments), ")"])


def _items(brackets: str, items: Iterable[str]) -> str:
    return "".join(
        [f"{brackets[0]}\n", *(f"        {it},\n" for it in items), f"    {brackets[1]}"]
    )


def _table(table: LoadedTable, classes: dict[str, str]) -> str:
    outcomes = [(row, _outcome(row.results, classes)) for row in table.rows]
    if table.dice:
        rows = (
            f"{row.low if row.low == row.high else (row.low, row.high)}: {it}"
            for row, it in outcomes
        )
        content = [literal(table.dice.text), _items("{}", rows)]
    else:
        content = ["weights=" + _items("[]", (f"({it}, {row.weight})" for row, it in outcomes))]
    flags = [f"{it}=True" for it in ("reroll_marked", "open_ended") if getattr(table, it)]
    flags += ["modifiers=()"] * bool(table.modifiers)  # It has rows that only those can reach.
    return _call(
        "TABLE = Table", [literal(table.id), *content, f"title={literal(table.title)}", *flags]
    )


def _deck(deck: LoadedDeck, classes: dict[str, str]) -> str:
    cards = _items("{}", (f"{classes[id]}: {count}" for id, count in Counter(deck.cards).items()))
    return _call("DECK = Deck", [literal(deck.id), cards, f"title={literal(deck.title)}"])
