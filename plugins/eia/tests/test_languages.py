"""The grammar of the German and the French. tests/languages shows that nothing is left out."""

import pytest

from eventcore import InputError, Session, load_game, say
from eventcore.testing import marked_language, unmarked
from eventcore_eia import Position, Power, Ship, Troop, effects, modifiers, signals

GAME = load_game("eia")


def translated(thing, language):
    return GAME.translator(language)(thing).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("value", "german", "french"),
    [
        (
            effects.ChangePoints(Power.TURKEY, -1),
            "Die Türkei verliert 1 politischen Punkt.",
            "La Turquie perd 1 point politique.",
        ),
        (
            effects.GainShips(Power.AUSTRIA, Ship.HEAVY, 2),
            "Österreich erhält 2 Linienschiffe.",
            "L'Autriche reçoit 2 vaisseaux de ligne.",
        ),
        (
            effects.LoseTroops(Power.FRANCE, "French II Corps", Troop.INFANTRY, 3),
            "Das II. französische Korps verliert 3 Faktoren Infanterie.",
            "Le IIe corps français perd 3 facteurs d'infanterie.",
        ),
        (
            effects.GainMinor(Power.SPAIN, "Papacy", free_state=False),
            "Spanien erhält die Kontrolle über den Kirchenstaat.",
            "L'Espagne prend le contrôle des États pontificaux.",
        ),
        (
            effects.GainMinor(Power.PRUSSIA, "Hanover", free_state=False),
            "Preußen erhält die Kontrolle über Hannover.",
            "La Prusse prend le contrôle du Hanovre.",
        ),
        (
            signals.WarDeclared(Power.TURKEY, "USA"),
            "Die Türkei erklärt den USA den Krieg.",
            "La Turquie déclare la guerre aux États-Unis.",
        ),
        (
            modifiers.MarriageTie((Power.RUSSIA, Power.TURKEY)),
            "Die nächste Kriegserklärung zwischen Russland und der Türkei kostet 1 politischen "
            "Punkt mehr.",
            "La prochaine déclaration de guerre entre la Russie et la Turquie coûte 1 point "
            "politique de plus.",
        ),
    ],
)
def test_cases_articles_plurals_and_lists(value, german, french):
    assert (translated(value, "de"), translated(value, "fr")) == (german, french)


def test_the_adjective_in_a_corps_name_is_declined():
    def cavalry_of(force):
        return translated(say("{troop} of {force}", troop=Troop.CAVALRY, force=force), "de")

    assert cavalry_of("Prussian I Corps") == "Kavallerie des I. preußischen Korps"
    assert [it for it in map(cavalry_of, Position.demo().forces) if "ische " in it] == []


def test_a_reason_follows_denn_and_so_needs_no_capital(start):
    game = start("May")
    game.row(23)
    lines = [translated(it, "de") for it in game.session.log]
    assert "„Oktoberfest“ tritt nicht ein, denn es ist nicht Oktober" in lines


def test_a_date_is_elided(start):
    game = start("August")
    game.row(19)
    [heat] = game.session.view().in_force
    assert translated(heat, "fr").endswith("(jusqu'à la fin d'août 1798)")


def test_a_name_that_the_board_has_made_up_is_translated_after_a_load(game):
    game.row(95, 1, 1, 1, 1, picks=["Turkey"])
    session = Session.loads(game.session.dumps())
    with session.ruling("By agreement") as ruling:
        ruling.next_picks("Turkey", "General of Turkey no. 1")
        ruling.force("assassination")
    death = Session.loads(session.dumps()).log[-1]
    assert translated(death, "de") == "General der Türkei Nr. 1 wird getötet."
    assert translated(death, "fr") == "Le général de la Turquie n° 1 est tué."


@pytest.fixture(scope="module")
def marked():
    with marked_language(GAME) as language:
        return GAME.translator(language)


@pytest.mark.parametrize(
    "news",
    [
        signals.MoneyGiven(Power.FRANCE, Power.SPAIN, 16),
        signals.MoneyGiven(Power.FRANCE, Power.SPAIN, 0),
        signals.MoneyGiven(Power.FRANCE, Power.FRANCE, 1),
        signals.IncomeCollected(),
        signals.WarDeclared(Power.FRANCE, "Austria"),
        signals.WarDeclared(Power.FRANCE, "Tyrol"),
        signals.WarDeclared(Power.FRANCE, "Holland"),
        signals.AllianceBroken(Power.FRANCE, Power.RUSSIA),
        signals.PeaceMade(Power.FRANCE, Power.RUSSIA, ()),
        signals.GuardsLost("French I Corps", 1),
        signals.GuardsDetached("Imperial Guard", 1, "Imperial Guard"),
        signals.GuardsDetached("Imperial Guard", 1, "London garrison"),
    ],
    ids=str,
)
def test_news_that_is_refused_leaves_no_english(game, marked, news):
    with pytest.raises(InputError) as refusal:
        game.session.report(news)
    assert unmarked(marked(news) + marked(refusal.value)) == []
