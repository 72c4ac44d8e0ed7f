"""Contests, duels and wars, and the alliances that form around them."""
