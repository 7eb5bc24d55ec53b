"""Validates a page against Schema.org: by the shapes, and by the checks on values that SHACL Core cannot say."""
