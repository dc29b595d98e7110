"""The words of one language: what a page shows, and the English of the names that people type."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import lru_cache

from eventcore import Message, say
from eventcore.languages import Translator

_OWN_NAME = say("The name of your language, such as English")
_MOST_KEPT = 5000
_MOST_GROUPS = 200


class PageWord(str):
    """A single word that the pages say from Python. Any other single word is the game's.

    So a card that is called "Board" does not get the translation of the page of that name.
    """

    __slots__ = ()

    def __str__(self) -> str:
        return self


class Words:
    """Translates for one language and one game. All readers of that language share it.

    Args:
        language: Such as "pt_BR".
        own: Has the pages' texts.
        of_game: Has the game's texts, as in the terminal.
        of_both: Has both, for a sentence of the pages that holds a text of the game.

    Attributes:
        language: Its tag in HTML, such as "pt-BR".
        own: Translates the pages' constant texts. A game may mean something else by "Share".
        for_people: Returns the words for a group whose own names are never translated.
    """

    def __init__(
        self,
        language: str,
        own: Translator,
        of_game: Translator | None = None,
        of_both: Translator | None = None,
    ) -> None:
        self.language = language.replace("_", "-")
        self._own, self._of_game, self._of_both = own, of_game or own, of_both or own
        self._known: dict[Hashable, str] = {}
        self.own: Callable[[str], str] = lru_cache(None)(own)
        self._spellings = lru_cache(100)(self._spell)
        self._any_english = self._of_game.to_english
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
            kept = [*filter(self._is_only_spelt_like_ours, _texts_in(str(thing)))]
            whole = self._of_both.for_players([*self._people, *kept]) if kept else self._of_both
            found = self._known[key] = whole(thing)
        return found

    def is_none(self, typed: str) -> bool:
        """Return True for this language's word for "none"."""
        return self._of_game.to_english(typed, ["none"]) == "none"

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
        found = self._of_game.to_english(typed, names)
        return self._any_english(typed) if found == typed else found

    def _is_only_spelt_like_ours(self, text: str) -> bool:
        """Return True for a word of the game that only the pages' catalogue would translate."""
        is_the_games = " " not in text and not isinstance(text, PageWord)
        return is_the_games and self._of_game(text) == text != self._own(text)

    def _for_people(self, people: tuple[str, ...]) -> "Words":
        of_game, of_both = self._of_game.for_players(people), self._of_both.for_players(people)
        words = Words(self.language, self._own, of_game, of_both)
        words.own, words._any_english, words._people = self.own, self._any_english, people
        return words

    def _spell(self, names: frozenset[str]) -> dict[str, str]:
        found = {it: self.translate(it) for it in sorted(names)}
        uses = Counter([*names, *found.values()])
        return {name: spelt if uses[spelt] == 1 else name for name, spelt in found.items()}


def _texts_in(text: str) -> Iterator[str]:
    """Yield the plain texts that a message is made of, or else the text itself."""
    if isinstance(text, Message):
        for argument in text.arguments.values():
            yield from _texts_in(argument)
    else:
        yield text


def _how_made(text: str) -> Hashable:
    """Two messages can be equal in English, and yet have different translations."""
    if not isinstance(text, Message):
        return text, isinstance(text, PageWord)
    return text.template, text.plural, *map(_how_made, text.arguments.values())


ENGLISH = Words("en", Translator("en", []))
