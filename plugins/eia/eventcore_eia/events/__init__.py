"""The events, by subject. `tables` gives each its row."""
