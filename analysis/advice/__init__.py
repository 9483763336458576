"""What advice shares in all games: likely deals, the effort spent, and choices compared on them."""
