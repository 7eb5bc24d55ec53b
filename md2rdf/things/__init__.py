"""The model above statements: things, their values, and the one that a page is about."""
