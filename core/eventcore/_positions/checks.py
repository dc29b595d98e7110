"""What a reference world's `check` needs: names as people type them, and numbers in range."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Generic, TypeVar

from eventcore._engine.errors import WorldError
from eventcore._engine.messages import say
from eventcore._engine.names import find_name, letters, quoted

N = TypeVar("N", bound=str)
V = TypeVar("V")

LONGEST_NAME = 100


class Names(Generic[N]):
    """The known names of one kind, such as a board's provinces, to check and respell a position.

    Letter case, spaces and punctuation do not count. Each method's `where` is the place in the
    position, such as "wars". A `WorldError` starts with it.

    Args:
        known: The right spellings. Give a `StrEnum` to get its members back.
        what: The kind of name, such as "province".
        key: Returns what all spellings of a name have in common, where a game has its own idea.
    """

    def __init__(
        self, known: Iterable[N] = (), what: str = "name", *, key: Callable[[str], str] = letters
    ) -> None:
        self._exact: dict[str, N] = {name: name for name in known}
        self._what = what
        self._key = key

    def find(self, name: str, where: str) -> N:
        """Return the known name that `name` means. Raise `WorldError` if there is none."""
        return self._match(name) or find_name(
            name, self._exact.values(), self._what, where=where, error=WorldError
        )

    def spell(self, name: str) -> str:
        """Return the known name that `name` means, or else `name` itself."""
        return self._match(name) or name

    def find_all(self, names: Iterable[str], where: str) -> tuple[N, ...]:
        """Return `find` of each name, and refuse one that is given twice."""
        found = tuple(self.find(name, where) for name in names)
        _refuse_repeats(found, found, where)
        return found

    def spell_all(self, names: Iterable[str], where: str) -> tuple[str, ...]:
        """Return `spell` of each name, for a list that brings new names into the position.

        Refuses a name that is given twice in any spelling, or that a player could not read or type.
        """
        spelled, keys = [], []
        for given in names:
            key = self._key(given[: 2 * LONGEST_NAME])
            name = self._exact.get(given) or self._by_key.get(key, given)
            if not (key and len(name) <= LONGEST_NAME and name.isprintable()):
                raise WorldError(
                    f"{where}: {quoted(name)} is no usable name. It needs a letter or digit, "
                    f"and at most {LONGEST_NAME} characters, all printable."
                )
            spelled.append(name)
            keys.append(key)
        if len({*keys}) < len(keys):
            _refuse_repeats(spelled, keys, where)
        return tuple(spelled)

    def find_keys(self, entries: Mapping[str, V], where: str) -> dict[N, V]:
        """Return `entries` with `find_all` of its keys."""
        return dict(zip(self.find_all(entries, where), entries.values(), strict=True))

    def spell_keys(self, entries: Mapping[str, V], where: str) -> dict[str, V]:
        """Return `entries` with `spell_all` of its keys."""
        return dict(zip(self.spell_all(entries, where), entries.values(), strict=True))

    def _match(self, name: str) -> N | None:
        return self._exact.get(name) or self._by_key.get(self._key(name[: 2 * LONGEST_NAME]))

    @cached_property
    def _by_key(self) -> dict[str, N]:
        return {key: it for it in self._exact.values() if (key := self._key(it))}


def _refuse_repeats(names: Iterable[str], keys: Iterable[str], where: str) -> None:
    seen = set()
    for name, key in zip(names, keys, strict=True):
        if key in seen:
            raise WorldError(say("{where}: {name} is given twice.", where=where, name=quoted(name)))
        seen.add(key)


def check_number(number: int, where: str, low: int = 0, high: int | None = None) -> None:
    """Raise `WorldError`, starting with `where`, unless `number` is from `low` to `high`."""
    if number < low:
        raise WorldError(say("{where}: {n:,} is below {low:,}.", where=where, n=number, low=low))
    if high is not None and number > high:
        raise WorldError(say("{where}: {n:,} is above {high:,}.", where=where, n=number, high=high))
