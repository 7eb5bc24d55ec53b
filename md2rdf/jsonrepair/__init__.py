"""Reads JSON as pages really write it, says where each value is, and gives the edits that would make it valid.

`strict` parses valid JSON quickly. Text that it refuses goes to `parser`, as does text whose spans are wanted.
"""
