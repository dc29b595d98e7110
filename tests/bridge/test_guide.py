"""The guide to the protocol says what the server does."""

import json
import re
from pathlib import Path

from eventcore._bridge.errors import CODES
from eventcore._bridge.server import server_procedures

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ["guides/other-languages.md", "reference/protocol.md"]
GUIDE = "".join((DOCS / it).read_text("utf-8") for it in PAGES)


def test_its_conversation_takes_place(connect):
    client, lines = connect("eia"), re.findall(r"^(-->|<--) (.*)", GUIDE, re.MULTILINE)
    assert lines
    for arrow, line in lines:
        if arrow == "-->":
            client.write(line.encode())
        else:
            heard = json.dumps(client.receive(), separators=(",", ":"))
            assert re.fullmatch(re.escape(line).replace(re.escape("..."), ".*"), heard)


def test_it_lists_every_method_with_its_parameters(game_called):
    listed = {}
    for names, params in re.findall(r"^\| (`.*?) \|(.*?)\| .* \|$", GUIDE, re.MULTILINE):
        listed |= dict.fromkeys(re.findall(r"`(\w+)`", names), re.findall(r"`(.*?)`", params))
    assert listed == {
        name: [it + "?" * (it in method.optional) for it in method.params if it != "session"]
        for name, method in server_procedures(game_called("harbour")).items()
        if "." not in name
    }


def test_it_lists_every_error():
    rows = re.findall(r"^\| (-?\d+) \| `(\w+)` \|", GUIDE, re.MULTILINE)
    assert {name: int(code) for code, name in rows} == CODES
