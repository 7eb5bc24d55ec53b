"""Mends a page: the edits that findings carry, applied to its bytes."""
