"""What the people at a real board cannot truthfully say about it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from eventcore import joined, say
from eventcore_eu_period6.countries import as_power
from eventcore_eu_period6.names import AUSTRIA
from eventcore_eu_period6.vocabulary import POWERS, REBELS, Power, Status

Answers: TypeAlias = Mapping[str, Sequence[tuple[Any, ...]]]
"""For each question of `World`, a row for each answer: the arguments, and then the answer."""

_LAND = ("provinces_of", "colonies_of", "trading_posts_of", "border_provinces")  # no translation
_SOMEBODY = ("controller", "owner", "holder", "emperor", "leader_side")  # no translation
_NO_REBELS = ("enemies_of", "owner", "emperor")  # no translation


def contradictions(answers: Answers) -> Iterator[str]:
    """Yield each reason why no board can be as the answers say."""
    yield from _in_one_answer(answers)
    for problem in (*_of_countries(answers), *_of_wars(answers), *_of_land(answers)):
        yield joined([problem, "If an earlier answer was wrong, the referee can correct it."], " ")


def _in_one_answer(answers: Answers) -> Iterator[str]:
    for country, enemies in answers["enemies_of"]:
        if country in enemies:
            yield say("{country} cannot be at war with itself.", country=country)
    for province, neighbours in answers["neighbours"]:
        if province in neighbours:
            yield say("{province} cannot border on itself.", province=province)
    minors = _names_in(answers, "catholic_minors", "hre_minors")
    for power in filter(as_power, minors):
        yield say("{power} is no minor country.", power=power)
    for name in (*minors, *_names_in(answers, *_NO_REBELS)):
        if name in REBELS:
            yield "Name only countries here, and no rebels."
    if any(it["running"] and it["cancelled"] for _, it in answers["earlier_event"]):
        yield "A cancelled event is no longer running."


def _of_countries(answers: Answers) -> Iterator[str]:
    powers = [it for (listed,) in answers["powers"] for it in listed]
    absent = [it for it in POWERS if answers["powers"] and it not in powers]
    gone = [country for country, exists in answers["exists"] if not exists]
    fighting = [it for one, others in answers["enemies_of"] if others for it in (one, *others)]
    having = _names_in(answers, *_SOMEBODY)
    bound = [Power.SPA] if (True,) in answers["habsburgs_in_play"] else []
    for country in (*fighting, *bound, *filter(as_power, having)):
        if country in (*absent, *gone):
            yield say("{country} is not in the game.", country=country)
    if Power.AUT in powers and (
        bound or AUSTRIA in fighting or (AUSTRIA, True) in answers["exists"]
    ):
        yield "AUT is in play, so there is no Austrian minor."
    for minor, status in answers["status"]:
        if status != Status.NEUTRAL and (minor, None) in answers["controller"]:
            yield say("{minor} is on the track of a power, so that power plays it.", minor=minor)


def _of_wars(answers: Answers) -> Iterator[str]:
    enemies: dict[str, list[str]] = dict(answers["enemies_of"])
    for one, other in ((it, enemy) for it in enemies for enemy in enemies[it]):
        if one not in enemies.get(other, [one]):
            text = "If {one} is at war with {other}, then {other} is at war with {one} too."
            yield say(text, one=one, other=other)
        if {one, other} == {Power.SPA, AUSTRIA} and (True,) in answers["habsburgs_in_play"]:
            yield "SPA cannot be at war with its own Habsburgs."


def _of_land(answers: Answers) -> Iterator[str]:
    claims = [(place, row[0]) for name in _LAND for row in answers[name] for place in row[-1]]
    claims += [(place, Power.SPA) for place in _names_in(answers, "spanish_lot")]
    owners: dict[str, str | None] = dict(answers["owner"])
    lost = {(place, it) for it, places in answers["lost_provinces_of"] for place in places}
    for place, owner in (*claims, *owners.items()):
        if owners.setdefault(place, owner) != owner or (place, owner) in lost:
            yield say("The answers differ on who owns {place}.", place=place)


def _names_in(answers: Answers, *questions: str) -> list[str]:
    given = [row[-1] for question in questions for row in answers[question]]
    return [name for it in given for name in ([it] if isinstance(it, str) else it or ())]
