"""The countries, places and people that the events name. A host must spell them this way."""

from typing import Final

AUSTRIA: Final = "Austria"
"""Austria as a minor country, bound to SPA or not. As a major power it is `Power.AUT`."""
BAVARIA: Final = "Bavaria"
COSSACKS: Final = "Cossacks"
DENMARK: Final = "Denmark"
HANNOVER: Final = "Hannover"
LORRAINE: Final = "Lorraine"
"""Both the minor country and its province."""
MOGOLS: Final = "Mogols"
POLAND: Final = "Poland"
PORTUGAL: Final = "Portugal"
PRUSSIA: Final = "Prussia"
SAXONY: Final = "Saxony"
SCOTLAND: Final = "Scotland"
SWEDEN: Final = "Sweden"
VENICE: Final = "Venice"

MINORS: Final = (
    *(AUSTRIA, BAVARIA, COSSACKS, DENMARK, HANNOVER, LORRAINE, MOGOLS),
    *(POLAND, PORTUGAL, PRUSSIA, SAXONY, SCOTLAND, SWEDEN, VENICE),
)

BERG: Final = "Berg"
BERGEN: Final = "Bergen"
BRANDENBURG: Final = "Brandenburg"
COURLANDE: Final = "Courlande"
DANZIG: Final = "Danzig"
ESTONIA: Final = "Estonia"
FINLAND: Final = "Finland"
HEBRIDES: Final = "Hebrides"
HIGHLANDS: Final = "Highlands"
LIVONIA: Final = "Livonia"
MALMO: Final = "Malmö"
MEMEL: Final = "Memel"
MOZAMBICA: Final = "Mozambica"
OST_POMMERN: Final = "Ost Pommern"
PREUSSEN: Final = "Preussen"
SILESIA: Final = "Silesia"
TELEMARK: Final = "Telemark"
UKRAINE: Final = "Ukraine"
VASTERGOTALAND: Final = "Västergötaland"
WEST_POMMERN: Final = "West Pommern"

PROVINCES: Final = (
    *(BERG, BERGEN, BRANDENBURG, COURLANDE, DANZIG, ESTONIA, FINLAND, HEBRIDES, HIGHLANDS),
    *(LIVONIA, LORRAINE, MALMO, MEMEL, MOZAMBICA, OST_POMMERN, PREUSSEN, SILESIA, TELEMARK),
    *(UKRAINE, VASTERGOTALAND, WEST_POMMERN),
)

WEST_INDIES: Final = ("Cuba", "Haiti", "Antilles")
"""Three areas of the ROTW map."""

FRIEDRICH: Final = "Friedrich II"
PONIATOWSKI: Final = "Poniatowski"
GD_TECHNOLOGY: Final = "GD"
