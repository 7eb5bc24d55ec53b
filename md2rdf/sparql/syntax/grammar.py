"""Writes tokens out for Oxigraph, has it check their grammar, and places its errors in the user's own text.

Oxigraph's parser has no tokenizer: it would take the name `service:a` for a keyword and a name. So it gets tokens with
spaces between them and no prefixed names, and cannot read that text in any other way than our tokenizer did.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

import pyoxigraph as ox

from md2rdf.core.findings import with_hint
from md2rdf.core.wording import quote
from md2rdf.sparql.errors import QuerySyntaxError, syntax_error
from md2rdf.sparql.syntax.tokens import Kind, Token, advice_on
from md2rdf.sparql.syntax.tree import KEYWORDS_THAT_ARE_TERMS, Group, Item, tokens_in

# These calls have an optional last argument. Oxigraph tries the long form first and, if that fails, reads the arguments
# again, which takes exponential time for nested calls. So we always supply the last argument.
# Each entry has the number of arguments in the short form, and the kind and text of the argument to add.
_LAST_ARGUMENTS = {
    "SUBSTR": (2, Kind.NUMBER, str(2**31 - 1)),
    "REGEX": (2, Kind.STRING, '""'),
    "REPLACE": (3, Kind.STRING, '""'),
}
_TAKE_NO_SPACE = ("BNODE", "COALESCE", "CONCAT")
# Oxigraph can place an error as far past the token at fault as a keyword is long. With this much space after each
# token, the place is still before the next one.
_WIDE_SPACE = " " * 20
_PLACE = re.compile(r"error at (\d+):(\d+)")
_SENTENCE = re.compile(r"(?:expected|one of|,) ([A-Z][a-z]*(?: [\w'*()-]+){3,})")
_UNGROUPED = "a selected variable is neither in GROUP BY nor in an aggregate"
_OTHER_OPERATORS = {("=", "="): "=", ("<", ">"): "!="}
_REWORDED = {
    "The SELECT contains a variable that is unbound": _UNGROUPED,
    "The SELECT contains an expression with a variable that is unbound": _UNGROUPED,
}


def complete_calls(query: Group, text: str) -> None:
    """Add the optional last argument to each SUBSTR, REGEX and REPLACE that lacks it."""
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
    return "".join(_serialize_token(token, " ") for token in tokens_in(items))


def _serialize_token(token: Token, space: str) -> str:
    if token.kind is Kind.IRI:  # with its first letter escaped, an IRI cannot be read as "less than" and an operand
        return f"<\\u{ord(token.text[1]):04X}{token.text[2:]}{space}"
    if token.text in _TAKE_NO_SPACE:
        return token.text
    return (token.text.lower() if token.text in KEYWORDS_THAT_ARE_TERMS else token.text) + space


def check_grammar(tokens: list[Token], text: str) -> None:
    """Raises QuerySyntaxError if Oxigraph cannot parse the tokens. `text` is the query as the user wrote it."""
    # A mistake inside SUBSTR, REGEX or REPLACE would make Oxigraph try both their forms. COALESCE has only one.
    plain = [token._replace(text="COALESCE") if token.text in _LAST_ARGUMENTS else token for token in tokens]
    if (message := _parser_message(serialize(plain))) is not None:
        raise _located_error(message, plain, text)


def _parser_message(query: str) -> str | None:
    try:
        # Oxigraph has no call that only parses. It refuses this pair of arguments after parsing and before planning.
        ox.Store().query(query, use_default_graph_as_union=True, default_graph=ox.DefaultGraph())
    except SyntaxError as error:
        return str(error)
    except ValueError:
        pass
    return None


def _located_error(message: str, tokens: list[Token], text: str) -> QuerySyntaxError:
    """Name the token at fault. Oxigraph's own message mostly lists single characters that it expected."""
    # After a <, Oxigraph looks for the > of an IRI and would place the error there. A > in a comment stops it early.
    parts = [_serialize_token(token, _WIDE_SPACE + ("#>\n" if token.text[:1] == "<" else "")) for token in tokens]
    wide = "".join(parts)
    place = _PLACE.search(_parser_message(wide) or "")
    line, column = (int(place[1]), int(place[2])) if place else (1, 1)
    offset = sum(len(each) + 1 for each in wide.split("\n")[: line - 1]) + column - 1
    index = min(bisect_right(list(accumulate(map(len, parts))), offset), len(tokens) - 1)
    if tokens[index - 1].text in _TAKE_NO_SPACE and tokens[index].text == "(":
        index -= 1
    token = tokens[index]
    if sentence := _SENTENCE.search(message):
        problem = _REWORDED.get(sentence[1], sentence[1][0].lower() + sentence[1][1:])
    elif token.kind is Kind.KEYWORD and tokens[index + 1].text == "(" and _is_in_select_clause(tokens[:index]):
        name = text[token.start : token.end]
        problem = f"a selected expression needs brackets and a name: ({name}(...) AS ?name)"
    elif operator := _OTHER_OPERATORS.get((tokens[index - 1].text, token.text)):
        problem = f"{tokens[index - 1].text}{token.text} is not an operator; write {operator}"
    elif token.text:
        written = text[token.start : token.end]
        advice = advice_on(written, text) if token.kind is Kind.KEYWORD else None
        problem = with_hint(f"{quote(written)} is not expected here", advice)
    else:
        problem = "the query ends too soon"
    return syntax_error(problem, text, token.start if token.text else tokens[-2].end)


def _is_in_select_clause(before: list[Token]) -> bool:
    texts = [token.text for token in before]
    last = next((text for text in reversed(texts) if text in ("SELECT", "{", "}")), None)
    return last == "SELECT" and texts.count("(") == texts.count(")")
