"""JSON that a template printed wrongly is read as it was meant, and fixed to JSON that says the same."""

import json

import pytest

import md2rdf
from tests.support import BASE, assert_graph, codes, item, meta, script
from tests.validation.pages import report

START = '{"@context": "https://schema.org", "@type": "Event", '


def assert_read_and_fixed(members, rest, code="repaired-json", subject="[]"):
    html, graph = script(START + members + "}"), f"{subject} a :Event; {rest} ."
    assert set(codes(assert_graph(html, graph, mode="clean"))) == {code}
    assert codes(assert_graph(md2rdf.fix(html, BASE), graph, mode="clean")) == []


@pytest.mark.parametrize(
    ("members", "rest"),
    [
        ('"name": "A";\n"slogan": "B"', ':name "A"; :slogan "B"'),
        ('"x": 1; "y": true; "z": {"a": 2}; "name": "A; b";', ':x 1; :y true; :z [:a 2]; :name "A; b"'),
        ('"x": ["a"; "b"; {"a": 2}]; "y": 1', ':x "a", "b", [:a 2]; :y 1'),
        ('"url": https://a.example/b;\n"x": 007; "y": 1', ':url <https://a.example/b>; :x "007"; :y 1'),
        ('"name": "say "a"; then "b" twice"', r':name "say \"a\"; then \"b\" twice"'),
    ],
)
def test_a_semicolon_for_a_comma(members, rest):
    assert_read_and_fixed(members, rest)


@pytest.mark.parametrize(
    ("members", "rest"),
    [
        (
            '"startDate": 2026-05-02T10:00:00&#43;02:00, "x": 1',
            ':startDate "2026-05-02T10:00:00+02:00"^^xsd:dateTime; :x 1',
        ),
        ('"x": &#36;4.50', ':x "$4.50"'),
        ('"x": 4.50&nbsp;&euro;\n"y": 1', ':x "4.50\u00a0€"; :y 1'),
        ('"url": https:&#x2F;&#x2F;a.example&#x2F;?a=1&amp;b=2', ":url <https://a.example/?a=1&b=2>"),
        ('"name": &quot;Salt &amp; \\&quot;pepper\\&quot;, hot&quot;, "x": 1', r':name "Salt & \"pepper\", hot"; :x 1'),
        ('"x": [&#34;a&#34;, &#34;b&#34;]', ':x "a", "b"'),
    ],
)
def test_an_unquoted_value_with_character_references(members, rest):
    assert_read_and_fixed(members, rest)


def test_a_quoted_url_with_escaped_slashes_is_no_path():
    html = script({"@type": "Event", "url": "https:&#x2F;&#x2F;a.example&#x2F;b"})
    assert_graph(html, "[a :Event; :url <https://a.example/b>] .", mode="clean")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_raw_line_breaks_keep_lines_apart(line_end):
    assert_read_and_fixed(f'"x": "Eggs 2{line_end}\t100 g flour"', r':x "Eggs 2\n100 g flour"')
    html = script(f'{START.replace("Event", "Recipe")}"recipeInstructions": "Mix{line_end}Bake"}}')
    assert md2rdf.extract(html).main().all("steps") == ["Mix", "Bake"]


@pytest.mark.parametrize("escape", [r"\ud83\ude00", r"\ud83d\ude0", r"\udc", r"\ud8zz", r"\u12"])
def test_a_broken_escape_costs_at_most_its_own_character(escape):
    html = script(f'{START}"x": "{escape}", "name": "A"}}')
    page = md2rdf.extract(html)
    assert "repaired-json" in codes(page)
    assert page.things("Event")[0].get("name") == "A"
    with pytest.raises(md2rdf.MarkupError):
        md2rdf.extract(html, mode="w3c")


def twice(text):
    return json.dumps(json.dumps(text))


def test_values_in_a_second_pair_of_quotes():
    name = 'A "b" & é'
    members = f'"@id": {twice("https://a.example/#e")}, "name": {twice(name)}, "startDate": {twice("2026-05-02")}'
    rest = r':name "A \"b\" & é"; :startDate "2026-05-02"^^xsd:date'
    assert_read_and_fixed(members, rest, "quoted-twice", "<https://a.example/#e>")
    assert_read_and_fixed('"image": ["&#34;/a.png&#34;"]', ":image </a.png>", "quoted-twice")


@pytest.mark.parametrize("mark", ['"', "'"])
def test_a_second_pair_that_is_not_escaped(mark):
    html = script(f'{START}"@id": "{mark}https://a.example/#e{mark}", "name": "{mark}A{mark}"}}')
    graph = '<https://a.example/#e> a :Event; :name "A" .'
    assert "quoted-twice" in codes(assert_graph(html, graph))
    assert codes(assert_graph(md2rdf.fix(html, BASE), graph)) == []


def test_a_name_alone_may_be_a_quotation_so_it_is_only_reported():
    html = script({"@type": "Event", "name": '"Heroes"', "description": "The best night out"})
    assert [(each.code, each.suggestion) for each in report(html).findings] == [("double-escaped", "Heroes")]
    assert md2rdf.fix(html) == html
    assert md2rdf.extract(html).main().get("name") == '"Heroes"'


def test_a_date_in_quotes_is_read_in_any_syntax():
    html = item("Event", meta("startDate", "&quot;2026-05-02&quot;"))
    assert_graph(html, '[a :Event; :startDate "2026-05-02"^^xsd:date] .', mode="clean")
    assert md2rdf.fix(html) == item("Event", meta("startDate", "2026-05-02"))
