"""A host that keeps only the Baltic on its board, and fights the Great Northern War on it."""

import copy
from dataclasses import dataclass, field

import eventcore
import eventcore_eu_period6 as eu
from eventcore_eu_period6 import Power, effects, signals


@dataclass
class Nation:
    capital: str
    land: set[str]
    status: eu.Status = eu.Status.NEUTRAL
    played_by: Power | None = None
    stability: int = 0
    vp: int = 0


@dataclass
class Board:
    """The host's own state. It knows nothing of eventcore."""

    nations: dict[str, Nation]
    wars: set[frozenset[str]] = field(default_factory=set)
    occupiers: dict[str, str] = field(default_factory=dict)
    reminders: list[str] = field(default_factory=list)

    def owner(self, province: str) -> str | None:
        return next((name for name, it in self.nations.items() if province in it.land), None)

    def transfer(self, province: str, to: str) -> None:
        for nation in self.nations.values():
            nation.land.discard(province)
        self.nations[to].land.add(province)
        self.occupiers.pop(province, None)

    def end_wars(self, side: tuple[str, ...], other: tuple[str, ...]) -> None:
        ended = {frozenset((one, two)) for one in side for two in other}
        self.wars -= ended
        for province, occupier in [*self.occupiers.items()]:
            if frozenset((occupier, self.owner(province) or "")) in ended:
                del self.occupiers[province]


@dataclass
class BalticWorld:
    """The board as the events see it. mypy checks it against `eu.World` in `main`."""

    board: Board

    # --8<-- [start:apply]
    def apply(self, effect: eu.AnyEffect) -> None:
        board = self.board
        match effect:
            case effects.DeclareWar(attacker, target):
                board.wars.add(frozenset((attacker, target)))
            case effects.MakePeace(winners, losers):
                board.end_wars(winners, losers)
            case effects.MakeTruce(country, other):
                board.wars.discard(frozenset((country, other)))
            case effects.ReturnProvince(province):
                del board.occupiers[province]
            case effects.Annex(province, country):
                board.transfer(province, country)
            case effects.GiveControl(minor, power):
                board.nations[minor].played_by = power
            case effects.SetStatus(minor, status, controller):
                board.nations[minor].status, board.nations[minor].played_by = status, controller
            case effects.ChangeVP(power, amount):
                board.nations[power].vp += amount
            case effects.LoseStability(power, levels):
                board.nations[power].stability -= levels
            case _:
                # This host has no counters, and leaves them to the people at the table.
                board.reminders.append(str(effect))

    # --8<-- [end:apply]

    def powers(self) -> list[Power]:
        return [power for power in Power if power in self.board.nations]

    def exists(self, country: str) -> bool:
        return country in self.board.nations

    def stability(self, power: Power) -> int:
        return self.board.nations[power].stability

    def enemies_of(self, country: str) -> set[str]:
        return {other for war in self.board.wars if country in war for other in war - {country}}

    def status(self, minor: str) -> eu.Status:
        return self.board.nations[minor].status if self.exists(minor) else eu.Status.NEUTRAL

    def controller(self, minor: str) -> Power | None:
        return self.board.nations[minor].played_by if self.exists(minor) else None

    def on_map(self, province: str) -> bool:
        return self.board.owner(province) is not None

    def owner(self, place: str) -> str | None:
        return self.board.owner(place)

    def holder(self, province: str) -> str | None:
        return self.board.occupiers.get(province) or self.board.owner(province)

    def capital(self, country: str) -> str | None:
        return self.board.nations[country].capital if self.exists(country) else None

    def provinces_of(self, country: str) -> set[str]:
        return self.board.nations[country].land if self.exists(country) else set()

    def earlier_event(self, event: str) -> eu.EventFacts:
        saxon_king = event == "16:V"
        return eu.EventFacts(marked_off=saxon_king, took_effect=saxon_king, running=saxon_king)

    def religion(self, country: str) -> eu.Religion:
        return eu.Religion.OTHER

    # The rest is not on this board.

    def _nothing(self, *about: object, **named: object) -> tuple[()]:
        return ()

    def _no(self, *about: object, **named: object) -> bool:
        return False

    def _nobody(self, *about: object, **named: object) -> None:
        return None

    priorities = catholic_minors = hre_minors = original_provinces_of = lost_provinces_of = _nothing
    border_provinces = neighbours = spanish_lot = colonies_of = colonies_in = _nothing
    trading_posts_of = trade_zones_of = land_units_of = revolts_of = revolt_places = _nothing
    habsburgs_in_play = german_empire = knows_trade_zone = unbesieged_enemy = _no
    technology_allowed = has_technology = lost_earlier_jacobite_rebellion = _no
    emperor = leader_side = revolt_region = _nobody


