"""Estimates with their intervals, and their forms in a frame and in words."""
