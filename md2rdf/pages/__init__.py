"""Bytes and options in, a `Page` out."""