def board_of_1700() -> Board:
    return Board(
        {
            "FRA": Nation("Paris", {"Paris"}),
            "SPA": Nation("Castilla", {"Castilla"}),
            "RUS": Nation("Moscow", {"Moscow", "Ukraine"}),
            "Sweden": Nation("Stockholm", {"Stockholm", "Finland", "Estonia", "Livonia", "Malmö"}),
            "Poland": Nation("Warsaw", {"Warsaw", "Courlande", "Danzig"}),
            "Saxony": Nation("Dresden", {"Dresden"}),
            "Denmark": Nation("Copenhagen", {"Copenhagen", "Bergen"}),
        }
    )


def first_option(decision: eventcore.Decision) -> int | str:
    print(f"{decision.player}: {decision.prompt} {decision.options[0]}")
    return decision.options[0]


def main() -> None:
    board = board_of_1700()
    world: eu.World = BalticWorld(board)
    game = eu.load(options={"events_per_turn": 1})
    session = eventcore.Session(game, seed=7, world=world, decider=first_option, rolls=[1, 16])

    # --8<-- [start:turn]
    session.advance(to=eu.phases.DIPLOMACY)  # The events phase has drawn the Great Northern War.
    for right in eu.casus_belli(session, Power.RUS):
        board.wars.add(frozenset((right.holder, right.target)))
        session.notify(signals.WarDeclared(right.holder, right.target, right.ally_of, right.events))

    session.advance(to=eu.phases.ADMINISTRATION)
    print(eu.reinforcements(session, "Sweden"))

    session.advance(to=eu.phases.MILITARY)
    board.occupiers["Copenhagen"] = "Sweden"
    session.notify(signals.CapitalCaptured("Denmark", by="Sweden"))
    session.play_turn()  # In the peace phase Sweden's controller is asked about a truce.
    # --8<-- [end:turn]
    assert not eu.may_declare_war(session, "Denmark", "Sweden")

    # The host saves its board, and eventcore the war.
    text, board = session.dumps(), copy.deepcopy(board)
    session = eventcore.Session.loads(text, world=BalticWorld(board), decider=first_option)

    # --8<-- [start:peace]
    session.advance(to=eu.phases.PEACE)
    (war,) = eu.event_wars(session)
    estonia = eu.Cession("Estonia", giver="Sweden", taker=Power.RUS)
    peace = signals.PeaceMade(war.opponents, war.side, level=2, cessions=(estonia,))
    if eu.would_accept(session, "Sweden", peace):
        board.end_wars(peace.winners, peace.losers)
        board.transfer("Estonia", Power.RUS)
        session.notify(peace)
    session.play_turn()  # The interphase scores the war.
    # --8<-- [end:peace]

    points = {name: nation.vp for name, nation in board.nations.items() if nation.vp}
    print(points)
    assert points == {"FRA": 30, "SPA": 20, "RUS": 20}


def join_in_1730() -> None:
    board = board_of_1700()
    board.wars = {frozenset(("Sweden", enemy)) for enemy in ("Poland", "RUS")}
    board.nations["Sweden"].played_by, board.nations["Poland"].played_by = Power.FRA, Power.SPA
    session = eventcore.Session(eu.load(), world=BalticWorld(board))
    # --8<-- [start:join]
    northern_war = eu.UnderWay(
        "1:VI",
        since=5,
        opponents=("Poland", "Denmark", "RUS"),
        peaces=(signals.PeaceMade(("Sweden",), ("Denmark",), level=2),),
    )
    with session.ruling("We join in 1730") as ruling:
        ruling.skip_to(turn=7)
        ruling.mark_off("spanish-succession")
        eu.take_effect(ruling, "3:VI", lasts=False)
        eu.join(ruling, eu.UnderWay("16:VI", since=2), northern_war)
    # --8<-- [end:join]
    assert session.date == "1730-1734"
    assert eu.event_wars(session) == [eu.EventWar("1:VI", 3, ("Sweden",), ("Poland", "RUS"))]
    assert not eu.can_suffer_dynastic_crisis(session, Power.ENG)


if __name__ == "__main__":
    main()
    join_in_1730()
