"""Every error that eventcore raises on purpose."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from eventcore._engine.messages import joined

Remedy: TypeAlias = Literal[
    "accept_changes",
    "allow_rulings",
    "answer_first",
    "drop_failure",
    "drop_step",
    "join_save",
    "missing",
    "next_picks",
    "next_rolls",
    "plugin",
    "proceed",
    "restart_step",
    "then",
    "world",
]

_FOR_PROGRAMMERS: Mapping[Remedy, str] = {
    "accept_changes": "Put the old ones back, or go on with the new ones: accept_changes=True.",
    "allow_rulings": "To accept it, pass allow_rulings=True.",
    "answer_first": "Go on with proceed(), answer, and then make the ruling.",
    "drop_failure": "To get past an error, use drop_failure.",
    "drop_step": "Answer it, or use drop_step.",
    "join_save": "Put them back with join_save.",
    "missing": "Write what it lacks, or pass missing=.",
    "next_picks": "Use next_picks() to fix the picks, or to fix none.",
    "next_rolls": "Use next_rolls() to fix the totals.",
    "plugin": "Install it, or pass its file in plugins=.",
    "proceed": "The effect is kept, and proceed() delivers it again.",
    "restart_step": "Change the world back, or call restart_step().",
    "then": "Use then(), which runs after the ruling.",
    "world": "Pass your own board as world=.",
}


class EventcoreError(Exception):
    """The base of all of eventcore's errors. Its `str` is for people; programs read its fields.

    Attributes:
        problem: What is wrong, without the plugin's name or advice.
        remedy: What would settle it, if that is known: the name of a method or an argument,
            such as "restart_step" or "world".
        plugin: The name of the plugin whose definitions or hooks are at fault, if any.
        seen_by: The players who may read the details, or `None` for everybody. With `()`, only
            the referee may, because they could tell a secret.
    """

    problem: str = ""
    remedy: Remedy | None = None
    plugin: str | None = None
    seen_by: tuple[str, ...] | None = ()

    def __init__(
        self, problem: object = "", *, remedy: Remedy | None = None, plugin: str | None = None
    ) -> None:
        super().__init__(problem)
        self.problem, self.remedy, self.plugin = str(problem), remedy, plugin

    def __str__(self) -> str:
        return self.worded(_FOR_PROGRAMMERS)

    def worded(self, advice: Mapping[Remedy, str]) -> str:
        """Return the message, ending in the sentence that `advice` has for its remedy, if any."""
        text = f"Plugin {self.plugin}: {self.problem}" if self.plugin else self.problem
        more = self.remedy and advice.get(self.remedy)
        return joined([text, more], " ") if more else text

    def is_seen_by(self, player: str | None) -> bool:
        """Return True if `player` may read the details. `None` stands for an onlooker."""
        return self.seen_by is None or player in self.seen_by


class InputError(EventcoreError):
    """A call named something that does not exist, or came at the wrong time."""

    seen_by: tuple[str, ...] | None = None


class AnswerError(InputError):
    """An answer or a given roll is not possible, or its decision is not pending."""


class PluginError(EventcoreError):
    """A plugin cannot be loaded, or one of its steps raised or never ended."""


class WorldError(EventcoreError):
    """A world lacks a method, cannot be read from its file, or raised in `apply`."""


class WorldChangedError(WorldError):
    """The board has changed what a waiting step rolls or picks. See `Session.restart_step`."""


class SaveError(EventcoreError):
    """A save is damaged, too new, or cannot be written."""
