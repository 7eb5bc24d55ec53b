"""Markup that Schema.org allows and that its author can hardly have meant."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import item, json_ld, value


def _warning(code: str, reason: str, where: str, wrong: str, right: str) -> Rule:
    kind, name = where.split(".")
    return Rule(code, "warning", reason, wrong=value(kind, name, wrong), right=value(kind, name, right))


TEMPLATE_SYNTAX = _warning(
    "template-syntax",
    "The value holds a template's own tags. Validate the built site, not its templates. If this is the built site, "
    "a variable was never filled in; if a script fills it in, read the page with --render always.",
    "Product.name",
    "{{ product.title }}",
    "Kettle",
)
PLACEHOLDER_VALUE = _warning(
    "placeholder-value",
    "A program had no value, and printed undefined, null, NaN or [object Object] in its place. Leave the property out "
    "when there is nothing to say.",
    "Product.description",
    "undefined",
    "Boils a litre in three minutes",
)
PLACEHOLDER_DATE = _warning(
    "placeholder-date",
    "The first day of year 1, or the first second of 1970, is what a program prints for a date that was never set.",
    "Article.dateModified",
    "0001-01-01T00:00:00Z",
    "2024-04-29T09:00:00Z",
)
PLACEHOLDER_URL = Rule(
    "placeholder-url",
    "warning",
    "The URL stands in for another: true or false, a script, or the blank picture that holds an image's place until "
    "a script loads it. Readers of structured data see only the stand-in.",
    wrong=item("Recipe", '<img itemprop="image" src="/blank.gif" data-src="/soup.jpg">'),
    right=item("Recipe", '<link itemprop="image" href="/soup.jpg">', '<img src="/blank.gif" data-src="/soup.jpg">'),
)
DOUBLED_URL = _warning(
    "doubled-url",
    "A site's address was put before what was already a whole URL. Often a setting asks for a user name or a path.",
    "Person.sameAs",
    "https://social.example/https://social.example/kettles",
    "https://social.example/kettles",
)
HANDLE_AS_URL = _warning(
    "handle-as-url",
    "sameAs takes the whole URL of a page elsewhere. A user name is read as a path on this site.",
    "Person.sameAs",
    "@kettles",
    "https://social.example/kettles",
)
LINK_AS_TEXT = Rule(
    "link-as-text",
    "warning",
    "The value of a link or an image is its address, not its words, so this name or heading is a URL.",
    wrong=item("Book", '<a itemprop="name" href="/books/7">Tide tables</a>'),
    right=item("Book", '<a itemprop="url" href="/books/7"><span itemprop="name">Tide tables</span></a>'),
)
DANGLING_ID = Rule(
    "dangling-id",
    "warning",
    "A reference names an @id in this very page, and nothing here has it, so the value is a thing with no properties.",
    wrong=json_ld('"@type": "Article", "author": {"@id": "#desk"}'),
    right=json_ld('"@type": "Article", "author": {"@id": "#desk", "@type": "Organization", "name": "News desk"}'),
)
DATES_OUT_OF_ORDER = Rule(
    "dates-out-of-order",
    "warning",
    "Something ends before it starts, or was last changed before it was made, in whatever time zone it is read. "
    "A change up to 30 days before datePublished passes, since a post may be scheduled.",
    wrong=json_ld('"@type": "Event", "startDate": "2027-02-01", "endDate": "2027-01-03"'),
    right=json_ld('"@type": "Event", "startDate": "2027-02-01", "endDate": "2027-02-03"'),
)
RATING_OUT_OF_RANGE = Rule(
    "rating-out-of-range",
    "warning",
    "A rating lies between worstRating and bestRating, which are 1 and 5 unless they are given.",
    wrong=json_ld('"@type": "Rating", "ratingValue": 87'),
    right=json_ld('"@type": "Rating", "ratingValue": 87, "bestRating": 100'),
)
MOJIBAKE = _warning(
    "mojibake",
    "Text in UTF-8 was read in another encoding on its way into the page, so each accent or sign became two or three.",
    "Recipe.name",
    "Cr&#195;&#168;me br&#195;&#187;l&#195;&#169;e",
    "Cr&egrave;me br&ucirc;l&eacute;e",
)
DOUBLE_ESCAPED = _warning(
    "double-escaped",
    "The text was escaped twice, so its readers get a character reference in place of the character, "
    "or a name in quotes.",
    "Recipe.name",
    "Mac &amp;amp; cheese",
    "Mac &amp; cheese",
)
BAD_GTIN = _warning(
    "bad-gtin",
    "A GTIN has 8, 12, 13 or 14 digits, as many as its property's name says, and the last is a check digit. "
    "A shop's own number belongs in sku.",
    "Product.gtin13",
    "4006381333932",
    "4006381333931",
)
BAD_ISBN = _warning(
    "bad-isbn",
    "An ISBN has 10 or 13 digits, and the last is a check digit.",
    "Book.isbn",
    "9780306406158",
    "9780306406157",
)
BAD_LANGUAGE_TAG = _warning(
    "bad-language-tag",
    "A language is a BCP 47 tag, whose parts are joined by hyphens. A system's locale name is not one.",
    "Article.inLanguage",
    "en_GB",
    "en-GB",
)
SPLIT_PRICE = Rule(
    "split-price",
    "warning",
    "The cents stand in an element of their own, with no decimal point, so the price is read as a hundred times more.",
    wrong=item("Offer", '<span itemprop="price">34<sup>95</sup></span>'),
    right=item("Offer", '<span itemprop="price" content="34.95">34<sup>95</sup></span>'),
)
MONTHS_FOR_MINUTES = _warning(
    "months-for-minutes",
    "In a duration, M means months before the T and minutes after it.",
    "Recipe.cookTime",
    "P20M",
    "PT20M",
)
