"""Players who share one terminal do not see each other's cards, rolls or answers."""

import io
import os
import re
import select
import subprocess
from pathlib import Path

import pytest

import eventcore as ec
from commands import EVENTCORE, fail, succeed
from terminal import Terminal

pty, termios = map(pytest.importorskip, ("pty", "termios"))
RECIPES = Path(__file__).parents[2] / "docs" / "examples" / "recipes"
HANDS = RECIPES / "hidden_hands.py"


class Teed:
    """`eventcore ... | tee log`: the keyboard is a terminal, and standard output is a pipe."""

    def __init__(self, *arguments):
        self.keys, self.tty = pty.openpty()
        command = [*EVENTCORE, *map(str, arguments)]
        self.child = subprocess.Popen(command, stdin=self.tty, stdout=subprocess.PIPE)
        self.log = self.screen = ""
        self._wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill()
        self.child.communicate()
        os.close(self.keys)
        os.close(self.tty)

    def type(self, line):
        os.write(self.keys, f"{line}\n".encode())
        self._wait()

    def _wait(self):
        pipe = self.child.stdout.fileno()
        prompted = False
        while ready := select.select([pipe, self.keys], [], [], 0.1 if prompted else 60)[0]:
            text = os.read(ready[0], 2**16).decode()
            if ready[0] == pipe:
                self.log += text
            else:
                self.screen += text
            if not text:
                return
            prompted = prompted or text.endswith("> ")


def hand_of(player, save):
    return ec.Session.loads(save.read_text(), plugins=[HANDS]).view(player).pending[0].options


def test_a_sealed_bid_is_not_echoed_even_if_the_output_is_piped(toy):
    with Teed("play", toy, "--seed", 1, "--rolls", 4) as terminal:
        terminal.type(7)
        assert "Bo, in secret" in terminal.log
        assert "7" not in terminal.screen + terminal.log.partition("Ada, in secret")[2]
        terminal.type("quit")
        assert termios.tcgetattr(terminal.tty)[3] & termios.ECHO


def test_a_hand_is_shown_only_on_a_screen_that_is_wiped_and_never_in_the_pipe(save):
    with Teed("play", HANDS, "--seed", 1, "--save", save) as terminal:
        assert terminal.log.endswith("Press Enter when only Ada can see the screen.\n> ")
        assert "Raid" not in terminal.screen
        played, *kept = hand_of("Ada", save)
        terminal.type("")
        terminal.type(played)
    private = re.search(
        r"\x1b\[\?1049h(.*)\x1b\[2J\x1b\[H\x1b\[\?1049l", terminal.screen, re.DOTALL
    )
    assert all(card in private[1] for card in (played, *kept))
    assert not re.search(r"raid-\d", private[1]), "A card is named by its id."
    assert terminal.log.endswith("only Bo can see the screen.\n> ")
    shared = terminal.log + terminal.screen.replace(private[0], "")
    assert {*re.findall(r"(?i)raid.(\d+)", shared)} == {played.removeprefix("Raid ")}


def test_away_from_a_terminal_a_hand_is_only_in_its_holders_view(save):
    out = succeed("play", HANDS, "--seed", 1, "--save", save).out
    assert "waits for Ada" in out
    view = ("view", save, "--plugin", HANDS)
    assert not re.search(r"(?i)raid.\d", out + succeed(*view).out + succeed(*view, "Bo").out)
    assert "cards in hand: Ada 3" in succeed(*view, "Bo").out
    for viewer in ("Ada", "--referee"):
        [line] = [
            it for it in succeed(*view, viewer).out.splitlines() if ", the hand of Ada: R" in it
        ]
        assert {*line.split(": ")[1].split(", ")} == {*hand_of("Ada", save)}


@pytest.mark.parametrize("flags", [(), ("--json",), ("--language", "de"), ("--language", "fr")])
def test_a_refused_answer_does_not_list_a_hand(save, flags):
    succeed("play", HANDS, "--seed", 1, "--save", save)
    error = fail("resume", save, "--plugin", HANDS, "--answer", "1=zz", *flags)
    assert "Ada" in error
    assert "Raid" not in error


