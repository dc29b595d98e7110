"""Reading, updating, checking and compiling gettext catalogues, with Babel."""

import io
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from gettext import c2py
from pathlib import Path

from eventcore import InputError, Plugin, Tool, quoted
from eventcore._engine.loading.discovery import how_to_install
from eventcore._translating.texts import Entry
from eventcore.languages import ANY_NAME, CORE, files_in, folder_of, forms_in, problem_with

try:
    from babel.messages import Catalog, Message, mofile, pofile
except ImportError as error:
    raise InputError(f"Catalogues need Babel. {how_to_install('translate')}") from error

_LINE = re.compile(rb'\s*(#.*|(msg\S+\s+)?"([^"\\]|\\.)*")?\s*')
_MOST_NOTES = 3
_MOST_COMPARISONS = 100_000
_HEADER = """\
# `eventcore translate` updates and compiles this file, and keeps your work.
# Keep each {placeholder}. To ask for a form of a name, write {placeholder.dat}
# or any other word after the dot. The next update adds entries for that form."""


class _EachOnce(Catalog):
    def __setitem__(self, id: str | tuple[str, ...] | list[str], message: Message) -> None:
        if id and self.get(id, message.context):  # Babel would drop the second translation.
            raise ValueError(f"line {message.lineno} repeats the entry {quoted(id)}")
        super().__setitem__(id, message)


def new(name: str, language: str) -> Catalog:
    """Return an empty catalogue, with the language's rule for plurals."""
    return Catalog(language, project=name, header_comment=_HEADER, fuzzy=False)


def read(path: Path) -> Catalog:
    """Return the catalogue in a .po or .mo file. Raises `InputError` if it is damaged."""
    try:
        if path.suffix == ".mo":
            return mofile.read_mo(io.BytesIO(path.read_bytes()))
        lines = path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
        for number, line in enumerate(lines, 1):
            if not _LINE.fullmatch(line):  # Babel would cut off a letter and go on.
                raise ValueError(f"the quotation marks in line {number} are wrong")
        # "#|" is an editor's note of an earlier msgid, which Babel would make a comment.
        lines = [b"" if it.startswith((b"#|", b"#~|")) else it for it in lines]
        pofile.PoFileParser(catalogue := _EachOnce(), abort_invalid=True).parse(lines)
        try:
            c2py(catalogue.plural_expr)
        except ValueError:  # gettext would refuse the whole catalogue.
            raise ValueError(f"Plural-Forms has no valid rule: {catalogue.plural_expr}") from None
        return catalogue
    except Exception as error:  # A damaged file raises errors of all kinds.
        raise InputError(f"{path} is damaged: {error}.") from error


def updated(old: Catalog, texts: Mapping[str, Entry], language: str) -> Catalog:
    """Return a catalogue with an entry for each text and form, and all the work in `old`."""
    work = {_key(it): it for it in (*old.obsolete.values(), *old) if it.id}
    catalogue = _like(old, language)
    # An entry without a note is the translator's own, such as a name on a host's board.
    own = {
        _key(it)[0]: Entry(_ids(it)[0], _ids(it)[1] if it.pluralizable else None, "name")
        for it in old
        if _is_added(it, texts)
    }
    gone = {_key(it)[0]: it for it in filter(_is_done, old) if not it.context}
    gone = {id: it for id, it in gone.items() if id not in texts and id not in own}
    are_few = len(gone) * sum((it, "") not in work for it in texts) < _MOST_COMPARISONS

    def add(entry: Entry, form: str, notes: list[str]) -> None:
        id = (entry.english, entry.plural) if entry.plural else entry.english
        places = [(it, 0) for it in entry.files[:_MOST_NOTES] if not form]
        message = catalogue.add(id, None, places, auto_comments=notes, context=form or None)
        earlier = work.pop((entry.english, form), None)
        if not (earlier or form) and are_few:
            earlier = next(map(gone.get, get_close_matches(entry.english, gone, 1, 0.8)), None)
        if earlier:
            strings, count = _strings(earlier), catalogue.num_plurals
            message.string = (*strings, *[""] * count)[:count] if entry.plural else strings[0]
            message.user_comments = earlier.user_comments
            is_same = _ids(earlier) == _ids(message) or not any(strings)
            message.flags = earlier.flags if is_same else {"fuzzy"}

    asked = {
        "name": _forms(old),
        "core name": _forms(old) | _forms_of_core(language),
        "line": set(),
    }
    given: dict[str, set[str]] = {}
    for (english, form), message in work.items():
        given.setdefault(english, set()).update([form] * (bool(form) and any(_strings(message))))
    for form in sorted(_forms(old) | given.get(ANY_NAME, set())):
        add(
            Entry(ANY_NAME),
            form,
            [f'Optional: for names without the form, such as "of {ANY_NAME}"'],
        )
    for english, entry in {**texts, **own}.items():
        wanted = asked[entry.role] if entry.is_own else asked[entry.role] & asked["name"]
        if entry.is_own:
            add(entry, "", entry.notes[:_MOST_NOTES])
        for form in sorted(wanted | given.get(english, set())):
            add(entry, form, [f"Optional: for {{name.{form}}}, if it differs from the plain form"])
    catalogue.obsolete = {key: it for key, it in work.items() if any(_strings(it))}
    return catalogue


