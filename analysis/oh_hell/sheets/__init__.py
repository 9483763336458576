"""Oh Hell's score sheets."""
