"""md2rdf through other libraries' interfaces: meta_oxide's dictionaries, and an rdflib parser plugin."""
