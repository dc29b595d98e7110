import io
import json
import re

import pytest

from commands import fail, succeed
from terminal import Terminal


@pytest.fixture(autouse=True)
def nobody_types_in_this_process(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())


def purses(save):
    return json.loads(save.read_text())["world"]["purses"]


def test_decisions_are_numbered_choices_and_a_wrong_answer_is_asked_again(toy):
    terminal = Terminal("play", toy, "--seed", 1, "--rolls", 3, "--turns", 1)
    assert re.search(r"Take the loan\?\n +1\. yes\n +2\. no", terminal.screen)
    assert "Choose from: no, yes" in terminal.type(3)
    assert "has a loan" in terminal.type(1)
    assert terminal.status == 0


def test_ctrl_c_at_a_question_keeps_the_save(toy, save):
    terminal = Terminal("play", toy, "--seed", 1, "--rolls", 4, "--save", save)
    terminal.type(7)
    terminal.interrupt()
    assert terminal.status == 130
    assert "eventcore resume" in terminal.screen
    assert "Traceback" not in terminal.screen
    assert succeed("view", save, "--plugin", toy, "--json").json["waiting_for"] == ["Bo", "Cy"]


def test_undo_takes_an_answer_back_and_the_dice_fall_the_same(toy, save):
    terminal = Terminal("play", toy, "--seed", 1, "--rolls", 4, "--turns", 50, "--save", save)
    assert "no answer to undo" in terminal.type("undo")
    cargo = int(re.search(r"2d6 = (\d+)", terminal.type(0, 0, 1))[1])
    assert "Cy, in secret" in terminal.type("undo")
    assert purses(save) == {"Ada": 10, "Bo": 10, "Cy": 10}
    assert f"Cy gets {cargo - 2} coins" in terminal.type(2)


def test_list_and_signal_at_the_prompt(toy):
    terminal = Terminal("play", toy, "--seed", 1, "--rolls", 5, "--turns", 1, "--pause")
    assert "* Each ship pays 1" in terminal.type("list")
    assert "Owner?" in terminal.type("signal", "ship arrived")
    assert "Bo gets -1 coins" in terminal.type(" bo ")
    terminal.type("", "", "")
    assert terminal.status == 0


def test_physical_dice_must_be_possible(toy):
    terminal = Terminal("play", toy, "--dice", "physical", "--turns", 1)
    assert "Roll 1d8" in terminal.type("Ada")
    assert "9 is not possible" in terminal.type(9)
    assert "Which card is it?" in terminal.type(8)


def test_the_table_is_asked_only_what_the_event_needs_and_told_what_to_change(toy, save):
    play = ("play", toy, "--world", "ask", "--seed", 1, "--rolls", "4,7", "--turns", 1)
    terminal = Terminal(*play, "--save", save)
    assert "Who is trading?" in terminal.screen
    terminal.type("ada, bo")
    assert "How many coins does Ada have?" in terminal.type("")
    assert "not a whole number" in terminal.type("many")
    assert "does Ada have?" in terminal.type(30, "undo")
    assert "from 0 to 3" in terminal.type(3, 5)
    assert "On the board: Bo gets 3 coins." in terminal.type(3, 4)
    assert terminal.status == 0
    assert terminal.transcript.count("does Bo have?") == 2  # Once more because of the undo.
    assert "--world ask" in fail("resume", save, "--plugin", toy)


def test_answers_that_an_event_cannot_work_with_are_asked_again(toy):
    terminal = Terminal("play", toy, "--world", "ask", "--turns", 1)
    screen = terminal.type("none")  # The cards' backs cannot be dealt among nobody.
    assert "may be wrong" in screen
    assert "Who is trading?" in screen


def test_a_roll_survives_quitting_at_the_question_that_follows_it(toy, save):
    terminal = Terminal("play", toy, "--world", "ask", "--dice", "physical", "--save", save)
    assert "Who is trading?" in terminal.type("Ada", 1)
    terminal.type("quit")
    terminal = Terminal("resume", save, "--plugin", toy, "--world", "ask")
    assert "Who is trading?" in terminal.screen
    assert "Roll 1d6" in terminal.type("Bo")


def test_undoing_an_answer_that_was_acted_on_lists_what_to_take_back(toy):
    terminal = Terminal("play", toy, "--world", "ask", "--seed", 1, "--rolls", "3,1,1,1")
    orders = re.findall("On the board: (.*)", terminal.type("Ada", "Ada", "yes", "Ada"))
    assert orders
    assert re.findall("Take back: (.*)", terminal.type("undo")) == orders[::-1]


def test_undoing_an_answer_about_the_board_shows_the_new_target(toy):
    terminal = Terminal("play", toy, "--world", "ask", "--seed", 1, "--rolls", 3)
    assert "Random trader: Ada" in terminal.type("Ada", "Ada")
    assert "Random trader: Bo" in terminal.type("undo", "Bo")


def test_a_signal_can_be_undone(toy, save):
    terminal = Terminal("play", toy, "--seed", 1, "--rolls", 5, "--pause", "--save", save)
    terminal.type("signal", 1, "Bo")
    assert purses(save)["Bo"] == 9
    terminal.type("undo")
    assert purses(save)["Bo"] == 10


