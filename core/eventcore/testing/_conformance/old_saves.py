"""The check that the saves of earlier releases load, verify and play on."""

from __future__ import annotations

import inspect
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import attrs

import eventcore
from eventcore import Event, EventcoreError, Game, InputError, SaveError, Session, WorldChangedError
from eventcore.testing._conformance.inside import classes_in_files, given_up, unknown_values

OUTLINE = "outline.txt"
_TURNS = 2
_MIGRATE = "raise rules_version and add a migration that calls"


@attrs.frozen
class Outline:
    """What a release had, as far as a change of it can break saves other than the recorded ones.

    Attributes:
        classes: The `saved_as` of each class.
        events: The rule of each event that a state can name: each card, and each for one time.
        held: The cards of each deck that was seen to deal to a hand or a zone.
    """

    classes: list[str]
    events: dict[str, str]
    held: dict[str, list[str]]

    @classmethod
    def of(cls, game: Game, held: Collection[str] = ()) -> Outline:
        cards = {card for deck in game.decks.values() for card in deck.cards}
        return cls(
            sorted({it.saved_as for it in game.types}),
            {id: _rule(it) for id, it in game.events.items() if it.once or id in cards},
            {id: sorted({*game.decks[id].cards}) for id in sorted(held)},
        )


def _rule(event: Event) -> str:
    """Return what stays the same when an event is renamed: its summary or code, and its fields."""
    kind: type = type(event)
    fields = attrs.asdict(event, recurse=False)  # type: ignore[arg-type]
    values = [str(it) for name, it in fields.items() if name not in ("id", "title", "text", "once")]
    rule = event.summary if isinstance(event, eventcore.Text) else event.summary or _code(kind)
    return rule and " ".join([rule, *values])


@cache
def _code(kind: type) -> str:
    """Return a hash of a class's source without its name, or "" if it has no source."""
    try:
        source = inspect.getsource(kind).partition(f"class {kind.__name__}")[2]
    except (OSError, TypeError):
        return ""
    return sha256("".join(source.replace(kind.__name__, "").split()).encode()).hexdigest()[:16]


def problems_of_saves(game: Game, folder: Path) -> list[str]:
    """Return what is wrong with the saves in a folder and beneath it. Each is said once."""
    problems: dict[str, Path] = {}
    if not (paths := sorted(folder.rglob("*.json"))):
        raise InputError(f"There is no save in {str(folder)!r}. Write some with --record.")
    for path in paths:
        try:
            found = [*_problems(game, path)]
        except EventcoreError as error:
            found = [error.worded({})]
        problems = dict.fromkeys(found, path) | problems
    return sorted(f"{path}: {problem}" for problem, path in problems.items())


def _problems(game: Game, path: Path) -> Iterator[str]:
    text = eventcore.read_text(path, limit=eventcore.MAX_SAVE_BYTES)
    session, turns = _load(game, text)
    if session.game.name != game.name:
        raise InputError(f"It is a save of {session.game.name}.")
    old = Outline.of(session.game)
    if (file := path.with_name(OUTLINE)).exists():
        data = eventcore.read_json(eventcore.read_text(file), file.name)
        old = game.from_data(data, Outline, file.name, exact=True)
    settled = given_up(session.game, text, old.events)
    yield from _lost_classes(session, old, settled)
    yield from _lost_cards(session.game, old, settled)

    session.decider, session.dice = eventcore.random_decider(0), "seeded"
    for _ in range(turns):
        try:
            session.play_turn()
        except WorldChangedError:
            session.restart_step()
    if not session.log.start:
        eventcore.verify(session.dumps(), plugins=session.game.given)


def _load(game: Game, text: str) -> tuple[Session, int]:
    """Return a save's session, and how many turns it is to play."""
    with suppress(SaveError):  # This is much faster, if the save has the game's options.
        return Session.loads(text, game=game), _TURNS
    try:
        return Session.loads(text, plugins=game.given), _TURNS
    except SaveError as error:
        if error.remedy != "world":
            raise
    return Session.loads(text, plugins=game.given, missing="skip"), 0


def _lost_classes(session: Session, old: Outline, settled: Collection[str | None]) -> Iterator[str]:
    """Name each class that old records no longer find, although it seems to be there."""
    for base, id, fields in (it for it in unknown_values(session) if it[1] not in settled):
        for kind in (it for it in classes_in_files(session.game) if issubclass(it, base)):
            names = attrs.fields_dict(kind).keys() if attrs.has(kind) else set()
            if kind.saved_as == id:
                yield f"Old records need the class {kind.__name__}. List it in eventcore_types."
            elif kind.saved_as not in old.classes and (names >= fields if fields else not names):
                yield (
                    f"Old records have values of the class {id!r}, which is gone. If it is now "
                    f"{kind.__name__}, give that saved_as = {id!r}. If not, {_MIGRATE} "
                    f"save.drop_values({id!r})."
                )


def _lost_cards(game: Game, old: Outline, settled: Collection[str | None]) -> Iterator[str]:
    """Name each event that seems to be renamed, and each removed card that a player may hold."""
    new = {text: id for id, text in Outline.of(game).events.items() if id not in old.events}
    for id, rule in old.events.items():
        if id not in game.events and id not in settled and rule and rule in new:
            yield (
                f"The event {id} seems to be {new[rule]} now, so saves would lose its cards and "
                f"its mark. Give it id={id!r}, or {_MIGRATE} "
                f"save.rename_event({id!r}, {new[rule]!r})."
            )
    for deck, cards in old.held.items() if None not in settled else ():
        for id in set(cards).difference(settled, getattr(game.decks.get(deck), "cards", ())):
            yield (
                f"The deck {deck} no longer has {id}, so a save in which that card is held would "
                f"not load. To allow it, {_MIGRATE} save.remove_cards({id!r})."
            )
