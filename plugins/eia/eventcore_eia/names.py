"""The places, people and counters that the rules name. A world must spell them like this."""

USA = "USA"
BAVARIA = "Bavaria"
MALTA = "Malta"
PAPACY = "Papacy"
OTTOMAN_MINORS = (
    "Morocco",
    "Algeria",
    "Tunisia",
    "Tripolitania",
    "Cyrenaica",
    "Egypt",
    "Syria",
    "Palestine",
)

CAIRO = "Cairo"
OUTER_BALTIC_PORTS = ("Copenhagen", "Christiania")
ICE_CROSSINGS = (("Åbo", "Sweden"), ("Sveaborg", "Narva"))

NAPOLEON = "Napoleon"
IMPERIAL_GUARD = "Imperial Guard"
