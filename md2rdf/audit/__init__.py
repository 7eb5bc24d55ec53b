"""A site as a whole: what to check on which pages, causes, baselines, and what a release changed."""
