"""Small sites, written into the test's own folder."""

from pathlib import Path

import md2rdf
from tests.support import script

SHOP = "https://shop.example/"
SITE_CODES = set(
    "conflicting-values shared-id split-entity duplicate-identifier missing-markup missing-target dangling-id".split()
)


def thing(kind, name=None, id=None, **more):
    return {"@type": kind, **({"@id": id} if id else {}), **({"name": name} if name else {}), **more}


def shop(name="Copper Works", id="/#shop", **more):
    return thing("Organization", name, id, **more)


def page(*things, lang="en", head="", body=""):
    return f'<html lang="{lang}"><meta charset="utf-8">{head}<body {body}>\n' + "\n".join(map(script, things))


def write(pages, folder="site"):
    """Each value is a page's text, or its only thing."""
    for path, content in pages.items():
        file = Path(folder, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else page(content), "utf-8")


def site_findings(pages, base=SHOP, **keywords):
    write(pages)
    return [each for each in md2rdf.validate_site("site", base=base, **keywords).findings if each.code in SITE_CODES]


def found_on(pages, **keywords):
    """Each finding of a site rule as its page, its code and its property."""
    findings = site_findings(pages, **keywords)
    return [(Path(each.input).relative_to("site").as_posix(), each.code, each.property) for each in findings]
