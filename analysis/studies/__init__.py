"""What the studies of all games share."""
