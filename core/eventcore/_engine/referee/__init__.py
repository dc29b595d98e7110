"""Rulings: what the referee changes by hand."""
