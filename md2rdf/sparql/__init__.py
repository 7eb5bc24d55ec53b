"""SPARQL over pages, on Oxigraph."""
