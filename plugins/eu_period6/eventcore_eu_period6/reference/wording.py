"""What the stand-in host's picks are called. They recur in each turn, so each is made once."""

from collections.abc import Mapping
from functools import lru_cache

from eventcore import say
from eventcore_eu_period6.vocabulary import SURRENDER, Rebels

_kept = lru_cache(1024, typed=True)


def _invented(what: str) -> str:
    return say("{what} (stand-in host)", what=what)


DEATH_OF_A_MONARCH = _invented("death of a monarch")


@_kept
def fate(rebels: Rebels, province: str) -> str:
    """Name the pick of whether a revolt survives."""
    return _invented(say("fate of {rebels} in {province}", rebels=rebels.named, province=province))


@_kept
def victor(*sides: str) -> str:
    """Name the pick of who advances on a front."""
    return _invented(say("victor between {sides}", sides=sides))


@_kept
def goal(country: str) -> str:
    """Name the pick of the province that a country invades."""
    return say("goal of {country}", country=country)


@_kept
def end_of_talks(one: str, two: str) -> str:
    """Name the pick of whether two countries make peace."""
    return _invented(say("end of talks of {one} with {two}", one=one, two=two))


@_kept
def terms(one: str, two: str) -> str:
    """Name the pick among the `margins`."""
    return _invented(say("terms in talks of {one} with {two}", one=one, two=two))


@_kept
def margins(one: str, two: str) -> Mapping[str, int]:
    """Return each result that a war can have, with the level by which `one` wins."""
    wins = {
        say("{winner} wins by {level}", winner=winner, level=level): sign * level
        for winner, sign in ((one, 1), (two, -1))
        for level in range(1, SURRENDER + 1)
    }
    return {say("white peace"): 0, **wins}
