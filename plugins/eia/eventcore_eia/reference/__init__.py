"""The plugin's own world, its demo position, and a stand-in for the host."""
