"""A referee forces events, and begins the values of those that are running."""

import pytest

from eventcore import InputError, Lasting
from eventcore_eia import Position, Power, modifiers
from eventcore_eia.pieces import Nation


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        ("austria-under-pressure", "Austria is not in play"),
        ("guerillas-enlist", "Spain is not in play"),
        ("pope-excommunicates-napoleon", "Spain is not in play"),
        ("feudal-levy", "Turkey is not in play"),
        ("open-british-trade", "Great Britain is not in play"),
        ("effective-bribes", "no minor war targets a major power"),
        ("splendid-isolation", "no major power is without an ally"),
    ],
)
def test_a_forced_event_that_can_do_nothing_says_why(start, event, reason):
    allies = Power.FRANCE, Power.RUSSIA
    game = start(world=Position(nations={it: Nation() for it in allies}, alliances=[allies]))
    with game.session.ruling("By agreement") as ruling:
        ruling.force(event)
    assert str(game.session.log[-1]) == f"Nothing happens: {reason}."
    assert game.in_force(Lasting) == []


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        (modifiers.Sick("Napoleone"), "Napoleon"),
        (modifiers.Muddy("tyrol"), "Tyrol"),
        (modifiers.Starving("Castille"), "Castile"),
        (modifiers.Plagued("Hungry"), "Hungary"),
        (modifiers.AmericansAshore("Egipt"), "Egypt"),
        (modifiers.Mutinous("Brest fleet"), "Brest Fleet"),
        (modifiers.VeteranGuards("French I corps", "Napoleon", 2), "French I Corps"),
        (modifiers.VeteranGuards("French I Corps", "napoleon", 2), "Napoleon"),
        (modifiers.MinorWarRaging("mediterranean pirates", ()), "Mediterranean pirates"),
    ],
)
def test_a_misspelt_name_is_refused_when_an_event_is_joined(game, value, meant):
    refused = pytest.raises(InputError, match=f"(mean|as) '{meant}'")
    with refused, game.session.ruling("We join") as ruling:
        ruling.begin(value)
    assert game.in_force(Lasting) == []


def test_a_power_that_is_not_in_play_cannot_owe_money(start):
    game = start(world=Position(nations={Power.FRANCE: Nation()}))
    with pytest.raises(InputError, match="'Spain'"), game.session.ruling("We join") as ruling:
        ruling.begin(modifiers.PaymentDue(Power.SPAIN, 15))


def test_a_minor_war_of_an_expansion_can_be_joined(game):
    war = modifiers.MinorWarRaging("Serbian uprising", (Power.TURKEY,))
    with game.session.ruling("We join") as ruling:
        ruling.begin(war)
    assert game.in_force(Lasting) == [war]
