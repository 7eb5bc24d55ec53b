"""What a finding holds besides its message: its statement, a hint, edits and related places."""

import json

import pytest
from click.testing import CliRunner

import md2rdf
from md2rdf.cli.main import main
from tests.support import BASE, item, meta, script
from tests.validation.pages import in_every_syntax, report

OFFER = {"@type": "Offer", "price": "20", "priceCurrency": "EUR"}
OFF_THE_SCALE = item("Rating", meta("ratingValue", "87") + "\n" + meta("worstRating", "2"))
HINT = "worstRating and bestRating give another scale"


def json_ld(kind, **properties):
    return script(json.dumps({"@context": "https://schema.org", "@type": kind, **properties}))


def text_at(html, span):
    return html.split("\n")[span.line - 1][span.column - 1 : span.end_column - 1]


def lacking(page):
    features = md2rdf.validate(page, "rich-results").features
    return next(each.missing_required for each in features if each.name == "Product snippet")


@pytest.mark.parametrize(("name", "expected"), [("undefined", ("a usable name on Product",)), ("Kettle", ())])
@pytest.mark.parametrize("syntax", ["json-ld", "microdata"])
def test_a_verdict_is_the_same_with_both_parsers_and_as_a_graph(syntax, name, expected):
    offer = '<p itemprop=offers itemscope itemtype="https://schema.org/Offer">' + meta("price", "20") + "</p>"
    html = (
        json_ld("Product", name=name, offers=OFFER)
        if syntax == "json-ld"
        else item("Product", meta("name", name) + offer)
    )
    pages = [md2rdf.extract(html, BASE, parser=parser) for parser in ("turbohtml", "html5lib")]
    assert [lacking(each) for each in (*pages, pages[0].graph())] == [expected] * 3


def test_only_the_thing_with_the_placeholder_fails_in_a_graph():
    html = json_ld("Product", name="undefined", offers=OFFER) + json_ld("Product", name="Kettle", offers=OFFER)
    features = md2rdf.validate(md2rdf.extract(html, BASE).graph(), "rich-results").features
    [snippet] = [each for each in features if each.name == "Product snippet"]
    assert {verdict.name: verdict.ready for verdict in snippet.verdicts} == {"undefined": False, "Kettle": True}


@pytest.mark.parametrize("html", [*in_every_syntax("Product", "colour", "red"), json_ld("Thing").replace("}", ",}")])
def test_applying_a_findings_edits_is_what_fix_does(html):
    [finding] = report(html).findings
    [(span, text)] = finding.edits
    lines = html.split("\n")
    line = lines[span.line - 1]
    lines[span.line - 1] = line[: span.column - 1] + text + line[span.end_column - 1 :]
    assert "\n".join(lines) == md2rdf.fix(html, BASE) != html


def test_a_finding_with_no_fix_has_no_edits():
    [finding] = report(item("Offer", meta("price", "ask us"))).findings
    assert (finding.fixable, finding.edits, finding.related, finding.hint) == (False, (), (), None)


@pytest.mark.parametrize(
    ("html", "texts"),
    [
        (OFF_THE_SCALE, ["2"]),
        (json_ld("Event", startDate="2027-02-01", endDate="2027-01-03"), ["2027-02-01"]),
        (json_ld("Offer", price="EUR 19.90", priceCurrency="USD"), ["USD"]),
        (
            json_ld("Thing", cookTime="PT1H", recipeYield="4", recipeCuisine="Thai"),
            ["cookTime", "recipeYield", "recipeCuisine"],
        ),
    ],
)
def test_related_places(html, texts):
    [finding] = report(html).findings
    assert [(each.input, text_at(html, each.span)) for each in finding.related] == [(None, text) for text in texts]


@pytest.fixture
def reported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.html").write_text(OFF_THE_SCALE)
    return lambda *options: CliRunner().invoke(main, ["validate", "a.html", *options]).stdout


@pytest.mark.parametrize("format", ["text", "json", "sarif", "html", "csv", "turtle"])
def test_every_report_has_the_hint(reported, format):
    assert HINT not in report(OFF_THE_SCALE).findings[0].message
    assert HINT in reported("--format", format)


@pytest.mark.parametrize("format", ["text", "json", "html", "csv"])
def test_a_cause_has_the_hint(reported, format):
    assert HINT in reported("--format", format, "--summary")


def test_reports_show_related_places(reported):
    [related] = report(OFF_THE_SCALE).findings[0].related
    line, column, *_ = related.span
    assert f'= see a.html:{line}:{column}: worstRating is "2"' in reported()
    assert f"See a.html, line {line}: worstRating is &#34;2&#34;" in reported("--format", "html")
    [finding] = json.loads(reported("--format", "json"))["pages"][0]["findings"]
    assert finding["related"] == [{"input": "a.html", "span": related.span._asdict(), "message": related.message}]
    [location] = json.loads(reported("--format", "sarif"))["runs"][0]["results"][0]["relatedLocations"]
    region = {"startLine": line, "startColumn": column, "endLine": line, "endColumn": column + 1}
    assert location["physicalLocation"] == {"artifactLocation": {"uri": "a.html"}, "region": region}
