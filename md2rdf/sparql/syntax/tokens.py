"""Splits a query into SPARQL's terminals: https://www.w3.org/TR/sparql11-query/#terminals

Oxigraph would follow SERVICE onto the network, and has no switch against it. Only the keywords listed here reach it.
"""

import re
from enum import Enum
from typing import NamedTuple

from md2rdf.core.errors import QueryError
from md2rdf.core.wording import quote
from md2rdf.sparql.errors import syntax_error
from md2rdf.values.spelling import did_you_mean, nearest
from md2rdf.vocab.schemaorg import vocabulary


class Kind(Enum):
    STRING = "string"
    IRI = "iri"
    VARIABLE = "variable"
    BLANK_NODE = "blank_node"
    PREFIXED_NAME = "prefixed_name"
    NUMBER = "number"
    LANGUAGE = "language"
    KEYWORD = "keyword"
    PUNCTUATION = "punctuation"
    VERBATIM = "verbatim"
    """SPARQL that a rewrite has added. Oxigraph gets it as it is."""


class Token(NamedTuple):
    kind: Kind
    text: str
    """A keyword is in capitals. No two kinds share a text, so comparing it is enough to find a keyword or a sign."""
    start: int
    end: int

    @property
    def iri(self) -> str:
        """For a token of the kind IRI, its text without the angle brackets."""
        return self.text[1:-1]


def verbatim(text: str) -> Token:
    return Token(Kind.VERBATIM, text, 0, 0)


# SPARQL 1.1, and what Oxigraph takes from 1.2 and its own extensions.
_KEYWORDS = frozenset(
    """A ABS ADJUST AS ASC ASK AVG BASE BIND BNODE BOUND BY CEIL COALESCE CONCAT CONSTRUCT CONTAINS COUNT DATATYPE DAY
    DESC DESCRIBE DISTINCT ENCODE_FOR_URI EXISTS FALSE FILTER FLOOR FROM GRAPH GROUP GROUP_CONCAT HASLANG HASLANGDIR
    HAVING HOURS IF IN IRI ISBLANK ISIRI ISLITERAL ISNUMERIC ISTRIPLE ISURI LANG LANGDIR LANGMATCHES LATERAL LCASE LIMIT
    MAX MD5 MIN MINUS MINUTES MONTH NAMED NOT NOW OBJECT OFFSET OPTIONAL ORDER PREDICATE PREFIX RAND REDUCED REGEX
    REPLACE ROUND SAMETERM SAMPLE SECONDS SELECT SEPARATOR SHA1 SHA256 SHA384 SHA512 STR STRAFTER STRBEFORE STRDT
    STRENDS STRLANG STRLANGDIR STRLEN STRSTARTS STRUUID SUBJECT SUBSTR SUM TIMEZONE TRIPLE TRUE TZ UCASE UNDEF UNION URI
    UUID VALUES VERSION WHERE YEAR""".split()
)
_UPDATES = frozenset("ADD CLEAR COPY CREATE DELETE DROP INSERT LOAD MOVE WITH".split())
_OTHER_LANGUAGES = {
    "AND": "write &&",
    "OR": "write ||",
    "LIKE": "use CONTAINS(?text, ...) or REGEX(?text, ...)",
}
_LONGEST_WORD = 40
# Keywords need no space between them, as in LIMIT10 or ORDERBY.
_KEYWORD = re.compile("|".join([*sorted(_KEYWORDS - {"A"}, key=len, reverse=True), "[0-9]+"]))

