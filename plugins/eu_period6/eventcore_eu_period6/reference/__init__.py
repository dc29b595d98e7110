"""The reference world, and the stand-in that plays the host's part on it."""
