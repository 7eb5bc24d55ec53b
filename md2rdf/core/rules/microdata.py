"""Microdata's attributes."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import BRAND, NAME, PRODUCT, item

PROPERTY_OUTSIDE_ITEM = Rule(
    "property-outside-item",
    "warning",
    "An itemprop belongs to the nearest enclosing itemscope, or to an item whose itemref names it. "
    "This one has neither, so its value is lost. Either an itemscope was forgotten, or its element ends too soon. "
    "One finding stands for all such properties in the head, and one for those in the body. "
    "It is only a note where the head's name, description and image repeat its other tags.",
    wrong=f"{item('Product')}\n{NAME}",
    right=PRODUCT,
)
EMPTY_LEFTOVER = Rule(
    "empty-leftover",
    "info",
    "An element has an itemprop, but no value and no item to belong to. Themes leave these for a script to fill in. "
    "No data is lost.",
    wrong=f'{PRODUCT}\n<h3 itemprop="caption"></h3>',
    right=f"{PRODUCT}\n<h3></h3>",
)
ITEM_WITHOUT_OWNER = Rule(
    "item-without-owner",
    "warning",
    "An element with both itemscope and itemprop is part of the item around it, as a review is of its product. "
    "Nothing is around this one, so the standard drops it whole. "
    "Outside w3c mode md2rdf keeps it as a top-level item. "
    "One finding stands for all such items with the same type and itemprop.",
    wrong=BRAND,
    right=item("Product", BRAND),
)
TYPE_WITHOUT_SCOPE = Rule(
    "type-without-scope",
    "warning",
    "Only itemscope starts an item. Without it, itemtype is ignored. One finding stands for each type.",
    wrong=PRODUCT.replace(" itemscope", ""),
    right=PRODUCT,
)
MALFORMED_TYPE = Rule(
    "malformed-type",
    "error",
    "A type must be an absolute URL, or in JSON-LD and RDFa a term of the vocabulary in scope. "
    "This one is neither, so it gives no triple.",
    wrong=PRODUCT.replace("https://", ""),
    right=PRODUCT,
)
MISSING_VALUE = Rule(
    "missing-value",
    "warning",
    "Some elements give their value in one attribute (meta in content, a and link in href, img in src), "
    "never in their text. That attribute is missing, so the value is empty.",
    wrong=item("Product", '<img itemprop="image" data-src="kettle.jpg">'),
    right=item("Product", '<img itemprop="image" src="kettle.jpg">'),
)
DANGLING_ITEMREF = Rule(
    "dangling-itemref",
    "warning",
    "itemref lists ids of elements in the same page. No element has this id.",
    wrong=item("Product", extra=' itemref="title"'),
    right=item("Product", extra=' itemref="title"') + '\n<h1 id="title" itemprop="name">Kettle</h1>',
)
CIRCULAR_ITEMREF = Rule(
    "circular-itemref",
    "error",
    "Through itemref an item becomes a value of itself. Outside w3c mode md2rdf cuts the link that closes the circle.",
    wrong=item("Product", BRAND.replace("itemscope", 'id="maker" itemscope itemref="maker"')),
    right=item("Product", BRAND),
)
REVERSED_TEXT = Rule(
    "reversed-text",
    "warning",
    "A reversed property makes its value the subject of a triple. Text cannot be a subject, so it is dropped.",
    wrong=item("Person", '<meta itemprop-reverse="author" content="Tides">'),
    right=item("Person", '<link itemprop-reverse="author" href="https://books.example/tides">'),
)
