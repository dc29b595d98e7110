"""A server for `robber.py`. Each request is one SQLite transaction, with the board and the game."""

import secrets
from contextlib import asynccontextmanager

import aiosqlite
import robber
from fastapi import FastAPI, HTTPException

import eventcore as ec
from eventcore.aio import AsyncSession

app, GAME = FastAPI(), ec.load_game(plugins=[robber])
TABLES = """
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, state);
CREATE TABLE IF NOT EXISTS seats (token PRIMARY KEY, game, player);
CREATE TABLE IF NOT EXISTS log (game, number, line, PRIMARY KEY (game, number));
CREATE TABLE IF NOT EXISTS cards (game, player, card, count, PRIMARY KEY (game, player, card));
"""


class Hands:
    def __init__(self, db, game):
        self.db, self.game = db, game

    async def hand(self, player):
        query = "SELECT card, count FROM cards WHERE game = ? AND player = ? ORDER BY card"
        rows = await self.db.execute_fetchall(query, [self.game, player])
        return [card for card, count in rows for _ in range(count)]

    async def apply(self, effect):
        add = "INSERT INTO cards VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1"
        take = "UPDATE cards SET count = count - 1 WHERE game = ? AND player = ? AND card = ?"
        match effect:
            case robber.Gain(player, card):
                await self.db.execute(add, [self.game, player, card])
            case robber.Steal(thief, victim, card):
                await self.db.execute(take, [self.game, victim, card])
                await self.db.execute(add, [self.game, thief, card])


@asynccontextmanager
async def transaction():
    async with aiosqlite.connect("robber.db", timeout=30, isolation_level=None) as db:
        await db.executescript(f"{TABLES} BEGIN IMMEDIATE")  # Other requests wait here.
        try:
            yield db
        except ec.EventcoreError as error:
            raise HTTPException(409, str(error)) if error.is_seen_by(None) else error from None
        await db.commit()


@asynccontextmanager
async def seat(token):
    """Load the session with its latest records, let a player move, and commit all or nothing."""
    async with transaction() as db:
        query = "SELECT game, player, state FROM seats JOIN games ON game = id WHERE token = ?"
        if not (rows := await db.execute_fetchall(query, [token])):
            raise HTTPException(404)
        [(game, player, state)] = rows
        query = "SELECT number, line FROM log WHERE game = ? ORDER BY number DESC LIMIT 50"
        log = dict(reversed(await db.execute_fetchall(query, [game])))
        save = ec.join_save(state, log.values(), start=min(log, default=0))
        session = AsyncSession.loads(save, game=GAME, world=Hands(db, game))
        stored = max(log, default=-1) + 1
        yield session, player
        lines = [(game, *it) for it in enumerate(session.sealed_lines(stored), stored)]
        await db.executemany("INSERT INTO log VALUES (?, ?, ?)", lines)
        await db.execute("REPLACE INTO games VALUES (?, ?)", [game, session.dumps(log=False)])


@app.post("/games")
async def new_game(players: list[str]):
    async with transaction() as db:
        session = AsyncSession(GAME, world=Hands(db, None), players=players)
        game = await db.execute("INSERT INTO games VALUES (NULL, ?)", [session.dumps(log=False)])
        seats = [(secrets.token_urlsafe(), game.lastrowid, it) for it in session.players]
        await db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
    return {player: token for token, _, player in seats}


@app.get("/seats/{token}")
async def view(token: str):
    async with seat(token) as (session, player):
        return {**session.view(player).to_data(), "hand": await session.world.hand(player)}


@app.post("/seats/{token}/turns/{turn}")
async def play(token: str, turn: int):
    async with seat(token) as (session, _):
        if session.turn == turn and not session.pending:  # A second click does nothing.
            await session.play_turn()


@app.post("/seats/{token}/decisions/{id}")
async def decide(token: str, id: int, answer: str):
    async with seat(token) as (session, player):
        await session.answer(id, answer, player=player)
