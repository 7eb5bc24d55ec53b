"""The text that Oxigraph is given, and its verdict on it.

Oxigraph's parser has no tokenizer: it would take the name `service:a` for a keyword and a name. So it gets tokens with
spaces between them and no prefixed names, which it can read in only the way that we did.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

import pyoxigraph as ox

from md2rdf.core.findings import quote
from md2rdf.sparql.errors import QuerySyntaxError, syntax_error
from md2rdf.sparql.syntax.tokens import Kind, Token
from md2rdf.sparql.syntax.tree import Group, Item

# Oxigraph tries the long form of these calls first, and then reads their arguments again: nested, in exponential time.
# So each is given its last argument. The number is how many arguments the short form has.
_LAST_ARGUMENTS = {
    "SUBSTR": (2, Kind.NUMBER, str(2**31 - 1)),
    "REGEX": (2, Kind.STRING, '""'),
    "REPLACE": (3, Kind.STRING, '""'),
}
_LOWER_CASE = ("A", "TRUE", "FALSE")
_TAKE_NO_SPACE = ("BNODE", "COALESCE", "CONCAT")
# A keyword that does not match is reported as far on as it is long. This keeps that short of the next token.
_WIDE_SPACE = " " * 20
_PLACE = re.compile(r"error at (\d+):(\d+)")
_SENTENCE = re.compile(r"(?:expected|one of|,) ([A-Z][a-z]*(?: [\w'*()-]+){3,})")
_UNGROUPED = "a selected variable is neither in GROUP BY nor in an aggregate"
_PLAIN_WORDS = {
    "The SELECT contains a variable that is unbound": _UNGROUPED,
    "The SELECT contains an expression with a variable that is unbound": _UNGROUPED,
}


def complete_calls(query: Group, text: str) -> None:
    for group in query.groups():
        for index, call in enumerate(group.items):
            name = group.before(index)
            if isinstance(call, Group) and isinstance(name, Token) and name.text in _LAST_ARGUMENTS:
                fewest, kind, argument = _LAST_ARGUMENTS[name.text]
                count = 1 + sum(1 for item in call.items if item.text == ",")
                if count not in (fewest, fewest + 1):
                    raise syntax_error(f"{name.text} takes {fewest} or {fewest + 1} arguments", text, name.start)
                if count == fewest:
                    end = call.closer
                    call.items += [end._replace(text=","), end._replace(kind=kind, text=argument)]


def serialize(items: Iterable[Item]) -> str:
    tokens = (token for item in items for token in (item.tokens() if isinstance(item, Group) else [item]))
    return "".join(_serialize_token(token, " ") for token in tokens)


def _serialize_token(token: Token, space: str) -> str:
    if token.kind is Kind.IRI:  # with its first letter escaped, it cannot be read as a comparison
        return f"<\\u{ord(token.text[1]):04X}{token.text[2:]}{space}"
    if token.text in _TAKE_NO_SPACE:
        return token.text
    return (token.text.lower() if token.text in _LOWER_CASE else token.text) + space


def check_grammar(tokens: list[Token], text: str) -> None:
    # COALESCE stands where those calls may, and has one form, so a mistake inside it is found in one reading.
    plain = [token._replace(text="COALESCE") if token.text in _LAST_ARGUMENTS else token for token in tokens]
    if (complaint := _complaint(serialize(plain))) is not None:
        raise _located(complaint, plain, text)


def _complaint(query: str) -> str | None:
    try:
        # Oxigraph has no call that only parses. It refuses this pair of arguments after parsing and before planning.
        ox.Store().query(query, use_default_graph_as_union=True, default_graph=ox.DefaultGraph())
    except SyntaxError as error:
        return str(error)
    except ValueError:
        pass
    return None


def _located(complaint: str, tokens: list[Token], text: str) -> QuerySyntaxError:
    """Oxigraph's own list of what it expected is of single characters, and helps nobody."""
    # The comment ends Oxigraph's search for the end of an IRI, which would move the place there.
    parts = [_serialize_token(token, _WIDE_SPACE + ("#>\n" if token.text[:1] == "<" else "")) for token in tokens]
    wide = "".join(parts)
    place = _PLACE.search(_complaint(wide) or "")
    line, column = (int(place[1]), int(place[2])) if place else (1, 1)
    offset = sum(len(each) + 1 for each in wide.split("\n")[: line - 1]) + column - 1
    index = min(bisect_right(list(accumulate(map(len, parts))), offset), len(tokens) - 1)
    if tokens[index - 1].text in _TAKE_NO_SPACE and tokens[index].text == "(":
        index -= 1
    token = tokens[index]
    if sentence := _SENTENCE.search(complaint):
        problem = _PLAIN_WORDS.get(sentence[1], sentence[1][0].lower() + sentence[1][1:])
    elif token.kind is Kind.KEYWORD and tokens[index + 1].text == "(" and _is_in_select_clause(tokens[:index]):
        name = text[token.start : token.end]
        problem = f"a selected expression needs brackets and a name: ({name}(...) AS ?name)"
    elif token.text:
        problem = f"{quote(text[token.start : token.end])} is not expected here"
    else:
        problem = "the query ends too soon"
    return syntax_error(problem, text, token.start if token.text else tokens[-2].end)


def _is_in_select_clause(before: list[Token]) -> bool:
    texts = [token.text for token in before]
    last = next((text for text in reversed(texts) if text in ("SELECT", "{", "}")), None)
    return last == "SELECT" and texts.count("(") == texts.count(")")
