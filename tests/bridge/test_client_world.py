"""A client that owns the world: its answers, its failures, and its calls from inside a request."""

import json

import pytest

import eventcore as ec
from eventcore._bridge.peer import MAX_OPEN_REQUESTS

SHIP = {"type": "ship-arrived", "owner": "Ada"}


@pytest.fixture
def client(connect):
    """Session 1 is on the client's `purses`."""
    client = connect()
    client.purses = {"Ada": 10, "Bo": 10, "Cy": 10}

    def apply(session, effect, text):
        client.purses[effect["player"]] += effect["amount"]

    client.handlers = {
        "world.traders": lambda session: list(client.purses),
        "world.coins": lambda session, player: client.purses[player],
        "world.apply": apply,
    }
    client.call("new", seed=1, world="client")
    return client


def test_the_game_equals_one_on_the_reference_world(client, game_called, contract_of):
    session = ec.Session(game_called("harbour"), seed=1, decider=lambda it: it.options[-1])

    def decide(session, decision):
        options = decision["options"]
        return options["high"] if isinstance(options, dict) else options[-1]

    client.handlers["decide"] = decide
    client.call("loads", save=client.call("dumps", session=1), world="client", decider="client")
    for _ in range(8):
        session.play_turn()
        client.call("play_turn", session=2)
    assert client.purses == session.world.purses
    assert client.call("log", session=2) == [
        json.loads(json.dumps(it.to_data())) for it in session.log
    ]
    assert any(message.get("method") == "decide" for _, message in client.talk)
    contract_of("harbour").check_talk(client.talk)


def test_an_effect_that_fails_is_delivered_once_even_after_a_save(client):
    apply = client.handlers["world.apply"]
    client.handlers["world.apply"] = lambda **_: client.refuse("The disk is full.")
    message = client.error("trigger", session=1, event="cargo-2")
    assert message.startswith("WorldError: The world could not apply Pay(")
    assert "The disk is full. The effect is kept" in message
    client.handlers["world.apply"] = apply
    client.call("loads", save=client.call("dumps", session=1), world="client")
    for _ in range(2):
        client.call("proceed", session=2)
        assert sum(client.purses.values()) == 32


def test_records_from_before_an_error_come_with_the_next_status(client):
    client.handlers["world.apply"] = lambda **_: client.refuse("No.")
    client.error("trigger", session=1, event="cargo-2")
    assert client.call("status", session=1)["records"] == client.call("log", session=1) != []
    assert client.call("status", session=1)["records"] == []


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (lambda client: client.refuse("Who?"), "could not answer world.traders: Who?"),
        (lambda client: "Ada", "world.traders: result: expected a list, found 'Ada'"),
        (lambda client: ["Ada", 7], "world.traders: result[1]: expected text, found 7"),
    ],
)
def test_a_bad_answer_is_a_world_error_and_nothing_is_lost(client, answer, expected):
    before = client.call("dumps", session=1)
    client.handlers["world.traders"] = lambda session: answer(client)
    message = client.error("play_turn", session=1)
    assert message.startswith("WorldError")
    assert expected in message
    assert client.call("dumps", session=1) == before


def test_a_decider_may_pass_fail_or_answer_wrongly(client):
    client.call("fork", session=1, decider="client")
    client.handlers["decide"] = lambda **_: client.refuse("Away")
    assert client.error("trigger", session=2, event="offer").startswith("AnswerError")
    client.handlers["decide"] = lambda **_: "maybe"
    assert "'maybe'" in client.error("trigger", session=2, event="offer")
    client.handlers["decide"] = lambda **_: None
    assert client.call("trigger", session=2, event="offer")["pending"][0]["options"] == [
        "yes",
        "no",
    ]


def test_a_world_that_changed_under_a_decision_is_restarted(client):
    [decision] = client.call("trigger", session=1, event="offer")["pending"]
    del client.purses["Cy"]
    message = client.error("answer", session=1, decision=decision["id"], answer="yes")
    assert message.startswith("WorldChangedError")
    assert client.call("restart_step", session=1)["draft"][0]["among"] == ["Ada", "Bo"]


def test_apply_may_send_a_signal_but_not_play(client):
    apply, inner = client.handlers["world.apply"], []

    def apply_and_report(**params):
        client.handlers["world.apply"] = apply
        inner.append(client.call("notify", session=1, signal=SHIP)["records"])
        inner.append(client.error("play_turn", session=1))

    client.call("trigger", session=1, event="tolls")
    client.handlers["world.apply"] = apply_and_report
    records = client.call("trigger", session=1, event="cargo-1")["records"]
    assert [record["kind"] for record in records] == ["event", "effect", "signal", "effect"]
    assert inner[0] == []
    assert "in the middle of a step" in inner[1]
    assert client.purses["Ada"] == 9


