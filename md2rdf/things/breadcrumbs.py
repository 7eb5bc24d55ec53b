"""A page's breadcrumb trail, as the names of its steps."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice

from md2rdf.things.description import Description, Value
from md2rdf.things.offers import number_in

_SEPARATOR = re.compile(r"[>»›→\n]|\s[/|]\s")
# Google's markup for breadcrumbs before Schema.org had any, in Microdata and in RDFa.
_DATA_VOCABULARY = ("http://data-vocabulary.org/", "http://rdf.data-vocabulary.org/#")
_WEB_ADDRESS = ("http://", "https://")


def breadcrumbs(description: Description) -> list[str]:
    """Any thing gives its page's trail, or the first of several."""
    if description.is_a("BreadcrumbList"):
        return _trail(description)
    page = description.page
    if page.breadcrumbs is None:
        page.breadcrumbs = next(filter(None, _trails(page)), [])
    return page.breadcrumbs


def _trails(page: Sequence[Description]) -> Iterator[list[str]]:
    yield from (_trail(each) for each in page if each.is_a("BreadcrumbList"))
    for namespace in _DATA_VOCABULARY:
        steps = (each for each in page if namespace + "Breadcrumb" in each.types)
        yield [title for step in steps for title in step.texts(namespace + "title")[:1]]
    yield from (_split(each.texts("breadcrumb")) for each in page if "breadcrumb" in each.properties)


def _trail(breadcrumb_list: Description) -> list[str]:
    steps = list(breadcrumb_list.values("itemListElement"))
    positions = {step: position for step in steps if (position := _position(step)) is not None}
    if all(step in positions for step in steps):
        steps.sort(key=positions.__getitem__)
    return list(_names(steps))


def _position(step: Value) -> Decimal | None:
    return number_in(step.values("position")) if isinstance(step, Description) else None


def _names(steps: Sequence[Value]) -> Iterator[str]:
    """Steps whose items have one id share a description, which has a name from each of them in turn."""
    unused: dict[Description, Iterator[str]] = {}
    for step in steps:
        if isinstance(step, Description):
            of_items = (unused.setdefault(item, iter(item.texts("name"))) for item in step.things("item"))
            yield from islice(step.texts("name") or chain.from_iterable(of_items), 1)
        elif isinstance(step, str) and not step.startswith(_WEB_ADDRESS):
            yield step


def _split(texts: list[str]) -> list[str]:
    names = (name.strip() for text in texts if not text.startswith(_WEB_ADDRESS) for name in _SEPARATOR.split(text))
    return [name for name in names if name]
