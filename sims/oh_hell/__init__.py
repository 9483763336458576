"""Oh Hell: its cards, rules, plain game, players and kernels."""
