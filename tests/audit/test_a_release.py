"""The whole job, as docs/guides/gating-releases.md tells it."""

import subprocess
from pathlib import Path

import pytest
import turbohtml

from tests.audit.commands import command
from tests.audit.shop import product, shop, write
from tests.support import MD2RDF


def serve(site, pages):
    for path, html in pages.items():
        site.add("/" + path.removesuffix("index.html"), html)


def test_from_the_first_crawl_to_a_broken_release(site):
    crawl = ("--crawl", site.url, "--no-cache")
    serve(site, shop(100))
    command("validate", *crawl, "-o", "report.html", "--keep-html", "old.warc.gz", status=1)
    causes = [each.text for each in turbohtml.parse(Path("report.html").read_text("utf-8")).select(".cause > summary")]
    top = [("Offer.price", "55 pages /products/*"), ("Recipe.totalTime", "25 pages /recipes/*"), ("auhtor", "17 pages")]
    assert all(what in cause and where in cause for (what, where), cause in zip(top, causes, strict=False))
    assert ["1 page /" in cause for cause in causes[3:5]] == [True, True]

    command("validate", *crawl, "--write-baseline", "known.json")
    Path("md2rdf.toml").write_text('baseline = "known.json"\n[[pages]]\nmatch = "recipes/**"\nexpect = ["Recipe"]')
    assert "No new findings in 100 pages" in command("validate", *crawl).stdout
    assert command("diff", "old.warc.gz", *crawl).stdout == "No changes in 100 pages\n"

    serve(site, shop(100, products=lambda number: product(number).replace("USD", "dollars"), recipes=lambda number: ""))
    summary = command("validate", *crawl, "--summary", status=1).stdout
    assert [line.strip() for line in summary.splitlines() if " error  " in line] == [
        "55  error    bad-currency  Offer.priceCurrency in Microdata, on 55 pages like /products/*.html",
        "25  error    missing-expected  Recipe, on 25 pages like /recipes/*.html",
    ]
    changes = command("diff", "old.warc.gz", *crawl, status=1).stdout
    assert [line for line in changes.splitlines() if line[:1].strip()] == [
        "Recipe lost on 25 pages like /recipes/*.html",
        "Ready feature Recipe lost on 22 pages like /recipes/*.html",
        "Offer.priceCurrency changed on 55 pages like /products/*.html",
        "Changes in 80 of 100 pages",
    ]


@pytest.mark.parametrize("arguments", [["validate", "site"], ["validate", "site", "--diff"], ["diff", "site", "site"]])
def test_a_closed_pipe_is_no_pass(arguments):
    write("site", shop(20))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*MD2RDF, *arguments, "--fail-on", "never", "-q"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 2)
