"""The regions that events name. Neither the board nor a TripleA file marks them."""

# no translation

import re
from collections.abc import Iterable
from functools import lru_cache

# TripleA's Pacific map spells these two differently from its Global one.
_SPELLINGS = {"suiyuan": "suiyuyan", "tunguska": "timguska"}


def loose(name: str) -> str:
    """Return a name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


@lru_cache(maxsize=1024)
def place_key(name: str) -> str:
    """Return the same key for all spellings of a place, such as "SZ 92" and "92 Sea Zone"."""
    key = loose(name)
    if zone := re.fullmatch(r"(?:sz|seazone)(\d+)|(\d+)sz", key):
        return f"{zone[1] or zone[2]}seazone"
    return _SPELLINGS.get(key, key)


def within(region: Iterable[str], names: Iterable[str]) -> set[str]:
    """Return the territories of `region` that are among `names`, however those are spelt."""
    typed = set(map(place_key, names))
    return {territory for territory in region if place_key(territory) in typed}


def _territories(names: str) -> tuple[str, ...]:
    return tuple(sorted(name.strip() for name in names.split(",")))


ROME = "Southern Italy"
BURMA_ROAD = ("India", "Burma", "Yunnan", "Szechwan")

MONGOLIA = _territories("Buyant-Uhaa, Central Mongolia, Dzavhan, Olgiy, Tsagaan Olom, Ulaanbaatar")

CHINA = _territories(
    """Anhwe, Chahar, Hopei, Hunan, Jehol, Kansu, Kiangsi, Kiangsu, Kwangsi, Kweichow, Manchuria,
    Shantung, Shensi, Sikang, Suiyuyan, Szechwan, Tsinghai, Yunnan"""
)

_EUROPEAN_RUSSIA = _territories(
    """Archangel, Baltic States, Belarus, Bessarabia, Bryansk, Caucasus, Eastern Poland, Karelia,
    Nenetsia, Novgorod, Rostov, Russia, Samara, Smolensk, Tambov, Ukraine, Volgograd, Vologda,
    Vyborg, Western Ukraine"""
)

RUSSIA = _EUROPEAN_RUSSIA + _territories(
    """Amur, Buryatia, Evenkiyskiy, Kazakhstan, Novosibirsk, Sakha, Siberia, Soviet Far East,
    Timguska, Turkmenistan, Urals, Yakut S.S.R., Yenisey"""
)

EUROPE = _EUROPEAN_RUSSIA + _territories(
    """Albania, Bulgaria, Crete, Cyprus, Denmark, Eire, Finland, France, Germany, Gibraltar,
    Greater Southern Germany, Greece, Holland Belgium, Iceland, Malta, Normandy Bordeaux,
    Northern Italy, Norway, Poland, Portugal, Romania, Sardinia, Scotland, Sicily,
    Slovakia Hungary, Southern France, Southern Italy, Spain, Sweden, Switzerland, United Kingdom,
    Western Germany, Yugoslavia"""
)

AFRICA = _territories(
    """Alexandria, Algeria, Anglo Egyptian Sudan, Angola, Belgian Congo, British Somaliland, Egypt,
    Ethiopia, French Central Africa, French Equatorial Africa, French Madagascar,
    French West Africa, Gold Coast, Italian Somaliland, Kenya, Liberia, Libya, Morocco, Mozambique,
    Nigeria, Portuguese Guinea, Rhodesia, Rio de Oro, Sierra Leone, South West Africa,
    Tanganyika Territory, Tobruk, Tunisia, Union of South Africa"""
)
