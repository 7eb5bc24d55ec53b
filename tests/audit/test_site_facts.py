"""The site rules collect their facts from a page that was parsed only as far as its data, and never parse it again."""

import md2rdf
from md2rdf.html.parsed import Parsed
from tests.support import script

BASE = "https://shop.example/"
HEAD = '<!doctype html><meta charset="utf-8">'
TEXT = "<body>" + "<div>It boils a litre in three minutes.</div>" * 2000


def test_no_page_is_parsed_twice(tmp_path, monkeypatch):
    for name in ("Copper Works", "Tin Works"):
        shop = {"@type": "Organization", "@id": BASE + "#shop", "name": name, "logo": BASE + "logo.png"}
        (tmp_path / f"{name[0]}.html").write_text(HEAD + script(shop) + TEXT)
    whole_parses, parse = [], Parsed._html_tree
    monkeypatch.setattr(Parsed, "_html_tree", lambda self: whole_parses.append(self) or parse(self))
    report = md2rdf.validate_site(tmp_path, base=BASE)
    assert "missing-target" in {finding.code for finding in report.findings}
    assert not whole_parses
