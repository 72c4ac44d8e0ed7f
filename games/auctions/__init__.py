"""Games in which players bid against each other."""
