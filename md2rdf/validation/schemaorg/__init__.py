"""Judges a page by Schema.org: by the shapes, and by the checks on values that SHACL Core cannot say."""
