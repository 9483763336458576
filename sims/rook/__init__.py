"""Kentucky Rook: its cards, rules, plain game, players and kernels."""
