"""The two sides of `differs-from-feed`, a product feed's items and the pages' offers, and how they are paired."""
