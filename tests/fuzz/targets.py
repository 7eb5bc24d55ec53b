"""What must hold for any input. Each target takes bytes, and a byte that chooses among options."""

import json
import pickle
import re
import tempfile
from contextlib import suppress
from pathlib import Path

import turbohtml

import md2rdf
from md2rdf.audit.baseline_file import BaselineFile
from md2rdf.audit.baselines import Baseline, RunScope
from md2rdf.audit.checks import Checks
from md2rdf.audit.entries import Entry
from md2rdf.audit.paths import PagePath
from md2rdf.audit.settings import settings_in
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.pages.page import record_of
from md2rdf.rdf.xsd import temporal_datatype
from md2rdf.sources.fetching.addresses import canonical
from md2rdf.sources.fetching.sitemaps import parse_sitemap
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.validation.validator import Validator
from tests.site import sitemap
from tests.strategies import VALUES
from tests.support import BASE, EXAMPLES, SHARED, SYNTAX_OF, assert_formats_agree, item, script, triples

SCRATCH = Path(tempfile.mkdtemp(prefix="md2rdf-fuzz-"))
SETTINGS = b"""profile = "rich-results"
ignore = ["missing-recommended:video"]
exclude = ["drafts/**"]
[[pages]]
match = "products/*"
expect = ["Product"]
"""
BASELINE = {"format": "md2rdf-baseline", "version": 1, "profile": "schemaorg", "pages": {"/a.html": {"no-data": 1}}}


def read(html, choice, syntax):
    with suppress(md2rdf.Error):
        mode, base = ("plain", "clean", "w3c")[choice % 3], BASE if choice & 4 else None
        page = md2rdf.extract(
            html, base, mode=mode, syntaxes=syntax, provenance=choice & 24 == 24, merge=bool(choice & 32)
        )
        assert all(finding.message.isprintable() for finding in page.findings)
        assert_formats_agree(page)


def values(data, choice):
    text = data.decode("utf-8", "replace")
    members = dict.fromkeys(
        ["price", "ratingCount", "ratingValue", "startDate", "cookTime", "url", "availability"], text
    )
    html = f"<html lang={('en', 'de', 'en-US', 'x')[choice % 4]}>" + script(members).replace("<!--", "")
    for quad in triples(md2rdf.extract(html, BASE, mode="clean").serialize("nt")):
        kind = getattr(getattr(quad.object, "datatype", None), "value", "")
        if kind.endswith(("#decimal", "#integer")):
            float(quad.object.value)
        elif "XMLSchema" in kind and not kind.endswith("#string"):
            assert temporal_datatype(quad.object.value) == kind


def sitemaps(data, choice):
    with suppress(md2rdf.Error):
        for url in parse_sitemap(data).pages:
            assert canonical(url, BASE).startswith("http")


def data_files(data, choice):
    with suppress(md2rdf.Error):
        assert_formats_agree(page := md2rdf.extract(data, BASE, format=list(INPUT_FORMATS)[choice % 8]))
        md2rdf.validate(page)


def spans(data, choice):
    with suppress(md2rdf.Error):
        page = md2rdf.extract(data, BASE)
        lines = record_of(page).source.text.split("\n")
        for finding in md2rdf.validate(page, "rich-results" if choice & 1 else "schemaorg").findings:
            if finding.span:
                line, column, end_line, end_column = finding.span
                assert (1, 1) <= (line, column) <= (end_line, end_column)
                assert column <= len(lines[line - 1]) + 1
                assert end_column <= len(lines[end_line - 1]) + 1
                is_plain_name = finding.code == "unknown-property" and re.fullmatch("[a-z]+", finding.property or "")
                text = lines[line - 1][column - 1 : end_column - 1]
                assert not (is_plain_name and finding.fixable and text.isalpha()) or text == finding.property


def seen_by_readers(html):
    root = turbohtml.parse(html).root
    for element in root.select("script"):
        element.decompose()
    return root.text, [(each.tag, each.attr("src"), each.attr("href")) for each in root.select("body :not(link)")]


def fix(data, choice):
    html = b"<meta charset=utf-8>" + data
    try:
        fixed = md2rdf.fix(html if choice & 1 else html.decode("utf-8", "replace"), BASE)
    except md2rdf.Error:
        return
    assert seen_by_readers(fixed) == seen_by_readers(html)
    assert md2rdf.fix(fixed, BASE) == fixed
    assert_formats_agree(md2rdf.extract(fixed, BASE))


def things(data, choice):
    with suppress(md2rdf.Error):
        page = md2rdf.extract(data, BASE if choice & 1 else None, syntaxes="all")
        for thing in filter(None, [*page.things(), page.main(), page.main("Product")]):
            json.dumps(thing.to_dict(), allow_nan=False)
            assert pickle.loads(pickle.dumps(thing)) == thing
            assert repr(thing).isprintable()
            for path in ("price", "currency", "availability", "rating", "minutes", "steps", "offers.price"):
                thing.all(path)
        assert page.serialize("script").count("<") in (0, 2)


def settings(data, choice):
    (file := SCRATCH / "md2rdf.toml").write_bytes(data)
    with suppress(md2rdf.UsageError):
        for globs in [(read := settings_in(file)).exclude, *(each.match for each in read.pages)]:
            globs.match(PagePath("", "products/" + "a" * 60 + "/b.html"))


def baselines(data, choice):
    (file := SCRATCH / "baseline.json").write_bytes(data)
    with suppress(md2rdf.UsageError):
        baseline = Baseline(BaselineFile.load(file), RunScope(Checks(Validator("schemaorg")), (), {}, ("error",)))
        entry = Entry("a.html", PagePath("", "a.html"), findings=md2rdf.extract("").findings)
        assert len(baseline.new_findings(entry)) + baseline.known == len(entry.findings)
        baseline.prune()
        BaselineFile.load(file)


def examples_as_data():
    """Each with the byte that chooses its format."""
    for page in md2rdf.read(EXAMPLES):
        for format in SYNTAX_OF:
            yield list(INPUT_FORMATS).index(format), page.serialize(format).encode()
    yield 1, RULES["ill-formed-xhtml"].right.encode()


def flawed_pages():
    return seeds("mistakes/**/*.html") + seeds("cases/**/*.html")


def seeds(pattern):
    return [path.read_bytes() for path in SHARED.glob(pattern)] + [rule.wrong.encode() for rule in RULES.values()]


TARGETS = {
    "microdata": (
        lambda data, choice: read(data, choice, "all"),
        lambda: [item("A").encode(), *seeds("suites/microdata-rdf/*.html")],
    ),
    "json-ld": (
        lambda data, choice: read(b'<script type="application/ld+json">' + data, choice, "json-ld"),
        lambda: [
            html.partition(b'json">')[2].partition(b"</script")[0]
            for html in seeds("cases/*.html") + seeds("suites/json-ld-html/*.html")
        ],
    ),
    "rdfa": (lambda data, choice: read(data, choice, "rdfa"), lambda: seeds("suites/rdfa-html5/*.html")),
    "values": (values, lambda: [value.encode() for value in [*VALUES, "Tue, 19 Nov 2019 13:05:00 GMT", "1 hr 5 mins"]]),
    "sitemaps": (sitemaps, lambda: [sitemap([BASE]).encode(), sitemap([BASE], index=True).encode(), BASE.encode()]),
    "data-files": (data_files, examples_as_data),
    "spans": (spans, flawed_pages),
    "fix": (fix, flawed_pages),
    "things": (things, flawed_pages),
    "settings": (settings, lambda: [SETTINGS]),
    "baselines": (baselines, lambda: [json.dumps(BASELINE).encode()]),
}
