"""Run a board game's random events inside your own program.

Hosts start with `load_game` and `Session`. Plugins start with `hookimpl`, `GameInfo` and `Event`.
"""

from eventcore import records
from eventcore._data.files import read_text
from eventcore._definitions.deck import Deck, DrawFrom
from eventcore._definitions.event import Event, Skip, event
from eventcore._definitions.manifest import ExpansionInfo, GameInfo, Setup
from eventcore._definitions.old_save import OldSave
from eventcore._definitions.option import Option
from eventcore._definitions.phase import Phase
from eventcore._definitions.table import RollOn, Table
from eventcore._definitions.timing import Boundary, end_of, start_of, turns
from eventcore._definitions.values import Effect, Lasting, Signal, Step, on
from eventcore._definitions.world import ReferenceWorld, Situation
from eventcore._errors import (
    AnswerError,
    EventcoreError,
    InputError,
    PluginError,
    SaveError,
    WorldChangedError,
    WorldError,
)
from eventcore._loading.game import Game
from eventcore._loading.hooks import hookimpl
from eventcore._loading.load import load_game
from eventcore._names import find_name, listed
from eventcore._session.context import Context
from eventcore._session.decisions import Decider, Decision, random_decider
from eventcore._session.session import Session
from eventcore._session.view import View
from eventcore._version import __version__

__all__ = [
    "AnswerError",
    "Boundary",
    "Context",
    "Decider",
    "Decision",
    "Deck",
    "DrawFrom",
    "Effect",
    "Event",
    "EventcoreError",
    "ExpansionInfo",
    "Game",
    "GameInfo",
    "InputError",
    "Lasting",
    "OldSave",
    "Option",
    "Phase",
    "PluginError",
    "ReferenceWorld",
    "RollOn",
    "SaveError",
    "Session",
    "Setup",
    "Signal",
    "Situation",
    "Skip",
    "Step",
    "Table",
    "View",
    "WorldChangedError",
    "WorldError",
    "__version__",
    "end_of",
    "event",
    "find_name",
    "hookimpl",
    "listed",
    "load_game",
    "on",
    "random_decider",
    "read_text",
    "records",
    "start_of",
    "turns",
]
