"""Lists that PHP printed as objects, as it does any array whose indexes have a gap: `{"0": "a", "2": "b"}`."""

import re
from itertools import pairwise
from typing import Any

from md2rdf.core.rules.jsonld import LIST_AS_OBJECT
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.problems import Change, Problem
from md2rdf.syntaxes.jsonld.spots import Key, Path, Spot, Stretch

_INDEX = re.compile(r"0|[1-9][0-9]*")
_LONGEST_INDEX = 3
_ONE_COMMA = re.compile(r"\s*,\s*")


def is_numbered(node: dict[str, Any]) -> bool:
    """Not so for a table by year or by number of stars, whose keys mean something."""
    if not node or not all(map(_INDEX.fullmatch, node)):
        return False
    if "0" in node or all(isinstance(value, dict) for value in node.values()):
        return True
    return all(len(key) <= _LONGEST_INDEX and _is_prose(value) for key, value in node.items())


def _is_prose(value: Any) -> bool:
    return isinstance(value, str) and not value.isdigit()


def is_numbered_graph(node: dict[str, Any]) -> bool:
    """Whether it is a list of things to which a context was added under its name."""
    if "@graph" in node:
        return False
    members = {key: value for key, value in node.items() if key != "@context"}
    return is_numbered(members) and all(isinstance(value, dict) for value in members.values())


def members(node: dict[str, Any], path: Path, block: Block) -> list[tuple[Any, Path]]:
    """Each member with its path. It reports the list."""
    report(node, path, block)
    return [(value, (path, Key(key))) for key, value in node.items() if key != "@context" and value is not None]


def report(node: dict[str, Any], path: Path, block: Block) -> None:
    spot = block.spot(path)
    name = block.spot(path, of_name=True)
    message = "this list is written as an object with numbers for keys; its members are read as a list's"
    changes = _as_array(spot, block.text) if len(spot.inside) == len(node) else ()
    cause = "" if name is spot else block.text[name.start : name.end]
    block.problems.append(Problem(LIST_AS_OBJECT, Stretch(spot.start, spot.start + 1), message, changes, cause))


def _as_array(spot: Spot, text: str) -> tuple[Change, ...]:
    """Nothing where other text stands among the members, such as a key that is repeated."""
    numbered = [each for key, each in spot.inside.items() if key != "@context"]
    keys = [Change(each.key.start, each.start) for each in numbered if each.key]
    everything = [(each.key.start, each.end) for each in spot.inside.values() if each.key]
    gaps = [(before.end, after.start) for before, after in zip(numbered, keys[1:], strict=False)]
    gaps += [(before[1], after[0]) for before, after in pairwise(everything)]
    if not all(_ONE_COMMA.fullmatch(text, *gap) for gap in gaps) or text[everything[-1][1] : spot.end - 1].strip():
        return ()
    if "@context" in spot.inside:
        return keys[0]._replace(text='"@graph": ['), *keys[1:], Change(numbered[-1].end, numbered[-1].end, "]")
    return Change(spot.start, spot.start + 1, "["), *keys, Change(spot.end - 1, spot.end, "]")
