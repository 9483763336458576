"""What every game is made of: rules, tricks, positions, and a deal that rotates."""
