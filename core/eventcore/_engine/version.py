"""The version of the core."""

__version__ = "1.2.0"
