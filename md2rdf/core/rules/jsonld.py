"""JSON-LD blocks, and the terms that a context or an RDFa vocab must define."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import JSON_PRODUCT, json_ld, script

QUOTED_TWICE = Rule(
    "quoted-twice",
    "error",
    "A template encoded a value as JSON and then quoted it again, so the quotes became part of an id, a URL, a date "
    "or a number. Outside w3c mode md2rdf reads the block's values without them; other readers do not.",
    wrong=json_ld(r'"@type": "WebSite", "url": "\"https://notes.example/\""'),
    right=json_ld('"@type": "WebSite", "url": "https://notes.example/"'),
)
EMPTY_BLOCK = Rule(
    "empty-block",
    "info",
    "A JSON-LD script holds nothing. Often a template had no data to put there.",
    wrong=script(""),
    right=JSON_PRODUCT,
)
INVALID_JSON_LD = Rule(
    "invalid-json-ld",
    "error",
    "The block is JSON but breaks a rule of JSON-LD. The part at fault is skipped.",
    wrong=json_ld('"@type": "Product", "@id": {"sku": 7}'),
    right=json_ld('"@type": "Product", "@id": "#sku-7"'),
)
MISSING_CONTEXT = Rule(
    "missing-context",
    "error",
    "Without a usable @context the keys of a JSON-LD block mean nothing. Outside w3c mode md2rdf reads a block "
    "with Schema.org types as Schema.org; other readers drop it.",
    wrong=script('{"@type": "Product", "name": "Kettle"}'),
    right=JSON_PRODUCT,
)
REMOTE_CONTEXT = Rule(
    "remote-context",
    "warning",
    "md2rdf never fetches a context, so terms that only this one defines are lost.",
    wrong=script('{"@context": "https://vocab.example/context.jsonld", "depth": 30}'),
    right=script('{"@context": {"@vocab": "https://vocab.example/"}, "depth": 30}'),
    options="Supply a copy with --context URL=FILE.",
)
ARCHIVED_CONTEXT = Rule(
    "archived-context",
    "warning",
    "A web archive has put its own address before Schema.org's, in a context or a type. Outside w3c mode "
    "md2rdf still reads it as Schema.org; other readers do not.",
    wrong=script('{"@context": "https://archive.example/web/20200102030405/https://schema.org", "@type": "Product"}'),
    right=JSON_PRODUCT,
)
LIST_AS_OBJECT = Rule(
    "list-as-object",
    "warning",
    "An object whose keys are numbers is how PHP prints an array with a gap in it; array_values() closes the gap. "
    "Outside w3c mode md2rdf reads the members as a list; other readers see one thing with unknown properties.",
    wrong=json_ld('"@type": "Product", "color": {"0": "red", "2": "blue"}'),
    right=json_ld('"@type": "Product", "color": ["red", "blue"]'),
)
UNDEFINED_TERM = Rule(
    "undefined-term",
    "warning",
    "No vocabulary in scope defines this name, so it gives no triple. "
    "RDFa needs a vocab attribute or a prefix; JSON-LD needs an entry in @context.",
    wrong='<div typeof="schema:Product">\n  <span property="name">Kettle</span>\n</div>',
    right='<div vocab="https://schema.org/" typeof="Product">\n  <span property="name">Kettle</span>\n</div>',
)
