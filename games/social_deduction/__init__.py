"""Games in which a hidden minority must be found out."""