_LETTER = (
    "A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f\u2c00-\u2fef"
    "\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
_FIRST = f"[{_LETTER}_0-9]"
_LATER = f"{_LETTER}_0-9\xb7\u0300-\u036f\u203f\u2040"
_NAME_END = rf"(?:\.*+[{_LATER}-])*+"
_ESCAPE = r"%[0-9A-Fa-f]{2}|\\[-_~.!$&'()*+,;=/?\#@%]"
_TOKEN = re.compile(
    rf"""
      (?P<string> "{{3}}(?:"{{0,2}}(?:[^"\\]|\\.))*+"{{3}} | '{{3}}(?:'{{0,2}}(?:[^'\\]|\\.))*+'{{3}}
                | "(?:[^"\\\r\n]|\\.)*+" | '(?:[^'\\\r\n]|\\.)*+' )
    | (?P<iri> <(?:[^<>"{{}}|^`\\\x00-\x20]|\\u[0-9A-Fa-f]{{4}}|\\U[0-9A-Fa-f]{{8}})*+> )
    | (?P<variable> [?$]{_FIRST}[{_LATER}]*+ )
    | (?P<blank_node> _:{_FIRST}{_NAME_END} )
    | (?P<prefixed_name> (?:[{_LETTER}](?:\.*+[{_LATER}-]){{0,255}}+)?:
                         (?:(?:{_FIRST}|:|{_ESCAPE})(?:\.*+(?:[{_LATER}:-]|{_ESCAPE}))*+)? )
    | (?P<number> [+-]?(?:(?:[0-9]++\.?[0-9]*+|\.[0-9]++)[eE][+-]?[0-9]+|[0-9]*+\.[0-9]+|[0-9]+) )
    | (?P<language> @[A-Za-z]++(?:--?[A-Za-z0-9]++)*+ )
    | (?P<keyword> [A-Za-z]\w*+ )
    | (?P<punctuation> <<\( | \)>> | << | >> | \{{\| | \|\}} | \|\| | && | \^\^ | [!<>]= | [-+*/!=<>|^?~.,;()\[\]{{}}] )
    """,
    re.VERBOSE | re.DOTALL,
)
_LESS = re.compile("(?P<punctuation><=?)")
_SPACE = re.compile(r"(?:[ \t\r\n]++|#[^\r\n]*+)*+")
_KINDS = {kind.value: kind for kind in Kind}


def next_token(text: str, offset: int, *, after_operand: bool) -> Token | None:
    """The first token from `offset` on. After an operand, < is a comparison even where it could start an IRI."""
    start = _SPACE.match(text, offset).end()  # type: ignore[union-attr]
    if start == len(text):
        return None
    found = (after_operand and _LESS.match(text, start)) or _TOKEN.match(text, start)
    if not found:
        is_quote = text[start] in "'\""
        problem = "this string is not closed" if is_quote else f"{quote(text[start])} is not expected here"
        raise syntax_error(problem, text, start)
    kind = _KINDS[found.lastgroup or ""]
    token_text = _keyword(found[0], text, start) if kind is Kind.KEYWORD else found[0]
    return Token(kind, token_text, start, start + len(token_text))


def _keyword(word: str, text: str, start: int) -> str:
    """The keyword that starts this word. Raises QueryError for SERVICE, an update, or an unknown word."""
    capitals = word[:_LONGEST_WORD].upper()
    if word.isascii():
        if capitals in _KEYWORDS:
            return capitals
        if "".join(parts := _KEYWORD.findall(capitals)) == capitals and len(word) <= _LONGEST_WORD:
            return str(parts[0])
    if advice := advice_on(word, text):
        raise syntax_error(f"{quote(word)} is not a keyword; {advice}", text, start)
    if capitals == "SERVICE":
        raise QueryError("SERVICE is refused: a query never reaches the network")
    if capitals in _UPDATES:
        raise QueryError("updates are refused", command_hint="use md2rdf load to change a store")
    near = nearest(capitals, _KEYWORDS) if len(word) > 3 else ()  # a shorter word, such as "url", is near by chance
    advice = f"; {did_you_mean(near[0])}" if near else ", a ?variable or a prefixed name"
    raise syntax_error(f"{quote(word)} is not a keyword{advice}", text, start)


def advice_on(word: str, text: str) -> str | None:
    """What a bare word in the query `text` may stand for: an operator, one of its variables, or a Schema.org term."""
    if word.upper() in _OTHER_LANGUAGES:
        return _OTHER_LANGUAGES[word.upper()]
    meant = [f"schema:{word}"] if word in vocabulary().terms else []
    if word.upper() not in {*_KEYWORDS, *_UPDATES, "SERVICE"} and re.search(rf"[?$]{re.escape(word)}\b", text):
        meant.append(f"?{word}")
    return did_you_mean(*meant) if meant else None
