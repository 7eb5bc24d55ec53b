"""What cannot be read costs only itself, and is never read as something else."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import md2rdf
from tests.support import BASE, assert_graph, codes, script

CONTEXTS = ['"https://schema.org"', '["https://schema.org", {"z": "urn:z"}]']
START = '{"@context": "https://schema.org", "@type": "Park", '
UNREADABLE = [
    "undefined",
    "NaN",
    "-Infinity",
    "None",
    "productName",
    "window.location.href",
    'format("a}", {"name": 1}, 2)',
    "{{ product.price | money: 1, 2 }}",
    '{{ t("name": "x") }}',
    "${price}",
    "{price}",
    "[PRICE]",
    '<?php echo $row["price"]; ?>',
    "<%= price %>",
    "10 * 2",
    '"a" + b',
    '"no end',
    '"<a href="x">{"name": "inner", "y": 1}</a>"',
    '["name": "x"]',
]


@pytest.mark.parametrize("context", CONTEXTS)
@pytest.mark.parametrize("between", [" ", "\n  "])
@pytest.mark.parametrize("value", UNREADABLE)
def test_an_unreadable_value_costs_only_itself(value, between, context):
    members = ['"a": "A"', f'"x": {value}', '"b": "B"']
    text = f'{{"@context": {context}, "in": {{{("," + between).join(members)}}},{between}"c": 3}}'
    page = assert_graph(script(text), '[:in [:a "A"; :b "B"]; :c 3] .')
    assert set(codes(page)) == {"broken-json"}


@pytest.mark.parametrize("value", UNREADABLE)
def test_an_unreadable_last_value_leaves_the_next_member_to_the_outer_object(value):
    assert_graph(script(START + f'"in": {{"a": 1, "x": {value}}}, "c": 3}}'), "[a :Park; :in [:a 1]; :c 3] .")


@pytest.mark.parametrize(
    ("members", "rest"),
    [
        ('"a": ["A", undefined, 2, {{ x }}, "B"]', ':a "A", 2, "B"'),
        ('"a": ["a" "b", "c"], "b": [1 2, 3]', ':a "c"; :b 3'),
        ('"a": ["say "a", "b" now"], "b": 1', ":b 1"),
        ('"a": "A", "x", "b": 1', ':a "A"; :b 1'),
        ('"a": "A", "x" "y", "b": 1', ':a "A"; :b 1'),
        ('"a": "A",\n stray words,\n "b": 1', ':a "A"; :b 1'),
        ('"a": "A", {% if b %} "b": 1 {% endif %}', ':a "A"; :b 1'),
        ('"a": ["a""b", "c"]', ':a "c"'),
        ('"a":\n"b": 1', ":b 1"),
        ('"a": ["id 12",b", "c"]', ':a "id 12", "c"'),
        ('"a": 12, Main Street, "b": 1', ":b 1"),
    ],
)
def test_a_damaged_member_costs_only_itself(members, rest):
    assert set(codes(assert_graph(script(START + members + "}"), f"[a :Park; {rest}] ."))) == {"broken-json"}


@pytest.mark.parametrize(
    "value",
    [
        "007",
        "1,450.00",
        "45,7640",
        "2023-11-05T07:45:00+01:00",
        "2023-11-05 07:45",
        "40417-WS",
        "PT30M",
        "$4.50",
        ".5",
        "https://a.example/b?c=1,2",
        "4 servings",
    ],
)
@pytest.mark.parametrize("end", ["}", ', "b": null}', "\n}"])
def test_a_value_that_lacks_only_its_quotes_is_read_whole(value, end):
    assert codes(assert_graph(script(f'{START}"x": {value}{end}'), f'[a :Park; :x "{value}"] .')) == ["repaired-json"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [(r"\x26\x27", "&'"), (r"caf\xe9", "café"), (r"caf\xC3\xA9", "café"), (r"\u{1F600}\U0001F600", "😀😀")],
)
def test_other_languages_escapes(written, meant):
    assert_graph(script(f'{START}"x": "{written}"}}'), f'[a :Park; :x "{meant}"] .')


@pytest.mark.parametrize("indent", [None, 2])
def test_a_block_cut_anywhere_gives_only_what_the_whole_block_gives(indent):
    offers = [{"@id": "urn:o", "price": 1250.5, "ok": True}]
    whole = json.dumps(
        {"@context": "https://schema.org", "@id": "urn:a", "name": "A, b", "offers": offers, "sku": "77"}, indent=indent
    )
    expected = set(md2rdf.extract(script(whole)).serialize("nt").splitlines())
    sizes = []
    for end in range(1, len(whole)):
        page = md2rdf.extract(script(whole[:end]))
        found = set(page.serialize("nt").splitlines())
        assert found <= expected, whole[:end]
        assert "broken-json" in codes(page)
        sizes.append(len(found))
    assert sizes == sorted(sizes)
    assert sizes[-1] == len(expected)


@pytest.mark.parametrize(
    ("members", "rest"),
    [
        ('\n  "in": {\n    "a": 1,\n  "name": "Outer"\n}', ""),
        ('"in": {"@type": "Place", "name": "Inner", "name": "Outer"}', ""),
        ('"all": [{"a": 1, "in": {"b": 2, "c": 3}], "d": 4}', "; :all [:a 1]"),
        ('"a": 1, "in": "@type": "Place", "name": "Inner"}, "d": 4}', "; :a 1"),
        ('"all": [{"a": 1, {"a": 2}], "d": 4}', "; :all [:a 1]"),
        ('\n  "in": {\n    "a": 1\n  }\n', "; :in [:a 1]"),
    ],
)
def test_a_missing_brace_gives_no_thing_its_neighbours_values(members, rest):
    assert "broken-json" in codes(assert_graph(script(START + members), f"[a :Park {rest}] ."))


@pytest.mark.parametrize("before", ["Notice: undefined index in shop.php\n", "var data = ", "{% raw %}"])
def test_text_before_the_json_costs_only_itself(before):
    assert codes(assert_graph(script(before + START + '"a": 1}'), "[a :Park; :a 1] .")) == ["broken-json"]


@pytest.mark.parametrize("text", ["Template error", "[" * 100_000, "{", "/* {}"], ids=lambda text: text[-20:])
def test_a_block_with_nothing_to_read_costs_only_itself(text):
    assert codes(assert_graph(script(text) + script(START + '"a": 1}'), "[a :Park; :a 1] .")) == ["broken-json"]


@pytest.mark.parametrize("context", CONTEXTS)
@pytest.mark.parametrize(
    "member",
    [
        '"id": 12',
        '"@id": ["a"]',
        '"@type": [5]',
        '"x": {"@value": {"a": 1}}',
        '"@kontext": 1',
        '"@reverse": 5',
        '"@type": ""',
        '"@graph": ["text"]',
    ],
)
def test_a_member_that_json_ld_forbids_costs_only_itself(member, context):
    page = assert_graph(script(f'{{"@context": {context}, "a": 1, {member}, "b": 2}}'), "[:a 1; :b 2] .", None)
    assert len(page.findings) == 1


def test_a_bad_term_costs_only_its_own_values():
    html = script({"@context": ["https://schema.org", {"a": 5, "b": "urn:b"}], "a": 1, "b": 2, "name": "C"})
    assert codes(assert_graph(html, '[<urn:b> 2; :name "C"] .')) == ["invalid-json-ld"]


def test_an_index_by_a_bad_term_costs_only_the_index():
    terms = {"@vocab": "https://schema.org/", "a": {"@container": "@index", "@index": "b"}, "b": {"@type": {}}}
    page = assert_graph(script({"@context": terms, "a": {"x": {"name": "C"}}}), '[:a [:name "C"]] .')
    assert "invalid-json-ld" in codes(page)


PIECES = [*"{}[]:,\"'\\ \n“”", '"a"', '"@context"', '"0"', "1", "x", "//", "/*", "<!--", "-->", "]]>", "{{", "&quot;"]


@given(st.sampled_from(["", START]), st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_is_json_or_is_reported_in_its_block(start, pieces):
    text = start + "".join(pieces)
    page = md2rdf.extract(script(text), BASE)
    try:
        json.loads(text)
    except ValueError:
        assert {"broken-json", "repaired-json", "empty-block"} & set(codes(page))
    for finding in page.findings:
        assert finding.span is None or finding.span.end_line <= text.count("\n") + 1
