"""The stock games: one file a game, one folder a group."""
