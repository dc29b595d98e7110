"""The cards and the storm die, and the standard rules that they share."""