def test_a_fork_asks_under_its_own_id(client):
    client.call("fork", session=1)
    client.call("trigger", session=2, event="windfall")
    asked = [it for sender, it in client.talk if sender == "server" and "method" in it]
    assert {message["params"]["session"] for message in asked} == {2}
    assert "not played on a reference world" in client.error("position", session=2)


def test_a_garbled_reply_can_be_sent_again(client):
    client.send(id="go", method="trigger", params={"session": 1, "event": "windfall"})
    question = client.receive()
    client.write(b'{"jsonrpc": "2.0", "id": ')
    assert client.receive()["error"]["data"] == {"type": "ParseError", "awaiting": question["id"]}
    client.send(id=question["id"], result=["Bo"])
    assert client.receive()["method"] == "world.traders"


def test_a_reply_without_a_result_counts_as_null(client):
    client.call("trigger", session=1, event="tolls")
    client.send(id="go", method="notify", params={"session": 1, "signal": SHIP})
    client.send(id=client.receive()["id"])
    assert client.receive()["result"]["records"][-1]["text"] == "Ada gets -1 coins."


@pytest.fixture
def bazaar(connect):
    client = connect("bazaar")
    client.applied = []
    client.handlers = {
        "world.wares": lambda session: ["silk", "salt"],
        "world.prices": lambda session, wares: dict.fromkeys(wares, 2.5),
        "world.status": lambda **_: {"rank": 1, "patron": {"rank": 2}},
        "world.apply": lambda **params: client.applied.append(params),
    }
    client.call("new", world="client")
    return client


def test_every_kind_of_type_crosses(bazaar, contract_of):
    bazaar.call("trigger", session=1, event="caravan")
    [asked] = [it["params"] for _, it in bazaar.talk if it.get("method") == "world.status"]
    assert asked == {"session": 1, "session_": 7, "stalls": ["a", "b"], "far": False}
    effect = {
        "type": "deliver",
        "text": "hello",
        "wares": ["salt", "silk"],
        "prices": {"silk": 2.5, "salt": 2.5},
        "rows": {"-1": ["salt", 2]},
        "status": {"rank": 1, "patron": {"rank": 2, "patron": None}},
        "hurry": None,
    }
    assert bazaar.applied == [{"session": 1, "effect": effect, "text": "A caravan delivers."}]
    bazaar.call("notify", session=1, signal={"type": "sold", "ware": "silk"})
    spots = bazaar.call("query.spots", session=1, stalls=["x", "y"])
    assert spots == [{"row": 0, "stall": "x"}, {"row": 1, "stall": "y"}]
    contract_of("bazaar").check_talk(bazaar.talk)


def test_a_query_reads_the_clients_world_and_what_is_in_force(bazaar, contract_of):
    assert bazaar.call("game")["queries"] == ["price", "spots"]
    bazaar.call("trigger", session=1, event="caravan")
    assert bazaar.call("query.price", session=1, ware="silk", count=2) == 2.5 * 2 - 1
    [voucher] = bazaar.call("in_force", session=1)
    bazaar.call("use", session=1, value=voucher["value"])
    assert bazaar.call("query.price", session=1, ware="silk", extras={"tip": 1}) == 2.5 + 1
    contract_of("bazaar").check_talk(bazaar.talk)
    assert "expected one of 'silk', 'salt'" in bazaar.error("query.price", session=1, ware="tea")


def test_an_outer_reply_may_overtake_an_inner_one(bazaar):
    price = {"session": 1, "ware": "silk"}
    bazaar.send(id="outer", method="query.price", params=price)
    outer = bazaar.receive()
    bazaar.send(id="inner", method="query.price", params=price)
    inner = bazaar.receive()
    bazaar.send(id=outer["id"], result={"silk": 1})
    bazaar.send(id=inner["id"], result={"silk": 2})
    replies = [bazaar.receive(), bazaar.receive()]
    assert {reply["id"]: reply["result"] for reply in replies} == {"outer": 1, "inner": 2}


def test_requests_inside_requests_end_at_a_limit(bazaar):
    replies = []

    def prices(session, wares):
        replies.append(bazaar.reply_to("query.price", session=1, ware="silk"))
        return {"silk": 1}

    bazaar.handlers["world.prices"] = prices
    assert bazaar.call("query.price", session=1, ware="silk") == 1
    assert ["error" in it for it in replies] == [True] + [False] * (MAX_OPEN_REQUESTS - 1)


def test_a_query_that_needs_an_absent_question_names_it(bazaar):
    session = bazaar.call("new", world="client", questions=[], missing="skip")["session"]
    assert "needs a board that answers" in bazaar.error("query.price", session=session, ware="silk")
