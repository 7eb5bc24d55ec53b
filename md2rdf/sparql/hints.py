"""Notes on mistakes that a query's text shows. To SPARQL, a misspelt term or variable only matches nothing."""

from collections.abc import Iterator
from itertools import islice

from md2rdf.core.wording import printable
from md2rdf.sparql.syntax.tokens import Kind, Token
from md2rdf.sparql.syntax.tree import Group, Role
from md2rdf.values.spelling import did_you_mean, nearest
from md2rdf.vocab.context import term_name
from md2rdf.vocab.schemaorg import vocabulary

MAX_HINTS = 10
"""Of each kind, for one query."""
_LONGEST_SHOWN = 100
_TAKE_UNBOUND_VARIABLES = ("BOUND", "COALESCE", "IF", "BIND")  # a variable that is never bound is SPARQL's null


def as_written(token: Token, text: str) -> str:
    """The user's own spelling of a token, on one line and safe to print."""
    return printable(" ".join(text[token.start : token.end][:_LONGEST_SHOWN].split()))


def variable_hints(query: Group) -> list[str]:
    """A note for each variable that is selected, compared or sorted by, and that nothing gives a value."""
    bound: set[str] = set()
    used: dict[str, None] = {}
    for group, keyword in _groups_with_keywords(query):
        for index, item in enumerate(group.items):
            if item.kind is not Kind.VARIABLE:
                continue
            before, after = group.before(index).text, [each.text for each in group.items[index + 1 : index + 2]]
            is_whole_argument = before in ("(", ",") and after in ([], [","], ["AS"])
            if group.role is Role.PATTERN or before in ("AS", "VALUES") or keyword == "VALUES":
                bound.add(item.text[1:])
            elif not (is_whole_argument and keyword in _TAKE_UNBOUND_VARIABLES):
                used[item.text[1:]] = None
    unbound = islice((name for name in used if name not in bound), MAX_HINTS)
    return [_variable_hint(name, bound) for name in unbound]


def _groups_with_keywords(query: Group) -> Iterator[tuple[Group, str]]:
    """Each group, with the text of the item before it."""
    yield query, ""
    for outer in query.groups():
        for index, item in enumerate(outer.items):
            if isinstance(item, Group):
                yield item, outer.before(index).text


def _variable_hint(name: str, bound: set[str]) -> str:
    near = nearest(name, sorted(bound)) if len(name) > 2 else ()  # ?a is near ?b by chance
    advice = did_you_mean(*(f"?{each}" for each in near)) if near else "use it in a pattern, or BIND it"
    return printable(f"?{name[:_LONGEST_SHOWN]} is in no pattern, so it never has a value; {advice}")


def term_hints(iris: list[Token], text: str) -> list[str]:
    """A note for each IRI that is in Schema.org's namespace but not in its vocabulary."""
    unknown: dict[str, str] = {}
    for token in iris:
        name = term_name(token.iri)
        # An action's properties have these endings: https://schema.org/docs/actions.html
        if name and name.removesuffix("-input").removesuffix("-output") not in vocabulary().terms:
            unknown.setdefault(name, as_written(token, text))
    return [_hint(name, written) for name, written in islice(unknown.items(), MAX_HINTS)]


def _hint(name: str, written: str) -> str:
    hint = f"{written} is not a Schema.org term"
    before, found, after = written.rpartition(name)
    names = nearest(name, vocabulary().terms)
    meant = [before + each + after if found else f"schema:{each}" for each in names]
    return f"{hint}; {did_you_mean(*meant)}" if meant else hint
