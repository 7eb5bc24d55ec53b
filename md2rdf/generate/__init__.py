"""The makers of shapes/schemaorg.ttl and the vocabulary tables."""
