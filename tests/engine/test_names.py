from enum import StrEnum

import pytest

from eventcore import InputError, WorldError, find_name, listed


class Port(StrEnum):
    ABO = "Åbo"
    LE_HAVRE = "Le Havre"


@pytest.mark.parametrize(
    ("names", "text"),
    [([], "nobody"), (["A"], "A"), (["B", "A"], "B and A"), (iter("ABC"), "A, B and C")],
)
def test_names_are_listed_as_in_a_sentence(names, text):
    assert listed(names) == text


@pytest.mark.parametrize(
    ("typed", "port"),
    [("Le Havre", Port.LE_HAVRE), (" le-havre", Port.LE_HAVRE), ("a\u030abo", Port.ABO)],
)
def test_an_enum_gives_back_its_member(typed, port):
    assert find_name(typed, Port, "port") is port


def test_an_exact_name_is_told_its_spelling():
    assert find_name("Le Havre", Port, "port", exact=True) is Port.LE_HAVRE
    with pytest.raises(InputError, match=r"^Write the port 'le havre' as 'Le Havre'\.$"):
        find_name("le havre", Port, "port", exact=True)


def test_an_unknown_name_is_refused_with_its_place_and_the_nearest():
    with pytest.raises(WorldError, match=r"^fleets: Unknown port 'Havre'. Did you mean 'Le Havre'"):
        find_name("Havre", Port, "port", where="fleets", error=WorldError)


def test_a_spelling_that_fits_two_names_is_refused():
    assert find_name("-1 ships", ["+1 ships", "-1 ships"], "answer") == "-1 ships"
    with pytest.raises(InputError, match=r"could be '\+1 ships' or '-1 ships'"):
        find_name("-1 Ships", ["+1 ships", "-1 ships"], "answer")
