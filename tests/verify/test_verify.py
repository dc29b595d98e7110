"""`eventcore verify`: honest saves pass, and a forgery is named at its first record."""

import copy
import json
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import eventcore as ec
import forging
import harbour
from commands import fail, succeed
from eventcore import verify
from eventcore._engine.definitions.dice import parse_dice
from eventcore._engine.playing.chance import SessionChance, commitment_to

GAMES = ["eia", "global40", "america_deck", "eu_period6"]
PARTS = ["anywhere", "top", "top half", "bottom half", "bottom"]
OUTCOMES = {"roll": "total", "pick": "choice", "draw": "event", "back": "back"}


@ec.event
class Wanderer(ec.Event):
    """On 1 or 2 the card goes back into a random part of its deck."""

    def happen(self, ctx):
        if ctx.roll("1d6") <= 2:
            ctx.put_back("backed", ctx.pick(PARTS, "part"))


@ec.event
class Wager(ec.Event):
    """Roll, ask, and roll again."""

    def happen(self, ctx):
        ctx.roll("1d100")
        ctx.confirm("Ada", "Again?")
        ctx.roll("3d±10")


@ec.event(once=True)
class Omen(ec.Event):
    """Nothing happens, once."""

    number: int

    def happen(self, ctx):
        pass


@ec.event
class Calm(ec.Event):
    """Nothing happens."""

    def happen(self, ctx):
        pass


def backs(world, cards):
    return ["red" if index % 2 else "blue" for index in range(len(cards))]


# Harbour's deck never runs out, and its table avoids no total.
FAIR = SimpleNamespace(
    eventcore_games=ec.hookimpl(lambda: ec.GameInfo("fair", players=["Ada", "Bo"])),
    eventcore_phases=ec.hookimpl(
        lambda: [ec.Phase("day", [ec.RollOn("omens"), *map(ec.DrawFrom, ["backed", "lone"])])]
    ),
    eventcore_tables=ec.hookimpl(
        lambda: [
            ec.Table(
                "omens", "1d4", {1: Omen(1), 2: Omen(2), 3: Wager, 4: Calm}, reroll_marked=True
            )
        ]
    ),
    eventcore_decks=ec.hookimpl(
        lambda: [
            ec.Deck("backed", {Wanderer: 3, Calm: 2, Wager: 1}, backs=backs),
            ec.Deck("lone", {Calm: 1}, backs=backs),
        ]
    ),
)


@cache
def game_called(name):
    plugins = {"harbour": [harbour], "fair": [FAIR]}.get(name, [])
    return ec.load_game(name, plugins=plugins)


def played(name, turns=12, seed=1, words=(), **arguments):
    session = ec.Session(game_called(name), seed=seed, decider=ec.random_decider(0), **arguments)
    for player, word in words:
        session.add_word(player, word)
    for _ in range(turns):
        session.play_turn()
    return session


def data_of(session):
    return json.loads(session.dumps())


def places(save, *kinds):
    return [index for index, record in enumerate(save["log"]) if record["kind"] in kinds]


def complaint(save, *, reseal=False, **arguments):
    if reseal:
        forging.reseal(save)
    with pytest.raises(ec.SaveError) as caught:
        verify(json.dumps(save), **arguments)
    return str(caught.value)


def change(record):
    field = OUTCOMES[record["kind"]]
    record[field] += 1 if field == "total" else "!"


@pytest.fixture
def write(tmp_path):
    def write(data, name="save.json"):
        (tmp_path / name).write_text(json.dumps(data))
        return tmp_path / name

    return write


# Honest saves


@pytest.mark.parametrize("name", ["harbour", "fair", *GAMES])
def test_every_outcome_of_an_honest_game_is_proved(name):
    session = played(name, turns=30)
    kinds = Counter(record.kind for record in session.log if record.kind in (*OUTCOMES, "shuffle"))
    proof = verify(session.dumps(), commitment=session.commitment)
    assert kinds
    assert (proof.proved, proof.unproved) == (kinds, {})


def test_the_sample_game_has_every_kind_of_outcome():
    log = played("fair", turns=30).log
    assert {record.kind for record in log} >= {*OUTCOMES, "shuffle", "put-back"}
    assert any(record.kind == "roll" and record.avoid for record in log)


