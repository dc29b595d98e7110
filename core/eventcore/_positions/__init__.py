"""Positions of a reference world: reading them from users' files, and checking them."""
