"""The WHATWG Microdata model. Knows no RDF."""
