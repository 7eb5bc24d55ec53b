"""Lines are found only as far as they are asked for, in whatever order that happens."""

import random

import pytest

from md2rdf.html.source import SourceText


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("seed", range(3))
def test_places_agree_with_a_count_of_the_lines(ending, seed, monkeypatch):
    monkeypatch.setattr("md2rdf.html.source._LEAST_SEARCHED", 4)
    chance = random.Random(seed)
    lines = ["é" * chance.choice([0, 0, 1, 3, 4, 20]) for _ in range(30)]
    text = "\n".join(lines)

    def sources():
        return used, SourceText(ending.join(lines).encode(), "utf-8", "turbohtml")

    used = SourceText(ending.join(lines), None, "turbohtml")
    for offset in chance.sample(range(len(text) + 1), len(text) + 1):
        start = text.rfind("\n", 0, offset) + 1
        line = text.count("\n", 0, offset) + 1
        assert {each.position(offset) for each in sources()} == {(line, offset - start)}
        assert {each.offset((line, offset - start)) for each in sources()} == {offset}
        assert {each.line_span(line) for each in sources()} == {(start, start + len(lines[line - 1]))}
