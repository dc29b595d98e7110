"""The conformance suite: random games, replayed under conditions that must change nothing."""
