"""The grammar of the German, and the texts that only a host's news brings about.

tests/languages shows that whole games leave nothing out. Set EU_GAMES=200 for the full run.
"""

import os

import pytest

import eventcore_eu_period6 as eu
from eventcore import InputError
from eventcore.testing import marked_language, unmarked
from eventcore_eu_period6 import Power, Privilege, Rebels, Stance, effects, modifiers, signals
from unruly_host import UnrulyHost

GAME = eu.load()


@pytest.mark.parametrize(
    ("value", "german"),
    [
        (
            signals.WarDeclared("Palatinate", "Cossacks", ally_of="Prussia"),
            "Die Pfalz ist jetzt an der Seite Preußens mit dem Kosakenstaat im Krieg.",
        ),
        (
            signals.CapitalCaptured("TUR", by="Mogols"),
            "Das Mogulreich hat die Hauptstadt von TUR eingenommen.",
        ),
        (
            signals.RevoltEnded("Hebrides", Rebels.JACOBITES),
            "Der Aufstand der Jakobiten auf den Hebriden ist vorbei.",
        ),
        (
            effects.PlaceRevolt("Alsace", "+", Rebels.ENGLISH),
            "Ein Aufstand (+) der englischen Rebellen bricht im Elsass aus.",
        ),
        (
            effects.PlaceRebels("Lowlands", "A-", Rebels.JACOBITES, leader=True),
            "Stelle in den Lowlands eine A- und einen Anführer der Jakobiten auf. "
            "Verwende schottische Counter.",
        ),
        (
            effects.MakePeace(("Sweden",), ("Poland", "Cossacks", "RUS"), 2),
            "Der Krieg gegen Schweden endet für Polen, den Kosakenstaat und RUS "
            "mit einer Niederlage der Stufe 2.",
        ),
        (
            effects.MakePeace(("SPA", "Austria"), ("Cossacks",), 0),
            "Ein weißer Frieden beendet den Krieg von SPA und Österreich gegen den Kosakenstaat.",
        ),
        (effects.GrantPrivilege(Privilege.ASIENTO, "ENG"), "ENG erhält von SPA den Asiento."),
        (
            modifiers.CasusBelli("HOL", "SPA", together_with="Cossacks"),
            "HOL hat einen freien CB gegen SPA und den Kosakenstaat zugleich.",
        ),
        (
            modifiers.Reinforcements(
                Rebels.JACOBITES, (Stance.NAVAL,) * 3, placed_in=("Hebrides", "Ukraine", "Oslo")
            ),
            "Verstärkungen für die Jakobiten werden 3-mal in maritimer Haltung ausgewürfelt; "
            "sie treffen auf den Hebriden oder in der Ukraine oder in Oslo ein.",
        ),
        (
            modifiers.DiplomacyBonus(Power.FRA, 5, ("Hannover", "Palatinate")),
            "FRA erhält +5 auf die Diplomatie mit Hannover und der Pfalz.",
        ),
    ],
)
def test_cases_articles_and_lists(value, german):
    assert GAME.translator("de")(value) == german


@pytest.fixture(scope="module")
def marked():
    with marked_language(GAME) as language:
        return GAME.translator(language)


def test_an_unruly_hosts_games_leave_no_english(marked):
    for seed in range(int(os.environ.get("EU_GAMES", "6"))):
        lines = map(marked, UnrulyHost(seed).play().session.log)
        assert [it for it in lines if {*unmarked(it)} - {"Sich"}] == [], seed  # The host's name.


@pytest.mark.parametrize(
    "news",
    [
        signals.WarDeclared("SPA", "Austria"),
        signals.WarDeclared("FRA", "FRA"),
        signals.PeaceMade(("FRA",), ("Sweden", "Poland")),
        signals.PeaceMade(("FRA",), ("ENG",), level=6),
        signals.ProvinceCaptured("Finland", "RUS"),
        signals.ProvinceCaptured("Finland", "Sweden"),
        signals.RevoltEnded("Ukraine", Rebels.MAZEPPA),
        signals.AnnexationDisputed(Power.FRA),
    ],
)
def test_news_is_refused_in_the_players_language(t, marked, news):
    with pytest.raises(InputError) as refusal:
        t.session.report(news)
    assert unmarked(marked(refusal.value)) == []


def test_a_group_that_cannot_join_is_told_why_in_its_language(t):
    with pytest.raises(InputError) as refusal, t.session.ruling("Wir steigen ein") as ruling:
        eu.join(ruling, eu.UnderWay("12:VI", since=1))
    assert GAME.translator("de")(refusal.value) == "Der Spielplan zeigt keinen Sklavenaufstand."
