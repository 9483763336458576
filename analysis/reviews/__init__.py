"""Review a record: what each choice cost, and how much of each result was luck."""
