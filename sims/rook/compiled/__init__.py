"""The compiled source of Kentucky Rook: the state, the stages of a hand, and each kind of player."""
