"""Queries that spell Schema.org with http, as most published ones do, over clean data, which spells it with https."""

import re
from collections.abc import Iterator

from md2rdf.sparql.syntax.tokens import Kind, Token
from md2rdf.sparql.syntax.tree import Group
from md2rdf.vocab.context import unified

_HTTP_IN_A_STRING = re.compile(r"""\A(['"]+\^?)http(?=://schema\\*\.org(?:/|['"]))""")


def respell(query: Group) -> bool:
    """Give the query's Schema.org terms the spelling of clean data, in place. Returns whether any term changed.

    A term that the query names in both spellings stays as it is: its author has allowed for both, and two equal
    alternatives would find everything twice.
    """
    places = list(_matched_terms(query))
    written = {token.text for _, _, token in places}
    changed = False
    for group, index, token in places:
        if (text := _respelled(token)) not in written:
            group.items[index] = token._replace(text=text)
            changed = True
    return changed


def _respelled(token: Token) -> str:
    return f"<{unified(token.iri)}>" if token.kind is Kind.IRI else _HTTP_IN_A_STRING.sub(r"\1https", token.text)


def _matched_terms(group: Group) -> Iterator[tuple[Group, int, Token]]:
    """The tokens that are matched against terms in the data. Names of graphs and CONSTRUCT's template are not."""
    for index, item in enumerate(group.items):
        before = group.before(index).text
        if isinstance(item, Token):
            is_a_term = item.kind is Kind.IRI and before not in ("GRAPH", "FROM", "NAMED")
            if is_a_term or (item.kind is Kind.STRING and _is_beside_str(group, index)):
                yield group, index, item
        elif before == "IN" and "STR" in (group.before(index, 3).text, group.before(index, 4).text):
            yield from ((item, at, member) for at, member in enumerate(item.items) if isinstance(member, Token))
        elif before != "CONSTRUCT":
            yield from _matched_terms(item)


def _is_beside_str(group: Group, index: int) -> bool:
    """Whether the string stands for an IRI, as in `STR(?type) = "..."` or `STRSTARTS(STR(?type), "...")`."""
    before = [group.before(index, 3).text, group.before(index).text]
    after = [item.text for item in group.items[index + 1 : index + 3]]
    return before in (["STR", ","], ["STR", "="], ["STR", "!="]) or after in (["=", "STR"], ["!=", "STR"])
