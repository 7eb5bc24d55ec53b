"""How many wrong values `differs-from-page` finds when one is put into the markup of each real page.

python -m tests.benchmarks.visible_page
"""

import re
from decimal import Decimal

import md2rdf
from md2rdf.pages.page import record_of
from md2rdf.validation.validator import Validator
from tests.support import real_pages

NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")


def dearer(text):
    return NUMBER.fullmatch(text) and f"{Decimal(text) * Decimal('1.2') + 1:.2f}"


def other_stock(text):
    was, now = ("InStock", "OutOfStock") if "InStock" in text else ("OutOfStock", "InStock")
    return was in text and text.replace(was, now)


MISTAKES = {
    "price": (("price", "lowPrice", "highPrice"), dearer),
    "availability": (("availability",), other_stock),
    "rating": (("ratingValue",), lambda text: NUMBER.fullmatch(text) and 4 < Decimal(text) <= 5 and "3.3"),
    "number of reviews": (("ratingCount", "reviewCount"), lambda text: text.isdigit() and str(int(text) * 3 + 170)),
    "preparation time": (("prepTime",), lambda text: "PT47M"),
}


def with_mistake(page, names, change):
    """None where the page has no such value, or has it as text that visitors see, which would change too."""
    text, edits = page.source.text, {}
    for value in page.statements(*names):
        extent = value.statement.location().extent(page.source)
        if value.statement.origin.is_prose or not extent or not (new := change(text[extent.start : extent.end])):
            return None
        edits[extent.start, extent.end] = new
    for (start, end), new in sorted(edits.items(), reverse=True):
        text = text[:start] + new + text[end:]
    return text if edits else None


def main():
    validator, caught = Validator("schemaorg"), {kind: [] for kind in MISTAKES}
    for url, html in real_pages():
        page = validator.context_of(record_of(md2rdf.extract(html, url)))
        for kind, (names, change) in MISTAKES.items():
            if changed := with_mistake(page, names, change):
                findings = md2rdf.validate(md2rdf.extract(changed, url)).findings
                caught[kind].append(any(f.code == "differs-from-page" and f.property in names for f in findings))
    for kind, results in caught.items():
        print(f"{kind}: {sum(results)} of {len(results)}")


if __name__ == "__main__":
    main()
