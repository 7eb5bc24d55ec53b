"""A query as tokens in nested brackets. That is all the structure that md2rdf needs; the grammar is Oxigraph's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TypeAlias

import pyoxigraph as ox

from md2rdf.core.errors import QueryError
from md2rdf.core.findings import with_hint
from md2rdf.core.iris import has_scheme
from md2rdf.core.wording import quote
from md2rdf.rdf.layout import PREFIXES
from md2rdf.sparql.errors import syntax_error
from md2rdf.sparql.syntax.tokens import Kind, Token, advice_on, next_token

MAX_TOKENS, MAX_DEPTH = 1_000_000, 100

_MAX_CHARACTERS = 50_000_000
_CLOSERS = {"{": "}", "(": ")", "[": "]", "<<": ">>", "<<(": ")>>", "{|": "|}"}
_CLOSING = frozenset(_CLOSERS.values())
KEYWORDS_THAT_ARE_TERMS = ("A", "TRUE", "FALSE")


class Role(Enum):
    """What a pair of brackets holds."""

    CLAUSES = auto()
    """A whole query or a subquery, outside its pattern."""
    PATTERN = auto()
    EXPRESSION = auto()
    DATA = auto()
    """The rows of VALUES, or the template of CONSTRUCT."""


@dataclass(slots=True)
class Group:
    """A pair of brackets and the items between them. The whole query is a group whose brackets have no text.

    It has `text` and `kind`, as a token does, so that code can look at an item without asking which of the two it is.
    """

    role: Role
    opener: Token
    closer: Token
    items: "list[Item]" = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.opener.text

    @property
    def kind(self) -> None:
        return None

    def before(self, index: int, distance: int = 1) -> "Item":
        """The item that is `distance` places before this index, or the opening bracket if there is none."""
        return self.items[index - distance] if index >= distance else self.opener

    def groups(self) -> Iterator["Group"]:
        """This group and every group inside it. A group comes before those that it contains."""
        pending = [self]
        while pending:
            yield (group := pending.pop())
            pending += [item for item in group.items if isinstance(item, Group)]

    def copy(self) -> "Group":
        return replace(self, items=[item.copy() if isinstance(item, Group) else item for item in self.items])

    def tokens(self) -> list[Token]:
        return [self.opener, *tokens_in(self.items), self.closer]


Item: TypeAlias = Token | Group


def tokens_in(items: Iterable[Item]) -> list[Token]:
    found: list[Token] = []
    for item in items:
        found += item.tokens() if isinstance(item, Group) else [item]
    return found


def split(items: Sequence[Item], separators: Sequence[str]) -> Iterator[list[Item]]:
    """The runs of items between separators, and each separator as a run of its own."""
    run: list[Item] = []
    for item in items:
        if item.text in separators:
            yield from (run, [item])
            run = []
        else:
            run.append(item)
    yield run


class _Names:
    """The prefixes and the base of one query, as far as it has been read."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._prefixes = dict(PREFIXES)
        self._base: str | None = None
        self._characters = 0

    def declare(self, prefix: Token | None, iri: Token) -> None:
        """Record a PREFIX declaration or, without a prefix, a BASE."""
        if prefix:
            self._prefixes[prefix.text[:-1]] = self.resolved(iri).iri
        else:
            self._base = self.resolved(iri).iri

    def resolved(self, token: Token) -> Token:
        """An IRI or a prefixed name as an absolute IRI without escapes."""
        try:
            iri = ox.NamedNode(self._expanded(token)).value
        except (SyntaxError, ValueError):
            problem = f"{quote(self._text[token.start : token.end])} is not a valid, absolute IRI"
            raise syntax_error(with_hint(problem, advice_on(token.iri, "")), self._text, token.start) from None
        self._characters += len(iri)  # a long prefix that is used many times would otherwise fill the memory
        if self._characters > _MAX_CHARACTERS:
            raise QueryError(f"the query's IRIs are longer than {_MAX_CHARACTERS:,} characters in all")
        return Token(Kind.IRI, f"<{iri}>", token.start, token.end)

    def _expanded(self, token: Token) -> str:
        if token.kind is Kind.PREFIXED_NAME:
            prefix, _, name = token.text.partition(":")
            if prefix not in self._prefixes:
                problem = with_hint(f"the prefix {prefix}: is not declared", advice_on(name, ""))
                raise syntax_error(problem, self._text, token.start)
            return self._prefixes[prefix] + name.replace("\\", "")
        if has_scheme(token.iri) and "\\" not in token.text:
            return token.iri
        # Turtle has SPARQL's escapes and resolves relative IRIs in the same way, so its parser does both for us.
        [quad] = ox.parse(f"_:s {token.text} _:o .", ox.RdfFormat.TURTLE, base_iri=self._base)
        return str(quad.predicate.value)


