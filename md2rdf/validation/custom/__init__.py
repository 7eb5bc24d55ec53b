"""Users' own shapes and vocabularies. docs/shapes.md says what they see."""