@pytest.mark.parametrize("name", ["harbour", "fair"])
@pytest.mark.parametrize("seed", range(3))
def test_a_save_passes_at_every_phase_and_decision(name, seed):
    session, waits = ec.Session(game_called(name), seed=seed), 0
    for _ in range(40):
        verify(session.dumps(), commitment=session.commitment)
        if session.pending:
            waits += 1
            session.answer(session.pending[0].id, session.pending[0].options[0])
        else:
            session.advance()
    assert waits


def test_a_restarted_step_passes():
    session = ec.Session(game_called("fair"), seed=1)
    session.trigger(Wager)
    session.restart_step()
    assert verify(session.dumps()).proved["roll"] == 1


def test_a_pick_that_lists_a_candidate_twice_passes():
    @ec.event
    class Raffle(ec.Event):
        """Draw all four tickets, of which Bo holds three."""

        def happen(self, ctx):
            ctx.sample(["Bo", "Ada", "Bo", "Bo"], 4)

    raffle = SimpleNamespace(**vars(FAIR), eventcore_events=ec.hookimpl(lambda: [Raffle]))
    session = ec.Session(ec.load_game("fair", plugins=[raffle]), seed=1)
    session.trigger(Raffle)
    assert verify(session.dumps(), commitment=session.commitment).proved["pick"] == 4


def test_a_save_passes_that_its_plugin_would_refuse():
    save = data_of(played("harbour"))
    save["rules"]["harbour"] = 99
    save["game"] = "not_installed"
    forging.reseal(save)
    proof = verify(json.dumps(save))
    assert proof.records == len(save["log"])
    assert "'not_installed' cannot load the save here" in proof.only_sealed[-1]


def test_a_game_with_words_is_played_and_verified_on_the_command_line(tmp_path):
    save, game = tmp_path / "game.json", harbour.__file__
    printed = succeed("play", game, "--turns", 0, "--save", save)
    commitment = json.loads(save.read_text())["commitment"]
    assert commitment in printed.out + printed.err
    succeed("resume", save, "--plugin", game, "--word", "ada=plum", "--turns", 5, "--auto")
    out = succeed("verify", save, "--commitment", f" {commitment.upper()} ").out
    assert "Ada's word 'plum'" in out
    assert "guessed" not in out


def test_a_short_seed_is_pointed_out(write):
    assert "'7' is short" in succeed("verify", write(data_of(played("harbour", seed=7)))).out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_rewrote_passes(tmp_path, encoding):
    save, path = data_of(played("harbour")), tmp_path / "save.json"
    path.write_text(json.dumps(save, indent=1, sort_keys=True), encoding, newline="\r\n")
    assert f"intact seals: {len(save['log'])}\n" in succeed("verify", path).out


# Outcomes that nothing proves


def test_scripted_rolls_are_counted_and_fail_against_a_commitment(write):
    session = played("harbour", rolls=[7, 8])
    save = data_of(session)
    assert "not proved: 2 rolls\n" in succeed("verify", write(save)).out
    message = fail("verify", write(save), "--commitment", session.commitment)
    assert f"log[{places(save, 'roll')[0]}]" in message
    assert "'scripted'" in message


@pytest.mark.parametrize("name", ["harbour", "fair"])
def test_physical_outcomes_are_counted_and_fail_against_a_commitment(name):
    session = ec.Session(game_called(name), dice="physical")
    while session.turn < 9:
        verify(session.dumps())
        if session.pending:
            session.answer(session.pending[0].id, session.pending[0].options[0])
        else:
            session.play_turn()
    rolls = sum(record.kind == "roll" for record in session.log)
    assert verify(session.dumps()).unproved["roll"] == rolls > 0
    assert "'physical'" in complaint(data_of(session), commitment=session.commitment)


# Forgeries


@pytest.mark.parametrize("name", GAMES)
def test_the_command_fails_on_a_changed_outcome_a_removed_record_and_a_swapped_seed(name, write):
    honest = data_of(played(name))
    succeed("verify", write(honest), "--commitment", honest["commitment"])
    changed, removed, swapped = (copy.deepcopy(honest) for _ in range(3))
    place = (places(honest, "roll") or places(honest, "draw"))[-1]
    change(changed["log"][place])
    del removed["log"][5]
    swapped["dice"]["seed"] = "2"
    assert f"log[{place}]" in fail("verify", write(changed))
    assert "log[5]" in fail("verify", write(removed))
    assert "seed was swapped" in fail("verify", write(swapped))


