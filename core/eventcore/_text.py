"""The event that only tells a text."""

from __future__ import annotations

from hashlib import blake2b
from typing import TYPE_CHECKING, Any

import attrs

from eventcore._engine.definitions.event import Event
from eventcore._engine.names import in_words, slug

if TYPE_CHECKING:
    from eventcore._engine.playing.context import Context

_LONGEST_TITLE = 80
_LONGEST_ID = 30


@attrs.frozen(init=False)
class Text(Event):
    """An event that puts a text into the log and has no rule: `Text("A comet is seen.")`.

    Attributes:
        text: What the players read. It follows the title as a note, unless it is the title.
        id: Its name in saves and on the command line. By default it is made from the text and
            title, so give one if you may reword them while a campaign is under way.
        title: Its heading in the log. By default the start of the text's first line.
        once: Mark the event off when it is played.
    """

    text: str
    id: str
    title: str
    once: bool  # type: ignore[misc]

    def __init__(
        self, text: str, *, id: str | None = None, title: str | None = None, once: bool = False
    ) -> None:
        if not isinstance(text, str) or not (text.strip() or title):
            raise TypeError(f"Text needs a text or a title, not {text!r}")
        title = title or _first_words(text.strip().splitlines()[0], _LONGEST_TITLE, "...")
        title = text if title == text else title  # It may be a message.
        self.__attrs_init__(text, slug(id) if id else _default_id(text, title), title, once)

    def __str__(self) -> str:
        return self.title

    @property
    def summary(self) -> str:
        """The text."""
        return self.text

    def happen(self, ctx: Context[Any]) -> None:
        if self.text.strip() not in ("", self.title):
            ctx.note(self.text)


def _first_words(line: str, width: int, ending: str = "") -> str:
    return line if len(line) <= width else line[: width - len(ending)].rsplit(" ", 1)[0] + ending


def _default_id(text: str, title: str) -> str:
    """Return "heavy-rain" for "Heavy rain". Where that loses anything, add a hash."""
    words = slug(_first_words(title, _LONGEST_ID))
    if in_words(words) == title == text:
        return words
    whole = f"{title}\0{text}".encode("utf-8", "surrogatepass")
    return f"{words or 'text'}-{blake2b(whole, digest_size=5).hexdigest()}"
