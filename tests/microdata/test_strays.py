import md2rdf


def test_properties_that_lack_one_scope_are_one_finding_that_names_its_place():
    rows = "".join(f"<li><b itemprop=p{number}>a</b></li>\n" for number in range(40))
    page = md2rdf.extract(f"<meta itemprop=name content=a>\n<main>\n<ul>\n{rows}</ul></main>")
    assert [(finding.line, finding.message, finding.hint) for finding in page.findings if finding.line] == [
        (
            1,
            'the property "name" is outside any itemscope, so search engines ignore it',
            "the likely place for itemscope and itemtype is the <html>",
        ),
        (
            4,
            '40 properties ("p0", "p1", "p2", …) are outside any itemscope, so search engines ignore them',
            "the likely place for itemscope and itemtype is the <main> on line 2",
        ),
    ]


def test_a_property_just_after_an_item_is_pointed_to_that_item():
    page = md2rdf.extract("<main>\n<div itemscope><b itemprop=name>a</b></div>\n<b itemprop=sku>1</b></main>")
    assert [finding.hint for finding in page.findings if finding.line] == [
        "the item of the <div> on line 2 ends just before, so move the markup inside it if it belongs there"
    ]
