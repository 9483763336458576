"""How functions are compiled, and where the code is kept."""
