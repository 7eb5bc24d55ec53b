"""html5lib gives what turbohtml gives: the same tree, and so the same graph, things, findings and fixes."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import md2rdf
from md2rdf.html import html5lib_tree, turbohtml_tree
from tests.support import BASE, item, meta, script

NAME = "<b itemprop=name>Crème €</b>"
HIDDEN = "<td itemprop=sku>{{sku}}</td><div itemprop=colour>{{colour}}</div>"
OFFER = "itemprop=offers itemscope itemtype=https://schema.org/Offer"
KETTLE = {"@type": "Product", "@id": "urn:kettle", "name": "Kettle", "offers": {"@type": "Offer", "price": "10"}}
PAGES = {
    "undeclared windows-1252": item("Product", NAME).encode("cp1252"),
    "undeclared utf-8": item("Product", NAME).encode(),
    "declared late": f"<p>{'x ' * 9000}<meta charset=iso-8859-15>\r\n{item('Product', NAME)}".encode("iso-8859-15"),
    "template in a table": item("Product", f"{NAME}<table><template><tr>{HIDDEN}</tr></template></table>"),
    "template in a paragraph": item("Product", f"<p><template>{HIDDEN}</template>{NAME}"),
    "template in the head": f"<html itemscope><head><template>{HIDDEN}</template>{meta('name', 'a')}",
    "template with stray end tags": item("Product", f"<template></div><template></template>{HIDDEN}</template>{NAME}"),
    "template with a script": item("Product", f"<template><script>'</template>'</script>{HIDDEN}</template>{NAME}"),
    "offers in a select": item("Product", f"<select><option {OFFER}>{meta('price', '5')}<option>b</select>{NAME}"),
    "select in a cell": item("Product", f"<table><td><select><option><i itemprop=sku>7</i><td>{NAME}</table>"),
    "newer blocks": item("Product", f"<p itemprop=sku>7<dialog>a</dialog><span><main {OFFER}></span>{NAME}</main>"),
    "svg left open": item("Product", f"<p itemprop=sku>7<svg viewBox='0 0 1 1' itemprop=nmae></p>{NAME}"),
    "misnested in a table": item("Product", f"<b><div><table>{meta('sku', '7')}</table></b>{NAME}</div>"),
    "too deep": "<div>" * 508 + item("Product", f"<p itemprop=sku>7</p>{NAME}"),
    "two syntaxes in order": script(KETTLE)
    + item("Product", f"<p {OFFER}><b itemprop=price>20</b>", "itemid=urn:kettle"),
    "mistakes far down": "<p>😀</p>\n" * 3000 + item("Offer", "\n<p itemprop=price><b>$5</b></p>" + meta("nmae", "a")),
}


def seen(html, parser):
    page = md2rdf.extract(html, BASE, parser=parser, provenance=True)
    prices = [thing.get("price") for thing in page.things("Product")]
    return page.serialize("nt"), prices, md2rdf.validate(page).findings


@pytest.mark.parametrize("case", PAGES)
def test_both_parsers_give_the_same_graph_things_and_findings(case):
    assert seen(PAGES[case], "html5lib") == seen(PAGES[case], "turbohtml")


def outline(tree, element):
    content = [each if isinstance(each, str) else outline(tree, each) for each in tree.content(element)]
    return element.tag, element.position, tree.attributes(element), content


TAGS = ["p", "div", "span", "table", "tr", "td", "select", "option", "optgroup", "template", "script", "main", "input"]
pieces = st.builds(str.format, st.sampled_from(["<{}>", "<{} id=a>", "</{}>", "x", "\n"]), st.sampled_from(TAGS))


@given(st.lists(pieces, max_size=25).map("".join))
def test_both_parsers_give_the_same_tree_of_tag_soup(html):
    trees = [parser.parse(f"<!DOCTYPE html><html>{html}", None, True) for parser in (html5lib_tree, turbohtml_tree)]
    assert outline(trees[0], trees[0].root) == outline(trees[1], trees[1].root)


def test_fixing_needs_no_turbohtml(tmp_path):
    page = tmp_path / "a.html"
    page.write_text(item("Offer", "<p itemprop=price><b>5,50</b></p>" + meta("nmae", "a"), "lang=de"))
    program = "import sys; sys.modules['turbohtml'] = None; from md2rdf.cli.main import main; main()"
    subprocess.run([sys.executable, "-c", program, "validate", "--fix", page], capture_output=True, check=True)
    fixed = '<p itemprop=price content="5.50"><b>5,50</b></p>' + meta("name", "a")
    assert page.read_text() == item("Offer", fixed, "lang=de")
