import json

import pytest

import md2rdf
from tests.support import BASE, assert_graph, codes, script

START = '{"@context": "https://schema.org", "@type": "Park", '
PARK = START + '"name": "A"}'


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        (PARK + ";", ':name "A"'),
        (f"//<![CDATA[\n{PARK}\n//]]>", ':name "A"'),
        (f"/*<![CDATA[*/{PARK}/*]]>*/", ':name "A"'),
        (f"//<![CDATA[{PARK}//]]>", ':name "A"'),
        (f"<![CDATA[{PARK}]]>", ':name "A"'),
        (f"<!-- by a\nplug-in -->{PARK}", ':name "A"'),
        (f"<!--\n{PARK}\n-->", ':name "A"'),
        ("\ufeff" + PARK, ':name "A"'),
        (START + '// no\n"name": /* no */ "a // b /* c */ <!-- d -->"}', ':name "a // b /* c */ <!-- d -->"'),
        (START + '"name": ["a,]", "b",],}', ':name "a,]", "b"'),
        (START + '"name": "a\n\tb\\nc"}', ':name "a\\nb\\nc"'),
        (PARK.replace('"', "&quot;").replace("A", "A &amp;amp; B"), ':name "A &amp; B"'),
        (START + '"name": "the "green" lung", "x": 1}', ':name "the \\"green\\" lung"; :x 1'),
        (START + '"name": "say "hi", then "bye""}', ':name "say \\"hi\\", then \\"bye\\""'),
        (START + '"name": ["a 12" pan", "b"]}', ':name "a 12\\" pan", "b"'),
        (START + '"name": "A"\n"x": "B"}', ':name "A"; :x "B"'),
        (START + 'name: \'it\\\'s\', "x": "C:\\dir"}', ':name "it\'s"; :x "C:\\\\dir"'),
    ],
)
def test_repairs(text, rest):
    page = assert_graph(script(text), f"[a :Park; {rest}] .")
    assert set(codes(page)) == {"repaired-json"}
    with pytest.raises(md2rdf.MarkupError):
        md2rdf.extract(script(text), mode="w3c")


@pytest.mark.parametrize("between", ["", ",", ";\n"])
def test_several_values_in_one_block_are_all_kept(between):
    page = assert_graph(
        script(PARK + between + PARK.replace("A", "B")), '[a :Park; :name "A"] . [a :Park; :name "B"] .'
    )
    assert codes(page) == ["repaired-json"]


def test_a_repeated_key_keeps_every_value_but_in_w3c():
    html = script(START + '"name": "A", "name": ["B"], "x": 1, "x": 1}')
    assert codes(assert_graph(html, '[a :Park; :name "A", "B"; :x 1] .')) == ["duplicate-key"]
    assert '"A"' not in md2rdf.extract(html, mode="w3c").serialize("nt")


@pytest.mark.parametrize(
    "spelling", ["://schema.org", "://schema.org/", "://www.schema.org", "://schema.org/docs/jsonldcontext.json"]
)
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_terms_take_the_scheme_of_the_context(scheme, spelling):
    html = script({"@context": scheme + spelling, "@type": "schema:Park"})
    assert codes(assert_graph(html, f"[a <{scheme}://schema.org/Park>] .")) == []
    assert_graph(html, "[a <http://schema.org/Park>] .", mode="w3c")


def test_w3c_follows_the_official_context():
    html = script({"url": "no-url", "startDate": "2020", "price": 19.90, "x": 5.0, "name": " a "})
    expected = (
        '@prefix s: <http://schema.org/> . [s:url <no-url>; s:startDate "2020"^^s:Date; s:price '
        '1.99E1; s:x 5; s:name " a "] .'
    )
    assert_graph(html, expected, mode="w3c")


