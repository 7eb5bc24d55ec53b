"""Lists that PHP printed as objects, as it does any array whose indexes have a gap: `{"0": "a", "2": "b"}`."""

import re
from itertools import pairwise
from typing import Any

from md2rdf.core.rules.jsonld import LIST_AS_OBJECT
from md2rdf.jsonrepair.model import JsonEdit, JsonPath, JsonProblem, PathKey, TextSpan, ValueSpan
from md2rdf.syntaxes.jsonld.block import Block

_INDEX = re.compile(r"0|[1-9][0-9]*")
_LONGEST_INDEX = 3
_ONE_COMMA = re.compile(r"\s*,\s*")


def is_numbered(node: dict[str, Any]) -> bool:
    """Whether an object is really a list.

    A table by year or by number of stars is not, since its keys mean something.
    """
    if not node or not all(map(_INDEX.fullmatch, node)):
        return False
    if "0" in node or all(isinstance(value, dict) for value in node.values()):
        return True
    return all(len(key) <= _LONGEST_INDEX and _is_prose(value) for key, value in node.items())


def _is_prose(value: Any) -> bool:
    return isinstance(value, str) and not value.isdigit()


def is_numbered_graph(node: dict[str, Any]) -> bool:
    """Whether the object is a numbered list of things with an `@context` among them."""
    if "@graph" in node:
        return False
    members = {key: value for key, value in node.items() if key != "@context"}
    return is_numbered(members) and all(isinstance(value, dict) for value in members.values())


def members(node: dict[str, Any], path: JsonPath, block: Block) -> list[tuple[Any, JsonPath]]:
    """Reports the list, and returns each of its members with its path."""
    report(node, path, block)
    return [(value, (path, PathKey(key))) for key, value in node.items() if key != "@context" and value is not None]


def report(node: dict[str, Any], path: JsonPath, block: Block) -> None:
    span = block.span_of(path)
    name = block.span_of(path, of_name=True)
    message = "this list is written as an object with numbers for keys; its members are read as a list's"
    edits = _as_array(span, block.text) if len(span.inside) == len(node) else ()
    cause = "" if name is span else block.text[name.start : name.end]
    block.problems.append(JsonProblem(LIST_AS_OBJECT, TextSpan(span.start, span.start + 1), message, edits, cause))


def _as_array(span: ValueSpan, text: str) -> tuple[JsonEdit, ...]:
    """The edits that make the object an array.

    There are none if other text, such as a repeated key, is among its members.
    """
    numbered = [each for key, each in span.inside.items() if key != "@context"]
    keys = [JsonEdit(each.key.start, each.start) for each in numbered if each.key]
    everything = [(each.key.start, each.end) for each in span.inside.values() if each.key]
    gaps = [(before.end, after.start) for before, after in zip(numbered, keys[1:], strict=False)]
    gaps += [(before[1], after[0]) for before, after in pairwise(everything)]
    if not all(_ONE_COMMA.fullmatch(text, *gap) for gap in gaps) or text[everything[-1][1] : span.end - 1].strip():
        return ()
    if "@context" in span.inside:
        return keys[0]._replace(text='"@graph": ['), *keys[1:], JsonEdit(numbered[-1].end, numbered[-1].end, "]")
    return JsonEdit(span.start, span.start + 1, "["), *keys, JsonEdit(span.end - 1, span.end, "]")
