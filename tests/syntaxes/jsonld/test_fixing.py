"""A fixed block is strict JSON with the same graph. Nothing else changes, and a second run has nothing to do."""

import html
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import md2rdf
from tests.support import BASE, codes, fingerprint, run, script, triples

START = '{"@context": "https://schema.org", "@type": "Park", '
PARK = START + '"name": "A"}'
BEFORE, AFTER = '<meta charset="utf-8">\r\n<p title=a>é 😀</p><script type="application/ld+json">', "</script>\r\n<p>"


def graph(page, **keywords):
    return fingerprint(triples(md2rdf.extract(page, BASE, **keywords).serialize("nt")))


def fixed(text):
    page = (BEFORE + text + AFTER).encode()
    result = md2rdf.fix(page, BASE)
    assert graph(result) == graph(page)
    assert md2rdf.fix(result, BASE) == result
    assert result.startswith(BEFORE.encode())
    assert result.endswith(AFTER.encode())
    return result.decode()[len(BEFORE) : -len(AFTER)]


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ('"name": ["a",,"b",],', '"name": ["a","b"]'),
        ('"name": "a"\n"slogan": "b"', '"name": "a",\n"slogan": "b"'),
        ('/* no */"name": "a" // no\r\n', '"name": "a" \r\n'),
        ('"name": "a\r\n\tb"', r'"name": "a\n b"'),
        (r'"name": "\x41\x22\x3c/script> \'\d"', r'"name": "A\"\u003c/script> ' + "'" + r'\\d"'),
        ("""name: 'say "it\\'s" \\x41\\x27.'""", r'''"name": "say \"it's\" A\u0027."'''),
        ("“name”: “a”", '"name": "a"'),
        ('"name": "the "green" lung"', r'"name": "the \"green\" lung"'),
        (
            '"name": , "identifier": 007, "publicAccess": True',
            '"name": null, "identifier": "007", "publicAccess": true',
        ),
        ('"keywords": {"0": "a", "2" : "b"}', '"keywords": ["a", "b"]'),
        ('"keywords": {0: "a"}, "name": undefined,', '"keywords": {0: "a"}, "name": undefined,'),
        ('"keywords": {"0": "a", "0": "b"}', '"keywords": {"0": "a", "0": "b"}'),
    ],
)
def test_members(members, expected):
    assert fixed(START + members + "}") == START + expected + "}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"//<![CDATA[\n{PARK}\n//]]>", f"\n{PARK}\n"),
        (f"<!--\n{PARK}\n//-->", f"\n{PARK}\n"),
        (f"{PARK}}};", PARK),
        (f"{PARK};\n[{PARK}]{PARK}", f"[{PARK},\n{PARK},{PARK}]"),
        (html.escape(PARK.replace("A", "<b> & é")), PARK.replace("A", r"\u003cb> & é")),
        ('{\n  "@type": "Park"\n}', '{\n  "@context": "https://schema.org", "@type": "Park"\n}'),
        (PARK.replace("https://schema.org", ""), PARK),
        (PARK.replace("https://", ""), PARK),
        (PARK.replace("https://", "//web.archive.org/web/20200102030405/https://"), PARK),
        (f'{{"1": {PARK}, "2": {PARK}}}', f"[{PARK}, {PARK}]"),
        (
            '{"@context": "https://schema.org", "0": {"@type": "Park"}}',
            '{"@context": "https://schema.org", "@graph": [{"@type": "Park"}]}',
        ),
    ],
)
def test_whole_blocks(text, expected):
    assert fixed(text) == expected


@pytest.mark.parametrize(
    "text", [PARK[:-1], PARK + " and more", "<!--" + PARK.replace("A", "<script></script>") + "-->", '{"a": 1}']
)
def test_what_no_edit_would_make_right_is_left(text):
    assert fixed(text) == text


def test_repairs_that_one_edit_to_a_template_would_fix_are_one_finding():
    reviews = ",".join(f'{{"reviewBody": "a\nb", \'name\': "{number}",}}' for number in range(40))
    page = md2rdf.extract(script(START + f'"review": [{reviews}], "keywords": ["a",]}}'))
    assert [re.findall(r"\d+ times", each.message) for each in page.findings] == [["40 times"]] * 3 + [[]]
    assert all(each.fixable for each in page.findings)


