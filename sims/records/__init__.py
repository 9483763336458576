"""Records of hands and games, as text that a person can type."""
