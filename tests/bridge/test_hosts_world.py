"""Players, secret effects and large ids, through the protocol."""

import json
import shlex
import subprocess
from pathlib import Path

import tavern
from browsing import program
from commands import EVENTCORE

PLAYERS = ["Alice", "Bo", "Cy"]
CLIENT = Path(__file__).parents[2] / "docs" / "examples" / "node" / "client.mjs"
SCRIPT = """
const { Client } = await import(process.argv[1]);
const user = 2n ** 63n - 1n, effects = [];
const client = new Client(process.argv[2], (method, params) =>
  method === "world.regular" ? `${user}` : void effects.push(params.effect));
const { session } = await client.call("new", { world: "client" });
const [decision] = (await client.call("trigger", { session, event: "toast" })).pending;
const answer = decision.options.find((it) => BigInt(it) === user - 1n);
const { records } = await client.call("answer", { session, decision: decision.id, answer });
const bill = JSON.parse(process.argv[3]);
await client.call("notify", { session, signal: { type: "ordered", bill } });
console.log(JSON.stringify([decision.player, records.map((it) => it.text), effects]));
await client.close();
"""
BILL = {
    "type": "bill",
    "user": "18446744073709551615",
    "order": "00000000-0000-0000-0000-000000000007",
    "day": "1805-12-02",
    "time": "1805-12-02T08:30:00",
    "price": "0.10",
}


def test_ids_reach_javascript_and_come_back_unharmed(tmp_path):
    (command := tmp_path / "eventcore").write_text(
        f'#!/bin/sh\nexec {shlex.join(EVENTCORE)} "$@" --players Alice,Bo\n'
    )
    command.chmod(0o755)
    node = [program("node"), "--input-type=module", "--eval", SCRIPT]
    arguments = [CLIENT.as_uri(), tavern.__file__, json.dumps(BILL)]
    player, lines, effects = json.loads(
        subprocess.check_output([*node, *arguments], env={"PATH": str(tmp_path)})
    )
    assert (player, effects) == ("Bo", [BILL])
    assert "To 9223372036854775806!" in lines


def test_the_schema_says_that_a_plugins_numbers_may_be_text(connect, contract_of):
    client, contract = connect("tavern"), contract_of("tavern")
    client.handlers = {"world.regular": lambda session: str(2**63), "world.apply": lambda **_: None}
    client.call("new", world="client", players=PLAYERS, decider="random")
    client.call("play_turn", session=1)
    client.call("notify", session=1, signal={"type": "ordered", "bill": BILL})
    contract.check_talk(client.talk)
    defined = contract.document["$defs"]
    assert defined["Effect.bill"]["properties"]["user"] == {"$ref": "#/$defs/Integer"}
    assert defined["Status"]["properties"]["turn"] == {"type": "integer"}
    assert "it is text" in defined["Integer"]["description"]
    assert [contract.allows(it, "Integer") for it in (7, "7", str(2**63))] == [True, False, True]


def test_a_session_has_its_own_players(connect):
    client = connect()
    client.call("new", players=["cy", "ada"])
    assert client.call("game")["players"] == ["Ada", "Bo", "Cy"]
    assert client.call("game", session=1)["players"] == ["Cy", "Ada"]
    assert client.error("view", session=1, player="Bo").startswith("InputError")
    assert client.error("new", players=["Alice"]).startswith("InputError")


def test_a_secret_effect_reaches_the_client_but_no_outsider(connect, contract_of):
    client, effects = connect("tavern"), []
    client.handlers = {"world.apply": lambda **_: client.refuse("no ducats")}
    client.call("new", world="client", players=PLAYERS, rolls=[3])
    error = client.reply_to("trigger", session=1, event="bribe")["error"]
    assert ("73" in error["message"], error["data"]["seen_by"]) == (True, [])
    assert "seen_by" not in client.reply_to("trigger", session=1, event="bribes")["error"]["data"]
    client.handlers = {"world.apply": lambda session, effect, text: effects.append(text)}
    client.call("proceed", session=1)
    assert effects == ["Bo is slipped 73 ducats."]
    seen = [client.call("view", session=1, player=it)["log"][-1]["kind"] for it in PLAYERS]
    assert seen == ["effect", "effect", "hidden"]
    contract_of("tavern").check_talk(client.talk)
