"""Results as lines and tables of text, for the terminal and for an exported page."""
