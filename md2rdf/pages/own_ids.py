"""A saved page's `#product`, and that id spelt in full on the same page, are one node. See html/local_files.py."""

from collections.abc import Iterator, Mapping, Sequence

from md2rdf.html.urls import Urls
from md2rdf.rdf.terms import Literal, Statement
from md2rdf.vocab.context import unified


def with_own_ids(statements: Sequence[Statement], urls: Urls) -> Sequence[Statement]:
    own_ids = urls.other_spellings()
    return list(_respelled(statements, own_ids)) if own_ids else statements


def _respelled(statements: Sequence[Statement], own_ids: Mapping[str, str]) -> Iterator[Statement]:
    for statement in statements:
        subject, _, value, _, _, _ = statement
        if isinstance(subject, str) and subject in own_ids:
            statement = statement._replace(subject=own_ids[subject])
        # A link such as href="#brand" is still text where the page states no URL.
        spelling = value.text if isinstance(value, Literal) and value.text[:1] == "#" else value
        if isinstance(spelling, str) and spelling in own_ids and _names_a_thing(statement):
            statement = statement._replace(object=own_ids[spelling])
        yield statement


def _names_a_thing(statement: Statement) -> bool:
    """The value of `url` and its like is an address on the web, even where a thing has it as its id."""
    if statement.written is None:
        return True
    from md2rdf.things.names import short_name, takes_things

    return takes_things(short_name(unified(statement.predicate)))
