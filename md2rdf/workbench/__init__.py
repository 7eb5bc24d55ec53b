"""The local web page, its API and the SPARQL endpoint."""
