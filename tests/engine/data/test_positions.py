import enum
import json
from collections import defaultdict
from collections.abc import Mapping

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
    with pytest.raises(ec.WorldError, match=r"gone\.json: (No such file|File not found)"):
        Chart.load(tmp_path / "gone.json")
    with pytest.raises(ec.WorldError, match="folder"):
        Chart.load(tmp_path)


def test_what_a_paste_or_a_spreadsheet_adds_does_not_count(tmp_path):
    ports = {"A\u030abo\u00a0Bay\u200b": {"sea": "North\u00a0Sea", "home_ships": 3.0}}
    (tmp_path / "w.json").write_text(json.dumps({"ports": ports}))
    chart = Chart.load(tmp_path / "w.json")
    assert chart == Chart({"Åbo Bay": Port(Sea.NORTH, 3)})
    assert type(chart.ports["Åbo Bay"].home_ships) is int


@attrs.define
class Lake(ec.ReferenceWorld):
    boats: list[str] = attrs.Factory(list)

    @classmethod
    def demo(cls):
        return cls(["Swallow"])


@pytest.mark.parametrize(
    ("name", "text"),
    [("w.toml", ""), ("w.toml", "# boats\n"), ("w.json", "\ufeff \n"), ("w.json", "{}")],
)
def test_an_empty_file_is_not_an_empty_board(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(ec.WorldError, match="it is empty"):
        Lake.load(tmp_path / name)


@attrs.frozen
class Route:
    stops: tuple[str, ...]
    tolls: Mapping[str, int]


@attrs.frozen
class Ledger:
    debts: list[int]


@attrs.define
class Atlas(ec.ReferenceWorld):
    ports: dict[str, Port]
    routes: list[Route]
    ledgers: tuple[Ledger, ...]
    cargo: dict[str, dict[str, int]] | None
    closed: set[str]
    notes: object


def test_a_copy_shares_only_what_cannot_change():
    def atlas():
        route, cargo = Route(("A",), {"A": 1}), defaultdict(dict, A={"salt": 1})
        return Atlas({"A": Port(Sea.NORTH)}, [route], (Ledger([1]),), cargo, {"A"}, [[]])

    original = atlas()
    twin = original.copy()
    assert twin == original
    assert twin.routes[0] is original.routes[0]
    twin.ports["A"].home_ships += 1
    twin.routes.clear()
    twin.ledgers[0].debts.append(2)
    twin.cargo["A"]["salt"] += 1
    twin.cargo["B"]["tar"] = 1
    twin.closed.clear()
    twin.notes[0].append("wet")
    assert original == atlas()


def test_a_copy_keeps_attributes_that_are_not_fields():
    @attrs.define(slots=False)
    class Noted(ec.ReferenceWorld):
        pass

    lake = Noted()
    lake.notes = ["calm"]
    lake.copy().notes.append("rough")
    assert lake.copy().notes == ["calm"]


def test_names_are_respelled():
    ports = ec.Names(["St. Petersburg", "Åbo"], "port")
    assert ports.find("st petersburg", "here") == "St. Petersburg"
    assert ports.find_keys({"A\u030aBO": 1}, "here") == {"Åbo": 1}
    assert ports.spell_keys({"åbo": 1, "Riga": 2}, "here") == {"Åbo": 1, "Riga": 2}
    assert ec.Names(Sea).find("north-sea", "here") is Sea.NORTH


@pytest.mark.parametrize(
    ("check", "message"),
    [
        (lambda it: it.find("Rigga", "here"), "Unknown port 'Rigga'. Did you mean 'Riga'"),
        (lambda it: it.find_all(["riga", "RIGA"], "here"), "'Riga' is given twice"),
        (lambda it: it.spell_all(["Kiel", "kiel"], "here"), "'kiel' is given twice"),
        (lambda it: it.spell_all(["?"], "here"), "'.' is no usable name"),
        (lambda it: it.spell_all(["a\x1b"], "here"), ".* is no usable name"),
        (lambda it: it.spell_all(["a" * 101], "here"), ".* is no usable name"),
        (lambda it: ec.check_number(-1, "here"), "-1 is below 0"),
        (lambda it: ec.check_number(4, "here", -3, 3), "4 is above 3"),
    ],
)
def test_a_bad_name_or_number_is_refused_with_its_place(check, message):
    with pytest.raises(ec.WorldError, match=f"^here: {message}"):
        check(ec.Names(["Riga"], "port"))
