"""Where a finding of an own shape points, and what it says."""

import pytest

from tests.support import item, meta, script
from tests.validation.custom.support import data, found, messages, spanned

PAGE = script(
    {
        "@type": "Product",
        "name": ["Tea", "Chai"],
        "color": "0",
        "brand": {"@type": "Brand", "slogan": "Drink"},
        "offers": {"@type": "Offer", "price": "0", "availability": "https://schema.org/SoldOut"},
    }
)


@pytest.mark.parametrize(
    ("constraint", "text", "message"),
    [
        ("s:sku ; sh:minCount 1", "Product", "sku: is required"),
        ("s:name ; sh:minCount 3", "Product", "name: needs at least 3 values"),
        ("s:name ; sh:maxCount 1", "Chai", "name: may have at most 1 value"),
        ("s:name ; sh:minLength 4", "Tea", 'name: "Tea" must have at least 4 characters'),
        ("s:name ; sh:pattern '^T'", "Chai", 'name: "Chai" must match "^T"'),
        ("s:color ; sh:hasValue 'red'", "0", 'color: must have the value "red"'),
        (
            "s:color ; sh:or ([ sh:class s:Thing ] [ sh:nodeKind sh:IRI ])",
            "0",
            'color: "0" must fit one of [of type Thing], [a URL or an item with an id]',
        ),
        ("(s:offers s:price) ; sh:in ('1' '2')", "0", 'offers/price: "0" must be one of "1", "2"'),
        ("s:name ; sh:minLength 4 ; sh:message 'kurz'@de, 'short: {$value}'@en", "Tea", "name: short: Tea"),
    ],
)
def test_place_and_message(constraint, text, message):
    [finding] = found(PAGE, f":S sh:targetClass s:Product ; sh:property [ sh:path {constraint} ] .")
    assert (spanned(PAGE, finding), finding.type) == (text, "Product")
    assert finding.value == (None if text == "Product" else text)
    assert finding.message == message


def test_a_path_leads_to_its_own_value_and_not_to_an_equal_one():
    [finding] = found(PAGE, ":S sh:targetClass s:Product ; sh:path (s:offers s:price) ; sh:minLength 2 .")
    assert '"price"' in PAGE.splitlines()[finding.line - 1]


def test_a_closed_shape_points_at_the_name():
    [finding] = found(PAGE, ":Bare sh:targetClass s:Brand ; sh:closed true ; sh:ignoredProperties (rdf:type) .")
    assert (spanned(PAGE, finding), finding.type, finding.property) == ("slogan", "Brand", "slogan")
    assert finding.message == "slogan: the shape Bare does not allow this property"


def test_a_nested_shape_gives_its_reason():
    shapes = """:S sh:targetClass s:Product ; sh:property [ sh:path s:brand ; sh:node :Named ] .
        :Named sh:property [ sh:path s:name ; sh:minCount 1 ] ."""
    assert messages(PAGE, shapes) == ["brand: this item must fit Named (name: is required)"]


def test_a_targeted_value_is_found_under_its_own_property():
    [finding] = found(PAGE, ":S sh:targetObjectsOf s:price ; sh:minLength 2 .")
    assert (finding.type, finding.property) == ("Offer", "price")
    assert '"price"' in PAGE.splitlines()[finding.line - 1]


@pytest.mark.parametrize("slogan", ["Buy!", "C:\\dir!"])
def test_severities_and_a_querys_message(slogan):
    shapes = """[] sh:targetClass h:Organization ;
        sh:property [ sh:path h:telephone ; sh:minCount 1 ; sh:severity sh:Warning ; sh:message "give a number" ],
                    [ sh:path h:name ; sh:maxLength 3 ; sh:severity sh:Info ] ;
        sh:sparql [ sh:message "shouts: {?value}" ; sh:select '''SELECT $this (schema:slogan AS ?path) ?value
            { $this schema:slogan ?value FILTER(CONTAINS(?value, "!")) }''' ] ."""
    html = "\n" + item("Bakery", f"\n{meta('name', 'Crust')}\n{meta('slogan', 'fine')}\n{meta('slogan', slogan)}")
    findings = found(html, shapes)
    assert [(each.line, each.severity) for each in findings] == [(2, "warning"), (3, "info"), (5, "error")]
    assert [findings[0].message, findings[2].message] == ["telephone: give a number", f"slogan: shouts: {slogan}"]


def test_a_recursive_shape_says_where_it_was_not_followed():
    shapes = ":S sh:targetNode :n0 ; sh:property [ sh:path :next ; sh:node :S ] ."
    assert messages(data(":n0 :next :n1 ."), shapes) == []
    [finding] = found(data("".join(f":n{n} :next :n{n + 1} ." for n in range(50))), shapes)
    assert (finding.severity, "recursive" in finding.message) == ("warning", True)


def test_no_message_holds_another_pages_text_or_a_blank_nodes_label():
    shapes = """:S sh:targetClass s:Thing ; sh:property [ sh:path s:sku ; sh:minCount 1 ] ;
        sh:sparql [ sh:select 'SELECT $this {}' ; sh:message "{$this} is odd" ] ."""
    for name in ("first", "second"):
        assert messages(item("Thing", meta("name", name)), shapes) == ["sku: is required", "this item is odd"]


def test_a_rule_that_fails_on_a_page_is_an_error_of_that_page():
    rule = "[ a sh:SPARQLRule ; sh:construct 'CONSTRUCT { $this no:p 1 } WHERE {}' ]"
    [finding] = found(item("Thing"), f":S sh:targetClass s:Thing ; sh:rule {rule} .")
    assert (finding.severity, "the shape S could not be run" in finding.message) == ("error", True)


@pytest.mark.parametrize(
    ("of_validator", "of_shape", "said"),
    [
        ("", "", "this item breaks length"),
        ("sh:message 'not {$length} long'", "", "not 4 long"),
        ("sh:message 'not {$length} long'", "sh:message 'too short'", "too short"),
    ],
)
def test_the_message_of_a_component_of_ones_own(of_validator, of_shape, said):
    shapes = f""":LengthConstraintComponent a sh:ConstraintComponent ; sh:parameter [ sh:path :length ] ; sh:validator [
        a sh:SPARQLAskValidator ; sh:ask 'ASK {{ FILTER(STRLEN($value) = $length) }}' ; {of_validator} ] .
        :S sh:targetClass s:Product ; sh:property [ sh:path s:name ; :length 4 ; {of_shape} ] ."""
    assert messages(PAGE, shapes) == [f"name: {said}"]
