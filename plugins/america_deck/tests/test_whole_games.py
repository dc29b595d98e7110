"""What must hold in any game, on the demo map and on random ones."""

from itertools import combinations
from random import Random
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from eventcore import Session, load_game, random_decider, records
from eventcore_america_deck import AnyEffect, Position, Sea, Symbol, effects, empires
from eventcore_america_deck.pieces import Act, Alliance, Order, Pieces, Region

GAME = load_game("america_deck")
SEEDED = settings(derandomize=True, deadline=None, database=None)


def random_position(rng):
    names = [f"R{number}" for number in range(rng.randint(1, 12))]
    density, colonized, closed = rng.random(), rng.random(), rng.random()
    borders = [pair for pair in combinations(names, 2) if rng.random() < density]
    linked = [pair for pair in borders if rng.random() < 0.7]
    position = Position(
        army={f"Kind {n}": Pieces(rng.randint(0, 3), rng.randint(0, 6)) for n in range(2)},
        alliances={f"Ally {n}": Alliance(rng.randint(0, 3), rng.randint(0, 3)) for n in range(2)},
        treasury=rng.randint(0, 5),
        act=Act("Act", tuple(rng.sample(names, rng.randint(0, len(names))))),
    )
    for name in names:
        neighbours = [a if b == name else b for a, b in borders if name in (a, b)]
        rng.shuffle(neighbours)
        links = [[] for _ in range(rng.randint(1, 4))]
        for a, b in linked:
            if name in (a, b):
                for order in rng.sample(links, min(len(links), rng.randint(1, 2))):
                    order.append(a if b == name else b)
        colony = rng.random() < colonized
        position.map[name] = Region(
            neighbours=tuple(neighbours),
            symbols={symbol: rng.choice(neighbours) for symbol in Symbol if neighbours},
            coasts=tuple(sea for sea in Sea if rng.random() < 0.3),
            orders=tuple(
                Order(f"O{n}", tuple(to), *rng.choice([(True, None), (True, "Red")]))
                if rng.random() > closed
                else Order(f"O{n}", tuple(to), open=False)
                for n, to in enumerate(links)
            ),
            colonized=colony,
            unrest=rng.randint(0, 3) * colony,
            strength=rng.randint(0, 4) * (not colony),
        )
    free = [name for name in names if not position.is_colonized(name)]
    capitals = free[: rng.randint(0, 3)]
    for name in free[len(capitals) :]:
        position.map[name].overlord = rng.choice([None, *capitals])
    position.check()
    return position


class Referee:
    """A host that refuses an effect which does not fit the board, or leaves it illegal."""

    def __init__(self, position):
        self.position = position

    def __getattr__(self, question):
        return getattr(self.position, question)

    def strength(self, region):
        assert not self.is_colonized(region)
        return self.position.strength(region)

    def unrest(self, region):
        assert self.is_colonized(region)
        return self.position.unrest(region)

    def apply(self, effect):
        match effect:
            case effects.OpenOrder(region, order):
                assert order in set(self.orders(region)) - set(self.open_orders(region))
            case effects.CloseOrder(region, order):
                assert order in self.open_orders(region)
                assert self.collector(region, order) is None
            case effects.ReturnCollector(region, order, player):
                assert self.collector(region, order) == player
            case effects.LeaveEmpire(region, capital):
                assert self.overlord(region) == capital
            case effects.Dominate(region):
                assert self.overlord(region) is None
            case effects.LoseColony(region) | effects.Correspondence(region):
                assert self.is_colonized(region)
        self.position.apply(effect)
        regions = self.position.map
        capitals = {it.overlord for it in regions.values()} - {None}
        assert len(capitals) <= 3
        assert not any(regions[it].colonized or regions[it].overlord for it in capitals)
        for it in regions.values():
            assert min(it.strength, it.unrest) == 0
            assert not (it.strength or it.overlord) if it.colonized else not it.unrest
        assert min(self.treasury, *(it.ready for it in self.army.values())) >= 0


@settings(SEEDED, max_examples=150)
@given(st.integers(0, 2**32))
def test_on_any_map_every_event_ends_with_twenty_cards_and_a_legal_board(seed):
    position = random_position(Random(seed))
    session = Session(GAME, seed=seed, world=Referee(position), decider=random_decider(seed))
    for turn in range(1, 11):
        session.play_turn()
        pile = session.view().decks["america"]
        assert (session.turn, pile.cards + len(pile.discards)) == (turn + 1, 20)
        assert pile.top_back in position.map
    position.check()


@settings(SEEDED, max_examples=40)
@given(st.integers(0, 2**32))
def test_the_stand_in_keeps_any_map_legal_and_files_keep_it_whole(tmp_path_factory, seed):
    world = random_position(Random(seed))
    session = Session(GAME, seed=seed, world=world, decider=random_decider(seed))
    for _ in range(8):
        session.play_turn()
        world.check()
    file = tmp_path_factory.getbasetemp() / "random-map.json"
    file.write_text(world.dumps())
    assert Position.load(file) == world


def test_saving_at_every_decision_and_phase_equals_an_unbroken_game():
    decide = random_decider(5)
    unbroken = Session(GAME, seed=5, decider=decide)
    for _ in range(12):
        unbroken.play_turn()
    session, mid_defence = Session(GAME, seed=5), 0
    while session.turn <= 12:
        session = Session.loads(session.dumps(), game=GAME)
        if session.pending:
            mid_defence += any("The army exhausts" in it.text for it in session.view().draft)
            session.answer(session.pending[0].id, decide(session.pending[0]))
        elif session.phase == "upkeep":
            session.play_turn()
        else:
            session.advance()
    assert mid_defence > 0
    assert (list(session.log), session.world) == (list(unbroken.log), unbroken.world)


def test_the_demo_is_still_lively_and_small_after_a_hundred_turns():
    session = Session(GAME, seed=1, decider=random_decider(1))
    for _ in range(200):
        session.play_turn()
    late = [it for it in session.log if isinstance(it, records.Emitted) and it.turn > 100]
    assert {type(it.effect) for it in late if it.event} == set(get_args(AnyEffect))
    assert len(session.world.dumps()) < 1.2 * len(Position.demo().dumps())


def test_a_copy_shares_nothing_that_play_changes():
    original = Position.demo()
    before = original.dumps()
    session = Session(GAME, seed=2, world=original.copy(), decider=random_decider(2))
    assert empires(session) == {"Midvale": ["Reedmarsh"]}
    for _ in range(30):
        session.play_turn()
    assert original.dumps() == Position.demo().dumps() == before != session.world.dumps()
