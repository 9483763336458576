"""A user's own player, compiled from a Python file and seated like any other."""
