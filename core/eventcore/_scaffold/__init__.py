"""New plugin projects, from the templates beside this file."""
