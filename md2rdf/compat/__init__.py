"""Other libraries' shapes: meta_oxide's dictionaries, and the rdflib plugin."""
