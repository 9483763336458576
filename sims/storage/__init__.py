"""Files that outlive a run: written atomically, read within limits, and never pickled."""
