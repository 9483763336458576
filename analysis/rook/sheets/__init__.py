"""Rook's score sheets."""