@pytest.mark.parametrize("context", ['"https://schema.org"', '["https://schema.org", {"z": "urn:z"}]'])
@pytest.mark.parametrize(
    ("members", "turtle"),
    [
        (
            '"x": [19.90, 12345678901234567890123, 1e3, true, null]',
            '[:x "19.90"^^xsd:double, 12345678901234567890123, 1e3, true] .',
        ),
        (
            '"url": ["/a", "b.png", "", "see below", "www.a.example"]',
            '[:url </a>, <b.png>, "", "see below", "www.a.example"] .',
        ),
        ('"target": "https://a.example/?q={words}"', '[:target "https://a.example/?q={words}"] .'),
        ('"id": "#a", "type": ["A", "B"], "x": {"@id": "../"}', "<#a> a :A, :B; :x <../> ."),
        ('"@id": "urn:g", "@graph": [{"@id": "_:a", "x": {"@id": "_:a"}}]', "_:a :x _:a ."),
        ('"x": {"@list": ["a", {"y": 1}, ["b"]]}', '[:x ("a" [:y 1] ("b"))] .'),
        (
            '"x": [{"@value": "a", "@language": "de"}, {"@value": "1", "@type": "xsd:int"}]',
            '[:x "a"@de, "1"^^xsd:int] .',
        ),
        ('"@reverse": {"author": {"name": "b"}}, "name": "p"', '[:name "b"; :author [:name "p"]] .'),
        ('"x": {"@set": [[1], 2]}, "@included": [{"y": 3}]', "[:x 1, 2] . [:y 3] ."),
        ('"@nest": {"x": 1}', "[:x 1] ."),
        ('"x": "\\ud83d\\ude00 \\ud83d \\\\ud83d"', '[:x "😀 \ufffd \\\\ud83d"] .'),
    ],
)
def test_the_fast_path_and_the_processor_agree(context, members, turtle):
    assert_graph(script(f'{{"@context": {context}, {members}}}'), turtle)


def test_a_block_with_no_context():
    assert codes(assert_graph(script('{"@type": "Park", "name": "A"}'), '[a :Park; :name "A"] .')) == [
        "missing-context"
    ]
    assert codes(md2rdf.extract(script('{"@type": "Tagging", "a": 1, "b": 2}'))) == ["no-data", "missing-context"]
    assert codes(assert_graph(script('{"@id": "urn:a", "urn:p": 1}'), "<urn:a> <urn:p> 1 .")) == []


def test_a_remote_context_is_supplied_and_never_fetched(tmp_path, no_sockets):
    url = "https://vocab.example/context"
    html = script({"@context": ["https://schema.org", url], "name": "A", "depth": 3})
    assert codes(assert_graph(html, '[:name "A"; :depth 3] .')) == ["remote-context"]
    (tmp_path / "c.json").write_text(json.dumps({"@context": {"depth": "urn:depth"}}), "utf-8-sig")
    assert codes(assert_graph(html, '[:name "A"; <urn:depth> 3] .', contexts={url: tmp_path / "c.json"})) == []


def test_an_invalid_member_of_an_array_costs_only_itself():
    html = script(f'[{{"@context": {{"a": 5}}, "a": 1}}, {PARK}, "text"]')
    assert codes(assert_graph(html, '[a :Park; :name "A"] .')) == ["invalid-json-ld"] * 2


def test_with_no_base_the_processor_invents_none():
    html = script({"@context": {"@vocab": "https://schema.org/"}, "@id": "a", "name": "A"})
    assert_graph(html, '[:name "A"] .', base=None)


@pytest.mark.parametrize("context", ['"https://schema.org"', '{"@vocab": "https://schema.org/"}'])
def test_places_count_from_the_end_of_a_start_tag_that_spans_lines(context):
    html = (
        f'<p>\r\n<script\r\n data-x=">" type="Application/LD+JSON; charset=utf-8">{{"@context": '
        f'{context},\r\n"@graph": [{{"z": 1,\r\n"a": [2,\r\n  "é"]}}]}}</script>'
    )
    statements = md2rdf.extract(html.encode(), BASE)._record.graph.statements
    assert [(each.object.text, each.position()) for each in statements] == [
        ("1", (4, 17)),
        ("2", (5, 6)),
        ("é", (6, 2)),
    ]
