"""Zones: who sees them, how cards enter and leave them, and what a player can work out."""

import json
from collections import Counter
from fractions import Fraction

import attrs
import pytest

import eventcore as ec
from commands import succeed
from eventcore.docs import catalogue

ZONES = [
    ec.Zone("row"),
    ec.Zone("box", secret_to=()),
    ec.Zone("vault", secret_to=["Ada", "Bo"]),
    ec.Zone("pack", per_player=True),
    ec.Zone("tableau", per_player=True, secret_to=None),
]
PLAYERS = ("Ada", "Bo", "Cy")


@attrs.frozen
class Wanted(ec.Lasting):
    card: ec.DeckCard


@pytest.fixture
def doing(plugin):
    """Makes a session with the cards a to f, in which `rule(deck, ctx)` has run."""

    def make(rule, **settings):
        happen = {"happen": lambda _, ctx: rule(ctx.deck("d"), ctx) and None}
        toy = plugin(
            ec.GameInfo("toy", players=PLAYERS),
            events=[ec.event(type("It", (ec.Event,), happen))],
            decks=[ec.Deck("d", {ec.Text(it): 1 for it in "ABCDEF"}, zones=ZONES)],
            types=[Wanted],
        )
        session = ec.Session(ec.load_game(plugins=[toy]), **{"seed": 1, **settings})
        session.trigger("it")
        return session

    return make


def zones(session, player=None, **more):
    found = session.view(player, **more).decks["d"].zones
    return {" ".join(filter(None, (it.id, it.player))): it.cards for it in found}


@pytest.mark.parametrize(
    ("zone", "viewers"),
    [
        (["row"], [None, "Ada", "Bo", "Cy"]),
        (["box"], []),
        (["vault"], ["Ada", "Bo"]),
        (["pack", "Bo"], ["Bo"]),
        (["tableau", "Bo"], [None, "Ada", "Bo", "Cy"]),
    ],
)
def test_only_its_viewers_see_a_zones_card_and_the_others_know_nothing(doing, zone, viewers):
    session = doing(lambda deck, _: deck.deal(deck.zone(*zone)))
    session = ec.Session.loads(session.dumps(), game=session.game)
    [(card,)] = zones(session, secrets=True).values()
    for player in (None, *PLAYERS):
        sees, view = player in viewers, session.view(player).to_data()
        assert zones(session, player) == {" ".join(zone): (card if sees else None,)}
        assert (f'"{card}"' in json.dumps(view)) == sees
        left = set("abcdef") - {card} if sees else "abcdef"
        assert session.card_chances("d", player) == dict.fromkeys(left, Fraction(1, len(left)))
        ec.verify(session.dumps(), commitment=session.commitment, view=view)


def test_a_view_with_another_card_in_a_zone_does_not_verify(doing):
    session = doing(lambda deck, _: deck.give("a", to=deck.zone("row")))
    view = session.view("Ada").to_data()
    view["decks"]["d"]["zones"][0]["cards"] = ["b"]
    with pytest.raises(ec.SaveError, match="its deck 'd'"):
        ec.verify(session.dumps(), view=view)


def test_an_open_row_keeps_its_order_and_slides(doing):
    def rule(deck, ctx):
        row = deck.zone("row")
        deck.give("e", "a", "c", to=row)
        deck.give(row[1], to="Bo", from_zone=row)
        deck.give("b", to=row)

    session = doing(rule)
    assert zones(session) == {"row": ("e", "c", "b")}
    assert session.view("Bo").decks["d"].hands == {"Bo": ("a",)}
    assert zones(session.fork(as_player="Cy")) == {"row": ("e", "c", "b")}


def test_a_players_fork_deals_a_hidden_zone_anew_and_evenly(doing):
    session = doing(lambda deck, _: [deck.give("a", to="Cy"), deck.deal(deck.zone("box"))])
    forks = [session.fork(as_player="Cy", seed=seed) for seed in range(200)]
    boxed = Counter(zones(it, secrets=True)["box"][0] for it in forks)
    assert sorted(boxed) == [*"bcdef"]
    assert 20 < min(boxed.values()) <= max(boxed.values()) < 60  # 40 ± 3.5 standard deviations


@pytest.mark.parametrize(
    ("to", "packs"),
    [
        ({"Ada": "Bo", "Bo": "Cy", "Cy": "Ada"}, {"Ada": "ef", "Bo": "ab", "Cy": "cd"}),
        ({"Ada": "Bo", "Bo": "Ada"}, {"Ada": "cd", "Bo": "ab", "Cy": "ef"}),
        ({"Ada": "Bo", "Bo": "Cy"}, {"Bo": "ab", "Cy": "cdef"}),
        ({"Ada": "Cy", "Bo": "Cy", "Cy": "Ada"}, {"Ada": "ef", "Cy": "abcd"}),
        ({"Ada": "Bo", "Bo": "Cy", "Cy": "Bo"}, {"Bo": "abef", "Cy": "cd"}),
        ({"Ada": "Ada", "Bo": "Ada"}, {"Ada": "abcd", "Cy": "ef"}),
        ({"ada": "bo"}, {"Bo": "abcd", "Cy": "ef"}),
    ],
)
def test_packs_are_passed_all_at_once(doing, to, packs):
    def rule(deck, ctx):
        for player, cards in zip(PLAYERS, ("ab", "cd", "ef"), strict=True):
            deck.give(*cards, to=deck.zone("pack", player))
        deck.pass_on("pack", to)

    session = doing(rule)
    assert zones(session, secrets=True) == {f"pack {it}": (*packs[it],) for it in packs}
    ec.verify(session.dumps(), view=session.view("Ada").to_data())


