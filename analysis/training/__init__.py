"""Making players: tuning the `heuristic`, and teaching `strong`."""
