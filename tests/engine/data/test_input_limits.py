"""Any file within the limit on its size loads, or is refused, in a bounded amount of memory."""

import json
import subprocess
import sys

import attrs
import pytest

import eventcore as ec

LOAD = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
import attrs
import eventcore as ec

@attrs.define
class Port:
    name: str

@attrs.define
class Coast(ec.ReferenceWorld):
    ports: list[Port]

try:
    if "world" in sys.argv[1]:
        Coast.load(sys.argv[1])
    else:
        ec.Session.loads(open(sys.argv[1]).read())
except ec.EventcoreError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("name", "start", "item", "millions", "end", "message"),
    [
        ("save.json", '["', '\\"', 20, '"]', "save"),
        ("save.json", "[", "{},", 33, "0]", "limit of 12,000,000 values"),
        ("save.json", "[", "[[]],", 2, "0]", "limit of 3,000,000 lists and objects"),
        ("save.json", "{", '"k":0,', 1.1, '"":0}', "limit of 1,000,000 keys"),
        ("world.json", '{"ports": [', "{},", 2, "{}]}", "ports[0].name: this field is missing"),
        ("world.toml", "a", ".a", 0.1, " = 1", "nests deeper than the limit of 40"),
        ("world.toml", "a = ", "1", 0.01, "", "a number that is too long"),
        ("world.toml", "", "[[ports]]\n", 0.7, "", "limit of 300,000 values"),
    ],
)
@pytest.mark.posix
def test_a_dense_file_is_refused_within_a_gibibyte(
    tmp_path, name, start, item, millions, end, message
):
    (tmp_path / name).write_text(start + item * int(millions * 10**6) + end)
    result = subprocess.run(
        [sys.executable, "-c", LOAD, name], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    (tmp_path / name).unlink()
    assert message in result.stdout


@attrs.define
class Notes(ec.ReferenceWorld):
    lines: list[str]


def test_brackets_and_quotes_inside_text_are_not_nesting(tmp_path):
    lines = ["[" * 50, '"', "\\", '\\"' + "{" * 50, "", "\\\\", "]]"]
    (tmp_path / "w.json").write_text(json.dumps({"lines": lines}))
    assert Notes.load(tmp_path / "w.json").lines == lines


@attrs.frozen
class Doll(ec.Lasting):
    inside: "Doll | None" = None

    def __str__(self):
        return "A doll."


@pytest.mark.parametrize("depth", [25, 35, 38, 45])
def test_a_save_that_is_written_loads_again(playing, depth):
    doll = Doll()
    for _ in range(depth):
        doll = Doll(doll)
    session = playing(lambda ctx: ctx.begin(doll), types=[Doll])
    if depth == 25:
        session.trigger("it")
    else:
        with pytest.raises(ec.PluginError, match="nests deeper"):
            session.trigger("it")
    loaded = ec.Session.loads(session.dumps(), game=session.game)
    assert loaded.in_force(Doll) == [doll] * (depth == 25)


@attrs.define
class Granary(ec.ReferenceWorld):
    sacks: int = 0

    def check(self):
        ec.check_number(self.sacks, "sacks")

    def apply(self, effect): ...


def test_no_save_is_written_that_loading_would_refuse(plugin, monkeypatch):
    info, table = ec.GameInfo("toy", reference_world=Granary), ec.Table("t", "1d2", {(1, 2): None})
    game = ec.load_game(plugins=[plugin(info, tables=[table])])
    with pytest.raises(ec.SaveError, match="would not load again: sacks: -1 is below 0"):
        ec.Session(game, world=Granary(-1)).dumps()
    monkeypatch.setattr("eventcore._engine.saving.writing.MAX_SAVE_BYTES", 100)
    with pytest.raises(ec.SaveError, match="would not load again: it is over the limit"):
        ec.Session(game).dumps()
