"""Reads the price, stock, rating and times that a page shows to visitors, to compare them with its markup."""
