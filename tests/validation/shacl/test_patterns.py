"""A pattern that only lists names is looked up in a set, which must agree with matching it."""

import re
from itertools import product

import pytest

from md2rdf.validation.shacl.patterns import matches

PATTERNS = ["^https://a[.]org/(b|c-d|3D)$", "^(b|c|)$", "^a.org/(b|c)$", "^(b|c+)$", "^(b|c)", "(b|c)$", "^a|(b|c)$"]
TEXTS = [
    "".join(each) for each in product(["", "https://a.org/", "https://aXorg/", "aXorg/", "a"], ["", "b", "B", "cc"])
]


@pytest.mark.parametrize(("pattern", "flags"), list(product(PATTERNS, ["", "i"])))
def test_a_list_of_names_matches_as_any_pattern_does(pattern, flags):
    compiled = re.compile(pattern.replace("$", r"\Z"), re.IGNORECASE if flags else 0)
    for text in [*TEXTS, "https://a.org/c-d", "https://a.org/b\n"]:
        assert matches(pattern, flags, text) == bool(compiled.search(text)), text


def test_a_list_of_names_is_never_compiled(monkeypatch):
    monkeypatch.setattr("md2rdf.validation.shacl.patterns._for_python", None)
    assert matches(PATTERNS[0], "", "https://a.org/3D")
