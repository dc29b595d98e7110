"""A session over the protocol is the session that a Python host has."""

import json

import pytest

import eventcore as ec
from eventcore._bridge import sessions
from eventcore._bridge.hosted import Status
from eventcore._bridge.server import server_procedures
from eventcore._bridge.sessions import About

GAMES = ["eia", "global40", "america_deck", "eu_period6"]


def data(records):
    return json.loads(json.dumps([record.to_data() for record in records]))


def first_option(decision):
    options = decision["options"]
    return options["low"] if isinstance(options, dict) else options[0]


def test_every_public_name_of_session_is_offered(game):
    offered = {*server_procedures(game), *Status.__annotations__, *About.__annotations__}
    renamed = {"world": "position", "option": "options"}
    renamed |= dict.fromkeys(["decider", "dice", "observed"], "configure")
    public = {renamed.get(name, name) for name in dir(ec.Session) if not name.startswith("_")}
    for_python_tools = {"listener", "table_weights", "translator"}
    assert public - offered == for_python_tools


@pytest.mark.parametrize("name", ["harbour", *GAMES])
def test_a_game_equals_one_played_in_python(name, connect, game_called, contract_of):
    session = ec.Session(game_called(name), seed=5, decider=lambda it: it.options[0])
    client, records = connect(name), []
    status = client.call("new", seed=5)
    for _ in range(3):
        session.play_turn()
        status = client.call("play_turn", session=1)
        records += status["records"]
        while status["pending"]:
            decision = status["pending"][0]
            answer = first_option(decision)
            status = client.call("answer", session=1, decision=decision["id"], answer=answer)
            records += status["records"]
    assert records == data(session.log) != []
    assert (status["turn"], status["date"], status["phase"]) == (4, session.date, None)
    assert client.call("dumps", session=1) == session.dumps()
    assert client.call("position", session=1) == json.loads(session.world.dumps())
    assert len(client.call("in_force", session=1)) == len(session.view().in_force)
    contract_of(name).check_talk(client.talk)


def test_the_game_describes_itself(connect, contract_of):
    client = connect()
    about = client.call("game")
    assert about["players"] == ["Ada", "Bo", "Cy"]
    assert about["options"] == {"double": False}
    assert about["phases"] == ["dawn", "market", "audit", "dusk"]
    assert about["questions"] == ["traders", "coins"]
    contract_of("harbour").check_talk(client.talk)


def test_a_save_in_the_middle_of_a_decision_resumes_on_another_server(connect, contract_of):
    first, second = connect(), connect()
    first.call("new", seed=1)
    waiting = first.call("trigger", session=1, event="Offer")
    assert [record["kind"] for record in waiting["draft"]] == ["pick"]
    resumed = second.call("loads", save=first.call("dumps", session=1))
    assert resumed == {**waiting, "records": []}
    answer = {"session": 1, "decision": waiting["pending"][0]["id"], "answer": True}
    assert second.call("answer", **answer) == first.call("answer", **answer)
    assert second.error("answer", **answer).startswith("AnswerError: Decision 1 is not pending")
    assert second.call("log", session=1, start=-1)[0]["kind"] == "began"
    contract_of("harbour").check_talk(second.talk)


def test_views_keep_secrets(connect, game_called, contract_of):
    client, session = connect(), ec.Session(game_called("harbour"), seed=1)
    client.call("new", seed=1)
    for event in ("tolls", "auction"):
        session.trigger(event)
        client.call("trigger", session=1, event=event)
    for decision in session.pending:
        session.answer(decision.id, 3)
        client.call("answer", session=1, decision=decision.id, answer=3)
    view = client.call("view", session=1, player="bo")
    assert [it["answer"] for it in view["log"] if it["kind"] == "decision"] == [None, 3, None]
    assert view == json.loads(json.dumps(session.view("Bo").to_data()))
    contract_of("harbour").check_talk(client.talk)


def test_a_fork_repeats_the_rolls_unless_it_has_a_seed(connect):
    client = connect()
    client.call("new", seed=1, decider="random")
    forks = [client.call("fork", session=1, **it)["session"] for it in ({}, {"seed": "other"})]
    for session in (1, *forks):
        for _ in range(5):
            assert client.call("play_turn", session=session)["pending"] == []
    original, same, other = (client.call("log", session=it) for it in (1, *forks))
    assert original == same != other


