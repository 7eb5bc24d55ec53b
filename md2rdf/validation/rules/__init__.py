"""Checks, wordings and suggestions. Each module here is gathered by itself."""
