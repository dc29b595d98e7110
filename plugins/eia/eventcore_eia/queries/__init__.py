"""Helpers that fold what is in force into the numbers that a host needs."""