def test_a_card_is_played_from_a_zone(doing):
    def rule(deck, ctx):
        deck.give("c", to=deck.zone("tableau", "Bo"))
        deck.play("c", from_zone=deck.zone("tableau", "Bo"))

    session = doing(rule)
    assert (session.log[-1].text, zones(session)) == ("C", {})
    assert session.view().decks["d"].discards == ("c",)


@pytest.mark.parametrize(("zone", "asked"), [(["row"], "table"), (["box"], "referee")])
def test_with_real_cards_nobody_is_asked_who_may_not_see_the_card(doing, zone, asked):
    session = doing(lambda deck, _: deck.deal(deck.zone(*zone)), dice="physical")
    [decision] = session.pending
    assert decision.player == asked
    session.answer(decision.id, "d")
    assert zones(session, secrets=True) == {zone[0]: ("d",)}


def test_a_lasting_value_keeps_its_card_through_a_save(doing):
    session = doing(lambda deck, ctx: [deck.discard("c"), ctx.begin(Wanted(*deck.discards))])
    [wanted] = ec.Session.loads(session.dumps(), game=session.game).in_force(Wanted)
    assert (wanted.card.event, str(wanted.card)) == (ec.Text("C"), "C")
    ec.verify(session.dumps(), view=session.view().to_data(), plugins=session.game.given)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda deck, _: deck.zone("rowe"), "Did you mean 'row'"),
        (lambda deck, _: deck.zone("pack"), "belongs to a player"),
        (lambda deck, _: deck.zone("row", "Ada"), "belongs to no player"),
        (lambda deck, _: deck.zone("pack", "Adda"), "Did you mean 'Ada'"),
        (lambda deck, _: deck.deal("Adda"), "Did you mean 'Ada'"),
        (lambda deck, _: deck.deal("box"), "Unknown player 'box'"),
        (lambda deck, _: deck.look(1, secret_to="Adda"), "Did you mean 'Ada'"),
        (lambda deck, _: deck.pass_on("pack", {"Ada": "Adda"}), "Did you mean 'Ada'"),
        (lambda _, ctx: ctx.roll("1d6", secret_to=["Bo", "Adda"]), "Did you mean 'Ada'"),
        (lambda _, ctx: ctx.confirm("Adda", "Well?"), "Did you mean 'Ada'"),
        (lambda _, ctx: ctx.ask_in_secret({"Adda": [1, 2]}, "Bid?"), "Did you mean 'Ada'"),
    ],
)
def test_a_wrong_name_fails_the_step(doing, rule, message):
    with pytest.raises(ec.PluginError, match=message):
        doing(rule)


def test_the_catalogue_lists_zones_with_their_viewers(doing):
    page = catalogue(doing(lambda *_: None).game)
    assert page[page.index("| Zone |") :].splitlines()[2:7] == [
        "| row, seen by everybody |",
        "| box, seen by nobody |",
        "| vault, seen by Ada and Bo |",
        "| pack, one for each player, seen by that player |",
        "| tableau, one for each player, seen by everybody |",
    ]


def test_the_terminal_shows_zones_as_each_player_sees_them(release, tmp_path):
    path = release({'ec.Zone("stall")': 'ec.Zone("stall", secret_to="Bo")'}).path
    assert "Zone: stall, seen by Bo" in succeed("show", path).out
    [zone] = succeed("show", path, "--json").json["decks"][0]["zones"]
    assert (zone["id"], zone["per_player"]) == ("stall", False)

    session = ec.Session(ec.load_game(plugins=[path]))
    with session.ruling("Set-up") as ruling:
        ruling.deck("news").give("fog", "calm", to=ruling.deck("news").zone("stall"))
    (save := tmp_path / "save.json").write_text(session.dumps())
    assert "News, the stall: Calm, Fog" in succeed("view", save, "Bo", "--plugin", path).out
    assert "News, the stall: ?, ?" in succeed("view", save, "Ada", "--plugin", path).out


def test_switching_an_expansion_off_returns_the_cards_of_its_zones(plugin):
    base = plugin(decks=[ec.Deck("d", {ec.Text("A"): 2})])
    more = plugin(ec.ExpansionInfo("more", expands="toy"), decks=[ec.Deck("d", {}, zones=ZONES)])
    session = ec.Session(ec.load_game("toy", expansions=["more"], plugins=[base, more]))
    with session.ruling("Set-up") as ruling:
        ruling.deck("d").deal(ruling.deck("d").zone("box"))
    with session.ruling("No more") as ruling:
        ruling.change_rules(expansions=[])
    assert (zones(session), session.view().decks["d"].cards) == ({}, 2)
    ec.verify(session.dumps())
