"""Validation: pyshacl decides, and the rest prepares its input and explains its results."""
