"""The plugin's own world: the 1940 position, users' files, and a stand-in for the host."""