def test_any_record_that_is_changed_or_removed_is_named():
    honest = data_of(played("fair", turns=4))
    for place in range(len(honest["log"]) - 1):
        changed, removed = copy.deepcopy(honest), copy.deepcopy(honest)
        changed["log"][place]["turn"] += 1
        del removed["log"][place]
        assert f"Record log[{place}]" in complaint(changed)
        assert f"Record log[{place}]" in complaint(removed)


def test_a_log_cut_short_is_found():
    save = data_of(played("harbour"))
    save["log"].pop()
    assert f"cut short after log[{len(save['log']) - 1}]" in complaint(save)


def test_any_changed_outcome_is_named_under_new_seals():
    honest = data_of(played("fair", turns=8))
    for place in places(honest, *OUTCOMES):
        save = copy.deepcopy(honest)
        change(save["log"][place])
        assert f"Record log[{place}]" in complaint(save, reseal=True)


@pytest.mark.parametrize(
    ("name", "kinds"),
    # In "fair" a later roll that avoids totals can swallow the gap that a roll leaves.
    [("harbour", [*OUTCOMES, "put-back"]), ("fair", ["draw", "back", "shuffle", "put-back"])],
)
def test_a_removed_outcome_is_found_under_new_seals(name, kinds):
    honest = data_of(played(name, turns=8))
    for place in places(honest, *kinds):
        if honest["log"][place]["kind"] != "pick" or len(honest["log"][place]["among"]) > 1:
            save = copy.deepcopy(honest)
            del save["log"][place]
            named = int(complaint(save, reseal=True).partition("log[")[2].partition("]")[0])
            assert named >= min(place, len(save["log"]) - 1)


def test_a_roll_that_dodged_a_total_is_pointed_out(write):
    session = ec.Session(game_called("fair"), seed=1)
    session.trigger(Wager)
    session.answer(session.pending[0].id, "yes")
    save = data_of(session)
    assert "Rolled again" not in succeed("verify", write(save)).out

    place, dice = places(save, "roll")[-1], SessionChance("1", position=save["dice"]["position"])
    roll = save["log"][place]
    roll["avoid"] = [roll["total"]]
    roll["total"] = dice.roll(parse_dice(roll["dice"]), tuple(roll["avoid"]), "")
    save["dice"]["position"] = dice.position
    forging.reseal(save)
    assert f"to avoid: log[{place}]\n" in succeed("verify", write(save)).out


def test_the_first_of_two_forgeries_is_named_whichever_check_finds_it():
    save = data_of(played("harbour"))
    first = places(save, "roll")[2]
    change(save["log"][first])
    forging.reseal(save)
    save["log"][first + 10]["turn"] = 99
    assert f"log[{first}]" in complaint(save)
    save["log"][1]["turn"] = 99
    assert "log[1]" in complaint(save)


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("roll", {"avoid": [1, 2, 3, 4]}, "avoids every total"),
        ("roll", {"dice": "999d999"}, "no dice"),
        ("roll", {"total": "3"}, "total: expected a whole number"),
        ("pick", {"among": PARTS}, "not in order"),
        ("pick", {"among": []}, "not in order"),
        ("draw", {"deck": "sleeve"}, "no deck 'sleeve'"),
        ("put-back", {"part": "sleeve"}, "does not fit its deck"),
        ("put-back", {"event": "ace"}, "does not fit its deck"),
    ],
)
def test_an_impossible_record_is_named(kind, fields, cause):
    save = data_of(played("fair", turns=30))
    place = places(save, kind)[0]
    save["log"][place].update(fields)
    message = complaint(save, reseal=True)
    assert f"log[{place}]" in message
    assert cause in message


def test_a_seed_swapped_with_its_commitment_fails_on_the_rolls():
    save = data_of(played("harbour"))
    save["dice"]["seed"], save["commitment"] = "2", commitment_to("2")
    assert "where the seed gives" in complaint(save, reseal=True)


def test_a_whole_game_from_another_seed_fails_only_against_the_commitment(write):
    other = write(data_of(played("harbour", seed=2)))
    succeed("verify", other)
    assert "seed was swapped" in fail("verify", other, "--commitment", commitment_to("1"))


