"""A query's text, from the user's spelling to the one that Oxigraph is given."""
