"""Every text of one plugin: those in its source, and those that its loaded game shows."""

import inspect
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

import attrs

import eventcore
from eventcore import Effect, Game, Lasting, Message, Plugin, Signal, Tool, forms, records
from eventcore._engine.definitions.deck import NO_ZONES
from eventcore._engine.definitions.values import Saved
from eventcore._engine.loading.discovery import TOOLS, Installed
from eventcore._engine.loading.finding import module_of
from eventcore._engine.loading.given import open_file
from eventcore._engine.loading.source import is_part_of
from eventcore._engine.messages import pieces
from eventcore._engine.names import in_words, spaced, the_deck, the_phase, the_place
from eventcore._questions import wording
from eventcore._translating.source import WORD, Found, in_jinja, in_python
from eventcore.languages import CORE, folder_of
from eventcore.verbs import Verb

Role: TypeAlias = Literal["line", "name", "core name"]
"""A name may need the forms that its plugin asks for. eventcore's sentences show a "core name"."""
_Shown: TypeAlias = Iterator[tuple[object, str, Role]]
_LONGEST_NAME = 5
_CORE_NAMES = (
    *("the {name}", "the {name} deck", "the {name} phase", "{place} of {owner}", "Turn {turn}"),
    *("a random place in {deck}", "outside the game", "A card"),
    *("an onlooker", "nobody", "referee", "the referee", "table"),
)
"""Those of eventcore's own texts that a sentence may need in another form."""


@attrs.define
class Entry:
    """One text for translators. In an expansion, the texts of its game are not `is_own`."""

    english: str
    plural: str | None = None
    role: Role = "line"
    notes: list[str] = attrs.Factory(list)
    files: list[str] = attrs.Factory(list)
    is_own: bool = True


def find_tool(name: str) -> Tool | None:
    """Return eventcore itself, an installed tool, or the tool in a Python file."""
    tools = Installed(TOOLS)
    found = tools.open(name) if name in tools.points else name.endswith(".py") and open_file(name)
    return CORE if name == CORE.name else found if isinstance(found, Tool) else None


def texts_of(plugin: Plugin | Tool, game: Game[Any] | None = None) -> dict[str, Entry]:
    """Return the texts of a tool, or of one of the plugins of `game`, by their English."""
    entries: dict[str, Entry] = {}

    def add(english: str, note: str, role: Role, file: str = "", plural: str | None = None) -> None:
        entry = entries.setdefault(english, Entry(english))
        entry.plural, entry.role = (
            entry.plural or plural,
            role if entry.role == "line" else entry.role,
        )
        entry.notes += [note] * (bool(note) and note not in entry.notes)
        entry.files += [file] * (bool(file) and file not in entry.files)

    def add_shown(text: str, note: str, role: Role) -> None:
        if not isinstance(text, Message):
            if WORD.search(text):
                add(text, note, role)
            return
        if not (text.plural or "_0" in text.arguments or text.template in _core_templates()):
            add(text.template, note, role)
        for field, argument in text.arguments.items():
            add_shown(argument if "!" not in field else "", "A name in a title or a text", "name")

    shown = _of_core() if plugin is CORE else iter(())
    games = [*_settings(plugin, game)] if game and isinstance(plugin, Plugin) else []
    for text, note, role in (*shown, *(it for each in games for it in _of_game(each))):
        add_shown(str(text), note, role)
    ids = {id for it in games for id in (it.name, *it.events, *it.tables, *it.decks)}
    for file, found in in_source(plugin):
        english = found.text
        if (
            found.kind == "template"
            and not found.plural
            and not any(it[1] for it in pieces(english))
        ):
            english = english.format()  # Without placeholders, `say` returns plain text.
        if english and found.kind != "built" and (found.kind == "template" or english not in ids):
            is_name = english in _CORE_NAMES if plugin is CORE else _is_name(found)
            role = "name" if is_name else "line"
            add(english, found.where and f"In {found.where}", role, file, found.plural)
    for earlier in game.plugins[: game.plugins.index(plugin)] if game and games else ():
        entries |= {
            id: attrs.evolve(it, is_own=False) for id, it in texts_of(earlier, game).items()
        }
    return {
        id: it
        for id, it in entries.items()
        if "\0" not in id and id.encode(errors="replace").decode() == id
    }


