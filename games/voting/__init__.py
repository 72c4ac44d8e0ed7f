"""Elections, juries and contests of persuasion."""
