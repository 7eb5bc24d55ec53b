"""Whatever mistakes a page has, a fix changes no value as `diff` compares them, except the one that it is about."""

import html
import json

from hypothesis import given, settings
from hypothesis import strategies as st

import md2rdf
from md2rdf.audit.diff.changes import changes_between
from md2rdf.audit.diff.own_urls import OwnUrls
from md2rdf.audit.diff.snapshots import snapshot_of
from md2rdf.audit.paths import PagePaths
from md2rdf.pages.page import record_of
from md2rdf.sources.source import Read, Source
from md2rdf.validation.validator import Validator
from tests.support import BASE, item, script

# Sound values, and wrong ones that `clean` reads already or cannot read. A fix must leave the meaning of each as it is.
KEEPING_THEIR_MEANING = {
    "Offer": {
        "price": ["19.90", "$1,299.00", "19,90 €", "EUR 19.90", "£5", "1.299", "1,299", "5 - 8", "{{ price }}"],
        "priceCurrency": ["USD", "eur", "€", "$", "GBP"],
        "availability": ["instock", "https://schema.org/InStock", "https://schema.org//SoldOut", "not in stock"],
        "validFrom": ["4 May 2024", "03/04/2025", "04.05.2024", "2024-05-04 10:00 +0200", '"2024-05-04"'],
        "name": ["Tubo Ø½", "IRMÃ”", '"Heroes"', "12 Å²"],
    },
    "Recipe": {
        "cookTime": ["45d", "2s", "2h", "1h 30m", "PT20M", "P20M", "1,5 Stunden", "20"],
        "recipeIngredient": ["Eggs 2\n100 g flour", "flour", "flour, salt"],
        "ingredients": ["flour", "salt"],
        "recipeInstructions": ["Mix\nBake", 'Say "when"'],
        "Name": ["Flatbread"],
    },
}
# Mistakes whose fix gives their own property a value that `clean` did not see.
GAINING_A_MEANING = {
    "nmae": ("Kettle", {"nmae", "name"}),
    "description": ("CrÃ¨me", {"description"}),
    "alternateName": ("Mac &amp;amp; cheese", {"alternateName"}),
    "url": ("https://a.example/https://a.example/b", {"url"}),
}


@st.composite
def pages(draw):
    """A page, and the properties whose values a fix may change."""
    kind = draw(st.sampled_from(list(KEEPING_THEIR_MEANING)))
    choices = KEEPING_THEIR_MEANING[kind]
    names = draw(st.lists(st.sampled_from(list(choices)), min_size=2, unique=True))
    values = {name: draw(st.sampled_from(choices[name])) for name in names}
    may_change = set()
    if mistake := draw(st.sampled_from([None, None, *GAINING_A_MEANING])):
        values[mistake], may_change = GAINING_A_MEANING[mistake]
    markup = draw(st.sampled_from([as_json_ld, as_microdata]))(draw, kind, values)
    return f"<html lang={draw(st.sampled_from(['en', 'en-US', 'de', 'tr']))}>{markup}", may_change


def as_json_ld(draw, kind, values):
    members = {"@context": "https://schema.org", "@type": draw(st.sampled_from([kind, kind.lower()])), **values}
    text = json.dumps(members, separators=(draw(st.sampled_from([", ", ";\n", ",, ", "\n"])), ": "))
    return script(text.replace("\\n", "\n") if draw(st.booleans()) else text)


def as_microdata(draw, kind, values):
    forms = st.sampled_from(['<meta itemprop="{}" content="{}">', '<b itemprop="{}">{}</b>'])
    return item(kind, "".join(draw(forms).format(name, html.escape(text)) for name, text in values.items()))


def snapshot(page):
    read = Read(Source("page.html", page.encode(), BASE), record_of(md2rdf.extract(page, BASE, mode="clean")))
    return snapshot_of(Validator("schemaorg"), PagePaths(()), {}, read)


def shortcuts(page):
    """`diff` ignores white space and knows no shortcuts, so these show lines run together and a price that moved."""
    thing = md2rdf.extract(page, BASE).things()[0]
    return [thing.all(name) for name in ("price", "currency", "minutes", "steps")]


@settings(max_examples=150)
@given(pages())
def test_a_fix_changes_only_the_value_that_it_is_about(drawn):
    page, may_change = drawn
    fixed = md2rdf.fix(page, BASE)
    changes = changes_between(snapshot(page), snapshot(fixed), OwnUrls({"example.org"}, BASE, BASE), is_same_page=True)
    assert [change for change in changes if change.key.property not in may_change] == []
    assert shortcuts(fixed) == shortcuts(page)
    assert md2rdf.fix(fixed, BASE) == fixed
