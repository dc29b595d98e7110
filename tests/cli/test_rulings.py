"""Every verb of a ruling, in `eventcore rule` and at the prompt."""

import json
import shlex
from pathlib import Path

import pytest

import eventcore as ec
from commands import fail, run, succeed
from eventcore.verbs import VERBS
from terminal import Terminal

# For each verb: what must be ruled first, its words, and a line that the log then has.
CASES = {
    "skip_to": ("", "skip-to 12 phase=market", "Play goes on from Turn 12, before the market"),
    "mark_off": ("", "mark-off Tolls", "Tolls is marked off"),
    "begin": ("", "begin 'loan player=bo' turns=2", "Bo has a loan (until the end of Turn 3)"),
    "end": ("begin 'toll 2'", """end '{"type": "toll", "amount": 2}'""", "Over: Each ship pays 2"),
    "replace": ("begin toll", "replace toll 'toll 3'", "Now: Each ship pays 3"),
    "reveal": ("begin toll secret-to=Ada", "reveal toll", "Revealed: Each ship pays 1"),
    "emit": ("", "emit 'pay Cy -4'", "Cy gets -4 coins"),
    "notify": ("begin toll", "notify 'ship-arrived owner=Bo'", "Bo gets -1 coins"),
    "note": ("", "note 'roll = a word here'", "roll = a word here"),
    "roll": ("next-rolls 11", "roll 2d6 why=Weather", "Weather: 2d6 = 11"),
    "pick": ("next-picks Cy", "pick Ada,Cy what=host", "Random host: Cy"),
    "roll_on": ("next-rolls 7", "roll-on news", "News: 1d8 = 7"),
    "draw": ("", "draw cargo", "Card drawn from the cargo deck"),
    "deal": ("", "deal cargo bo 2", "to the hand of Bo"),
    "discard_cards": ("", "discard-cards cargo cargo-2", "to the discards of the cargo deck"),
    "give_cards": ("", "give-cards cargo to=cy cards=cargo-2", "to the hand of Cy: cargo-2"),
    "put_back_cards": (
        "give-cards cargo Cy cargo-2",
        "put-back-cards cargo cargo-2 bottom from-hand=Cy",
        "from the hand of Cy to the bottom",
    ),
    "remove_cards": ("", "remove-cards cargo cargo-2", "to outside the game: cargo-2"),
    "add_cards": ("", "add-cards cargo rats,rats 'top half' back=Bo", "2 cards from outside"),
    "shuffle": ("", "shuffle cargo", "The cargo deck is shuffled"),
    "shuffle_in": ("", "shuffle-in cargo on-top=yes", "shuffled onto the top"),
    "then": ("mark-off tolls", "then tolls", "Tolls does not happen: it is marked off"),
    "force": ("mark-off tolls", "force tolls", "Each ship pays 1"),
    "next_rolls": ("", "next-rolls 6 next-picks Bo force windfall", "Bo gets 6 coins"),
    "next_picks": ("", "next-picks Cy force windfall", "Random trader: Cy"),
    "reroll": ("", "reroll", "The dice fall differently"),
    "change_rules": ("", "change-rules options=double=yes", "double is now true"),
    "drop_step": ("force auction", "drop-step", "is dropped"),
    "drop_failure": ("", "drop-failure", "The next step that fails"),
    "forget_answers": ("", "forget-answers", "The answers about the board are forgotten"),
}


@pytest.fixture
def rule(toy, save):
    succeed("play", toy, "--seed", 1, "--rolls", 7, "--turns", 1, "--save", save)

    def run(words, how=succeed):
        return how("rule", save, "--plugin", toy, "--why", "Agreed", *shlex.split(words))

    return run


def test_an_answer_about_the_real_board_is_given_on_the_command_line(save):
    succeed("play", "eia", "--world", "ask", "--turns", 0, "--save", save)
    words = "set-answer", "money", "30", "power=spain", "set-answer", "powers", '["Spain"]'
    out = succeed("rule", save, "--why", "Our board", *words).out
    assert "How much money does Spain have? The referee answers: 30" in out
    assert "below 0" in fail("rule", save, "--why", "A slip", *words[:2], "answer=-20", words[3])


