"""Games in which the best move depends on guessing what the others will do."""
