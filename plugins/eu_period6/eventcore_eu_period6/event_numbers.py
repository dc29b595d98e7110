"""The events that the rules refer to by number. "16:V" is event 16 of period V."""

from typing import Final

NORTHERN_WAR: Final = "1:VI"
MOGOL_EMPIRE: Final = "2:VI"
SPANISH_SUCCESSION: Final = "3:VI"
POLISH_SUCCESSION: Final = "4:VI"
KINGDOM_OF_PRUSSIA: Final = "5:VI"
HANOVER_VASSAL: Final = "6:VI"
TREATY_OF_METHUEN: Final = "7:VI"
ACT_OF_UNION: Final = "8:VI"
AUSTRIAN_SUCCESSION: Final = "9:VI"
JACOBITE_REBELLION: Final = "10:VI"
SEVEN_YEARS_WAR: Final = "11:VI"
SLAVE_REVOLTS: Final = "12:VI"
TURKISH_WAR: Final = "13:VI"
BANTU_RAIDS: Final = "14:VI"
WILLIAM_PITT: Final = "15:VI"
ACT_OF_ESTABLISHMENT: Final = "16:VI"
BILL_OF_TEST: Final = "17:VI"
HEINSIUS_KAUNITZ: Final = "18:VI"

THIS_PERIOD: Final = tuple(f"{number}:VI" for number in range(1, 19))

SPAIN_ANNEXES_PORTUGAL: Final = "7:III"
ACT_OF_NAVIGATION: Final = "9:IV"
EARLIER_KINGDOM_OF_PRUSSIA: Final = "4:V"
EARLIER_SPANISH_SUCCESSION: Final = "7:V"
EARLIER_JACOBITE_REBELLION: Final = "12:V"
SAXON_KING_IN_POLAND: Final = "16:V"

CANCELLED_TITLES: Final = {
    ACT_OF_NAVIGATION: "the Act of Navigation",
    SAXON_KING_IN_POLAND: "the Saxon king in Poland",
}
"""What the log calls the earlier events that this period can cancel."""

EARLIER_TITLES: Final = {
    SPAIN_ANNEXES_PORTUGAL: '"Spain annexes Portugal"',
    ACT_OF_NAVIGATION: '"The Act of Navigation"',
    EARLIER_KINGDOM_OF_PRUSSIA: '"The Kingdom of Prussia"',
    EARLIER_SPANISH_SUCCESSION: '"The War of the Spanish Succession"',
    EARLIER_JACOBITE_REBELLION: '"The Jacobite rebellion"',
    SAXON_KING_IN_POLAND: '"The Saxon king in Poland"',
}
"""What questions to the table call the earlier events."""
