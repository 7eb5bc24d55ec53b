"""Random pages, dense with the things that go wrong."""

import json
from html import escape

from hypothesis import strategies as st

from tests.support import script

NAMES = [
    "name",
    "price",
    "url",
    "startDate",
    "cookTime",
    "availability",
    "sku",
    "Image",
    "ratingCount",
    "a b",
    "1",
    "urn:p",
    "x:%",
]
TYPES = [
    "https://schema.org/Offer",
    "http://www.schema.org/product",
    "schema.org/Event",
    "Park",
    "urn:a#b",
    "http://a b/",
    "_:t",
    "",
]
VALUES = [
    *[
        "",
        " a  b ",
        "1,299",
        "$1,299.00",
        "19,90 €",
        "007",
        "1.5",
        "2024-02-30",
        "2024-02-03 10:00",
        "03/04/2025",
        "PT1.5H",
    ],
    *[
        "InStock",
        "http://schema.org/True",
        "&amp;amp;",
        "&nbsp;",
        "/a b",
        "../x?y=%#a#b",
        "//[",
        "https://a.example/é|^",
        "#a",
        "_:b",
    ],
]

texts = st.sampled_from(VALUES) | st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=6)
_ids = st.sampled_from(["a", "b", "c", "a b", "c a"])
_names, _types = st.sampled_from(NAMES), st.sampled_from(TYPES)
_attributes = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(["itemprop", "itemprop-reverse", "property", "rel"], _names),
        **dict.fromkeys(["itemtype", "typeof", "vocab", "datatype"], _types),
        **dict.fromkeys(["itemid", "content", "href", "datetime", "about", "resource"], texts),
        **dict.fromkeys(["id", "itemref"], _ids),
        **dict.fromkeys(["itemscope", "inlist"], st.just("")),
        "lang": st.sampled_from(["en", "de-CH", "de", "en_GB", ""]),
    },
)


def _element(parts):
    tag, attributes, children = parts
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(children)}</{tag}>"


_tags = st.sampled_from(["div", "span", "p", "meta", "link", "time", "data", "li", "br"])
markup = st.recursive(
    texts.map(escape),
    lambda inner: st.tuples(_tags, _attributes, st.lists(inner, max_size=4)).map(_element),
    max_leaves=12,
)

_keys = _names | st.sampled_from(["@id", "@type", "@value", "@language", "@list", "@graph", "@reverse", "id"])
json_values = st.recursive(
    texts | _types | st.integers(-9, 9) | st.floats(allow_nan=False, allow_infinity=False) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_keys, inner, max_size=4),
    max_leaves=12,
)
_contexts = st.sampled_from(
    ["https://schema.org", "http://schema.org/", {"@vocab": "https://schema.org/", "@language": "de"}]
)
blocks = st.builds(
    lambda context, members: script(json.dumps({"@context": context, **members}).replace("<", "\\u003c")),
    _contexts,
    st.dictionaries(_keys, json_values, max_size=5),
)
pages = st.builds(
    lambda inside, block: f'<div itemscope itemtype="https://schema.org/Offer">{inside}</div>{block}', markup, blocks
)
