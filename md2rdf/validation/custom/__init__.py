"""Users' own shapes and vocabularies. docs/reference/shapes.md says what they see."""
