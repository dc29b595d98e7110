"""The grammar of the German. tests/languages shows that nothing is left out."""

import pytest

from eventcore import InputError
from eventcore_global40 import Facility, Power, Unit, effects, modifiers, signals


@pytest.mark.parametrize(
    ("value", "german"),
    [
        (
            effects.PlaceUnits(Power.GERMANY, Unit.SUBMARINE, 1, "113 Sea Zone"),
            "Platziere 1 deutsches U-Boot in Seezone 113.",
        ),
        (
            effects.PlaceUnits(Power.USSR, Unit.TANK, 1, "Caucasus"),
            "Platziere 1 sowjetischen Panzer im Kaukasus.",
        ),
        (
            effects.PlaceUnits(Power.FRANCE, Unit.BATTLESHIP, 2, "93 Sea Zone"),
            "Platziere 2 französische Schlachtschiffe in Seezone 93.",
        ),
        (
            effects.DamageFacility(Power.USA, Facility.MINOR_FACTORY, "Philippines", 1),
            "Lege 1 Schadensmarker auf den kleinen Industriekomplex auf den Philippinen.",
        ),
        (effects.ChangeMoney(Power.USA, -3), "Die Bank zieht 3 IPC von den USA ein."),
        (modifiers.ExtraIncome(Power.USSR, 5), "Das Einkommen der UdSSR steigt um 5 IPC."),
        (modifiers.ExtraIncome(Power.ITALY, 5), "Das Einkommen Italiens steigt um 5 IPC."),
    ],
)
def test_cases_articles_and_plurals(global40, value, german):
    assert global40.translator("de")(value) == german


@pytest.mark.parametrize(
    ("territories", "rest"),
    [(("Belarus",), "2 weitere, die"), (("Belarus", "Rostov"), "1 weiteres, das")],
)
def test_the_railways_that_are_still_to_choose_are_counted(global40, territories, rest):
    line = global40.translator("de")(modifiers.RailwaysCut(territories))
    assert f"und {rest} Deutschland erobert." in line


def test_a_capture_is_refused_in_german(global40, game):
    with pytest.raises(InputError) as refusal:
        game.session.report(signals.TerritoryCaptured("Himalayas", Power.JAPAN))
    assert global40.translator("de")(refusal.value) == "Den Himalaja kann man nicht erobern."
