"""What is done to a query's text before Oxigraph runs it: refusals, and access to Schema.org's class tree."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import pyoxigraph as ox

from md2rdf.core.errors import QueryError, cause
from md2rdf.core.findings import printable
from md2rdf.rdf.layout import PREFIXES
from md2rdf.rdf.terms import MD2RDF
from md2rdf.vocab.context import term_name
from md2rdf.vocab.schemaorg import vocabulary

VOCABULARY_GRAPH = MD2RDF + "vocabulary"
HIDDEN_VARIABLE = "md2rdf_type_"
# Oxigraph's parser recurses, and a stack overflow would end the process.
_LONGEST, _DEEPEST = 100_000, 100

_TOKEN = re.compile(
    r"""(?P<comment> \#[^\r\n]* )
      | "{3}(?:\\.|[^\\])*?"{3} | '{3}(?:\\.|[^\\])*?'{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
      | <[^<>"{}|^`\x00-\x20]*>
      | [?$]\w+ | (?:[\w:-]|\\.)(?:\.*(?:[\w:%-]|\\.))* | \S""",
    re.VERBOSE | re.DOTALL,
)
_UPDATES = frozenset("ADD CLEAR COPY CREATE DELETE DROP INSERT LOAD MOVE WITH".split())
_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)00([46][1-9A-Fa-f]|[57][0-9Aa])")
_ERROR_PLACE = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)


class _Token(NamedTuple):
    text: str
    start: int
    end: int


class Query:
    def __init__(self, text: str) -> None:
        if len(text) > _LONGEST:
            raise QueryError(f"the query is longer than {_LONGEST:,} characters")
        self.text = text.removeprefix("\ufeff")
        self._tokens = [_Token(found[0], *found.span()) for found in _TOKEN.finditer(self.text) if not found["comment"]]
        self._words = [token.text.upper() for token in self._tokens]
        self.asks_for_classes = any(token.text.rstrip(">").endswith("subClassOf") for token in self._tokens)
        self.has_from = "FROM" in self._words
        self.notes: list[str] = []
        self._refuse_nesting()
        self._check_syntax()

    def runnable(self, is_loaded: Callable[[str], bool]) -> str:
        """The text to run. The class tree is a graph of the store, which GRAPH ?g must not see."""
        for word, token in zip(self._words, self._tokens[1:], strict=False):
            name = token.text[1:-1]
            if word in ("FROM", "NAMED") and token.text[0] == "<" and "://" in name and not is_loaded(name):
                raise QueryError(f"FROM names {printable(name)}, which is not a loaded page; nothing is ever fetched")
        edits = list(self._graph_edits())
        if self.has_from and self.asks_for_classes:
            start = self._tokens[self._words.index("FROM")].start
            edits.append((start, start, f"FROM <{VOCABULARY_GRAPH}> "))
        text = self.text
        for start, end, replacement in sorted(edits, reverse=True):
            text = text[:start] + replacement + text[end:]
        return text

    def _graph_edits(self) -> Iterator[tuple[int, int, str]]:
        tokens, words = self._tokens, self._words
        groups: list[tuple[bool, list[str]]] = [(False, [])]  # whether inside GRAPH, and the filters to end with
        for at, token in enumerate(tokens):
            in_graph, filters = groups[-1]
            if token.text == "{":
                opens_graph = at >= 2 and words[at - 2] == "GRAPH"
                if opens_graph and tokens[at - 1].text[0] in "?$":
                    filters.append(f"{tokens[at - 1].text} != <{VOCABULARY_GRAPH}>")
                groups.append((in_graph or opens_graph, []))
            elif token.text == "}" and len(groups) > 1:
                yield token.start, token.start, "".join(f" FILTER({each}) " for each in groups.pop()[1])
            elif in_graph and token.text.rstrip(">").endswith("subClassOf"):
                yield from self._subclass_edit(at, filters)

    def _subclass_edit(self, at: int, filters: list[str]) -> Iterator[tuple[int, int, str]]:
        """A page's graph lacks the class tree, so `/rdfs:subClassOf* schema:X` there becomes a list of types."""
        known = vocabulary()
        texts = [token.text for token in self._tokens[at - 1 : at + 4]]
        if len(texts) == 5 and texts[0] == "/" and texts[2] == "*" and texts[4] != ",":
            name = texts[3].removeprefix("schema:") if texts[3][0] != "<" else term_name(texts[3][1:-1])
            if name in known.parents:
                variable = f"?{HIDDEN_VARIABLE}{at}"
                kinds = [texts[3].replace(name, kind) for kind in known.parents if name in known.ancestors(kind)]
                filters.append(f"{variable} IN ({', '.join(kinds)})")
                yield self._tokens[at - 1].start, self._tokens[at + 2].end, f" {variable}"
                return
        self.notes.append("the class tree is not in a page's graph; put this rdfs:subClassOf outside GRAPH { }")

    def _refuse_nesting(self) -> None:
        depth = 0
        for token in self._tokens:
            depth += (token.text in "{([") - (token.text in "})]")
            if depth > _DEEPEST:
                raise QueryError(f"the query nests brackets deeper than {_DEEPEST}")

    def _check_syntax(self) -> None:
        """Parse it against an empty store, with "service" misspelt everywhere, since Oxigraph would call one.

        So Oxigraph's own parser is the judge: the query still parses only if the word was never the keyword.
        """
        unescaped = _ESCAPED_LETTER.sub(lambda found: chr(int(found[1], 16)), self.text)
        for text in {self.text, unescaped}:
            try:
                ox.Store().query(re.sub("(?i)(se)r(vice)", r"\1x\2", text), prefixes=PREFIXES)
            except SyntaxError as error:
                raise self._syntax_error(error) from error
            except (OSError, RuntimeError, ValueError) as error:
                raise QueryError(f"the query cannot be run: {cause(error)}") from error

    def _syntax_error(self, error: SyntaxError) -> QueryError:
        if "SERVICE" in self._words:
            return QueryError("SERVICE is refused: a query never reaches the network")
        if _UPDATES.intersection(self._words):
            return QueryError("updates are refused: use md2rdf load to change a store")
        found = _ERROR_PLACE.search(str(error))
        if not found:
            return QueryError(f"the query is not SPARQL: {error}")
        line, column = int(found[1]), int(found[2])
        source = ([*self.text.split("\n"), ""] * line)[line - 1].rstrip("\r").replace("\t", " ")
        start = max(0, column - 60)
        excerpt = f"  {printable(source[start : start + 100])}\n  {' ' * (column - 1 - start)}^"
        return QueryError(f"syntax error at line {line}, column {column}: {self._problem(found[3])}\n{excerpt}")

    def _problem(self, expected: str) -> str:
        """Oxigraph lists every character that could come next, which helps only when the list is short."""
        prefixes = [token.text.partition(":")[0] for token in self._tokens if re.match(r"[A-Za-z][\w-]*:", token.text)]
        declared = {
            token.text[:-1] for word, token in zip(self._words, self._tokens[1:], strict=False) if word == "PREFIX"
        }
        if unknown := [prefix for prefix in prefixes if prefix not in declared and prefix not in PREFIXES]:
            return f"the prefix {unknown[0]}: is not declared"
        if self._words.count("{") != self._words.count("}"):
            return "the braces do not match"
        return " ".join(expected.split()) if len(expected) < 80 else "the query cannot go on like this"