def as_po(catalogue: Catalog) -> bytes:
    """Return the file that translators edit."""
    for message in catalogue:
        # With these flags, msgfmt, Poedit and Weblate would refuse {power.dat} and "50% of".
        message.flags -= {"python-format", "python-brace-format"}
    pofile.write_po(file := io.BytesIO(), catalogue, width=100)
    return file.getvalue()


def as_mo(catalogue: Catalog) -> bytes:
    """Return the file that games read."""
    sound = _like(catalogue)
    for message in _usable(catalogue):
        sound[message.id] = message
    mofile.write_mo(file := io.BytesIO(), sound)
    return file.getvalue()


def mistakes(catalogue: Catalog, path: Path) -> Iterator[str]:
    """Yield a line for each translation with a wrong placeholder."""
    for message in filter(_is_done, catalogue):
        if problem := _problem(message):
            yield f"{path.name}: the translation of {quoted(_key(message)[0])} is wrong: {problem}."


def untranslated(catalogue: Catalog) -> list[str]:
    """Return the texts that have no translation, or one that needs review. Forms are optional."""
    return [_key(it)[0] for it in catalogue if it.id and not (it.context or _is_done(it))]


def faults(folder: Path, plugin: Plugin | Tool, texts: Mapping[str, Entry]) -> Iterator[str]:
    """Yield a line for each catalogue of a plugin that is damaged or stale, and each mistake."""
    found = [path for suffix in (".po", ".mo") for _, path in files_in(folder, plugin.name, suffix)]
    for path in (it for it in found if it.suffix == ".po" or it.with_suffix(".po") not in found):
        try:
            catalogue, compiled = read(path), path.with_suffix(".mo")
            yield from mistakes(catalogue, path)
            have = {
                _ids(it) for it in catalogue if it.id and not (it.context or _is_added(it, texts))
            }
            need = {
                (id, it.plural) if it.plural else (id,) for id, it in texts.items() if it.is_own
            }
            if path.suffix == ".po" and (changed := sorted(have ^ need)):
                yield f"{path.name} is stale: the text {quoted(changed[0][0])} is new or gone."
            if not compiled.exists() or _sound(read(compiled)) != _sound(catalogue):
                yield f"{compiled.name} is stale: it is not compiled from {path.name} as it is now."
        except InputError as error:
            yield error.problem


def _like(old: Catalog, language: str | None = None) -> Catalog:
    """Return an empty catalogue with the same header, in UTF-8 and with a rule for plurals."""
    catalogue = Catalog(language, header_comment=old.header_comment, fuzzy=False)
    catalogue.mime_headers = old.mime_headers
    catalogue.mime_headers = [("Plural-Forms", catalogue.plural_forms)]
    catalogue.charset = "utf-8"
    return catalogue


def _forms(catalogue: Catalog) -> set[str]:
    pairs = ((_ids(it)[-1], string) for it in catalogue if it.id for string in _strings(it))
    return {form for pair in pairs for form in forms_in(*pair)}


def _forms_of_core(language: str) -> set[str]:
    files = files_in(folder_of(CORE) or Path(), CORE.name, ".mo")
    return {
        form
        for its, path in files
        if its == language.partition("_")[0]
        for form in _forms(read(path))
    }


def _problem(message: Message) -> str | None:
    english, has_count = _ids(message)[-1], message.pluralizable
    return next(
        filter(None, (problem_with(english, it, has_count) for it in _strings(message))), None
    )


def _usable(catalogue: Catalog) -> list[Message]:
    """Return the entries that are finished and sound. Obsolete ones serve the logs of old saves."""
    entries = (*catalogue.obsolete.values(), *catalogue)
    return [it for it in entries if _is_done(it) and not _problem(it)]


def _sound(catalogue: Catalog) -> dict[tuple[str, str], tuple[str, ...]]:
    return {_key(it): _strings(it) for it in _usable(catalogue)}


def _is_done(message: Message) -> bool:
    return bool(message.id) and all(_strings(message)) and not message.fuzzy


def _is_added(message: Message, texts: Mapping[str, Entry]) -> bool:
    is_bare = not (message.auto_comments or message.locations or message.context)
    entry = texts.get(_key(message)[0])
    return bool(message.id) and is_bare and not (entry and entry.is_own)


def _key(message: Message) -> tuple[str, str]:
    context = message.context or ""
    return _ids(message)[0], context.decode() if isinstance(context, bytes) else context


def _ids(message: Message) -> tuple[str, ...]:
    return (message.id,) if isinstance(message.id, str) else tuple(message.id)


def _strings(message: Message) -> tuple[str, ...]:
    return (message.string,) if isinstance(message.string, str) else tuple(message.string or [""])
