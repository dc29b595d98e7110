"""The events, by subject. `tables.py` says which roll gives which."""
