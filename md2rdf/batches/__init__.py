"""Whole crawls to N-Quads shards, in units of work that can be redone."""
