"""A client of the protocol, and the check that what it hears and says meets the schema."""

import json
import socket
import threading
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import eventcore as ec
import harbour
import tavern
from eventcore._bridge.lines import MAX_LINE_BYTES, Lines
from eventcore._bridge.schema import schema_of
from eventcore._bridge.server import Server


@cache
def _game(name):
    unpackaged = {"harbour": [harbour], "bazaar": [Path(__file__).with_name("bazaar.py")]}
    unpackaged["tavern"] = [tavern]
    unpackaged |= {
        it.stem: [it] for it in Path(__file__).parents[2].glob("docs/examples/recipes/*")
    }
    return ec.load_game(name, plugins=unpackaged.get(name, []))


class Contract:
    """A game's schema."""

    def __init__(self, document):
        self.document = document
        self._validator = Draft202012Validator(document)

    def _of(self, name):
        return (
            self._validator.evolve(schema=self.document["$defs"][name]) if name else self._validator
        )

    def allows(self, data, name=None):
        return self._of(name).is_valid(data)

    def check(self, data, name=None):
        self._of(name).validate(data)

    def check_talk(self, talk):
        """Check each (sender, message), and each reply against the method that it answers."""
        methods, checked = {}, set()
        for sender, message in talk:
            if "method" in message:
                methods[sender, message.get("id")] = message["method"]
                part, name = {**message, "id": 0}, f"{sender.title()}Request"
            elif "result" in message:
                asker = "client" if sender == "server" else "server"
                part, name = message["result"], f"{methods[asker, message['id']]}.result"
            else:
                part, name = message["error"], "ServerError" if sender == "server" else None
            # Messages that differ only in their id meet the schema alike.
            if (key := json.dumps([name, {**message, "id": 0}])) not in checked:
                checked.add(key)
                self.check(message)
                if name:
                    self.check(part, name)


@cache
def _contract(name):
    return Contract(json.loads(json.dumps(schema_of(_game(name)))))


class Failure(Exception):
    """An error reply."""


class Client:
    """Talks to a server on a thread. `handlers` answer its requests, by method."""

    def __init__(self, game, limit):
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(30)
        self._replies = self._socket.makefile("rb")
        self._ids = count(1)
        self.handlers = {}
        self.talk = []

        def serve():
            with theirs, theirs.makefile("rb") as source, theirs.makefile("wb") as sink:
                Server(game, Lines(source, sink, limit)).run()

        self._thread = threading.Thread(target=serve)
        self._thread.start()

    def hang_up(self):
        self._replies.close()
        self._socket.close()
        self._thread.join(30)
        assert not self._thread.is_alive()

    def write(self, line):
        self._socket.sendall(line + b"\n")

    def send(self, **fields):
        self.talk.append(("client", {"jsonrpc": "2.0", **fields}))
        self.write(json.dumps(self.talk[-1][1]).encode())

    def receive(self):
        data = json.loads(self._replies.readline())
        self.talk += [("server", it) for it in (data if isinstance(data, list) else [data])]
        return data

    def reply_to(self, method, /, **params):
        id = next(self._ids)
        self.send(id=id, method=method, params=params)
        while "method" in (message := self.receive()):
            try:
                result = self.handlers[message["method"]](**message["params"])
            except Failure as failure:
                self.send(id=message["id"], error={"code": 1, "message": str(failure)})
            else:
                self.send(id=message["id"], result=result)
        assert message["id"] == id
        return message

    def call(self, method, /, **params):
        reply = self.reply_to(method, **params)
        assert "result" in reply, reply
        return reply["result"]

    def error(self, method, /, **params):
        """The error that a call gets, as "Type: message"."""
        error = self.reply_to(method, **params)["error"]
        return f"{error['data']['type']}: {error['message']}"

    @staticmethod
    def refuse(message):
        """From a handler, reply with an error."""
        raise Failure(message)


@pytest.fixture(scope="session")
def game_called():
    return _game


@pytest.fixture(scope="session")
def contract_of():
    return _contract


@pytest.fixture
def connect():
    clients = []

    def connect(name="harbour", limit=MAX_LINE_BYTES):
        clients.append(Client(_game(name), limit))
        return clients[-1]

    yield connect
    for client in clients:
        client.hang_up()