def test_a_refused_answer_lists_options_that_are_public(save):
    succeed("play", game := RECIPES / "timed_default.py", "--save", save)
    assert "yes" in fail("resume", save, "--plugin", game, "--answer", "1=zz")


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["list"], "Nothing is in force."),
        (["undo"], "There is no answer to undo."),
        (["board"], "not played on a real board"),
        (["secrets", "undo"], "Who are you?"),
        (["rule note Hello", "A greeting"], "Ruling: A greeting"),
    ],
)
def test_a_word_at_a_private_question_runs_on_the_shared_screen(lines, shown):
    with Teed("play", HANDS, "--seed", 1) as terminal:
        for line in ["", *lines]:
            terminal.type(line)
        assert terminal.screen.count("\x1b[?1049h") == terminal.screen.count("\x1b[?1049l") == 1
    assert shown in terminal.log
    assert terminal.log.endswith("only Ada can see the screen.\n> ")
    assert not re.search(r"(?i)raid.\d", terminal.log)


def test_piped_input_does_not_answer_a_question_that_it_cannot_be_shown(save, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("use\n1\n"))
    out = succeed("play", HANDS, "--seed", 1, "--world", "ask", "--save", save).out
    assert "Decision 1 waits for Ada, whose view shows it." in out
    assert len(hand_of("Ada", save)) == 3


def test_a_phases_own_question_is_not_indented_under_the_event_before_it():
    lines = succeed("play", HANDS, "--auto", "--turns", 1).out.splitlines()
    assert [it.partition(":")[0] for it in lines if "Play which" in it] == ["    Ada", "    Bo"]


def test_a_player_can_look_at_a_secret_roll_between_questions():
    terminal = Terminal("play", RECIPES / "secret_roll.py", "--rolls", 11, "--turns", 2)
    terminal.type("no", "secrets", "officer", "")
    assert "You know nothing" in terminal.screen
    terminal.type("", "secrets", "smuggler")
    assert "11" not in terminal.transcript
    assert "The cargo is worth 11" in terminal.type("")


WHISPER = """
import eventcore as ec

@ec.event
class Whisper(ec.Event):
    def happen(self, ctx):
        ctx.note(f"The ship is at {ctx.ask('Ada', 'Where?', ['Cadiz', 'Brest'])}.", secret_to="Bo")

@ec.event
class Chase(ec.Event):
    def happen(self, ctx):
        ctx.confirm("Bo", "Chase it?")

@ec.hookimpl
def eventcore_phases():
    return ec.Phase("sea", [Whisper, Chase])
"""
PASS = """
import attrs

@attrs.frozen
class Pass(ec.Lasting): ...
"""


def test_after_an_undo_a_player_is_shown_the_secret_that_took_the_place_of_another(tmp_path):
    (game := tmp_path / "whisper.py").write_text(WHISPER)
    terminal = Terminal("play", game, "--turns", 2)
    assert "The ship is at Cadiz." in terminal.type("Cadiz", "")
    assert "The ship is at Brest." in terminal.type("yes", "undo", "undo", "Brest", "")


def test_enter_takes_a_decisions_default_and_is_no_answer_without_one(toy):
    terminal = Terminal("play", RECIPES / "timed_default.py", "--turns", 1)
    assert "Enter for no." in terminal.screen
    assert "The pedlar walks on." in terminal.type("")
    assert "Type an answer" in Terminal("play", toy, "--rolls", 3).type("")


def test_use_does_not_quote_a_private_question(tmp_path):
    (game := tmp_path / "whisper.py").write_text(WHISPER + PASS)
    terminal = Terminal("play", game)
    terminal.type("Cadiz", "rule begin pass one-use=yes", "A gift", "")
    assert "Answer the question first" in terminal.type("use")
    assert "Chase it" not in terminal.screen
