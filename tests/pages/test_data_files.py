"""JSON-LD and RDF files as inputs."""

import json

import pytest

import md2rdf
from tests.support import EXAMPLES, SYNTAX_OF, codes, fingerprint, real_pages, run, triples

SUFFIX_OF = {"turtle": "ttl", "json-ld": "jsonld", "nt": "nt", "nq": "nq", "trig": "trig", "xml": "rdf"}
DATASET = '{"@context": "https://schema.org",\n "@type": "Dataset", "nmae": "Crème", "datePublished": "last May"}'
TURTLE = '@prefix s: <https://schema.org/> .\n<https://a.example/1> a s:Dataset ;\n  s:nmae "Crème" .\n'
RDF_XML = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="https://schema.org/">
<s:Dataset rdf:about="https://a.example/1"><s:name>{}</s:name></s:Dataset></rdf:RDF>"""


def read(tmp_path, name, content, **keywords):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(md2rdf.read(tmp_path / name, **keywords))


@pytest.mark.parametrize("format", SYNTAX_OF)
def test_convert_reads_all_that_it_writes(format, tmp_path):
    for url, html in real_pages(every=12):
        page = md2rdf.extract(html, url, mode="clean")
        written = page.serialize(format)
        [again] = read(tmp_path, f"page.{SUFFIX_OF[format]}", written)
        assert fingerprint(triples(again.serialize("nt"))) == fingerprint(triples(page.serialize("nt"))), url


def test_lexical_forms_survive():
    lines = [
        '<a:s> <a:p> "007"^^<http://www.w3.org/2001/XMLSchema#integer> .',
        '<a:s> <a:p> "PT90M"^^<http://www.w3.org/2001/XMLSchema#duration> .',
        '<a:s> <a:p> "  two  spaces\\n"@en-GB .',
    ]
    page = md2rdf.extract("\n".join(lines), format="turtle")
    for format in SYNTAX_OF:
        again = md2rdf.extract(page.serialize(format), format=format)
        assert again.serialize("nt").splitlines() == lines, format


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text", "span"),
    [("a.jsonld", DATASET, (2, 23, 2, 27)), ("A.JSON", DATASET, (2, 23, 2, 27)), ("a.ttl", TURTLE, (3, 5, 3, 9))],
)
def test_findings_have_spans_however_the_file_was_saved(name, text, span, encoding, tmp_path):
    [page] = read(tmp_path, name, text.replace("\n", "\r\n").encode(encoding))
    finding = md2rdf.validate(page).findings[0]
    assert (finding.code, finding.span, finding.value) == ("unknown-property", span, "Crème")


def test_standard_input():
    assert "unknown-property" in run("validate", "-", stdin=f"\n[{DATASET}]".encode(), status=1).stdout
    assert "unknown-property" in run("validate", "-", "--from", "turtle", stdin=TURTLE.encode(), status=1).stdout
    assert "--from" in run("validate", "-", stdin=TURTLE.encode(), status=2).stderr
    assert "no-data" in run("validate", "-", stdin=b"{% block body %}<p>a</p>{% endblock %}").stdout


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonld", "", "empty"),
        ("a.jsonld", "<p>a</p>", "line 1"),
        ("package.json", '{"name": "a", "version": "1"}', "no @context"),
        ("a.jsonld", '{"@context": "https://contexts.example/a", "name": "a"}', "contexts.example"),
        ("a.jsonld", DATASET.encode("cp1252"), "not UTF-8"),
        ("a.jsonld", DATASET.encode("utf-16-le"), "UTF-16"),
        ("a.ttl", TURTLE[:-3], "Turtle"),
        ("a.nt", "<a:s> <a:p> <no iri> .", "line 1"),
        ("a.ttl", "<a:s> <a:p> <<( <a:s> <a:p> <a:o> )>> .", "triple terms"),
        pytest.param("a.ttl", "<a:s> <a:p> " + "<<( <a:s> <a:p> " * 50_000 + "1" + ")>>" * 50_000, "triple", id="deep"),
        ("a.rdf", RDF_XML[:-12], "line 2"),
        ("sitemap.xml", '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>', "other XML"),
        ("a.csv", "name,price\nKettle,5\n", "not an HTML page"),
    ],
)
def test_a_file_that_cannot_be_read_is_an_error(name, content, cause, tmp_path):
    with pytest.raises(md2rdf.SourceError, match=cause):
        read(tmp_path, name, content)


def test_xml_entities_neither_grow_nor_read_files(tmp_path):
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    (tmp_path / "secret").write_text("secret")
    for declared in (f'<!ENTITY e0 "ha">{growing}', f'<!ENTITY e0 SYSTEM "{(tmp_path / "secret").as_uri()}">'):
        with pytest.raises(md2rdf.SourceError, match="the entity e"):
            read(tmp_path, "a.rdf", f"<!DOCTYPE rdf:RDF [{declared}]>" + RDF_XML.format("&e0;"))
    [page] = read(tmp_path, "a.rdf", '<!DOCTYPE rdf:RDF [<!ENTITY e0 "Krill">]>' + RDF_XML.format("&e0;"))
    assert '"Krill"' in page.serialize("nt")


def test_rdf_xml_in_its_declared_encoding(tmp_path):
    text = '<?xml version="1.0" encoding="ISO-8859-2"?>\n' + RDF_XML.format("Łódź")
    assert '"Łódź"' in read(tmp_path, "a.xml", text.encode("iso-8859-2"))[0].serialize("nt")


@pytest.mark.parametrize("format", ["nq", "trig"])
def test_each_named_graph_is_a_page(format, tmp_path):
    run("convert", EXAMPLES, "-o", tmp_path / f"all.{format}")
    pages = list(md2rdf.read(tmp_path / f"all.{format}"))
    for page, original in zip(pages, md2rdf.read(EXAMPLES), strict=True):
        assert page.name == original.name
        assert fingerprint(triples(page.serialize("nt"))) == fingerprint(triples(original.serialize("nt")))
    report = json.loads(run("validate", tmp_path / f"all.{format}", "--format", "json", status=1).stdout)
    assert report["summary"]["by_code"].items() >= {"bad-price": 1, "unknown-property": 1}.items()


def test_a_folder_gives_other_data_files_than_jsonld_only_when_asked(tmp_path):
    (tmp_path / "a.json").write_text(DATASET, "utf-8")
    (tmp_path / "b.html").write_text("<p>a</p>")
    assert [codes(page) for page in md2rdf.read(tmp_path)] == [["no-data"]]
    assert [page.url[-6:] for page in md2rdf.read(tmp_path, format="json-ld")] == ["a.json"]


@pytest.mark.parametrize("format", ["turtle", "trig"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_raw_line_end_in_a_literal_is_kept(format, line_end):
    lines = ["@prefix : <https://schema.org/> . # a comment", '[] a :Book ; :name """a', 'b""" ;', ':nmae "c" .']
    page = md2rdf.extract(line_end.join(lines).encode(), format=format)
    assert f"a{line_end}b" in map(str, page.graph().objects())
    assert [finding.line for finding in md2rdf.validate(page).findings if finding.code == "unknown-property"] == [4]


def nested(format, depth):
    if format == "xml":
        node, between = "<rdf:Description><s:p>", '<s:p rdf:parseType="Resource">'
        inner = f"<rdf:Description>{between * (depth - 3)}<s:q>a</s:q>{'</s:p>' * (depth - 3)}</rdf:Description>"
        namespaces = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="https://a.example/"'
        return f"<rdf:RDF {namespaces}>{node * 2}{inner}{'</s:p></rdf:Description>' * 2}</rdf:RDF>"
    no_nesting = """<a:(((> "[[\\"[[", '''\\n[([''', s:a\\(\\(, () ; # [[[\n"""
    return f"@prefix s: <a:> . [ {no_nesting} s:p {'[ s:p ' * (depth - 2)}(1){']' * (depth - 1)} ."


@pytest.mark.parametrize("format", ["turtle", "trig", "xml"])
def test_the_depth_limit_holds_for_data_files(format):
    limits = md2rdf.Limits(depth=5)
    assert md2rdf.extract(nested(format, 5), format=format, limits=limits).serialize("nt")
    with pytest.raises(md2rdf.LimitError, match="--max-depth"):
        md2rdf.extract(nested(format, 6), format=format, limits=limits)
