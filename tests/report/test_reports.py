import csv
import io
import json
from contextlib import chdir

import pytest
import rdflib
import turbohtml
from rdflib.namespace import SH
from rich.cells import cell_len

from md2rdf.report.formats import REPORT_FORMATS
from tests.audit.commands import BAD_PRICE, command, report
from tests.audit.shop import write
from tests.support import ROOT, item, meta, script

HOSTILE = item(
    "Event", meta("startDate", "\x1b[2J\x9b&lt;script>alert(1)&lt;/script>\u202e") + "<b itemprop='<img/src=x>'>"
)


def validate(*arguments, status=1, **keywords):
    with chdir(ROOT):
        return command("validate", *arguments, status=status, **keywords).stdout


def test_a_minified_line_gets_a_window_with_the_caret_in_place():
    html = "<meta charset=utf-8>" + "<p>図書館</p>" * 500 + item("Thing", "<b itemprop=nmae></b>") + "<p>b</p>" * 500
    _, source, carets, suggestion = validate("-", stdin=html.encode()).splitlines()[:4]
    assert len(source) < 120
    assert cell_len(source[: source.index("nmae")]) == carets.index("^")
    assert (carets.count("^"), suggestion.strip()) == (4, "= try: name")


def test_json():
    data = json.loads(validate("examples/mistakes.html", "nowhere.html", "--format", "json", status=2))
    assert data["pages"][0]["findings"][0] == {
        "code": "unknown-property",
        "severity": "error",
        "message": 'Schema.org has no property "colour"',
        "line": 7,
        "column": 3,
        "suggestion": "color",
        "span": {"line": 7, "column": 16, "end_line": 7, "end_column": 22},
        "type": "Product",
        "property": "colour",
        "value": "Natural",
        "fixable": True,
        "hint": None,
        "edits": [{"span": {"line": 7, "column": 16, "end_line": 7, "end_column": 22}, "text": "color"}],
        "related": [],
    }
    assert (data["conforms"], data["pages"][1]["error"]) == (False, "No such file or directory")
    assert data["summary"]["by_code"] == {"bad-price": 1, "unknown-property": 1}


def test_sarif(tmp_path):
    validate(ROOT / "examples/mistakes.html", "--profile", "rich-results", "-o", tmp_path / "out.sarif")
    log = json.loads((tmp_path / "out.sarif").read_bytes())
    [sarif] = log["runs"]
    assert log["version"] == "2.1.0"
    assert {result["level"] for result in sarif["results"]} == {"error", "warning", "note"}
    assert {result["ruleId"] for result in sarif["results"]} == {
        rule["id"] for rule in sarif["tool"]["driver"]["rules"]
    }
    [price] = [result for result in sarif["results"] if result["ruleId"] == "bad-price"]
    assert price["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "examples/mistakes.html"},
        "region": {"startLine": 9, "startColumn": 28, "endLine": 9, "endColumn": 37},
    }


def test_the_shacl_report():
    graph = rdflib.Graph().parse(data=validate("examples/mistakes.html", "examples/product.html", "--format", "turtle"))
    assert sorted(each.toPython() for each in graph.objects(None, SH.conforms)) == [False, True]
    result = graph.value(None, SH.resultPath, rdflib.URIRef("http://schema.org/price"))
    assert (str(graph.value(result, SH.value)), graph.value(result, rdflib.URIRef("urn:md2rdf:line")).value) == (
        "$1,299.00",
        9,
    )


@pytest.mark.parametrize("format", REPORT_FORMATS)
def test_page_text_stays_text(format, tmp_path):
    (tmp_path / "\x1b<i>.html").write_text(HOSTILE, "utf-8")
    text = validate(tmp_path, "--format", format)
    assert "alert(1)" in text
    assert not {"\x1b", "\x9b", "\u202e"} & set(text)
    if format == "html":
        [ours] = turbohtml.parse(text).select("script, img, i, link, [src], a:not([href^='#'])")
        assert ours.text.startswith("// Adds the filters.")


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["examples/product.html"], 0),
        (["examples/mistakes.html", "--fail-on", "never"], 0),
        (["examples/mistakes.html", "--ignore", "bad-price"], 1),
        (["examples/mistakes.html", "--ignore", "bad-price,unknown-property"], 0),
        (["examples/product.html", "--profile", "rich-results"], 0),
        (["examples/product.html", "--profile", "rich-results", "--fail-on", "warning"], 1),
        (["examples/product.html", "--ignore", "no-such-code"], 2),
    ],
)
def test_exit_status(arguments, status):
    assert bool(validate(*arguments, status=status)) == (status != 2)


def rows(*arguments, status=1):
    return list(csv.DictReader(io.StringIO(command("validate", *arguments, "--format", "csv", status=status).stdout)))


def test_csv_has_one_finding_a_row_and_no_formula():
    write(".", {"=a.html": item("Offer", meta("price", "=1+1") + meta("validFrom", "@now;=2"))})
    price, date, unread = rows("=a.html", "nowhere.html", status=2)
    assert [price[name] for name in ("page", "line", "code", "value", "fixable")] == [
        "'=a.html",
        "1",
        "bad-price",
        "'=1+1",
        "false",
    ]
    assert date["value"] == "'@now;'=2"
    assert (unread["page"], unread["severity"]) == ("nowhere.html", "error")


def test_a_summary_in_csv_has_one_cause_a_row():
    [row] = rows(write("site", {"p/a.html": BAD_PRICE, "p/b.html": BAD_PRICE}), "--summary")
    assert [row[name] for name in ("pattern", "pages", "code", "suggestion")] == ["/p/*.html", "2", "bad-price", "9.50"]


def test_each_things_verdict_is_shown():
    recipes = [{"@type": "Recipe", "name": "Tea", "image": "/t.jpg"}, {"@type": "Recipe", "name": "Toast"}]
    write(".", {"a.html": "\n".join(map(script, recipes))})
    arguments = ("a.html", "--profile", "rich-results")
    text = command("validate", *arguments, status=1).stdout
    assert 'Recipe: 1 of 2 things are ready\n    Recipe "Tea" at line 3: has what it requires\n' in text
    assert '    Recipe "Toast" at line 9: lacks image on Recipe\n' in text
    assert "Toast&#34; at line 9" in command("validate", *arguments, "--format", "html", status=1).stdout
    [feature] = report(*arguments, status=1)["pages"][0]["features"]
    assert [(each["name"], each["ready"], each["span"]["line"]) for each in feature["verdicts"]] == [
        ("Tea", True, 3),
        ("Toast", False, 9),
    ]


@pytest.mark.parametrize("options", [[], ["--summary"]])
def test_csv_ends_with_the_url_where_a_page_has_one(options):
    write("site", {"p/a.html": BAD_PRICE})
    [row] = rows("site", "--base", "https://shop.example/", *options)
    assert list(row.items())[-1] == ("url", "https://shop.example/p/a.html")
    assert rows("site", *options)[0]["url"] == ""
