"""`md2rdf diff`: what one release of a site lost, changed or gained against another.

Each page becomes a `Snapshot`, which its `Release` keeps on disk. `Differences` pairs the pages, has `changes.py` and
`indexing.py` compare each pair, and groups their changes into causes.
"""
