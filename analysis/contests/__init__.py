"""Players against one another, on the same deals."""
