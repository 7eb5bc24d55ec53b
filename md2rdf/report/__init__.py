"""Findings for people and for tools. Each writer takes one page at a time, so memory stays flat."""