def parse(text: str) -> Group:
    """The query without its PREFIX and BASE declarations, and with every name expanded to an absolute IRI."""
    _check_characters(text)
    names = _Names(text)
    root = Group(Role.CLAUSES, Token(Kind.PUNCTUATION, "", 0, 0), Token(Kind.PUNCTUATION, "", len(text), len(text)))
    open_groups, offset, count = [root], 0, 0
    while token := next_token(text, offset, after_operand=_ends_in_an_operand(open_groups[-1])):
        group, offset, count = open_groups[-1], token.end, count + 1
        if count > MAX_TOKENS:
            raise QueryError(f"the query has more than {MAX_TOKENS:,} words and signs")
        if not root.items and token.text.upper().startswith("PREFIX"):  # in PREFIX: <...>, with no space
            token = Token(Kind.KEYWORD, "PREFIX", token.start, token.start + len("PREFIX"))
        if token.text in ("BASE", "PREFIX", "VERSION") and not root.items:
            offset = _declaration(token, text, names)
        elif token.text in _CLOSERS:
            if len(open_groups) > MAX_DEPTH:
                raise QueryError(f"the query nests brackets deeper than {MAX_DEPTH}")
            open_groups.append(Group(_role(token, group), token, token))
            group.items.append(open_groups[-1])
        elif token.text in _CLOSING:
            if token.text != _CLOSERS.get(group.text):
                due = f"comes where {_CLOSERS[group.text]} is due" if group is not root else "closes nothing"
                raise syntax_error(f"this {token.text} {due}", text, token.start)
            open_groups.pop().closer = token
        else:
            if token.text == "SELECT" and group.text == "{":
                group.role = Role.CLAUSES
            group.items.append(names.resolved(token) if token.kind in (Kind.IRI, Kind.PREFIXED_NAME) else token)
    if (group := open_groups[-1]) is not root:
        raise syntax_error(f"this {group.text} is never closed", text, group.opener.start)
    return root


def _check_characters(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError as error:  # Python makes lone surrogates of an argument's bytes that it cannot decode
        raise syntax_error("this character is not valid UTF-8", text, error.start) from None


def _declaration(keyword: Token, text: str, names: _Names) -> int:
    """Read a BASE, PREFIX or VERSION declaration into `names`, and return the offset of its end."""

    def following(token: Token, kind: Kind, wanted: str) -> Token:
        found = next_token(text, token.end, after_operand=False)
        is_whole_name = found and found.kind is Kind.PREFIXED_NAME and found.text.partition(":")[2]
        if not found or found.kind is not kind or is_whole_name:
            raise syntax_error(f"{keyword.text} needs {wanted} here", text, found.start if found else token.end)
        return found

    if keyword.text == "VERSION":
        return following(keyword, Kind.STRING, "a string").end
    prefix = following(keyword, Kind.PREFIXED_NAME, "a name and a colon") if keyword.text == "PREFIX" else None
    iri = following(prefix or keyword, Kind.IRI, "an IRI in angle brackets")
    names.declare(prefix, iri)
    return iri.end


def _role(opener: Token, outer: Group) -> Role:
    last, before_last = outer.before(len(outer.items)), outer.before(len(outer.items), 2)
    opens_rows = before_last.text == "VALUES" and opener.text == "{"
    if outer.role is Role.DATA or last.text in ("VALUES", "CONSTRUCT") or opens_rows:
        return Role.DATA
    if opener.text != "(":
        return Role.PATTERN
    follows_a_keyword = last.kind is Kind.KEYWORD and last.text not in KEYWORDS_THAT_ARE_TERMS
    is_a_call = follows_a_keyword or (last.kind is Kind.IRI and before_last.text == "FILTER")
    return Role.EXPRESSION if is_a_call or outer.role is not Role.PATTERN else Role.PATTERN


def _ends_in_an_operand(group: Group) -> bool:
    return group.role is Role.EXPRESSION and is_operand(group.before(len(group.items)))


def is_operand(item: Item) -> bool:
    return item.text in ("TRUE", "FALSE") if item.kind is Kind.KEYWORD else item.kind is not Kind.PUNCTUATION
