import copy
import json
import pickle

import pytest

import md2rdf
from tests.support import BASE, assert_graph, codes, item, meta

pytestmark = pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])


def values(inside, parser, mode="plain", base=BASE):
    return list(md2rdf.extract(item("Thing", inside), base, mode=mode, parser=parser).items[0].properties["x"])


@pytest.mark.parametrize(
    ("inside", "plain", "w3c"),
    [
        ('<meta itemprop=x content=" a  b ">', "a b", " a  b "),
        *[
            (f'<{tag} itemprop=x {attribute}="../a b" content=no></{tag}>', "https://example.org/a%20b", None)
            for tags, attribute in (
                ("audio embed iframe img source track video", "src"),
                ("a area link", "href"),
                ("object", "data"),
            )
            for tag in tags.split()
        ],
        ("<data itemprop=x value=007>seven</data>", "007", None),
        ("<meter itemprop=x value=.5>half</meter>", ".5", None),
        ("<time itemprop=x datetime=2020>then</time>", "2020", None),
        ("<time itemprop=x>20<b>21</b></time>", "2021", "20"),
        ("<span itemprop=x content=9.50>$9</span>", "9.50", "$9"),
        ("<link itemprop=x content=InStock>", "InStock", ""),
        ("<span itemprop=x hidden></span>", "", None),
        ("<span itemprop=x>1\xa0kg\xa0</span>", "1\xa0kg", "1\xa0kg\xa0"),
        ("<div itemprop=x><p>a\n b</p>c<br><br>d<script>e</script><style>f</style></div>", "a b\nc\nd", "a\n bcdef"),
        ("<div itemprop=x>un<b>der</b><!-- no --><template>no</template></div>", "under", None),
        ('<a itemprop=x href="https://[site]/">', "https://[site]/", ""),
        ('<a itemprop=x href="https://Example.org">', "https://Example.org", None),
        ('<a itemprop=x href="">', BASE, None),
    ],
)
def test_value_rules(inside, plain, w3c, parser):
    assert values(inside, parser) == [plain]
    assert values(inside, parser, "w3c") == [plain if w3c is None else w3c]


def test_values_keep_tree_order_through_itemref(parser):
    html = (
        "<p id=a>"
        + meta("x", 1)
        + "</p>"
        + item("Thing", meta("x", 2) * 2, 'itemref="b a a"')
        + "<i id=b itemprop=x>3</i><i id=b itemprop=x>no</i>"
    )
    assert md2rdf.extract(html, parser=parser).items[0].properties == {"x": ["1", "2", "2", "3"]}


def test_itemref_to_an_own_property_or_an_ancestor_gives_it_once(parser):
    html = "<div id=all>" + item("Thing", "<b id=a itemprop=x>1</b>", 'itemref="a all"') + meta("y", 2) + "</div>"
    page = md2rdf.extract(html, parser=parser)
    assert (page.items[0].properties, codes(page)) == ({"x": ["1"], "y": ["2"]}, [])


def test_nested_and_unlinked_items_keep_their_own_properties(parser):
    inner = item("Brand", meta("name", "b"), "itemprop=brand") + item("Event", meta("name", "e"))
    expected = '[a :Product; :name "p"; :headline "p"; :brand [a :Brand; :name "b"]] . [a :Event; :name "e"] .'
    assert_graph(item("Product", inner + meta("name\n\theadline name", "p")), expected, parser=parser)


def test_a_shared_item_is_one_node(parser):
    html = (
        item("Product", extra="itemref=m")
        + item("Service", extra="itemref=m")
        + item("Brand", extra="id=m itemprop=brand")
    )
    assert_graph(html, "[a :Product; :brand _:m] . [a :Service; :brand _:m] . _:m a :Brand .", parser=parser)


def test_template_content_is_not_data(parser):
    inert = item("Event") + meta("x", 1)
    html = item("Thing", f"<template>{inert}</template><span><template shadowrootmode=open>{inert}</template>")
    assert_graph(html, "[a :Thing] .", parser=parser)


def test_vocabulary_comes_from_the_first_type_and_is_inherited(parser):
    html = (
        '<div itemscope itemtype="https://v.example/ns#A https://schema.org/Thing"><p itemprop=part itemscope>'
        + meta("größe http://p.example/q", 1)
    )
    expected = (
        "[a <https://v.example/ns#A>, :Thing; <https://v.example/ns#part> [<https://v.example/ns#größe> "
        '"1"; <http://p.example/q> "1"]] .'
    )
    assert_graph(html, expected, parser=parser)


def test_ids_and_urls_resolve_against_the_base_element(parser):
    html = '<base href="../shop/">' + item("Thing", '<a itemprop=url href="a|b%.html#x#y">', 'itemid="#it"')
    assert_graph(html, "<../shop/#it> a :Thing; :url <../shop/a%7Cb%25.html#x%23y> .", parser=parser)


