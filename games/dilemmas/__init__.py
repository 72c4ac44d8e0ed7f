"""Games in which what is best for each player is bad for the group."""