def test_words_cannot_be_changed_dropped_or_added_late():
    honest = data_of(played("harbour", words=[("Ada", "plum"), ("Bo", "pear")]))
    changed, dropped, both, late = (copy.deepcopy(honest) for _ in range(4))
    changed["log"][1]["word"] = "fig"
    assert "log[1]" in complaint(changed, reseal=True)
    del dropped["log"][0]
    assert "log[0]" in complaint(dropped, reseal=True)
    both["log"][1]["word"] = both["dice"]["words"][1] = "fig"
    assert "where the seed gives" in complaint(both, reseal=True)
    late["log"].insert(9, dict(late["log"][0]))
    assert "log[9]" in complaint(late, reseal=True)


def test_skipping_the_next_roll_is_found():
    save = data_of(played("harbour"))
    save["dice"]["position"] += 1
    assert "position" in complaint(save)


def test_a_card_moved_to_the_discards_is_found():
    save = data_of(played("harbour", turns=1))
    pile = save["state"]["piles"]["cargo"]
    pile["discards"].append(pile["pile"]["loose"].pop())
    assert "deck 'cargo'" in complaint(save)


def test_a_changed_roll_of_a_waiting_step_is_found():
    session = ec.Session(game_called("fair"), seed=1)
    session.trigger(Wager)
    save = data_of(session)
    change(save["state"]["waiting"]["records"][0])
    assert "waiting step says" in complaint(save)


# A player's view


def test_a_view_finds_any_record_that_was_changed_or_removed_under_new_seals():
    view, honest = played("harbour", turns=3).view("Ada").to_data(), data_of(played("harbour", 5))
    assert any(record.get("answer", 0) is None for record in view["log"])
    verify(json.dumps(honest), view=view)
    for place in range(len(view["log"])):
        changed, removed = copy.deepcopy(honest), copy.deepcopy(honest)
        changed["log"][place]["turn"] += 1
        del removed["log"][place]
        assert f"Record log[{place}]" in complaint(changed, reseal=True, view=view)
        assert f"Record log[{place}]" in complaint(removed, reseal=True, view=view)


def test_a_view_finds_turns_taken_back_and_another_seed(write):
    view = write(played("harbour", turns=5).view("Bo").to_data(), "view.json")
    succeed("verify", write(data_of(played("harbour", turns=5))), "--view", view)
    shorter, other = data_of(played("harbour", turns=4)), data_of(played("harbour", seed=2))
    assert "your view has" in fail("verify", write(shorter), "--view", view)
    assert "seed was swapped" in fail("verify", write(other), "--view", view)


def test_the_guides_commands_check_a_commitment_and_a_view(tmp_path, monkeypatch):
    guide = (Path(__file__).parents[2] / "docs/guides/provable-dice.md").read_text("utf-8")
    viewing, verifying = guide.partition("```sh\n")[2].partition("\n```")[0].splitlines()
    viewing, _, view_file = viewing.partition(" > ")
    session = played("eia", turns=3)
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(session.dumps())
    Path(view_file).write_text(succeed(*viewing.split()[1:]).out)
    out = succeed(*verifying.replace('"$COMMITMENT"', session.commitment).split()[1:]).out
    assert "The log starts with the records of france.json" in out
    assert "The seed is the one that was committed to" in out


# Bad input


def test_bad_arguments_get_one_line(write):
    save = write(data_of(played("harbour", turns=1)))
    assert "64 hexadecimal digits" in fail("verify", save, "--commitment", "")
    assert "no view" in fail("verify", save, "--view", write(None, "view.json"))
    assert "not an eventcore save" in fail("verify", write([], "list.json"))
    assert "Install a newer" in fail("verify", write({"eventcore": 99}, "new.json"))
    assert "missing.json" in fail("verify", "missing.json")


@cache
def waiting_save():
    session = played("fair", turns=6, words=[("Ada", "plum")]).fork(decider=None)
    session.trigger(Wager)
    return session.dumps()


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.data(), st.sampled_from([None, -1, 0, 10**30, 1.5, True, "", "roll", [], [[]], {}]))
def test_a_damaged_save_gets_only_a_save_error(data, junk):
    holder = save = json.loads(waiting_save())
    key = data.draw(st.sampled_from(["log", "log", "state", "dice", *save]))
    while isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 5)):
        holder = holder[key]
        key = data.draw(
            st.sampled_from([*holder] if isinstance(holder, dict) else range(len(holder)))
        )
    holder[key] = junk
    untouched = json.dumps(save["log"]) == json.dumps(json.loads(waiting_save())["log"])
    try:
        verify(json.dumps(save))
    except ec.SaveError:
        return
    assert untouched
