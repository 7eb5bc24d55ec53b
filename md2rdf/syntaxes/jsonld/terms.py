"""What keys and types mean under the contexts that need no processor: Schema.org's, and none."""

from functools import cache

from md2rdf.core import iris
from md2rdf.rdf.terms import RDF
from md2rdf.vocab.context import official_context, unarchived
from md2rdf.vocab.near_misses import misspelt_term

_MOST_REMEMBERED = 5000
_LONGEST_REMEMBERED = 100


class Terms(dict[str, str]):
    """Maps a key or type to its IRI, to a keyword, or to "" where it means nothing."""

    def __init__(self, namespace: str) -> None:
        self.namespace = namespace
        self._prefixes: dict[str, str] = {}
        self._special: dict[str, str] = {}
        self.url_properties: frozenset[str] = frozenset()
        if namespace:
            context = official_context()
            self._prefixes = context.prefixes | {"schema": namespace}
            self._special = self._prefixes | {"id": "@id", "type": "@type", "HTML": RDF + "HTML"}
            self.url_properties = frozenset(namespace + term for term in context.url_terms)

    def __missing__(self, term: str) -> str:
        if term.startswith("@"):
            meaning = term
        elif term in self._special:
            meaning = self._special[term]
        elif unarchived(term) or (":///" in term and misspelt_term(term)):
            meaning = ""  # so that it is looked at again, and reported
        elif iris.has_scheme(expanded := self.expand_prefix(term)):
            meaning = iris.absolute(expanded) or ""
        else:
            meaning = self.namespace + iris.escape(term) if self.namespace and not term.startswith("_:") else ""
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(term) <= _LONGEST_REMEMBERED:
            self[term] = meaning
        return meaning

    def expand_prefix(self, text: str) -> str:
        prefix, colon, rest = text.partition(":")
        return self._prefixes[prefix] + rest if colon and prefix in self._prefixes and rest[:2] != "//" else text


@cache
def terms_of(namespace: str) -> Terms:
    """Schema.org's terms in one of its two schemes; for "", only keywords and absolute IRIs."""
    return Terms(namespace)
