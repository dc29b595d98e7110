"""The 18 events, by subject. A comment such as "Peace 2" names a clause of the rule."""