def test_a_data_file_is_fixed(tmp_path):
    (tmp_path / "a.jsonld").write_bytes(b'\xef\xbb\xbf{"@type": "Park",\r\n"name": "A",}\r\n' + PARK.encode())
    run("validate", "--fix", tmp_path / "a.jsonld")
    expected = "\ufeff[" + PARK.replace(', "name', ',\r\n"name') + ",\r\n" + PARK + "]"
    assert (tmp_path / "a.jsonld").read_bytes().decode() == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<![CDATA[" + START + '"name": "a & b",}]]>', "<![CDATA[" + START + '"name": "a & b"}]]>'),
        (f"//<![CDATA[\n{PARK}\n//]]>", f"//<![CDATA[\n{PARK}\n//]]>"),
    ],
)
def test_xhtml_stays_well_formed(text, expected):
    page = '<html xmlns="http://www.w3.org/1999/xhtml">{}</html>'
    assert md2rdf.fix(page.format(script(text)), format="xhtml") == page.format(script(expected))


@st.composite
def sloppy_strings(draw):
    pieces = ["a", "b c", "é", "😀", "\n", "\t", r"\x26", r"\'", r"\d", r"\n", r"\u00e9", r"\"", "&", "<b>", ' "q" x']
    text = "".join(draw(st.lists(st.sampled_from(pieces), max_size=4)))
    return draw(st.sampled_from(['"s{}"', '"s{}"', "'s{}'", "“s{}”"])).format(text)


@st.composite
def joined(draw, members, brackets):
    gaps = st.sampled_from([", ", ",\r\n", ",,", ", /* c */ ", ", // c\n", "\n" if brackets == "{}" else ","])
    text = "".join(member + draw(gaps) for member in members[:-1]) + members[-1]
    return brackets[0] + text + draw(st.sampled_from(["", ",", "\n"])) + brackets[1]


@st.composite
def sloppy_values(draw, depth):
    kind = draw(st.sampled_from(["string", "bare", "array", "numbered", "node"][: 5 if depth else 2]))
    if kind == "string":
        return draw(sloppy_strings())
    if kind == "bare":
        return draw(st.sampled_from(["7", "1.5", "true"]))
    if kind == "node":
        return draw(sloppy_nodes(depth - 1))
    values = draw(st.lists(sloppy_values(depth - 1), min_size=1, max_size=3))
    if kind == "array":
        return draw(joined(values, "[]"))
    return draw(joined([f'"{2 * index}": {value}' for index, value in enumerate(values)], "{}"))


@st.composite
def sloppy_nodes(draw, depth, start=()):
    names = draw(st.lists(st.sampled_from("abcd"), min_size=1, max_size=3, unique=True))
    values = sloppy_values(depth) | st.sampled_from(["007", "1,450.00", "2020-01-02", "False"])
    members = [draw(st.sampled_from(['"urn:{}"', "'urn:{}'"])).format(name) + ": " + draw(values) for name in names]
    return draw(joined([*start, *members], "{}"))


@st.composite
def sloppy_blocks(draw):
    contexts = [['"@context": "https://schema.org"'], ['"@context": {"@vocab": "https://schema.org/"}'], []]
    nodes = [draw(sloppy_nodes(2, [*draw(st.sampled_from(contexts)), '"@type": "Thing"'])) for _ in range(2)]
    text = draw(st.sampled_from(["{0}", "{0};", "{0}{1}", "[{0},],\n{1}"])).format(*nodes)
    text = draw(st.sampled_from(["{}", "{}", "<!--{}-->", "/*<![CDATA[*/{}/*]]>*/"])).format(text)
    return draw(st.sampled_from([text, text, text.replace("&", "&amp;").replace('"', "&quot;")]))


@settings(max_examples=60)
@given(sloppy_blocks())
def test_any_mix_of_repairs_is_fixed_to_strict_json_with_the_same_graph(text):
    result = fixed(text)
    json.loads(result)
    assert codes(md2rdf.extract(BEFORE + result + AFTER, BASE)) == []