def test_a_closed_terminal_does_not_repeat_an_order(toy, save):
    terminal = Terminal(
        "play", toy, "--world", "ask", "--seed", 1, "--rolls", "1,6,1", "--save", save
    )
    assert "On the board: Ada gets 6" in terminal.type("Ada", "Ada")
    terminal.kill()
    terminal = Terminal("resume", save, "--plugin", toy, "--world", "ask")
    terminal.type("Ada")
    assert "On the board: Ada gets 6" not in terminal.transcript
    effects = [it["effect"] for it in json.loads(save.read_text())["log"] if it["kind"] == "effect"]
    assert [it["amount"] for it in effects].count(6) == 1


def test_an_empty_line_is_not_none_and_answers_outlast_the_evening(toy, save):
    play = ("play", toy, "--world", "ask", "--seed", 1, "--rolls", "7,1", "--save", save)
    terminal = Terminal(*play, "--turns", 1)
    assert "An empty line is no answer" in terminal.type("")
    assert "Type a list" in terminal.type(" , ")
    terminal.type("Dee")
    assert terminal.status == 0
    assert "What events gave" not in terminal.transcript
    terminal = Terminal("resume", save, "--plugin", toy, "--world", "ask")
    assert "Enter for Dee" in terminal.screen
    assert "Random trader: Dee" in terminal.type("")


def test_a_question_about_the_board_is_answered_from_the_command_line(toy, save):
    out = succeed("play", toy, "--world", "ask", "--rolls", 7, "--save", save).out
    [id] = re.findall(r"Decision (\d+) waits for table: Who is trading\?$", out, re.MULTILINE)
    resume = ("resume", save, "--plugin", toy, "--world", "ask", "--answer")
    assert "Type a list" in fail(*resume, f"{id}=")
    assert "back shows Dee" in succeed(*resume, f"{id}=Dee").out


def test_a_name_in_an_answer_on_the_command_line_is_respelled_as_at_the_prompt(toy, save):
    succeed("play", toy, "--world", "ask", "--seed", 1, "--save", save)
    succeed("resume", save, "--plugin", toy, "--world", "ask", "--answer", "1000001=ada,\xa0BO")
    assert succeed("view", save, "--plugin", toy, "--referee", "--json").json["pending"][0][
        "default"
    ] == ["Ada", "Bo"]


def test_pause_stops_only_where_something_is_due_and_reminds_of_it(toy):
    terminal = Terminal("play", toy, "--seed", 1, "--rolls", "7,3,7", "--turns", 3, "--pause")
    assert "Take the loan?" in terminal.screen
    for key in ("yes", ""):
        screen = terminal.type(key)
        assert re.search(r"In force in the market phase\n +\* \w+ has a loan", screen)
    terminal.type("")
    assert terminal.status == 0
    assert re.findall(r"(\w+) phase. Press Enter", terminal.transcript) == ["Market", "Market"]


def test_every_answer_is_in_the_file_before_the_next_question(toy, save):
    terminal = Terminal("play", toy, "--rolls", "7,7,7,7,7,4", "--turns", 6, "--save", save)
    terminal.type(7)
    terminal.kill()
    assert succeed("view", save, "--plugin", toy, "--json").json["waiting_for"] == ["Bo", "Cy"]


def test_one_key_confirms_an_events_answers_and_a_number_corrects_one(toy):
    terminal = Terminal(
        "play",
        "global40",
        "--world",
        "ask",
        "--seed",
        1,
        "--turns",
        1,
        "--rolls",
        "7,7,10,7,7,7,7,7",
    )
    assert "Did you mean 'Japan'" in terminal.type("", "none", "Japn")
    assert "Enter for 6 Sea Zone" in terminal.type("japan")
    terminal.type("undo", "Japan, Korea, Kiangsu")
    assert re.search(
        r"1\. Which sea zones touch Japan\? 6 Sea Zone\n +2\. .* Kiangsu", terminal.screen
    )
    assert "Type numbers from 1 to 3" in terminal.type(4)
    assert re.search(r"1\. 5 Sea Zone|2\. 5 Sea Zone", terminal.type(2, "SZ 5"))


def test_the_board_is_listed_and_corrected_and_its_map_is_read_from_a_file(tmp_path):
    world = tmp_path / "world.json"
    world.write_text(succeed("show", "america_deck", "--world").out.replace("Midvale", "Ohio"))
    terminal = Terminal("play", "america_deck", "--world", "ask", "--dice", "physical")
    assert "Cannot" in terminal.type("board", "no-such-file.json")
    assert "Roll 1d6 (Storm die)" in terminal.type(world)
    [place] = re.findall(r"(\d+)\. Which orders does Ohio have", terminal.type("board"))
    assert "The referee answers: Mill, Ford" in terminal.type(place, "Mill, Ford")
    assert "Conflict (circle)" in terminal.type(1)
    assert "Ohio" in terminal.type("dispute")
    assert "open" in terminal.type("let the computer pick")
    out = succeed("play", "america_deck", "--world", "ask", "--map", world, "--seed", 1).out
    assert "Which regions are on the map" not in out
