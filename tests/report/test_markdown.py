from pathlib import Path

import pytest
import turbohtml
from markdown_it import MarkdownIt

import md2rdf
from md2rdf.audit.entries import Entry
from md2rdf.audit.paths import PagePath
from md2rdf.audit.summary import Summary
from md2rdf.report.formats import REPORT_FORMATS
from tests.audit.commands import BAD_PRICE, command
from tests.audit.shop import write
from tests.support import item, meta


def rendered(markdown):
    return turbohtml.parse(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))


def test_it_gives_each_cause_with_examples_by_url():
    write("site", {"p/a.html": BAD_PRICE, "p/b.html": BAD_PRICE, "broken.html": "\0\1\2\3" * 99})
    command("validate", "site", "--base", "https://shop.example/", "-o", "report.md", status=2)
    tree = rendered(Path("report.md").read_text("utf-8"))
    assert [each.text for each in tree.select("h3")] == [
        "1. Error: bad-price, Offer.price in Microdata, on 2 pages like /p/*.html",
        "Could not be read",
    ]
    assert [each.text for each in tree.select("li")][:2] == [f"https://shop.example/p/{n}.html, line 1" for n in "ab"]


@pytest.mark.parametrize(
    "text", ["![a](b) <img src=x>", "` *a* `` _b_", "@ann #1 www.a.example", "a\n\n# b\n```", "&amp;lt; \\` ~~a~~"]
)
def test_page_text_is_neither_markup_nor_a_mention(text):
    report = md2rdf.validate(md2rdf.extract(item("Offer", meta("price", text))))
    tree = rendered(report.serialize("markdown", title=text))
    assert tree.select("img, a, em, s, h1") == []
    assert f"Problem: {report.findings[0].message}" in [each.text for each in tree.select("p")]
    assert tree.select("h2")[0].text == text.replace("\n", "\\n")
    prose = " ".join(each.text for each in tree.select("h2, p"))
    for code in tree.select("h2 code, p code"):
        prose = prose.replace(code.text, "", 1)
    assert not any(sign in prose for sign in ("@", "#", "www."))


def test_it_fits_in_a_comment_and_keeps_every_cause():
    findings = [md2rdf.Finding("unknown-property", "error", "word " * 100, property=f"p{n}") for n in range(300)]
    entry, parts, summary = Entry("a.html", PagePath("", "a.html"), findings=findings), [], Summary()
    writer = REPORT_FORMATS["markdown"].writer(parts.append)
    writer.add(entry)
    summary.add(entry)
    writer.finish(summary)
    text = "".join(parts)
    assert (len(text) < 65_536, text.count("### ")) == (True, 300)
    assert f"names {300 - text.count('Problem:')} causes without examples" in text
