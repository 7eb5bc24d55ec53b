import ast
import re

import pytest

from md2rdf.workbench.advice import without_commands
from tests.support import ROOT

FLAG = re.compile(r"(?<![^\s(])--[a-z]")
# Those whose words can reach the page. What is left out serves crawls, the cache, rendering and the commands alone.
LAYERS = ("core", "html", "microdata", "rdf", "syntaxes", "clean", "values", "things", "pages", "validation", "fixes")
FILES = ("sources/source.py", *(f"sources/fetching/{name}.py" for name in ("client", "fetcher", "negotiation")))


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("too large (raise it with --max-input-size)", "too large"),
        ("looks like UTF-16; read it with --encoding utf-16le", "looks like UTF-16"),
        ("too many rows; add a LIMIT, or use md2rdf query", "too many rows; add a LIMIT"),
        ("It is not read. Supply a copy with --context URL=FILE. It is safe.", "It is not read. It is safe."),
        ("Under --profile rich-results: the value is lost.", "The value is lost."),
        ('the context "a" is not fetched; supply it with --context URL=FILE', 'the context "a" is not fetched'),
        ('name: "a; b --c (--d) "e"; md2rdf query" is odd', 'name: "a; b --c (--d) "e"; md2rdf query" is odd'),
        ("cannot find the host xn--a.example; try again", "cannot find the host xn--a.example; try again"),
    ],
)
def test_only_the_advice_goes(message, shown):
    assert without_commands(message) == shown


def messages_in(path):
    """Its strings but for docstrings, with a letter for each value that they take in."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    passed = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.JoinedStr):
            passed |= set(map(id, node.values))
            yield "".join(part.value if isinstance(part, ast.Constant) else "x" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in passed:
            yield node.value


def test_every_flag_in_the_lower_layers_stands_where_it_is_dropped():
    package = ROOT / "md2rdf"
    paths = [*(path for layer in LAYERS for path in (package / layer).rglob("*.py")), *map(package.joinpath, FILES)]
    # Findings keep such advice in their hints.
    paths = [path for path in paths if {"rules", "custom", "record.py", "contexts.py"}.isdisjoint(path.parts[-2:])]
    advising = [text for path in paths for text in messages_in(path) if FLAG.search(text)]
    assert len(advising) > 5
    assert [text for text in advising if FLAG.search(without_commands(text))] == []
