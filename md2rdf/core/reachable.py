"""Walks any graph, given the way from one node to the next."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)


def reachable(starts: Iterable[_Node], successors: Callable[[_Node], Iterable[_Node]]) -> list[_Node]:
    """The starts and all that they lead to, breadth first. Each node is visited once, so a cycle does no harm."""
    nodes = list(dict.fromkeys(starts))
    seen = set(nodes)
    for node in nodes:
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                nodes.append(successor)
    return nodes
