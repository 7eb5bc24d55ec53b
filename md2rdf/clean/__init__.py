"""From what a page says to what it means: `clean` mode and merging."""
