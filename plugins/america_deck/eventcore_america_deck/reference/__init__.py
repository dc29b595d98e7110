"""The plugin's own world, and a stand-in for the host."""
