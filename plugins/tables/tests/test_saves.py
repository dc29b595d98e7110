"""What a save notices in its files. Version 1.1.0 wrote those in saves/: never edit them."""

import io
import pickle
import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook

import eventcore as ec
from commands import fail, succeed

PINNED = Path(__file__).with_name("saves")
DECK = "Event,Cards\nRain,1\nSun,1\nFog,1\n"

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def workbook(text):
    book, packed = Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append(line.split(","))
    book.save(packed)
    return packed.getvalue()


def write(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name).parts[0]


def played(session, turns=0):
    for _ in range(turns):
        session.play_turn()
    return [it.title for it in session.log if isinstance(it, ec.records.Happened)]


def after_a_turn(*paths, base=None):
    session = ec.Session(ec.load_game(base, plugins=paths), seed=1)
    session.play_turn()
    return session.dumps()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("My deck.csv", DECK.replace("\n", "\r\n")),
        ("My deck.csv", "\ufeff" + DECK.replace(",", ";") + "\n\n"),
        ("My deck.csv", DECK.encode("utf-16")),
        ("My deck (1).csv", DECK),
        ("other.xlsx", workbook(DECK)),
    ],
    ids=["line ends", "semicolons", "encoding", "name", "workbook"],
)
def test_a_deck_goes_on_where_its_file_means_the_same(name, content):
    save = after_a_turn(write("My deck.csv", DECK))
    session = ec.Session.loads(save, plugins=[write(name, content)])
    assert sorted(played(session, 2)) == ["Fog", "Rain", "Sun"]
    assert ec.Session.loads(session.dumps(), plugins=[name]).log == session.log
    assert list(pickle.loads(pickle.dumps(session.game)).decks) == ["my-deck"]


def test_a_folder_a_titled_note_and_an_expansion_may_be_renamed():
    page = "# Sea\n|d2|Result|\n|-|-|\n|1|A|\n|2|B|"
    ec.Session.loads(after_a_turn(write("Sea.md", page)), plugins=[write("Ocean.md", page)])
    ec.Session.loads(after_a_turn(write("a/t.csv", DECK)), plugins=[write("b/t.csv", DECK)])
    rows = "Random events\nRoll,Result\n1-100,A comet"
    save = after_a_turn(write("house.csv", rows), base="eia")
    assert played(ec.Session.loads(save, plugins=[write("ours.csv", rows)]), 1) == ["A comet"] * 2


@pytest.mark.parametrize(
    ("old", "new"),
    [("Rain,1", "Rain,2"), ("Fog", "Mist"), ("Cards", "Weight"), ("Event", "Sea,\nEvent")],
)
def test_a_change_of_meaning_is_noticed(old, new):
    save = after_a_turn(write("t.csv", DECK))
    with pytest.raises(ec.SaveError, match="have changed"):
        ec.Session.loads(save, plugins=[write("t.csv", DECK.replace(old, new))])


def test_sorting_the_rows_changes_the_meaning_only_where_they_overlap():
    save = after_a_turn(write("t.csv", "d4,Result\n1-2,A\n3-4,B"))
    ec.Session.loads(save, plugins=[write("t.csv", "d4,Result\n3-4,B\n1-2,A")])
    save = after_a_turn(write("t.csv", "d4,Result\n1-3,A\n3-4,B"))
    with pytest.raises(ec.SaveError, match="have changed"):
        ec.Session.loads(save, plugins=[write("t.csv", "d4,Result\n3-4,B\n1-3,A")])


