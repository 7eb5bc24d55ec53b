"""JSON-LD in `<script>` blocks and data files.

`reader` takes each `Block`, whose text `md2rdf.jsonrepair` parses. `fast_walker` turns the usual block, with
Schema.org's context, straight into statements. Any other goes through PyLD in `processor`, and then `expanded_walker`.
"""
