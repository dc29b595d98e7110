"""Bringing old saves up to date. All but `old_save` is imported when one is first read."""
