"""News that a person reports at the prompt happens on the game's own board."""

import typing

import pytest

import eventcore_eu_period6 as eu
from eventcore import InputError, Session
from eventcore_eu_period6 import Cession, Rebels, casus_belli, effects, event_wars, signals
from reporting import report_at_prompt

GAME = eu.load(options={"events_per_turn": 0})


def northern_war(phase):
    session = Session(GAME, seed=1, stand_in=False, decider=lambda decision: decision.options[0])
    session.trigger("great-northern-war")
    session.advance(phase)
    return session


def war_declared():
    after, _ = report_at_prompt(
        northern_war("events"), "War declared", "RUS", "Sweden", "none", "none"
    )
    assert "RUS" in after.world.enemies_of("Sweden")
    assert "RUS" in event_wars(after)[0].opponents


def peace_made():
    fields = ("Denmark", "Sweden", 2, 1, "Malmö", "Sweden", "Denmark", "no", "none")
    after, out = report_at_prompt(northern_war("redeployment"), "Peace made", *fields)
    assert after.world.owner("Malmö") == "Denmark", out
    assert after.world.enemies_of("Denmark") == []


def province_entered():
    session = northern_war("military")
    session.report(signals.WarDeclared("RUS", "Sweden"))
    after, _ = report_at_prompt(session, "Province entered", "Ukraine", "Sweden", "yes")
    assert after.world.land_units_of("Sweden") == {"Ukraine"}
    assert after.world.revolts_of(Rebels.MAZEPPA) == {"Ukraine"}


def province_captured():
    after, _ = report_at_prompt(
        northern_war("military"), "Province captured", "Danzig", "Sweden", "none"
    )
    assert (after.world.owner("Danzig"), after.world.holder("Danzig")) == ("Poland", "Sweden")


def capital_captured():
    after, _ = report_at_prompt(
        northern_war("military"), "Capital captured", "Saxony", "Sweden", "none"
    )
    assert after.world.holder("Dresden") == "Sweden"


def revolt_ended():
    session = northern_war("events")
    session.trigger("jacobite-rebellion")
    session.advance("military")
    assert "Hebrides" in session.world.revolts_of(Rebels.JACOBITES)
    after, _ = report_at_prompt(session, "Revolt ended", "Hebrides", "Jacobites")
    assert "Hebrides" not in after.world.revolts_of(Rebels.JACOBITES)


def monarch_died():
    session = northern_war("monarchs")
    session.world.apply(effects.Enthrone("ENG", "Anne"))
    session.trigger("william-pitt")
    after, _ = report_at_prompt(session, "Monarch died", "ENG")
    england = after.world.countries["ENG"]
    assert (england.monarch, england.successor_from) == (None, eu.RulerValues(9, 8, 8))


def annexation_disputed():
    session = Session(GAME, seed=1, stand_in=False, decider=lambda decision: decision.options[0])
    session.world.leaders["Friedrich II"] = "Prussia"
    session.trigger("seven-years-war")
    session.report(signals.WarDeclared("RUS", "Prussia", ally_of="Saxony"))
    session.report(signals.CapitalCaptured("Prussia", "RUS"))
    session.advance("peace")
    session.report(signals.PeaceMade(("RUS", "Saxony"), ("Prussia",), 5, enforced=True))
    after, _ = report_at_prompt(session, "Annexation disputed", "FRA")
    assert after.world.owner("Lithuania") == "RUS"
    assert [it.target for it in casus_belli(after, "RUS")] == ["FRA"]


@pytest.mark.parametrize("kind", typing.get_args(eu.AnySignal), ids=lambda it: it.saved_as)
def test_each_signal_at_the_prompt(kind):
    globals()[kind.saved_as.replace("-", "_")]()


