"""Rook's results, laid out."""
