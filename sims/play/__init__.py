"""Play any game through its engine: seat the players, then play hands, whole games, or from a position."""
