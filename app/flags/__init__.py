"""The flags that commands share, and what they turn into."""
