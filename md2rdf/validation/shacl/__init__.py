"""Running SHACL shapes through pyshacl. Nothing here knows what the shapes are about, or how a result is worded."""
