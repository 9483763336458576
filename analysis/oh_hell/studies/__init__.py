"""The studies of Oh Hell."""
