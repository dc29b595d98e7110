from pathlib import Path

import eventcore as ec
from eventcore import testing

game = ec.load_game(plugins=[Path(__file__).with_name("grain.py")])
session = ec.Session(game, seed=1)
session.play_turn()

# --8<-- [start:host]
translate = session.translator("de")
assert translate(session.log[0]) == "Runde 1"

data = session.view().to_data(translator=translate)  # For a web page.
assert data["translations"]["Harvest"] == "Ernte"
# --8<-- [end:host]

# --8<-- [start:marked]
with testing.marked_language(game) as language:
    lines = map(game.translator(language), session.log)
    assert testing.unmarked("\n".join(lines)) == []
# --8<-- [end:marked]
