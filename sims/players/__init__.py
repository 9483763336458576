"""Players by name, from a file or from Python, with their parameters and weights."""
