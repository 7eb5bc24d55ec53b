"""Generates shapes/schemaorg.ttl and the vocabulary tables from a Schema.org release."""
