"""`md2rdf.fix` changes what is wrong, and no other byte."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

import md2rdf
from md2rdf.core.encodings import decoded
from md2rdf.core.spans import Edit
from md2rdf.fixes.apply import apply_edits
from tests.support import item, meta, script

TEXT = """<meta charset="{charset}"><p>{filler}</p>
<div itemscope itemtype='https://schema.org/{kind}'>
<B ITEMPROP={name}>{filler}</B>
<script type="application/ld+json">{{"@context": "https://schema.org", "description": "{filler}",
"@type": "{kind}"}}</script></div>
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "charset", "filler"),
    [
        ("utf-8", "utf-8", "é😀"),
        ("utf-8-sig", "utf-8", "é😀"),
        ("utf-16", "utf-16", "é😀"),
        ("cp1252", "iso-8859-1", "é€"),
        ("shift_jis", "shift_jis", "表示"),
        ("iso2022_jp", "iso-2022-jp", "表示"),
        (None, "utf-8", "é😀"),
    ],
)
def test_every_other_byte_stays(encoding, charset, filler, line_end):
    def saved(kind, name):
        text = TEXT.format(charset=charset, filler=filler, kind=kind, name=name).replace("\n", line_end)
        return text.encode(encoding) if encoding else "\ufeff" + text

    assert md2rdf.fix(saved("product", "nmae")) == saved("Product", "name")


def test_bytes_that_are_invalid_stay_too():
    page = (
        b'<meta charset=utf-8>\xff\xe2\x82<p itemscope itemtype="https://schema.org/Thing">\xf0\x9f<b itemprop=%s>\xc3'
    )
    assert md2rdf.fix(page % b"nmae") == page % b"name"


def test_what_readers_see_gains_a_value_beside_it():
    page = item("Offer", "<span itemprop='price'{}>$1,299.00</span>")
    assert md2rdf.fix(page.format("")) == page.format(" content='1299.00'")


def test_nothing_is_guessed():
    page = item("Event", meta("startDate", "03/04/2025")) + script({"@type": "Offer", "price": "call us"})
    assert not any(finding.fixable for finding in md2rdf.validate(md2rdf.extract(page)).findings)
    assert md2rdf.fix(page) == page


def test_one_fix_brings_the_next_to_light():
    page = '<p itemscope itemtype="{}"><meta itemprop="{}" content="{}">'
    assert md2rdf.fix(page.format("schema.org/Offer", "Price", "$5")) == page.format(
        "https://schema.org/Offer", "price", 5
    )


def test_a_json_ld_file():
    text = '{"@context": "https://schema.org", "@type": "Dataset", "%s": "Krill"}'
    assert md2rdf.fix(text % "nmae") == text % "name"


@given(
    pieces=st.lists(
        st.sampled_from([b"a", b"<", b"\r\n", b"\n", b"\r", "é".encode(), "😀".encode(), b"\xe2\x82", b"\xff"])
    ),
    bom=st.sampled_from([b"", codecs.BOM_UTF8]),
)
def test_an_edit_lands_on_its_own_bytes(pieces, bom):
    before = bom + b"." + b"".join(pieces)
    start = len(decoded(before, "utf-8").replace("\r\n", "\n"))
    assert apply_edits(before + b"old" + before, "utf-8", [Edit(start, start + 3, "new")]) == before + b"new" + before


@pytest.mark.parametrize(
    ("page", "edit", "edited"),
    [
        (b"a\rb\nc", Edit(2, 3, ""), b"a\r\n\nc"),
        (b"a\nb\rc", Edit(4, 4, "\n"), b"a\nb\r\n\nc"),
        (b"a\rb\nc", Edit(3, 3, "\n"), b"a\rb\r\n\nc"),
    ],
)
def test_an_edit_among_mixed_line_ends_never_makes_one_of_two(page, edit, edited):
    assert apply_edits(page, "utf-8", [edit]) == edited
