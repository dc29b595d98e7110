"""Everything about cards.

`pile`, `deck_state`, `moves`, `picking` and `view` are plain data and pure functions, which know no
session. `dealing` uses them within a step, and `in_play` is what a rule sees.
"""
