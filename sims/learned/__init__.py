"""What the `strong` players of all games share: small networks in whole numbers, and their files."""
