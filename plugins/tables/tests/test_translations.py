import pytest
from babel.messages import pofile

import eventcore as ec
from commands import succeed

ROWS = {
    "1": "[[1d4]] ships of {the} fleet sink, and [[2d6]]{some} men.",
    "2": 'A "calm"\u2028at 50% \\ sea',
}
GERMAN = {
    "{roll_1} ships of {{the}} fleet sink, and {roll_2} men.": "{roll_2} Mann, {roll_1} Schiffe.",
    "some": "einige",
}


@pytest.mark.parametrize("is_folder", [False, True])
def test_a_table_file_is_translated_with_its_dice(tmp_path, is_folder):
    file = tmp_path / "sea.csv"
    file.write_text(f'd2,Event\n1,"{ROWS["1"]}"\n2,Calm\n', encoding="utf-8")
    source = tmp_path if is_folder else file
    session = ec.Session(ec.load_game(plugins=[source]), rolls=[1, 3, 7])
    session.play_turn()
    succeed("translate", source, "--language", "de")
    [po] = tmp_path.glob("locale/*.de.po")
    with po.open("rb") as opened:
        catalogue = pofile.read_po(opened)
    for english, german in GERMAN.items():
        catalogue[english].string = german
    with po.open("wb") as opened:
        pofile.write_po(opened, catalogue)
    succeed("translate", source)
    session = ec.Session.loads(session.dumps(), plugins=[source])
    lines = [*map(session.game.translator("de"), session.log)]
    assert "Einige Mann, 1d4 Schiffe." in lines
    assert lines[-1] == "Einige (7) Mann, 3 Schiffe."


@pytest.mark.filterwarnings("ignore:The dice were inferred")
def test_any_text_of_a_row_survives_the_file(tmp_path):
    (file := tmp_path / "sea.txt").write_text(f"1. {ROWS['2']}\n2. Fog\n", encoding="utf-8")
    texts = {it.summary for it in ec.load_game(plugins=[file]).events.values()}
    for _ in range(2):
        succeed("translate", file, "--language", "de")
    with (tmp_path / "locale" / "sea.de.po").open("rb") as opened:
        assert texts <= {it.id for it in pofile.read_po(opened)}
