"""Run a board game's random events inside your own program.

Hosts start with `load_game` and `Session`. Plugins start with `hookimpl`, `GameInfo` and `Event`.
"""

from eventcore import hookspecs, records
from eventcore._engine.data.convert import read_json, to_data
from eventcore._engine.data.files import MAX_SAVE_BYTES, read_text
from eventcore._engine.decks.in_play import DeckInPlay, ZoneInPlay
from eventcore._engine.decks.view import DeckView, ZoneView
from eventcore._engine.definitions.deck import Deck, DeckCard, DrawFrom, LoadedDeck, Zone
from eventcore._engine.definitions.dice import Dice
from eventcore._engine.definitions.event import Event, Skip, event
from eventcore._engine.definitions.manifest import ExpansionInfo, GameInfo, Setup
from eventcore._engine.definitions.option import Option
from eventcore._engine.definitions.phase import Phase
from eventcore._engine.definitions.table import RollOn, Table
from eventcore._engine.definitions.timing import Boundary, end_of, start_of, turns
from eventcore._engine.definitions.values import Effect, Lasting, Signal, Step, on
from eventcore._engine.definitions.world import ReferenceWorld, Situation, constant, printed
from eventcore._engine.errors import (
    AnswerError,
    EventcoreError,
    InputError,
    PluginError,
    Remedy,
    SaveError,
    WorldChangedError,
    WorldError,
)
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.load import load_game
from eventcore._engine.loading.plugin import Plugin, Tool
from eventcore._engine.loading.tables import LoadedTable, Row
from eventcore._engine.messages import Message, joined, listed, say, say_n
from eventcore._engine.names import find_name, quoted
from eventcore._engine.playing.chance import Chance, seeded_dice
from eventcore._engine.playing.context import Context
from eventcore._engine.playing.decisions import Decider, Decision, random_decider
from eventcore._engine.playing.log import Log
from eventcore._engine.playing.session import Session, join_save
from eventcore._engine.playing.view import InForce, View
from eventcore._engine.referee.ruling import Ruling
from eventcore._engine.version import __version__
from eventcore._positions.checks import Names, check_number
from eventcore._questions import Change, NameOf, Question, questions
from eventcore._text import Text
from eventcore._tools import find_commands, installed_plugins, read_game
from eventcore._upgrading.old_save import OldSave
from eventcore._verify import verify
from eventcore._verify.proof import Proof
from eventcore.hookspecs import hookimpl

__all__ = [
    "MAX_SAVE_BYTES",
    "AnswerError",
    "Boundary",
    "Chance",
    "Change",
    "Context",
    "Decider",
    "Decision",
    "Deck",
    "DeckCard",
    "DeckInPlay",
    "DeckView",
    "Dice",
    "DrawFrom",
    "Effect",
    "Event",
    "EventcoreError",
    "ExpansionInfo",
    "Game",
    "GameInfo",
    "InForce",
    "InputError",
    "Lasting",
    "LoadedDeck",
    "LoadedTable",
    "Log",
    "Message",
    "NameOf",
    "Names",
    "OldSave",
    "Option",
    "Phase",
    "Plugin",
    "PluginError",
    "Proof",
    "Question",
    "ReferenceWorld",
    "Remedy",
    "RollOn",
    "Row",
    "Ruling",
    "SaveError",
    "Session",
    "Setup",
    "Signal",
    "Situation",
    "Skip",
    "Step",
    "Table",
    "Text",
    "Tool",
    "View",
    "WorldChangedError",
    "WorldError",
    "Zone",
    "ZoneInPlay",
    "ZoneView",
    "__version__",
    "check_number",
    "constant",
    "end_of",
    "event",
    "find_commands",
    "find_name",
    "hookimpl",
    "hookspecs",
    "installed_plugins",
    "join_save",
    "joined",
    "listed",
    "load_game",
    "on",
    "printed",
    "questions",
    "quoted",
    "random_decider",
    "read_game",
    "read_json",
    "read_text",
    "records",
    "say",
    "say_n",
    "seeded_dice",
    "start_of",
    "to_data",
    "turns",
    "verify",
]
