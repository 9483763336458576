"""The studies of Rook."""
