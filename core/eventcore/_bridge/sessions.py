"""The methods of the protocol that open and close sessions. Their docstrings go into the schema."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, TypeAlias

import attrs

from eventcore import Game, InputError, ReferenceWorld, Session, __version__, join_save, questions
from eventcore._bridge.client import Client, ClientWorld
from eventcore._bridge.hosted import Deciding, Hosted, Missing, Rolling, Status

PROTOCOL = 1
"""Rises only with a change that would break a client. New methods and fields do not."""
MAX_SESSIONS = 10_000

Owner: TypeAlias = Literal["reference", "client"]


@attrs.frozen
class About:
    """A game. `events`, `tables` and `decks` give the title for each id."""

    protocol: int
    eventcore: str
    name: str
    title: str
    players: tuple[str, ...]
    options: Mapping[str, bool | int | str]
    expansions: tuple[str, ...]
    phases: tuple[str, ...]
    events: Mapping[str, str]
    tables: Mapping[str, str]
    decks: Mapping[str, str]
    questions: tuple[str, ...]
    queries: tuple[str, ...]


class Sessions:
    """A client's sessions, by id. Each public method is one of the protocol."""

    def __init__(
        self,
        game: Game,
        start: ReferenceWorld | None,
        players: list[str] | None,
        client: Callable[[int], Client],
    ) -> None:
        self._game = game
        self._start = start
        self._players = Session(game, missing="skip", players=players).players if players else None
        self._client = client
        self._next_id = 1
        self._open: dict[int, Hosted] = {}

    def __getitem__(self, id: int) -> Hosted:
        if id not in self._open:
            raise InputError(f"No session {id} is open. new, loads and fork each open one.")
        return self._open[id]

    def game(self, session: int | None = None) -> About:
        """Describe the game that is served, or a session's, whose rules a ruling may have changed.

        `questions` are those that a client's own world must answer.
        """
        game, players = self._game, self._players
        if session is not None:
            game, players = self[session].session.game, self[session].session.players
        return About(
            protocol=PROTOCOL,
            eventcore=__version__,
            name=game.name,
            title=game.info.title,
            players=tuple(players or game.info.players),
            options=game.options,
            expansions=game.expansions,
            phases=tuple(phase.id for phase in game.phases),
            events={id: it.title for id, it in game.events.items()},
            tables={id: it.title for id, it in game.tables.items()},
            decks={id: it.title for id, it in game.decks.items()},
            questions=tuple(questions(game.info.world)),
            queries=tuple(query.__name__ for query in game.info.queries),
        )

    def new(
        self,
        seed: int | str | None = None,
        world: Owner | None = None,
        position: ReferenceWorld | None = None,
        decider: Deciding = "none",
        rolls: tuple[int, ...] = (),
        dice: Rolling = "seeded",
        stand_in: bool = True,
        missing: Missing | None = None,
        questions: tuple[str, ...] | None = None,
        log: bool = True,
        players: tuple[str, ...] | None = None,
        language: str | None = None,
    ) -> Status:
        """Start a session, on the client's world or on a reference world in `position`.

        A client's world may answer only some `questions`. `missing` says what becomes of the
        others. With `missing` and neither `world` nor `position`, there is no board at all.
        `players` seats some of the game's players, or any names if it lists none. With a
        `language` such as "de", statuses and views have `translations`.
        """
        if position is None and (world == "reference" or not (world or missing)):
            reference = self._game.info.reference_world
            position = self._start and self._start.copy()
            if position is None and missing and reference:
                position = reference.demo()
        with self._opening() as client:
            session = Session(
                self._game,
                seed=seed,
                world=_board(client, world, position, questions),
                rolls=rolls,
                stand_in=stand_in,
                missing=missing,
                log=log,
                players=self._players if players is None else players,
            )
            return self._add(session, client, language).configure(decider, dice)

    def loads(
        self,
        save: str,
        world: Owner | None = None,
        decider: Deciding = "none",
        dice: Rolling | None = None,
        missing: Missing | None = None,
        questions: tuple[str, ...] | None = None,
        accept_changes: bool = False,
        language: str | None = None,
    ) -> Status:
        """Continue from the text of `dumps` in a new session. Nothing runs until the next call."""
        with self._opening() as client:
            session = Session.loads(
                save,
                world=_board(client, world, None, questions),
                game=self._game,
                missing=missing,
                accept_changes=accept_changes,
            )
            return self._add(session, client, language).configure(decider, dice)

    def fork(
        self,
        session: int,
        seed: int | str | None = None,
        position: ReferenceWorld | None = None,
        decider: Deciding | None = None,
        dice: Rolling | None = None,
        as_player: str | None = None,
        log: bool = True,
    ) -> Status:
        """Copy a session, with the same rolls unless given a `seed`. A client copies its board.

        With `as_player`, the copy holds nothing that this player does not know.
        """
        parent = self[session]
        world = parent.session.world
        with self._opening() as client:
            if isinstance(world, ClientWorld):
                board = _board(client, "client", position, tuple(vars(world)))
            else:
                board = _board(client, "reference", position, None)
            copy = parent.session.fork(
                world=board, seed=seed, decider=None, as_player=as_player, log=log
            )
            dice = dice or ("client" if copy.dice is parent.client else None)
            return self._add(copy, client, parent.language).configure(
                decider or parent.decider, dice
            )

    def close(self, session: int) -> None:
        """Forget a session."""
        del self._open[self[session].client.session]

    def join_save(self, state: str, lines: tuple[str, ...], start: int = 0) -> str:
        """Make a save of a state without its log, and the `sealed_lines` from index `start` on."""
        return join_save(state, lines, start=start)

    @contextmanager
    def _opening(self) -> Iterator[Client]:
        """Reserve an id for a session that is being made, and give its side of the client."""
        if len(self._open) >= MAX_SESSIONS:
            raise InputError(f"{MAX_SESSIONS:,} sessions are open, which is the limit. Close some.")
        id, self._next_id = self._next_id, self._next_id + 1
        try:
            yield self._client(id)
        finally:
            if id not in self._open and self._next_id == id + 1:
                self._next_id = id

    def _add(self, session: Session, client: Client, language: str | None) -> Hosted:
        self._open[client.session] = Hosted(session, client, len(session.log), language=language)
        return self._open[client.session]


def _board(
    client: Client,
    owner: Owner | None,
    position: ReferenceWorld | None,
    questions: tuple[str, ...] | None,
) -> object:
    if owner == "client":
        if position is not None:
            raise InputError("A position is for the reference world, not for the client's own.")
        return client.world(questions)
    if questions is not None:
        raise InputError('questions is for the client\'s own world: give "world": "client" too.')
    if position is not None:
        position.check()
    return position