@pytest.mark.parametrize("verb", [it for it in VERBS if it != "set_answer"])
def test_each_verb_on_the_command_line(verb, rule, toy, save):
    first, words, line = CASES[verb]
    if first:
        rule(first)
    logged = rule(f"{words} --json").lines
    assert "Ruling: Agreed" in [it["text"] for it in logged]
    assert any(line in it["text"] for it in logged), logged
    assert "Ruling: Agreed" in succeed("view", save, "Cy", "--plugin", toy).out
    assert "A ruling in turn 2" in succeed("verify", save, "--plugin", toy).out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("mark-of tolls", "Did you mean 'mark-off'"),
        ("mark-off tolls skip-to 1", "cannot go back"),
        ("skip-to", "skip-to needs TURN."),
        ("deal", "deal needs DECK and PLAYER."),
        ("roll 2d6 secret=Ada", "Unknown field 'secret'. Did you mean 'secret-to'?"),
        ("drop-step", "use drop-failure."),
        ("skip-to soon", "turn: 'soon' is not a whole number"),
        ("begin lone", "Did you mean 'loan'"),
        ("reroll now", "one value too many"),
        ("reroll --wy", "No such option"),
    ],
)
def test_a_refused_ruling_changes_nothing(rule, save, words, message):
    before = save.read_text()
    assert message in rule(words, fail)
    assert save.read_text() == before


def test_a_commitment_accepts_a_ruling_on_the_dice_only_if_asked(toy, save):
    succeed("play", toy, "--auto", "--turns", 1, "--save", save)
    succeed("rule", save, "--plugin", toy, "--why", "A cocked die", "reroll")
    succeed("resume", save, "--plugin", toy, "--auto")
    verify = ("verify", save, "--commitment", json.loads(save.read_text())["commitment"])
    assert "--allow-rulings" in fail(*verify)
    out = succeed(*verify, "--allow-rulings").out
    assert "A cocked die" in out
    assert "Sealed, but not proved: " in out


def test_a_ruling_in_a_hosts_save_leaves_its_effects_to_the_host(toy, game, save):
    class Board:
        traders, coins, applied = (lambda _: ["Ada"]), (lambda *_: 0), []
        apply = applied.append

    save.write_text(ec.Session(game, world=Board()).dumps())
    succeed("rule", save, "--plugin", toy, "--why", "A gift", "emit", "pay Ada 3")
    ec.Session.loads(save.read_text(), game=game, world=Board()).proceed()
    assert [it.amount for it in Board.applied] == [3]


def test_at_the_prompt_a_verb_is_typed_whole_or_asked_for_field_by_field(toy, save):
    terminal = Terminal("play", toy, "--seed", 1, "--rolls", "4,7", "--turns", 9, "--save", save)
    listed = terminal.type("rule", "No auctions")
    assert all(f"  {verb.replace('_', '-')} " in listed for verb in VERBS)
    assert "Did you mean 'auction'" in terminal.type("drop-step", "mark-off", "auctoin")
    terminal.type("auction", "", "begin", "loan", "bo", "", "2", "", "", "", "", "")
    screen = terminal.type("next-rolls 3", "done")
    for line in ("Ruling: No auctions", "Auction is marked off", "+ Bo has a loan", "the loan?"):
        assert line in screen
    assert "Over: Bo has a loan" in terminal.type("rule", "Paid back", "end", 1, "done")
    assert "Bo has a loan" in terminal.type("undo", "list")


def test_a_refused_ruling_at_the_prompt_returns_to_the_question(toy):
    terminal = Terminal("play", toy, "--seed", 1, "--rolls", 3)
    screen = terminal.type("rule", "Later", "skip-to 5", "done")
    assert "A step is waiting" in screen
    assert "Take the loan?" in screen


