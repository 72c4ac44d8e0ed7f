"""Games in which one player must rely on another, who may not be bound or watched."""
