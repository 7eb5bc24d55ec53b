"""The members of Schema.org's enumerations."""

from collections.abc import Iterable

from md2rdf.values.ranges import Range
from md2rdf.values.spelling import nearest, squashed
from md2rdf.values.written import Suggestion, Written
from md2rdf.vocab.context import SCHEMA, term_name
from md2rdf.vocab.near_misses import misspelt_term
from md2rdf.vocab.schemaorg import vocabulary

_HOST = "schema.org/"
# SHACL patterns have no look-ahead, so "any host but schema.org" lists a first difference at each letter.
_FOREIGN_URL = (
    "https?://(" + "|".join(f"{_HOST[:at].replace('.', '[.]')}[^{_HOST[at]}]" for at in range(len(_HOST))) + ").*"
)
_NEGATIONS = ("un", "not", "non", "no")
_IS_IN_STOCK = {
    **dict.fromkeys(["instock", "limitedavailability", "onlineonly"], True),
    **dict.fromkeys(["outofstock", "soldout", "discontinued", "reserved"], False),
}


def form(names: Iterable[str]) -> str:
    return f"(https://schema[.]org/)?({'|'.join(names)})|{_FOREIGN_URL}"


def read(written: Written, expected: Range, *, is_link: bool = False) -> str | None:
    """The IRI of the member that the text names. Where the property takes text too, a bare word is left as text."""
    name = term_name(written.text) or misspelt_term(written.text)
    member = expected.members.get(squashed(name or written.text))
    return SCHEMA + member if member and (name or is_link or "Text" not in expected.kinds) else None


def suggest(written: Written, expected: Range) -> Suggestion | None:
    if member := read(written, expected, is_link=True):
        return Suggestion(member, certain=True)
    name = term_name(written.text) or written.text
    part = squashed(name)
    if not part or part.startswith(_NEGATIONS):  # "not in stock" is nearest to its opposite
        return None
    # "new" for NewCondition, but not "stock" for InStock, where OutOfStock ends the same way.
    longer = [member for key, member in expected.members.items() if key.startswith(part) or key.endswith(part)]
    if len(longer) == 1 and squashed(longer[0]) == part + "condition":
        return Suggestion(SCHEMA + longer[0], certain=True)
    candidates = longer or nearest(name, expected.members.values())
    return Suggestion(SCHEMA + candidates[0], certain=False) if len(candidates) == 1 else None


def name_of(iri: str) -> str | None:
    """`InStock` for its IRI, and None for an IRI that is no member."""
    name = term_name(iri)
    return name if name in vocabulary().members else None


def is_in_stock(availability: str) -> bool | None:
    """None for one that is neither, such as PreOrder."""
    return _IS_IN_STOCK.get(squashed(availability.rpartition("/")[2]))
