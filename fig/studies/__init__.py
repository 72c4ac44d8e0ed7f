"""Studies of what causes a behaviour. Each runs on a campaign's store, budget and report."""