def test_a_list_that_is_not_played_may_be_added_to_a_note():
    page, todo = "# Sea\n|d2|Result|\n|-|-|\n|1|A|\n|2|B|\n", "# To do\n- Buy dice\n- Call Ann\n"
    save = after_a_turn(write("t.md", page))
    assert len(played(ec.Session.loads(save, plugins=[write("t.md", page + todo)]), 1)) == 2
    # With the option, or with no other table, the list is played.
    save = ec.Session(ec.load_game(plugins=["t.md"], options={"all_tables": True})).dumps()
    with pytest.warns(UserWarning, match="have changed since the save"):
        ec.Session.loads(save, plugins=[write("t.md", page + todo.replace("Ann", "Bo"))])
    save = after_a_turn(write("t.md", todo))
    with pytest.raises(ec.SaveError, match="have changed"):
        ec.Session.loads(save, plugins=[write("t.md", todo.replace("Ann", "Bo"))])


def test_another_file_does_not_take_the_place_of_the_saves():
    succeed("play", write("t.csv", DECK), "--turns", 1, "--save", "s.json")
    other = write("u.csv", DECK.replace("Fog", "Mist"))
    assert "'t'" in fail("resume", "s.json", "--plugin", other, "--accept-changes")


def test_a_change_is_noticed_in_a_file_that_needs_an_option():
    options, text = {"numbers": "weights"}, "A,1\nB,2\nC,3\n"
    save = ec.Session(ec.load_game(plugins=[write("t.csv", text)], options=options)).dumps()
    ec.Session.loads(save, plugins=[write("t.csv", text.replace("\n", "\r\n"))])
    with pytest.raises(ec.SaveError, match="have changed"):
        ec.Session.loads(save, plugins=[write("t.csv", text.replace("C", "D"))])


def test_the_fingerprint_of_a_file_never_changes():
    text = "d2,Name,Effect\n1,A,[[1d4]] gold\n2,[[t]],"
    assert (
        ec.read_game([write("t.csv", text)]).info.fingerprint == "87bd77067f786c0ac44ae73130db97be"
    )


def old(name, file):
    return ec.Session.loads((PINNED / f"{name}.save").read_bytes(), plugins=[PINNED / file])


@pytest.mark.parametrize("save", sorted(PINNED.glob("*.save")), ids=lambda it: it.stem)
def test_a_save_of_1_1_opens_and_is_saved_again(save):
    [file] = (it for it in PINNED.glob(f"{save.stem.split('-')[0]}.*") if it.suffix != ".save")
    text = file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
    for path in (file, write(f"renamed{file.suffix}", text)):
        session = ec.Session.loads(save.read_bytes(), plugins=[path])
        if not session.pending:
            session.play_turn()
        assert played(ec.Session.loads(session.dumps(), plugins=[path])) == played(session)


def test_a_save_of_1_1_opens_with_a_game_that_is_loaded_already():
    game = ec.load_game(plugins=[PINNED / "year.md"])
    assert ec.Session.loads((PINNED / "year.save").read_bytes(), game=game).turn == 3


def test_a_save_of_1_1_notices_a_changed_file():
    shutil.copy(PINNED / "year.save", "s.json")
    text = (PINNED / "year.md").read_text(encoding="utf-8").replace("Snow", "Hail")
    assert "--accept-changes" in fail("resume", "s.json", "--plugin", write("year.md", text))


def test_the_rows_below_a_mistake_come_up_again():
    game = old("mistake", "mistake.csv").game
    assert [it.title for it in game.events.values()] == ["Fair wind", "Rain", "Storm", "Calm"]


def test_decks_that_have_other_titles_now_keep_their_cards():
    drawn = played(old("year", "year.md"), 2)
    assert [drawn.count(it) for it in ("Lark", "Lamb", "Wolf", "Crow")] == [2] * 4


def test_rows_that_are_used_up_stay_so():
    assert sorted(played(old("vowels", "vowels.db"), 2)) == ["Drum", "Rose", "Seed", "Swing"]


def test_an_option_and_a_waiting_roll_find_their_table_under_its_new_id():
    assert old("year-one-table", "year.md").game.phases[0].steps == (ec.RollOn("winter-weather"),)
    session = old("year-at-a-roll", "year.md")
    while not played(session):  # The table's new title makes it another question.
        session.answer(session.pending[0].id, 2)
    assert played(session) == ["Sun"]
