"""The manual's FastAPI host, played from three clients and killed in the middle of moves."""

import asyncio
import json
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

import eventcore as ec

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It hands a socket to a process")

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PLAYERS = ["Alice", "Bo", "Cy"]
SERVER = """
import os, pathlib, secrets, signal, socket, sys
import aiosqlite, uvicorn
sys.path.insert(0, sys.argv[1])
from async_host import app

def dying(method):
    async def call(db, sql="COMMIT", *more):
        result = await (method(db, sql, *more) if more else method(db))
        if (order := pathlib.Path("die after")).exists() and sql.startswith(order.read_text()):
            order.unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        return result
    return call

aiosqlite.Connection.execute = dying(aiosqlite.Connection.execute)
aiosqlite.Connection.commit = dying(aiosqlite.Connection.commit)
secrets.token_hex = lambda size: "a seed"
server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
server.run([socket.socket(fileno=int(sys.argv[2]))])
"""


class Server:
    def __init__(self, folder, listener):
        self.folder, self.listener = folder, listener
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.start()

    def start(self):
        descriptor = self.listener.fileno()
        command = [sys.executable, "-c", SERVER, EXAMPLES, str(descriptor)]
        self.process = subprocess.Popen(command, cwd=self.folder, pass_fds=[descriptor])

    def client(self, path=""):
        return httpx.AsyncClient(base_url=self.url + path, trust_env=False, timeout=60)


@pytest.fixture
def server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = Server(tmp_path, listener)
        yield server
        server.process.kill()
        server.process.wait()


class Hands:
    """The same board in memory, for a game that nothing disturbs."""

    def __init__(self):
        self.cards = {it: [] for it in PLAYERS}

    def hand(self, player):
        return sorted(self.cards[player])

    def apply(self, effect):
        if effect.saved_as == "steal":
            self.cards[effect.victim].remove(effect.card)
        self.cards[getattr(effect, "thief", None) or effect.player].append(effect.card)


async def test_three_clients_and_three_kills_give_the_undisturbed_game(server):
    game, hands = ec.load_game(plugins=[EXAMPLES / "robber.py"]), Hands()
    expected = ec.Session(game, seed="a seed", world=hands, players=PLAYERS)
    async with server.client() as client:
        assert (await client.post("/games", json=["Bo", "bo"])).status_code == 409
        assert (await client.get("/seats/nobody")).status_code == 404
        tokens = (await client.post("/games", json=PLAYERS)).json()

    async def send(player, method, path="", **params):
        async with server.client() as client:
            return await client.request(method, f"/seats/{tokens[player]}{path}", params=params)

    async def compare_views():
        for player in PLAYERS:
            seen = (await send(player, "GET")).json()
            view = expected.view(player, since=max(len(expected.log) - 50, 0)).to_data()
            assert seen == json.loads(json.dumps({**view, "hand": hands.hand(player)}))

    # Halfway through the steal, with all written but not committed, and before the reply.
    kills = ["UPDATE cards", "REPLACE INTO games", "COMMIT"]
    while kills:
        clicks = (send(it, "POST", f"/turns/{expected.turn}") for it in PLAYERS)
        assert [it.status_code for it in await asyncio.gather(*clicks)] == [200] * 3
        expected.play_turn()
        for decision in expected.pending:
            path, thief, victim = f"/decisions/{decision.id}", decision.player, decision.options[0]
            assert (await send(victim, "POST", path, answer=victim)).status_code == 409
            (server.folder / "die after").write_text(last := kills.pop(0))
            with pytest.raises(httpx.TransportError):
                await send(thief, "POST", path, answer=victim)
            assert server.process.wait() == -9
            server.start()
            if last != "COMMIT":
                await compare_views()
            again = await send(thief, "POST", path, answer=victim)
            assert again.status_code == (409 if last == "COMMIT" else 200)
            expected.answer(decision.id, victim)
            await compare_views()

    with closing(sqlite3.connect(server.folder / "robber.db")) as db:
        [(state,)] = db.execute("SELECT state FROM games")
        lines = [line for (line,) in db.execute("SELECT line FROM log ORDER BY number")]
    assert ec.join_save(state, lines) == expected.dumps()
    assert len(lines) > 50
