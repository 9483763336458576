"""What the `strong` players of both games share: small networks in whole numbers, and their files."""
