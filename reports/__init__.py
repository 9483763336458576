"""Results laid out for people."""

from .terminal import show

__all__ = ["show"]
