"""The vocabulary that every game speaks, and the engine that plays it."""
