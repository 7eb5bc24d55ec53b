"""Fixes a page: the edits that its findings carry are applied to its bytes, or written as a patch."""
