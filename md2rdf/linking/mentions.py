"""What the linker needs to know of one page: a small record for each thing."""

import re
from typing import NamedTuple, TypeAlias

from md2rdf.core.grouping import grouped
from md2rdf.core.page_urls import page_key, site_key
from md2rdf.linking.likeness import Kinds, kinds_of
from md2rdf.rdf.terms import Literal, Node
from md2rdf.things.identifiers import Identifiers
from md2rdf.things.names import with_supertypes

Pairs: TypeAlias = tuple[tuple[str, str], ...]
"""Sorted pairs of a scheme and a value."""


class Text(NamedTuple):
    """Text that stands for a person, an organization or a brand, as in `"author": "Ann Lee"`."""

    subject: Node
    predicate: str
    value: Literal


class Mention(NamedTuple):
    """One thing on one page."""

    node: Node | Text
    id: str | None
    types: frozenset[str]
    """Short names. For a thing that states none, those that its property allows."""
    name: str | None
    names: frozenset[str] = frozenset()
    """The keys of all its names. A breadcrumb's label is not among them."""
    identifiers: Pairs = ()
    """GTINs, ISBNs, DOIs, ORCIDs and RORs, which hold across sites."""
    addresses: Pairs = ()
    """The keys of its `url`, `sameAs` and `sku`."""
    marks: Pairs = ()
    """Values that tell it from a namesake, such as a branch's street."""
    contacts: Pairs = ()
    """Its postal address, email and telephone. One thing may have several, so they outweigh only a shared name."""
    assumed_type: str | None = None
    """For a thing that states no type, the likeliest of `types`."""
    is_known_by_name: bool = False
    is_label: bool = False
    """Whether it is only a breadcrumb's label for the page with this id."""
    content: str = ""
    """For a thing with an id and no name, a digest of what it says, to tell whether the id is a template's."""
    lasting_iri: str = ""
    """Its name as an entity, if it has no id of its own and nothing better is known of it."""

    @property
    def kinds(self) -> Kinds:
        return kinds_of(self.types)

    def is_a(self, *kinds: str) -> bool:
        return not with_supertypes(self.types).isdisjoint(kinds)

    @property
    def address_numbers(self) -> frozenset[str]:
        """The numbers in a place's street address and postal code, which stay the same however a street is spelt."""
        texts = (value for mark, value in self.marks if mark in ("address", "streetAddress", "postalCode"))
        return frozenset(number for text in texts for number in re.findall(r"\d+", text))

    def address_keys(self, name: str) -> set[str]:
        """For `url`, `sameAs` or `sku`."""
        return {key for each, key in self.addresses if each == name}


class PageMentions(NamedTuple):
    name: str
    """The name of the page's graph."""
    url: str
    site: str
    """A page whose URL is unknown is a site of its own."""
    mentions: tuple[Mention, ...]
    references: tuple[str, ...]
    """The ids that the page uses and does not describe."""


def address_key(url: str) -> str | None:
    """Equal for the spellings of one web address. A fragment counts, since `/team#ann` is not `/team#bo`."""
    if not site_key(url):
        return None
    fragment = url.partition("#")[2]
    return page_key(url) + (f"#{fragment}" if fragment else "")


def by_scheme(pairs: Pairs) -> Identifiers:
    groups = grouped(pairs, lambda pair: pair[0])
    return {scheme: frozenset(value for _, value in group) for scheme, group in groups.items()}
