"""Oh Hell's results, laid out."""
