"""The compiled machinery that the games share: card sets, lanes, dealing, tricks, seats and the runner."""
