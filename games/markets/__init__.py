"""Games in which firms and traders compete, buy and sell."""
