"""Whole crawls to N-Quads, in shards that can each be redone."""
