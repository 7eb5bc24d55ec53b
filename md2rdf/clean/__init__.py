"""From what a page says to what it means: the clean-ups of `clean` mode."""