def test_with_no_base_nothing_is_invented(parser):
    page = assert_graph(
        "<p itemscope itemid=me><a itemprop=url href=a.html>",
        '[<urn:md2rdf:untyped:url> "a.html"] .',
        None,
        parser=parser,
    )
    assert codes(page) == []


@pytest.mark.parametrize(
    ("inside", "literal"),
    [
        ("<time itemprop=x datetime=2024-02-29>", '"2024-02-29"^^xsd:date'),
        ("<time itemprop=x datetime=2023-02-29>", '"2023-02-29"@en'),
        ("<time itemprop=x datetime=2024-02-29T10:00>", '"2024-02-29T10:00"@en'),
        ("<time itemprop=x datetime=2024-02-29T10:00:00Z>", '"2024-02-29T10:00:00Z"^^xsd:dateTime'),
        ("<time itemprop=x datetime=19:00:00>", '"19:00:00"^^xsd:time'),
        ("<time itemprop=x datetime=2024-02>", '"2024-02"^^xsd:gYearMonth'),
        ("<time itemprop=x datetime=PT90M>", '"PT90M"^^xsd:duration'),
        ("<time itemprop=x datetime=PT>", '"PT"@en'),
        ("<data itemprop=x value=007>", '"007"^^xsd:integer'),
        ("<meter itemprop=x value=1.50>", '"1.50"^^xsd:double'),
        ("<data itemprop=x value=many>", '"many"'),
        ("<p lang=de><b itemprop=x>a", '"a"@de'),
        ('<p lang=""><b itemprop=x>a', '"a"'),
        ("<p lang=en_GB><b itemprop=x>a", '"a"'),
    ],
)
def test_literals(inside, literal, parser):
    assert_graph("<html lang=en>" + item("Thing", inside), f"[a :Thing; :x {literal}] .", parser=parser)


def test_reverse_properties_and_additional_types(parser):
    inside = (
        "<p itemprop-reverse=author itemscope>"
        + meta("name", "n")
        + '</p><link itemprop=additionalType href="https://t.example/T">'
    )
    expected = '[:name "n"; :author [a :Person, <https://t.example/T>; :additionalType <https://t.example/T>]] .'
    assert_graph(item("Person", inside), expected, parser=parser)


def test_a_registry_adds_implied_properties(parser, tmp_path):
    registry = tmp_path / "registry.json"
    registry.write_text(
        json.dumps({"https://v.example/": {"properties": {"title": {"subPropertyOf": "https://schema.org/name"}}}})
    )
    html = '<p itemscope itemtype="https://v.example/a/B">' + meta("title", "t")
    assert_graph(
        html,
        '[a <https://v.example/a/B>; <https://v.example/title> "t"; :name "t"] .',
        registry=registry,
        parser=parser,
    )
    registry.write_text('{"https://v.example/": []}')
    with pytest.raises(md2rdf.UsageError, match="registry"):
        md2rdf.extract(html, registry=registry)


def test_an_item_with_no_owner_is_kept_only_outside_w3c(parser):
    html = item("Brand", extra="itemprop=brand")
    assert codes(assert_graph(html, "[a :Brand] .", parser=parser)) == ["item-without-owner"]
    assert_graph(html, "", mode="w3c", parser=parser)


@pytest.mark.parametrize("way_in", ["", item("Thing", extra="itemref=a")])
def test_a_circle_is_cut_or_refused(way_in, parser):
    html = (
        way_in
        + item("Person", extra="id=a itemprop=knows itemref=b")
        + item("Patient", extra="id=b itemprop=knows itemref=a")
    )
    expected = "_:a a :Person; :knows [a :Patient] ." + "[a :Thing; :knows _:a] ." * bool(way_in)
    assert codes(assert_graph(html, expected, parser=parser)) == ["circular-itemref"]
    with pytest.raises(md2rdf.MarkupError):
        md2rdf.extract(html, mode="w3c", parser=parser)


def test_an_item_that_names_itself(parser):
    page = assert_graph(item("Thing", meta("name", "a"), "id=a itemref=a"), '[a :Thing; :name "a"] .', parser=parser)
    assert codes(page) == ["circular-itemref"]


def test_a_forgotten_itemscope_is_one_finding(parser):
    html = '<div itemtype="https://schema.org/Thing">' + meta("name", "a") + meta("url", "b")
    assert sorted(codes(md2rdf.extract(html, parser=parser))) == ["no-data", "type-without-scope"]


@pytest.mark.parametrize("copied", [lambda page: pickle.loads(pickle.dumps(page)), copy.deepcopy])
def test_items_as_deep_as_the_limit_can_be_copied(copied, parser):
    html = "<p itemscope>" + "<b itemprop=a itemscope>" * 198 + '<i itemprop="b c" itemscope itemid=a:b>'
    page = md2rdf.extract(html, parser=parser)
    [innermost] = copied(page).items
    for _ in range(198):
        [innermost] = innermost.properties["a"]
    assert innermost.properties["b"][0] is innermost.properties["c"][0]
    assert innermost.properties["b"][0].id == "a:b"
