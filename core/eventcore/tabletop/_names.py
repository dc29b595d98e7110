"""The names and numbers that an answer about the board may hold."""

import json
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, Literal, TypeAlias, get_origin

from eventcore._engine.errors import WorldError
from eventcore._engine.loading.game import Game
from eventcore._engine.messages import joined, say
from eventcore._engine.names import quoted
from eventcore._engine.playing.state import BoardAnswers
from eventcore._positions.checks import Names, check_number
from eventcore._questions import NameOf, Question
from eventcore.tabletop._board import key_of, question_named

Source: TypeAlias = Literal["form", "host", "referee"]
"""Who gives an answer. A host's new name must not be near a known one. The referee's may be."""

_read = lru_cache(maxsize=10_000)(json.loads)
_NEAR = 0.85
"""How alike two names must be for one to count as a slip. "Silesa" is, and "Tunis" is not."""
_HOW_TO_ADD = say("If your board has it, the referee can enter it with the board's answers.")


def parts_of(game: Game[Any], key: str) -> tuple[Question, Mapping[str, Any]]:
    """Return the question that a key stands for, and its arguments as JSON data."""
    name, *values = _read(key)
    question = game.cached(question_named, name)
    return question, dict(zip(question.parameters, values, strict=False))


def plugins_names(game: Game[Any], kind: object) -> Mapping[str, str]:
    """Return the names of a kind that the plugin knows, each with its title."""
    if not isinstance(kind, NameOf):
        return {}
    if kind.what in ("event", "card") and not kind.known:
        cards = (id for deck in game.decks.values() for id in deck.cards)
        return {id: game.events[id].title for id in (cards if kind.what == "card" else game.events)}
    known = kind.known() if callable(kind.known) else kind.known
    return known if isinstance(known, Mapping) else {str(it): str(it) for it in known}


def names_of(
    game: Game[Any], known: BoardAnswers, kind: NameOf, arguments: Mapping[str, Any]
) -> tuple[list[str], bool]:
    """Return the names that the plugin or the table has given, and whether they are all."""
    if kind.listed_by:
        parameters = game.cached(question_named, kind.listed_by).parameters
        listing = key_of(kind.listed_by, [arguments.get(it) for it in parameters])
        if listing in known.latest:
            return known.latest[listing], True
    names = [*plugins_names(game, kind)]
    for key, answer in known.latest.items():
        question, values = parts_of(game, key)
        for place, limit in question.limits.items():
            if isinstance(limit, NameOf) and limit.what == kind.what:
                names += texts_in(values.get(place, answer))
    return [*dict.fromkeys(names)], kind.complete


def texts_in(data: object) -> list[str]:
    """Return each text in some JSON data, apart from its keys."""
    if isinstance(data, dict | list):
        items = data.values() if isinstance(data, dict) else data
        return [text for it in items for text in texts_in(it)]
    return [data] if isinstance(data, str) else []


def checked(
    game: Game[Any],
    known: BoardAnswers,
    question: Question,
    arguments: Mapping[str, Any],
    data: Any,
    source: Source,
) -> Any:
    """Return an answer with its names respelt. Raises `WorldError` if it is out of its limits."""
    limit, where = question.limits.get("return"), question.name
    if isinstance(limit, range) and isinstance(data, int):
        check_number(data, where, limit[0], limit[-1])
    if not isinstance(limit, NameOf) or not texts_in(data):
        return data
    given, are_all = names_of(game, known, limit, arguments)
    names = Names(given, limit.what, key=limit.key)

    def read(text: str) -> str:
        [name] = names.spell_all([text], where)
        if are_all and limit.listed_by:
            return names.find(name, where)
        if name in given or source == "referee":
            return name
        is_refused = are_all and source == "form"
        # "East Prussia" is no slip for "Prussia".
        own = [it for it in plugins_names(game, limit) if it not in name or len(name) < len(it) + 2]
        near = get_close_matches(name, own, 1, 0.6 if is_refused else _NEAR)
        if near or is_refused:
            unknown = say("Unknown {what} {name}.", what=limit.what, name=quoted(name))
            hints = [say("Did you mean {name!r}?", name=it) for it in near]
            raise WorldError(joined([unknown, *hints, _HOW_TO_ADD], " "))
        return name

    if isinstance(data, str):
        return read(data)
    found = [read(it) if isinstance(it, str) else it for it in data]
    if get_origin(question.returns) is not Collection or texts_in(found) != found:
        return found
    if len({*data}) < len(data) and not question.constant:
        names.spell_all(data, where)  # It refuses the repeat, which might be meant, as in a hand.
    first: dict[str, str] = {}
    return [*dict.fromkeys(first.setdefault(limit.key(it), it) for it in found)]
