"""The JSON Schema of one game's protocol."""

from eventcore import Effect, Game, Lasting, Signal
from eventcore._bridge.client import APPLY, DECIDE, WORLD, client_procedures
from eventcore._bridge.errors import CODES
from eventcore._bridge.peer import MAX_BATCH
from eventcore._bridge.procedures import SESSION, Procedure
from eventcore._bridge.server import QUERY, server_procedures
from eventcore._bridge.sessions import PROTOCOL
from eventcore._bridge.shapes import Schema, Shapes, closed_object, described, ref
from eventcore.records import Record
from eventcore.verbs import Verb

_VERSION: Schema = {"const": "2.0"}
_ID: Schema = {"anyOf": [{"type": "string"}, {"type": "number"}, {"type": "null"}]}
_ENVELOPES = ("Message", "ClientRequest", "ServerRequest", "Success", "Failure", "ServerError")


def schema_of(game: Game) -> Schema:
    """Return a schema that every line meets, in either direction.

    A reply does not name its method, so `$defs` also has `METHOD.params` and `METHOD.result`.
    """
    server, client = server_procedures(game), client_procedures(game)
    procedures = server | client
    shapes = Shapes(game, reserved=_ENVELOPES)
    _define_values(shapes, game, procedures)
    methods = {}
    for name, procedure in procedures.items():
        methods[f"{name}.params"] = _params(shapes, procedure)
        methods[f"{name}.result"] = shapes.of(procedure.result, name, procedure.function)
    # `decide` allows anything, but each answer that it can use is some other method's result too.
    results = {"anyOf": [ref(f"{name}.result") for name in procedures if name != DECIDE]}
    envelopes = {
        "Message": {
            "anyOf": [ref(it) for it in ("Success", "Failure", "ServerRequest", "ClientRequest")]
        },
        "ClientRequest": {"anyOf": [_request(it, from_client=True) for it in server.values()]},
        "ServerRequest": {"anyOf": [_request(it, from_client=False) for it in client.values()]},
        "Success": closed_object({"jsonrpc": _VERSION, "id": _ID, "result": results}),
        "Failure": closed_object({"jsonrpc": _VERSION, "id": _ID, "error": _any_error()}),
        "ServerError": _server_error(),
    }
    batch = {"type": "array", "items": ref("Message"), "minItems": 1, "maxItems": MAX_BATCH}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"eventcore protocol {PROTOCOL} for {game.title}",
        "description": "One line of `eventcore serve`, from the client or from the server.",
        "anyOf": [ref("Message"), batch],
        "$defs": envelopes | methods | dict(sorted(shapes.definitions.items())),
    }


def _define_values(shapes: Shapes, game: Game, procedures: dict[str, Procedure]) -> None:
    """Define what clients write themselves first, so that its defaults may be left out."""
    shapes.lenient = True
    shapes.of(Signal, "a signal")
    for name, procedure in procedures.items():
        if name.startswith(WORLD) and name != APPLY:
            shapes.of(procedure.result, name, procedure.function)
        elif name.startswith(QUERY):
            _params(shapes, procedure)
    shapes.of(game.info.reference_world or type(None), "the reference world")
    shapes.lenient = False
    for family in (Effect, Lasting, Record):
        shapes.of(family, family.__name__)
    # Verbs come last, since they hold effects and lasting values, which the server writes in full.
    shapes.lenient = True
    shapes.of(Verb, "a verb")
    shapes.lenient = False


def _params(shapes: Shapes, procedure: Procedure) -> Schema:
    session = {SESSION: {"type": "integer"}} if procedure.per_session else {}
    members = {
        name: shapes.of(it.annotation, procedure.name, procedure.function)
        for name, it in procedure.params.items()
    }
    return described(closed_object(session | members, procedure.optional), procedure.function)


def _request(procedure: Procedure, *, from_client: bool) -> Schema:
    name = procedure.name
    members = {"method": {"const": name}, "jsonrpc": _VERSION, "id": _ID}
    needs_params = procedure.per_session or [*procedure.params] != procedure.optional
    optional = [] if not from_client else ["id"] if needs_params else ["id", "params"]
    return closed_object({**members, "params": ref(f"{name}.params")}, optional)


def _any_error() -> Schema:
    members = {"code": {"type": "integer"}, "message": {"type": "string"}, "data": {}}
    return closed_object(members, optional=["data"])


def _server_error() -> Schema:
    data: Schema = {"type": {"enum": list(CODES)}, "awaiting": {"type": "string"}}
    data["seen_by"] = {"type": "array", "items": {"type": "string"}}
    members: Schema = {
        "code": {"enum": list(CODES.values())},
        "message": {"type": "string"},
        "data": closed_object(data, optional=["awaiting", "seen_by"]),
    }
    return {"description": "The `error` of a Failure from the server.", **closed_object(members)}
