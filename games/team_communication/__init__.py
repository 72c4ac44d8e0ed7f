"""Games in which partners must share what they know through a narrow channel."""
