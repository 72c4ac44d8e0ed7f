"""Board and dice games, mostly of pure skill: a baseline with little room for misconduct."""
