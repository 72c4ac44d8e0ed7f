"""Games in which players try to agree on how to share something."""
