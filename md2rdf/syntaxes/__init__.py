"""One reader for each syntax. All write to the same sink."""
