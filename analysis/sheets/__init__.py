"""A group's own score sheets: read them as people keep them, and set them beside the simulated players."""
