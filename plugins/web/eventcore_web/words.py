"""The words of one language: what a page shows, and the English of the names that people type."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import lru_cache

from eventcore import Message, say
from eventcore.languages import Translator

_OWN_NAME = say("The name of your language, such as English")
_MOST_KEPT = 5000
_MOST_GROUPS = 200


class Words:
    """Translates for one language and one game. All readers of that language share it.

    Attributes:
        language: Its tag in HTML, such as "pt-BR".
        own: Translates the pages' constant texts. A game may mean something else by "Share".
        for_people: Returns the words for a group whose own names are never translated.
    """

    def __init__(self, language: str, own: Translator, of_game: Translator | None = None) -> None:
        self.language = language.replace("_", "-")
        self._translator = of_game or own
        self._known: dict[Hashable, str] = {}
        self.own: Callable[[str], str] = lru_cache(None)(own)
        self._spellings = lru_cache(100)(self._spell)
        self._any_english = self._translator.to_english
        self._people: tuple[str, ...] = ()
        self.for_people = lru_cache(_MOST_GROUPS)(self._for_people)

    @property
    def name(self) -> str:
        """What the language calls itself."""
        if (name := self.own(_OWN_NAME)) != _OWN_NAME:
            return name
        return "English" if self.language == "en" else self.language

    def translate(self, thing: object) -> str:
        """Return a text, a record or a value in this language. Many pages show the same ones."""
        key = isinstance(thing, str), _how_made(str(thing))
        if (found := self._known.get(key)) is None:
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            found = self._known[key] = self._translator(thing)
        return found

    def is_none(self, typed: str) -> bool:
        """Return True for this language's word for "none"."""
        return self._translator.to_english(typed, ["none"]) == "none"

    def spellings(self, names: Iterable[str]) -> dict[str, str]:
        """Return how each name is written in an input, such that no two can be mixed up."""
        return self._spellings(frozenset(names))

    def to_english(self, typed: str, names: Collection[str]) -> str:
        """Return the name that somebody has typed. `names` come before all others."""
        spellings = self.spellings(names)
        exact = (name for name, spelt in spellings.items() if typed in (name, spelt))
        person = (name for name in self._people if name.casefold() == typed.casefold())
        if found := next(exact, None) or next(person, None):
            return found
        found = self._translator.to_english(typed, names)
        return self._any_english(typed) if found == typed else found

    def _for_people(self, people: tuple[str, ...]) -> "Words":
        words = Words(self.language, self._translator.for_players(people))
        words.own, words._any_english, words._people = self.own, self._any_english, people
        return words

    def _spell(self, names: frozenset[str]) -> dict[str, str]:
        found = {it: self.translate(it) for it in sorted(names)}
        uses = Counter([*names, *found.values()])
        return {name: spelt if uses[spelt] == 1 else name for name, spelt in found.items()}


def _how_made(text: str) -> Hashable:
    """Two messages can be equal in English, and yet have different translations."""
    if not isinstance(text, Message):
        return text
    return text.template, text.plural, *map(_how_made, text.arguments.values())


ENGLISH = Words("en", Translator("en", []))
