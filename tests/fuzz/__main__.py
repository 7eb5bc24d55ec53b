"""Coverage-guided fuzzing of one reader: python -m tests.fuzz TARGET [libFuzzer options, such as -max_total_time=180]

Whatever the input, the result must be legal RDF or an md2rdf.Error.
"""

import logging
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["md2rdf"]):
    import md2rdf
    import md2rdf.clean.merging
    import md2rdf.clean.steps
    import md2rdf.syntaxes.jsonld.processor
    from md2rdf.core.rules.catalogue import RULES
    from md2rdf.rdf.xsd import temporal_datatype
    from md2rdf.sources.fetching.addresses import canonical
    from md2rdf.sources.fetching.sitemaps import parse_sitemap

from tests.site import sitemap
from tests.strategies import NAMES, TYPES, VALUES
from tests.support import BASE, SHARED, assert_formats_agree, item, script, triples

ATTRIBUTES = (
    "itemscope itemprop= itemtype= itemid= itemref= itemprop-reverse= id= lang= content= href= property= "
    "typeof= vocab= about= resource= rel= rev= inlist datatype= prefix= rdfa:copy rdfa:Pattern "
    "rdf:XMLLiteral <base <time <template>"
)
KEYWORDS = (
    "@context @id @type @value @language @list @set @graph @reverse @included @vocab @base @json "
    "@container @index @nest @direction"
)
WORDS = [
    *ATTRIBUTES.split(),
    *(f'"{word}"' for word in KEYWORDS.split()),
    *NAMES,
    *TYPES,
    *VALUES,
    "&quot;",
    "<!--",
    "\\ud800",
]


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
}

if __name__ == "__main__":
    logging.disable()
    target, examples = TARGETS[sys.argv[1]]
    folder = Path(tempfile.mkdtemp(prefix="md2rdf-fuzz-"))
    (folder / "corpus").mkdir()
    for number, example in enumerate(examples()):
        (folder / "corpus" / str(number)).write_bytes(bytes([number % 256]) + example)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS if word)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    options = [f"-dict={folder}/words", f"-artifact_prefix={folder}/", "-max_len=2000", "-timeout=10", *sys.argv[2:]]

    def one_input(data):
        if data:
            target(data[1:], data[0])

    atheris.Setup([sys.argv[0], *options, str(folder / "corpus")], one_input)
    atheris.Fuzz()
