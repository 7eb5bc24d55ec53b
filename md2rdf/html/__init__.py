"""Bytes to a tree: the two parsers, text, languages and places."""
