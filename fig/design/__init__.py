"""From a description of a behaviour to valid scenarios."""
