"""The public functions. Each checks its input, and only then loads an engine."""
