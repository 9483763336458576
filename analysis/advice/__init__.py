"""What advice shares in both games: likely deals, the effort spent, and choices compared on them."""
