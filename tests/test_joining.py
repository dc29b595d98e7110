"""A group joins each game in its second half, and its referee makes every kind of ruling."""

import attrs
import pytest

import eventcore as ec

GAMES = {"eia": 121, "global40": 7, "america_deck": 6, "eu_period6": 7}


@attrs.frozen
class Curfew(ec.Lasting):
    hour: int


@ec.event
class Bell(ec.Event):
    def happen(self, ctx):
        ctx.note(f"{ctx.pick(['east', 'west'], 'tower')} {ctx.roll('1d12')}")


@ec.event
class Vote(ec.Event):
    def happen(self, ctx):
        ctx.confirm("Mayor", f"Close at {ctx.roll('1d12')}?")


@ec.event
class Crack(ec.Event):
    def happen(self, ctx):
        raise RuntimeError


def first_effect_and_value(game):
    """What the game's own events do at its start, for a referee to repeat by hand."""
    for seed in range(50):
        session = ec.Session(game, seed=seed, decider=ec.random_decider(seed), stand_in=False)
        session.play_turn()
        for record in session.log:
            if record.kind == "effect":
                began = (it for it in session.log if it.kind == "began")
                return record.effect, next(began, None)
    raise AssertionError


def other_value(option):
    if isinstance(option.default, bool):
        return not option.default
    return next(it for it in reversed(option.choices) if it != option.default)


@pytest.mark.parametrize(("name", "turn"), GAMES.items())
def test_join_rule_save_load_play_on_and_verify(plugin, name, turn):
    house = plugin(
        ec.ExpansionInfo("house", expands=name), events=[Bell, Vote, Crack], types=[Curfew]
    )
    game = ec.load_game(name, plugins=[house])
    session, reasons = ec.Session(game, seed="s" * 40), []
    effect, began = first_effect_and_value(game)
    option = next(it for it in game.declared_options if it.choices or type(it.default) is bool)
    marked = max(game.events)

    def ruling(why):
        nonlocal session
        session = ec.Session.loads(session.dumps(), plugins=[house])
        reasons.append(why)
        return session.ruling(why)

    with ruling("We join") as it:
        it.skip_to(turn=turn)
        it.mark_off(marked)
        it.emit(effect)
        if began:
            it.begin(began.value, event=began.event, until=ec.turns(2))
        for deck in game.decks.values():
            it.deck(deck.id).discard(*deck.cards[:3])
    session.add_word(game.info.players[0], "plum")
    assert (session.turn, session.is_marked_off(marked)) == (turn, True)
    assert [deck.cards for deck in session.view().decks.values()] == [17] * len(game.decks)

    with ruling("House rules") as it:
        it.change_rules(options={option.name: other_value(option)}, expansions=["house"])
        it.begin(Curfew(9))
        it.replace(Curfew(9), Curfew(10))
    with ruling("The bell rings") as it:
        it.next_picks("west")
        it.next_rolls(11)
        it.force(Bell)
    assert session.log[-1].text == "west 11"
    session.trigger(Vote)
    with ruling("The mayor is away") as it:
        it.drop_step()
        it.reroll()
        it.note(it.roll("2d6"))
    with ruling("The bell is cracked") as it:
        it.drop_failure()
        it.then(Crack)
    assert [it.event for it in session.log if it.kind == "dropped"] == ["vote", "crack"]
    with ruling("Enough") as it:
        it.forget_answers()
        it.end(Curfew(10))
        it.change_rules(expansions=[])

    session = ec.Session.loads(session.dumps(), plugins=[house], decider=ec.random_decider(1))
    for _ in range(4):
        session.play_turn()
    assert (session.turn, session.option(option)) == (turn + 4, other_value(option))
    assert sum(it.kind == "event" and it.turn > turn for it in session.log) > 0
    for player in game.info.players:
        view = session.view(player)
        assert [it.why for it in view.log if it.kind == "ruling"] == reasons
    arguments = {"commitment": session.commitment, "view": view.to_data(), "plugins": [house]}
    proof = ec.verify(session.dumps(), allow_rulings=True, **arguments)
    assert [it.why for it in proof.rulings.values()] == reasons
    assert not any("cannot load" in it for it in proof.only_sealed)
    with pytest.raises(ec.SaveError, match="allow_rulings"):
        ec.verify(session.dumps(), **arguments)
