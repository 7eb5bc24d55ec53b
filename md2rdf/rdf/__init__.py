"""Terms, statements and the writers of each format."""
