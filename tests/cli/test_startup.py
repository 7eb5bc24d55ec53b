"""A command loads a library only once a page needs it. Start-up is most of the wait for a hook or an editor."""

import subprocess
import sys

import pytest

from tests.support import item, meta, script

SHACL = {"pyshacl", "rdflib", "pyoxigraph"}
ON_DEMAND = {
    *SHACL,
    *"aiohttp babel ftfy html5lib httpx2 jinja2 multiprocessing owlrl pyld regex requests stdnum".split(),
    "md2rdf.validation.custom.profile",
}
PROGRAM = "import atexit, sys, md2rdf.cli.main as m; atexit.register(lambda: print(*sys.modules)); m.main()"
WITH_MISTAKES = script({"@type": "Product", "nmae": "Kettle", "offers": {"@type": "Offer", "price": "$5"}})


@pytest.mark.parametrize(
    ("command", "html", "needed"),
    [
        ("convert", WITH_MISTAKES, set()),
        ("validate --profile rich-results", "<p>No data", set()),
        ("validate", item("Person", meta("name", "Ada")), SHACL),
        ("validate --profile rich-results", WITH_MISTAKES, SHACL),
    ],
    ids=["convert", "no data", "microdata", "json-ld with mistakes"],
)
def test_a_page_loads_only_what_it_needs(command, html, needed, tmp_path):
    (tmp_path / "page.html").write_text(html)
    arguments = [sys.executable, "-c", PROGRAM, *command.split(), "page.html"]
    done = subprocess.run(arguments, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode in (0, 1), done.stderr
    assert ON_DEMAND.intersection(done.stdout.splitlines()[-1].split()) == needed