def in_source(plugin: Plugin | Tool) -> Iterator[tuple[str, Found]]:
    """Yield each text in a plugin's files, with the file's name. A tool must use `say`."""
    folder, module = folder_of(plugin), module_of(plugin.module)
    if folder is None or getattr(plugin, "reader", None):
        return
    paths = {Path(file) for it in _modules(plugin) if (file := getattr(it, "__file__", None))}
    paths |= {*folder.parent.rglob("*")} if getattr(module, "__package__", None) else set()
    for path in sorted(paths):
        name = path.relative_to(folder.parent) if folder.parent in path.parents else Path(path.name)
        if path.suffix == ".py" and not path.name.startswith(("test_", "conftest")):
            found = in_python(path, all_constants=isinstance(plugin, Plugin))
        elif path.suffix in (".html", ".jinja", ".j2"):
            found = in_jinja(path)
        else:
            continue
        yield from ((name.as_posix(), it) for it in found)


def _modules(plugin: Plugin | Tool) -> list[Any]:
    return [it for _, it in sorted(sys.modules.copy().items()) if is_part_of(it, plugin.module)]


def _is_name(found: Found) -> bool:
    is_sentence = found.text[-1] in ".?!:" or ("{" in found.text and found.text[0].isupper())
    return not is_sentence and len(found.text.split()) <= _LONGEST_NAME


@cache
def _core_templates() -> set[str]:
    return {found.text for _, found in in_source(CORE)}


def _settings(plugin: Plugin, game: Game[Any]) -> Iterator[Game[Any]]:
    """Yield the game up to `plugin`, and with each other value of each of its options."""
    plugins = game.plugins[: game.plugins.index(plugin) + 1]
    # The options of a data file say how to read it, so they stay as they were given.
    kept = {
        it.name: game.options[it.name]
        for each in plugins
        if each.reader
        for it in each.info.options
    }
    expansions = [it.info.name for it in plugins[1:]]
    base = eventcore.load_game(game.name, options=kept, expansions=expansions, plugins=game.given)
    yield base
    for option in () if plugin.reader else plugin.info.options:
        for value in {bool: [not option.default], str: option.choices}.get(
            type(option.default), ()
        ):
            with suppress(eventcore.EventcoreError):
                yield base.with_rules(options={**kept, option.name: value})


def _of_core() -> _Shown:
    for name in ("hand", *NO_ZONES, "stacked piles", "removed cards"):
        if name not in ("anywhere", "piles", "removed", "new"):
            yield str.__str__(the_place(name)), "A place for cards", "name"
    yield from (
        (str(it), "A field of a value that has no line of its own", "line")
        for it in (True, False, None)
    )
    yield "target", "What a random pick is for, unless a rule says", "line"
    game = eventcore.load_game(plugins=[_NoGame()])
    for text, *_ in _of_form(forms.family(game, Verb), "", set()):
        yield text, "The referee's form for a ruling", "line"


class _NoGame:
    @eventcore.hookimpl
    def eventcore_games(self) -> eventcore.GameInfo:
        return eventcore.GameInfo("none")