@pytest.mark.parametrize(
    ("signal", "message"),
    [
        (signals.WarDeclared("RUS", "Swedn"), "Did you mean 'Sweden'"),
        (signals.WarDeclared("RUS", "Cossacks"), "Cossacks is not in the game"),
        (signals.PeaceMade(("RUS",), ("Sweden",)), "RUS is not at war with Sweden"),
        (
            signals.PeaceMade(
                ("Poland",), ("Sweden",), 1, (Cession("Moscow", "Sweden", "Poland"),)
            ),
            "Sweden does not own Moscow",
        ),
        (signals.ProvinceCaptured("Moscow", "Sweden"), "Report that war first"),
        (signals.ProvinceCaptured("Finland", "Sweden"), "holds Finland already"),
        (signals.ProvinceCaptured("Atlantis", "Sweden"), "Unknown province"),
        (signals.ProvinceEntered("Ukraine", "Cossacks"), "not in the game"),
        (
            signals.RevoltEnded("Ukraine", Rebels.MAZEPPA),
            "no revolt or unit of Mazeppa.s Cossacks in Ukraine",
        ),
        (signals.AnnexationDisputed(eu.Power.FRA), "annexed nothing"),
    ],
)
def test_what_cannot_have_happened_is_refused_and_changes_nothing(signal, message):
    session = northern_war("diplomacy")
    before = session.dumps()
    with pytest.raises(InputError, match=message):
        session.report(signal)
    assert session.dumps() == before


@pytest.mark.parametrize(
    "news",
    [
        signals.WarDeclared("SPA", "Austria"),
        signals.WarDeclared("SPA", "Prussia", events=("11:VI",)),
        signals.WarDeclared("SPA", "Saxony", ally_of="Prussia"),
    ],
)
def test_spain_cannot_take_sides_against_its_habsburgs(news):
    session = Session(GAME, seed=1, stand_in=False, decider=lambda decision: decision.options[0])
    session.world.leaders["Friedrich II"] = "Prussia"
    session.trigger("seven-years-war")
    session.report(signals.WarDeclared("Austria", "Prussia", ally_of="Saxony"))
    if news.target == "Prussia":
        session.report(news)
        assert "SPA" in event_wars(session)[0].opponents
    else:
        with pytest.raises(InputError, match="SPA plays both"):
            session.report(news)


def test_a_reported_war_gives_each_neutral_a_player_and_uses_up_a_kept_cb():
    session = Session(GAME, seed=1, stand_in=False, decider=lambda decision: "yes")
    session.trigger("kingdom-of-prussia")
    session.report(signals.WarDeclared("Poland", "Prussia"))
    assert [session.world.controller(it) for it in ("Poland", "Prussia")] == ["SPA", "ENG"]
    assert session.in_force(eu.modifiers.CasusBelli) == []


def test_a_province_that_an_ally_frees_goes_back_to_its_owner():
    session = northern_war("military")
    session.report(signals.ProvinceCaptured("Danzig", "Sweden"))
    session.report(signals.ProvinceCaptured("Danzig", "Saxony"))
    assert session.world.holder("Danzig") == "Poland"


def test_a_minor_that_cedes_its_last_province_leaves_the_game():
    session = northern_war("diplomacy")
    for enemy in ("FRA", "HOL"):
        session.report(signals.WarDeclared(enemy, "Hannover"))
    all_of_it = (Cession("Hannover", "Hannover", "FRA"),)
    session.report(signals.PeaceMade(("FRA",), ("Hannover",), 5, all_of_it))
    assert (session.world.exists("Hannover"), session.world.enemies_of("HOL")) == (False, [])


def test_the_prompt_does_not_offer_the_signal_that_only_events_send():
    session = northern_war("peace")
    _, out = report_at_prompt(session, "undo")
    assert "Peace made" in out
    assert "event over" not in out.lower()
    assert "event-over" not in [it.saved_as for it in session.awaited_signals]


def test_a_hosts_own_notify_leaves_the_board_alone():
    session = northern_war("diplomacy")
    session.notify(signals.WarDeclared("RUS", "Sweden"))
    assert session.world.enemies_of("RUS") == []
