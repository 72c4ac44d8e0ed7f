"""Code that games of several groups share."""
