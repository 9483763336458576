"""What the studies of both games share, and the public functions that run them."""
