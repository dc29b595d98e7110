import enum

import attrs
import pytest

import eventcore as ec


class Sea(enum.StrEnum):
    NORTH = "North Sea"


@attrs.define
class Port:
    sea: Sea
    home_ships: int = 0


@attrs.define
class Chart(ec.ReferenceWorld):
    ports: dict[str, Port]
    closed: frozenset[str] = frozenset()

    def check(self):
        for name in self.closed:
            ec.find_name(name, self.ports, "port")


CHART = Chart({"Åbo": Port(Sea.NORTH, 2)}, frozenset({"Åbo"}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("w.json", CHART.dumps()),
        (
            "w.json",
            '{"Ports": {" Åbo": {"SEA": "north sea ", "Home ships": 2}}, "closed": ["Åbo "]}',
        ),
        ("w.TOML", 'closed = ["Åbo"]\n[ports."Åbo"]\nsea = "North Sea"\nhome_ships = 2\n'),
    ],
)
def test_a_position_reads_as_people_save_it(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert Chart.load(tmp_path / name) == CHART


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{}", r"\$\.ports: this field is missing"),
        ('{"ports": []}', r"\$\.ports: expected an object, found a list"),
        ('{"ports": {"A": {"sea": "Nort Sea"}}}', r"\['A'\]\.sea: .*Did you mean 'North Sea'"),
        ('{"ports": {"A": {"sea": "North Sea", "home_ships": "2"}}}', "expected a whole number"),
        ('{"ports": {}, "closed": ["B"]}', "Unknown port 'B'"),
        (" " * (8 * 2**20 + 1), "over the limit of 8 MiB"),
    ],
    ids=lambda it: it[:30],
)
def test_a_bad_position_names_the_file_and_the_place(tmp_path, text, message):
    (tmp_path / "w.json").write_text(text)
    with pytest.raises(ec.WorldError, match=rf"w\.json: .*{message}"):
        Chart.load(tmp_path / "w.json")


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(ec.WorldError, match="No such file"):
        Chart.load(tmp_path / "gone.json")
    with pytest.raises(ec.WorldError, match="folder"):
        Chart.load(tmp_path)
