"""The part of the linked graph that one page settles: each fact is where someone who knows Schema.org looks for it."""

from collections.abc import Iterable, Iterator
from functools import cache

from md2rdf.rdf.terms import MD2RDF, RDF_TYPE, Literal, Node, Term, Triple
from md2rdf.things.identifiers import global_identifiers_in
from md2rdf.things.names import current_name
from md2rdf.values.ordering import Rank, measure_of
from md2rdf.values.ranges import range_of
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_GTIN, _OFFERS, _VALUE = SCHEMA + "gtin", SCHEMA + "offers", SCHEMA + "value"
_GTINS_BY_LENGTH = {length: f"{_GTIN}{length}" for length in (8, 12, 13, 14)}
_GTINS = frozenset([_GTIN, *_GTINS_BY_LENGTH.values()])
_AMOUNTS = frozenset([SCHEMA + "MonetaryAmount", SCHEMA + "QuantitativeValue"])
_RANKS = {"Price": Rank.NUMBER, "Number": Rank.NUMBER, "Integer": Rank.NUMBER, "Moment": Rank.DATE}


def in_usual_forms(triples: list[Triple]) -> Iterator[Triple]:
    """Adds supertypes and `schema:gtin`, replaces superseded properties, and moves unreadable text aside."""
    supertypes, successors, measured = _supertypes(), _successors(), _measured()
    amounts = {subject for subject, predicate, value in triples if predicate == RDF_TYPE and value in _AMOUNTS}
    for subject, written_predicate, value in triples:
        predicate = successors.get(written_predicate, written_predicate)
        if predicate == RDF_TYPE:
            yield subject, predicate, value
            for supertype in supertypes.get(value, ()):
                yield subject, predicate, supertype
        elif not isinstance(value, Literal):
            yield subject, predicate, value
        elif predicate in _GTINS:
            yield from _with_gtin(subject, predicate, value)
        else:
            ranks = {Rank.NUMBER} if predicate == _VALUE and subject in amounts else measured.get(predicate)
            yield subject, _aside(predicate) if ranks and not _is_readable(value, ranks) else predicate, value
    yield from _gtins_of_only_offers(triples)


def _with_gtin(subject: Node, predicate: str, value: Literal) -> Iterator[Triple]:
    """`schema:gtin` has each GTIN once, with 14 digits. A shorter one that was there moves to `gtin13` or the like."""
    if not (padded := _padded(value)):
        yield subject, predicate, value
        return
    yield subject, _GTIN, Literal(padded)
    if predicate != _GTIN:
        yield subject, predicate, value
    elif value.text != padded and len(value.text) in _GTINS_BY_LENGTH:
        yield subject, _GTINS_BY_LENGTH[len(value.text)], value


def _gtins_of_only_offers(triples: list[Triple]) -> Iterator[Triple]:
    """A GTIN on a product's only offer is the product's, unless that has one of its own."""
    gtins: dict[Term, list[str]] = {}
    offers: dict[Node, set[Term]] = {}
    for subject, predicate, value in triples:
        if predicate == _OFFERS:
            offers.setdefault(subject, set()).add(value)
        elif predicate in _GTINS and isinstance(value, Literal) and (padded := _padded(value)):
            gtins.setdefault(subject, []).append(padded)
    for product, (offer, *others) in offers.items():
        if not others and product not in gtins:
            yield from ((product, _GTIN, Literal(gtin)) for gtin in gtins.get(offer, ()))


def _padded(gtin: Literal) -> str | None:
    """The GTIN with 14 digits. None for one that is invalid, or a template's placeholder."""
    return next(iter(global_identifiers_in({"gtin": [gtin.text]}, ()).get("gtin", ())), None)


def _is_readable(value: Literal, ranks: Iterable[Rank]) -> bool:
    measure = measure_of(value.text, value.datatype or "")
    return bool(measure and (Rank.DATE if measure.rank is Rank.TIME else measure.rank) in ranks)


def _aside(predicate: str) -> str:
    return f"{MD2RDF}{predicate.removeprefix(SCHEMA)}Text"


@cache
def _supertypes() -> dict[object, list[str]]:
    known = vocabulary()
    return {SCHEMA + name: [SCHEMA + each for each in sorted(known.ancestors(name) - {name})] for name in known.parents}


@cache
def _successors() -> dict[str, str]:
    known = vocabulary()
    return {SCHEMA + name: SCHEMA + current_name(name) for name in known.successors if name in known.domains}


@cache
def _measured() -> dict[str, set[Rank]]:
    """The properties whose literals must be numbers or dates.

    Most that also allow text mean it, as in issue "3a". Prices, ratings and coordinates allow it only for a number that
    is written as text.
    """
    measured = {}
    for predicate in (SCHEMA + name for name in vocabulary().ranges):
        expected = range_of(predicate)
        assert expected
        ranks = {_RANKS[kind] for kind in expected.kinds if kind in _RANKS}
        if ranks and (expected.is_small or expected.kinds <= {*_RANKS, "Item"}):
            measured[predicate] = ranks
    return measured
