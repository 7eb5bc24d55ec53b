"""Reads a query's text into tokens and brackets, checks it, and writes it out again for Oxigraph."""
