"""The model above statements: a page's normalised view, its things, and the one that it is about."""
