"""One side knows something, and the other must read it from words or deeds."""
