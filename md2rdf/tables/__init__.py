"""Rows: made from things, and written for spreadsheets, databases and terminals."""
