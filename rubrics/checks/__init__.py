"""The stock mechanical checks. Each works on any game that has what it looks for."""
