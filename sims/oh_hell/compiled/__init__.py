"""The compiled source of Oh Hell: the state, the stages of a hand, and each kind of player."""