def _of_game(game: Game[Any]) -> _Shown:
    info, plugin, seen = game.info, game.plugins[-1], set[object]()
    yield plugin.info.title, "The title of the game or expansion", "line"
    yield plugin.info.credit, "Who wrote the rules", "line"
    yield from ((it, "A player", "core name") for it in info.players)
    yield from ((it, "What events give or cost", "name") for it in info.measures)
    yield from (
        (game.date(it), "A date", "core name")
        for it in range(1, 13)
        if isinstance(game.date(it), Message)
    )
    for phase in game.phases:
        yield forms.in_words(phase.id), "The name of a phase", "line"
        yield str.__str__(records.NewPhase(1, phase.id).text), "The heading of a phase", "line"
        yield str.__str__(the_phase(phase.id)), 'As in "until the end of ..."', "core name"
    for deck in game.decks.values():
        yield deck.title, "The title of a deck", "line"
        yield str.__str__(the_deck(deck.id)), 'As in "Card drawn from ..."', "core name"
        for zone in [*deck.zones][1:]:
            yield forms.in_words(zone), "The title of a place for cards", "line"
            yield str.__str__(the_place(zone)), "A place for cards", "core name"
    yield from ((it.title, "The title of a table", "line") for it in game.tables.values())
    for id, event in game.events.items():
        yield event.title, f"The title of the event {id}", "line"
        yield event.summary, f"The summary of the event {id}", "line"
    for option in () if plugin.reader else plugin.info.options:
        for text in (forms.in_words(option.name), option.help, *option.choices[:100]):
            yield text, f"The option {option.name}", "line"
    for name, question in eventcore.questions(info.world).items():
        yield (
            wording(question, dict.fromkeys(question.parameters, 0)),
            f"The question {name}",
            "line",
        )
        yield from _of_form(forms.describe(game, question.returns), f"the question {name}", seen)
        for limit in (it for it in question.limits.values() if isinstance(it, eventcore.NameOf)):
            known = limit.known() if callable(limit.known) else limit.known
            yield limit.what, f"The question {name}", "line"
            yield from _names_in(known if isinstance(known, Mapping) else sorted(known), limit.what)
    for kind in sorted(game.types, key=lambda it: (it.saved_as, it.__module__)):
        if issubclass(kind, Signal):
            yield spaced(kind.saved_as), 'News, as in "until: ..."', "line"
        if kind.__str__ is Saved.__str__ and not issubclass(kind, eventcore.Step):
            for text in (
                in_words(kind.saved_as),
                *(it.name for it in getattr(kind, "__attrs_attrs__", ())),
            ):
                yield text, f"In the line of {kind.__name__}", "line"
    for base in (Signal, Lasting, Effect):
        yield from _of_form(forms.family(game, base), "", seen)
    for module in () if plugin.reader else _modules(plugin):
        for it in vars(module).values():
            if isinstance(it, type) and issubclass(it, Enum) and it.__module__ == module.__name__:
                yield from _names_in([*it], it.__name__)
    if world := info.reference_world:
        yield from _names_in([demo := world.demo(), *world.variants()], "position")
        for name, _ in inspect.getmembers(world, lambda it: isinstance(it, property)):
            yield from _names_in(getattr(demo, name, None) if name[0] != "_" else None, name)


def _of_form(form: forms.Form, where: str, seen: set[object]) -> _Shown:
    """Yield the labels and notes of the form in which people give a value."""
    inside = [*form.parts]
    if isinstance(form, forms.Family) and not seen & {form.annotation}:
        seen.add(form.annotation)
        inside += form.offered.values()
    elif isinstance(form, forms.Choice):
        yield from _names_in([it for it in form.options if isinstance(it, str)], form.name)
    elif isinstance(form, forms.Fields) and form.cls not in seen:
        seen.add(form.cls)
        note = f"The form for {where or form.name}"
        yield forms.in_words(next(iter(form.tag.values()), form.name)), note, "line"
        yield form.summary if form.cls is not range else "", note, "line"
        with suppress(NameError):
            for field in form.fields:
                yield from ((it, note, "line") for it in (forms.in_words(field.name), field.note))
                inside += [field.form] * (not isinstance(field.form, forms.Family))
    for part in inside:
        yield from _of_form(part, where, seen)


def _names_in(value: object, where: str) -> _Shown:
    """Yield each text in a position, with the name of its field."""
    if isinstance(value, Enum):
        yield from _names_in(value.value, type(value).__name__)
    elif isinstance(value, str):
        yield value, f"A name: {where}", "name"
    elif attrs.has(type(value)):
        for name, it in attrs.asdict(value, recurse=False).items():  # type: ignore[arg-type]
            yield from _names_in(it, name)
    elif isinstance(value, Mapping | list | tuple | set | frozenset):
        items = value.items() if isinstance(value, Mapping) else value
        for it in sorted(items, key=repr) if isinstance(value, set | frozenset) else items:
            yield from _names_in(it, where)
