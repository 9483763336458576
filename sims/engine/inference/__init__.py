"""Deals of the hidden cards that fit what a seat has seen and heard."""
