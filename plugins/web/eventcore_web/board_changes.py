"""What an event has changed on a game's own board."""

import inspect
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import attrs

import eventcore
from eventcore import ReferenceWorld
from eventcore.forms import in_words


class Change(NamedTuple):
    """One place on the board, with what it held before and after."""

    place: str
    before: str
    after: str


def between(before: ReferenceWorld, after: ReferenceWorld) -> list[Change]:
    """Return the smallest parts of two positions that differ.

    A board may list only what differs from its set-up. So where an entry comes or goes, the
    board's own methods are asked about that name, and the data counts only if none of them tells.
    """
    old, new = eventcore.to_data(before), eventcore.to_data(after)
    found: list[Change] = []
    for field in _public_fields(type(before)):
        was, now, place = old.get(field), new.get(field), (in_words(field),)
        if not (isinstance(was, dict) and isinstance(now, dict)):
            found += _changes(was, now, place)
            continue
        for name in was | now:
            answers = [] if name in was and name in now else _ask_about(name, before, after)
            found += answers or _changes(was.get(name), now.get(name), (*place, name))
    return [*dict.fromkeys(found)]


def _public_fields(kind: Any) -> list[str]:
    """Return a board's fields, without those that are marked as its own book-keeping."""
    return [
        it.name
        for it in attrs.fields(kind)
        if it.repr and it.eq and not (it.name.startswith("_") or it.metadata.get("optional"))
    ]


def _ask_about(name: str, before: ReferenceWorld, after: ReferenceWorld) -> list[Change]:
    """Return how the answers change, of the methods that take one name."""
    found, seen = list[Change](), []
    for question, method in inspect.getmembers(type(before), inspect.isfunction):
        if not (question.startswith("_") or hasattr(ReferenceWorld, question)):
            with suppress(Exception):  # Most take another kind of name, or more than one.
                was, now = (eventcore.to_data(method(it.copy(), name)) for it in (before, after))
                if (was, now) not in seen:
                    seen.append((was, now))
                    found += _changes(was, now, (in_words(question), name))
    return found


def _changes(before: Any, after: Any, place: tuple[str, ...]) -> Iterator[Change]:
    """Yield the smallest parts of some JSON data that differ."""
    if before == after:
        return
    are_lists = isinstance(before, list) and isinstance(after, list)
    if isinstance(before, dict) and isinstance(after, dict):
        for key in filter(_is_public, before | after):
            yield from _changes(before.get(key), after.get(key), (*place, _spaced(key)))
    elif are_lists and len(before) != len(after):
        old, new = Counter(map(_in_english, before)), Counter(map(_in_english, after))
        kept = [f"{count} unchanged"] if (count := (old & new).total()) else []
        was, now = ("; ".join([*kept, *it.elements()]) for it in (old - new, new - old))
        yield Change(" / ".join(place), was, now)
    elif are_lists and all(isinstance(it, dict) for it in before):
        for number, (item, later) in enumerate(zip(before, after, strict=True), 1):
            yield from _changes(item, later, (*place, str(item.get("name", number))))
    else:
        yield Change(" / ".join(place), _in_english(before), _in_english(after))


def _in_english(data: Any) -> str:
    if isinstance(data, dict):
        return ", ".join(
            f"{_spaced(key)}: {words}"
            for key, it in data.items()
            if _is_public(key) and (words := _in_english(it))
        )
    if isinstance(data, list):
        return "; ".join(map(_in_english, data))
    if isinstance(data, bool):
        return "yes" if data else "no"
    return "" if data is None else str(data)


def _is_public(key: object) -> bool:
    return not str(key).startswith("_")


def _spaced(key: object) -> str:
    return str(key).replace("_", " ")
