"""The shared pages of mistakes, each of which says in its first comment what it should get."""

import re

import pytest

import md2rdf
from tests.support import BASE, SHARED, shared

PAGES = sorted(path.relative_to(SHARED).as_posix() for path in (SHARED / "mistakes").rglob("*.html"))


@pytest.mark.parametrize("path", PAGES or ["mistakes"])
def test_a_page_gets_what_it_says(path):
    html = shared(path).read_bytes()
    stated = dict(part.split(": ", 1) for part in re.search(rb"<!-- (.*?) -->", html)[1].decode().split("; "))
    report = md2rdf.validate(md2rdf.extract(html, BASE), stated.pop("profile", "schemaorg"))
    found = [each for each in report.findings if each.severity != "info" and each.code != "missing-recommended"]
    suggestions = [finding.suggestion for finding in found]
    verdicts = {feature.name: feature.ready for feature in report.features}
    for claim, value in stated.items():
        match claim:
            case "errors or warnings on lines":
                assert value == "any" or {each.line for each in found} == set(map(int, re.findall(r"\d+", value)))
            case "conforms":
                assert report.conforms == (value == "yes")
            case "suggests":
                assert value in suggestions
            case "never suggests":
                assert value not in suggestions
            case _:
                assert verdicts.get(value) is {"ready": True, "not ready": False, "no verdict": None}[claim]
