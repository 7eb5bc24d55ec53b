"""The validator's rules. Each family's module holds its records, checks, messages and fixes."""
