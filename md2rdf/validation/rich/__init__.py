"""Google's rich results: the shapes in shapes/rich-results, the graph that they read, and the verdicts."""
