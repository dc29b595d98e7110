"""One game's server, which routes each request to its method."""

from collections.abc import Callable
from inspect import BoundArguments, isfunction
from types import NoneType
from typing import Any

import attrs

from eventcore import (
    EventcoreError,
    Game,
    PluginError,
    ReferenceWorld,
    Session,
    View,
    WorldError,
    find_name,
)
from eventcore._bridge.client import APPLY, WORLD, Client, client_procedures
from eventcore._bridge.errors import MethodNotFound
from eventcore._bridge.hosted import SESSIONS_OWN, Hosted, Status
from eventcore._bridge.lines import Lines
from eventcore._bridge.peer import Peer
from eventcore._bridge.procedures import Procedure
from eventcore._bridge.sessions import Sessions

QUERY = "query."


def server_procedures(game: Game) -> dict[str, Procedure]:
    """Return the methods that a client calls on the server, by name."""
    queries = {QUERY + query.__name__: query for query in game.info.queries}
    own = (Procedure.of(name, getattr(Session, name), game) for name in SESSIONS_OWN)
    procedures = [
        *(Procedure.of(*it, game, per_session=False) for it in _public_methods(Sessions)),
        *(attrs.evolve(it, result=Status) if it.result is NoneType else it for it in own),
        *(Procedure.of(*it, game) for it in (*_public_methods(Hosted), *queries.items())),
        *(it for it in client_procedures(game).values() if it.name.startswith(WORLD)),
    ]
    return {procedure.name: procedure for procedure in procedures}


def _public_methods(cls: type) -> list[tuple[str, Callable[..., Any]]]:
    return [(name, it) for name, it in vars(cls).items() if isfunction(it) and name[0] != "_"]


class Server:
    """Serves `game` to the client on `lines`. New sessions default to `start` and `players`."""

    def __init__(
        self,
        game: Game,
        lines: Lines,
        start: ReferenceWorld | None = None,
        players: list[str] | None = None,
    ) -> None:
        self._game = game
        self._procedures = server_procedures(game)
        self._peer = Peer(lines, self._handle)
        duties = client_procedures(game)
        self._sessions = Sessions(game, start, players, lambda id: Client(self._peer, duties, id))

    def run(self) -> None:
        """Serve until the client hangs up."""
        self._peer.serve()

    def _handle(self, method: str, params: object) -> object:
        name = find_name(method, self._procedures, "method", error=MethodNotFound)
        procedure = self._procedures[name]
        if not procedure.per_session:
            given = procedure.read_params(params, self._game)
            result = procedure.function(self._sessions, *given.args, **given.kwargs)
            return self._written(procedure, result)
        hosted = self._sessions[procedure.read_session(params)]
        given = procedure.read_params(params, hosted.session.game)
        hosted.open_calls += 1
        try:
            if name.startswith((QUERY, WORLD)):
                result = self._call_plugin(procedure, hosted, given)
            elif name in SESSIONS_OWN:
                result = procedure.function(hosted.session, *given.args, **given.kwargs)
                result = hosted.status() if result is None else result
            else:
                result = procedure.function(hosted, *given.args, **given.kwargs)
        finally:
            hosted.open_calls -= 1
        if isinstance(result, View):
            language = given.arguments.get("language") or hosted.language
            return result.to_data(hosted.session.translator(language) if language else None)
        return self._written(procedure, result)

    def _written(self, procedure: Procedure, result: object) -> object:
        if not isinstance(result, Status):
            return procedure.write_result(result)
        data = procedure.write_result(attrs.asdict(result, recurse=False))
        if (hosted := self._sessions[result.session]).language:
            data["translations"] = hosted.session.translator(hosted.language).of_data(data)
        return data

    def _call_plugin(self, procedure: Procedure, hosted: Hosted, given: BoundArguments) -> object:
        name = procedure.name
        try:
            if name.startswith(QUERY):
                return procedure.function(hosted.session, *given.args, **given.kwargs)
            method = getattr(hosted.position(), name.removeprefix(WORLD))
            return method(given.args[0]) if name == APPLY else method(*given.args, **given.kwargs)
        except EventcoreError:
            raise
        except Exception as error:
            if isinstance(error, AttributeError) and error.obj is hosted.session.world:
                raise WorldError(f"{name} needs a board that answers {error.name}.") from error
            raise PluginError(
                f"{name} of plugin {self._game.name} raised {type(error).__name__}: {error}"
            ) from error