def test_signals_lasting_values_and_the_reference_world(connect, contract_of):
    client = connect()
    client.call("new", position={"purses": {"Ada": 3}})
    client.call("trigger", session=1, event="tolls")
    assert client.call("in_force", session=1, type="loan") == []
    [toll] = client.call("in_force", session=1, type="toll")
    assert toll["value"] == {"type": "toll", "amount": 1}
    assert toll["text"].startswith("Each ship pays 1 (until the end of the audit phase")
    client.call("notify", session=1, signal={"type": "ship-arrived", "owner": "Ada"})
    client.call("world.apply", session=1, effect={"type": "pay", "player": "Ada", "amount": 5})
    assert client.call("world.coins", session=1, player="Ada") == 3 - 1 + 5
    assert "KeyError: 'Bo'" in client.error("world.coins", session=1, player="Bo")
    assert client.call("advance", session=1, to="dawn")["phase"] == "dawn"
    contract_of("harbour").check_talk(client.talk)


def test_words_scripted_rolls_and_physical_dice(connect, contract_of):
    client = connect()
    client.call("new", rolls=[1], dice="physical", position={"purses": {"Ada": 0}})
    [word] = client.call("add_word", session=1, player="ada", word="plum")["records"]
    assert (word["player"], word["word"]) == ("Ada", "plum")
    [roll] = client.call("advance", session=1)["pending"]
    assert (roll["player"], roll["kind"], roll["options"]) == ("table", "roll", [1, 2, 3, 4, 5, 6])
    client.call("answer", session=1, decision=roll["id"], answer=4)
    assert client.call("position", session=1) == {"purses": {"Ada": 4}}
    contract_of("harbour").check_talk(client.talk)


def test_sessions_are_limited_and_can_be_closed(connect, monkeypatch):
    monkeypatch.setattr(sessions, "MAX_SESSIONS", 2)
    client = connect()
    client.call("new")
    client.call("new")
    assert "limit" in client.error("fork", session=1)
    assert client.call("close", session=1) is None
    assert client.error("status", session=1).startswith("InputError: No session 1 is open")
    assert client.call("new")["session"] == 3


@pytest.mark.parametrize(
    ("method", "params", "expected"),
    [
        ("play-trun", {}, "MethodNotFound: Unknown method 'play-trun'. Did you mean 'play_turn'?"),
        ("advance", {}, "InvalidParams: Cannot call advance: params.session: this parameter is m"),
        ("advance", {"session": "1"}, "params.session: expected a whole number, found '1'"),
        ("advance", {"session": 1, "too": 1}, "unknown parameter 'too'"),
        ("advance", {"session": 1, "to": "noon"}, "InputError: Unknown phase 'noon'"),
        ("notify", {"session": 1, "signal": {"type": "ship"}}, "Unknown signal type 'ship'"),
        ("notify", {"session": 1, "signal": {"type": "ship-arrived"}}, "params.signal.owner"),
        ("use", {"session": 1, "value": {"type": "toll"}}, "is not in force"),
        ("in_force", {"session": 1, "type": "tax"}, "Unknown lasting type 'tax'"),
        ("restart_step", {"session": 1}, "InputError: No step is waiting"),
        ("loads", {"save": "{"}, "SaveError: Cannot load the save: it is cut short"),
        ("new", {"world": "client", "position": {}}, "A position is for the reference world"),
        ("new", {"position": {"purses": {"Ada": "3"}}}, "params.position.purses['Ada']"),
    ],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(method, params, expected, connect):
    client = connect()
    client.call("new")
    before = client.call("dumps", session=1)
    assert expected in client.error(method, **params)
    assert client.call("dumps", session=1) == before


@pytest.mark.parametrize("name", ["market", "draft", "panic", "mean_time", "dice_pool"])
def test_zones_subjects_and_chances_meet_the_schema(name, connect, game_called, contract_of):
    session = ec.Session(game_called(name), seed=5, decider=lambda it: it.options[0])
    client = connect(name)
    client.call("new", seed=5)
    for _ in range(6):
        session.play_turn()
        status = client.call("play_turn", session=1)
        while pending := status["pending"]:
            client.call("view", session=1, player=pending[0]["player"])
            answer = first_option(pending[0])
            status = client.call("answer", session=1, decision=pending[0]["id"], answer=answer)
    assert client.call("view", session=1) == session.view().to_data()
    contract_of(name).check_talk(client.talk)


def test_a_client_names_subjects_zones_and_cards(connect, contract_of):
    client = connect("market")
    client.call("new", seed=5)
    debt = {"type": "debt", "card": {"event": "tea", "back": None}, "price": 2}
    verbs = [
        {"verb": "deal", "deck": "wares", "player": "market"},
        {"verb": "begin", "value": debt},
    ]
    client.call("ruling", session=1, why="A loan", verbs=verbs)
    status = client.call("trigger", session=1, event="salt", subject="Ada")
    assert status["records"][-1]["text"] == "Salt: Ada"
    view = client.call("view", session=1)
    assert len(view["decks"]["wares"]["zones"][0]["cards"]) == 4 + 1
    assert view["in_force"][0]["text"] == "Ada owes 2 for the Tea."
    contract_of("market").check_talk(client.talk)