def test_a_ruling_on_one_line_is_not_taken_for_an_answer_about_the_board(toy, save):
    terminal = Terminal("play", toy, "--world", "ask", "--seed", 1, "--save", save)
    assert "Who is trading?" in terminal.screen
    assert "'soon' is not a whole number" in terminal.type("rule skip-to soon")
    for slip in ("rule skip 5", "signal ship arrived"):
        assert f'Type "{slip.split()[0]}" alone' in terminal.type(slip)
    assert "use drop-step" in terminal.type("rule skip-to 5", "We join late")
    assert "Tolls is marked off" in terminal.type("rule mark-off tolls", "It has been played")
    terminal.type("Rule Britannia, Bo", "quit")
    assert "Rule Britannia" in save.read_text()
    assert "skip" not in save.read_text()


def test_a_note_and_options_may_start_with_an_equals_sign(rule):
    assert "x=1 holds" in rule("note 'x=1 holds'").out
    assert "double is now true" in rule("change-rules double=yes").out


def test_skipped_turns_do_not_count_as_played_and_the_rest_of_the_ruling_is_shown(toy, save):
    terminal = Terminal("play", toy, "--seed", 1, "--rolls", 3, "--turns", 2, "--save", save)
    verbs = "drop-step skip-to 20 mark-off tolls next-rolls 7,7"
    assert "Tolls is marked off" in terminal.type("rule", "We join late", verbs, "done")
    assert terminal.status == 0
    assert succeed("view", save, "--plugin", toy, "--json").json["turn"] == 22


def test_a_table_that_joins_with_drawn_cards_is_first_asked_what_the_deal_needs(toy, save):
    succeed("play", toy, "--world", "ask", "--turns", 0, "--save", save)
    words = ("--why", "We join late", "discard-cards", "cargo", "cargo-2,rats")
    terminal = Terminal("rule", save, "--plugin", toy, *words)
    assert "Who is trading?" in terminal.screen
    terminal.type("Ada, Bo")
    assert terminal.status == 0
    view = succeed("view", save, "--plugin", toy, "--json").json
    assert (view["turn"], view["decks"]["cargo"]["discards"]) == (1, ["cargo-2", "rats"])


def test_none_switches_all_expansions_off(save):
    house = ("--plugin", Path(__file__).parents[2] / "docs" / "examples" / "kit_house_rule.py")
    succeed("play", "eia", *house, "--expansion", "rich_cairo", "--turns", 0, "--save", save)
    succeed("rule", save, *house, "--why", "Agreed", "change-rules", "expansions=none")
    assert json.loads(save.read_text())["expansions"] == []


PORTS = """
from typing import Protocol
import attrs
import eventcore as ec

class World(Protocol):
    def ports(self) -> list[str]: ...

@attrs.frozen
class Close(ec.Effect):
    port: str

@attrs.define
class Coast(ec.ReferenceWorld):
    open: list[str] = attrs.Factory(lambda: ["Brest", "Cadiz", "Genoa"])
    def ports(self): return list(self.open)
    def apply(self, effect): self.open.remove(effect.port)

@ec.event
class Storm(ec.Event):
    def happen(self, ctx):
        ports = ctx.world.ports()
        assert "Brest" in ports, "no harbour master"
        ctx.confirm("Ada", f"Leave {ctx.pick(ports, 'port')}, one of {len(ports)}?")

@ec.hookimpl
def eventcore_games(): return ec.GameInfo("coast", world=World, reference_world=Coast)

@ec.hookimpl
def eventcore_tables(): return ec.Table("sky", "1d1", {1: Storm})
"""


@pytest.fixture
def coast(tmp_path, save):
    """The arguments for a save in which a step has picked among three ports, and waits."""
    (game := tmp_path / "coast.py").write_text(PORTS)
    succeed("play", game, "--seed", 1, "--save", save)
    return save, "--plugin", game


def test_a_ruling_that_changes_what_a_waiting_step_picks_among_starts_it_over(coast):
    assert "one of 2?" in succeed("rule", *coast, "--why", "Ice", "emit", "close Genoa").out
    assert "Ruling: Ice" in succeed("resume", *coast, "--auto").out


def test_a_ruling_that_has_changed_the_board_is_saved_although_a_step_then_fails(coast):
    result = run("rule", *coast, "--why", "Ice", "emit", "close Brest")
    assert (result.status, "Ruling: Ice" in result.out) == (1, True)
    assert "no harbour master" in result.err
    assert "Ruling: Ice" in succeed("view", *coast).out
