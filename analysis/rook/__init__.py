"""Simulation and advice for Kentucky Rook."""
