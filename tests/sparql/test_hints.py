"""Notes on a query that cannot mean what it says, and their absence from one that is right."""

import re
import warnings

import pytest

import md2rdf
from md2rdf.core.errors import QueryError
from tests.support import run, script

SHOP = "https://shop.example/"
PAGES = {
    "blog": {"@type": "BlogPosting", "headline": "Tea", "datePublished": "2025-06-01T08:00:00Z", "author": "Ann"},
    "news": {
        "@type": "Article",
        "headline": "Rain",
        "wordCount": 90,
        "author": {"@type": "Organization", "name": "Desk"},
    },
    "both": {"@type": ["Event", "MusicEvent"], "name": "Monday"},
    "cafe": {"@type": "Restaurant", "name": "Cafe", "openingHoursSpecification": {"dayOfWeek": "Monday"}},
    "pot": {"@type": "Product", "name": "Pot", "offers": {"@type": "Offer", "price": 10, "availability": "InStock"}},
    "pan": {"@type": "Product", "name": "Pan", "offers": {"@type": "Offer", "price": "Ask us"}},
}


@pytest.fixture(scope="module")
def store():
    with md2rdf.Store() as opened:
        for name, data in PAGES.items():
            opened.add(md2rdf.extract(script(data), base=SHOP + name))
        yield opened


def notes(store, query, **keywords):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        store.query(query, **keywords)
    return [str(each.message) for each in caught if each.category is UserWarning]


@pytest.mark.parametrize(
    "pattern",
    [
        "?x a schema:Article",
        "?x rdf:type schema:Article .",
        "[] a schema:Article",
        "[ a schema:Article ; schema:headline ?h ]",
        "_:a a schema:Article . _:a schema:headline 'Tea'",
        "?x schema:headline ?h ; a schema:Article ;",
        "?x a schema:Article ; schema:headline|schema:name ?h FILTER(?h = 'Tea') OPTIONAL { ?x schema:image ?i }",
        "?x a schema:Article ; schema:datePublished ?d FILTER(?d = '2025-06-01'^^xsd:date)",
        "GRAPH ?g { ?x a schema:Article }",
        f"GRAPH <{SHOP}blog> {{ ?x a schema:Article }}",
        "?x schema:headline ?h FILTER NOT EXISTS { ?x a schema:Article }",
        "?x schema:headline ?h MINUS { ?x a schema:Article }",
        "{ SELECT ?x { ?x a schema:Article } }",
        "{ ?x a schema:Article } UNION { ?x a schema:NewsArticle }",
        "VALUES (?a ?b) { (1 2) } ?x a schema:Article . ?y a/rdfs:subClassOf* schema:Place",
        "?x a schema:Article OPTIONAL { ?x schema:author ?a } FILTER(BOUND(?a))",
    ],
)
def test_a_type_that_passes_over_things_of_its_subtypes(store, pattern):
    assert notes(store, f"SELECT * {{ {pattern} }}") == [
        "`a schema:Article` passes over things of its subtypes, such as schema:BlogPosting; "
        "to match those too, write `a/rdfs:subClassOf* schema:Article`"
    ]


def test_the_note_keeps_the_spelling_of_the_query(store):
    [note] = notes(store, "PREFIX s: <http://schema.org/> ASK { ?x a s:Organization }")
    assert "schema:Restaurant" in note
    assert note.endswith("`a/rdfs:subClassOf* s:Organization`")


def test_only_the_graphs_of_the_query_are_probed(store):
    assert not notes(store, f"SELECT * FROM <{SHOP}news> {{ ?x a schema:Article }}")
    assert notes(store, f"SELECT * FROM <{SHOP}blog> {{ ?x a schema:Article }}")


@pytest.mark.parametrize(
    ("query", "met", "argument"),
    [
        ("SELECT (SUM(?p) AS ?n) { [] schema:price ?p }", '"Ask us"', "?p"),
        ("SELECT (ROUND(avg(DISTINCT ?p)) AS ?n) { [] schema:price ?p }", '"Ask us"', "?p"),
        ("SELECT (SUM(?p * 2) AS ?n) { [] schema:price ?p }", '"Ask us"', "?p * 2"),
        ("SELECT ?o (AVG(?p) AS ?n) { ?o schema:price ?p } GROUP BY ?o ORDER BY DESC(AVG(?p))", '"Ask us"', "?p"),
        ("SELECT ?o { ?o schema:price ?p } GROUP BY ?o HAVING(SUM(?p) > 5)", '"Ask us"', "?p"),
        ("ASK { { SELECT (AVG(?p) AS ?n) { [] schema:price ?p } } FILTER(?n > 1) }", '"Ask us"', "?p"),
        ("SELECT (SUM(?w) AS ?n) { ?x schema:headline [] OPTIONAL { ?x schema:wordCount ?w } }", "no value", "?w"),
        ("SELECT (SUM(?o) AS ?n) { [] schema:offers ?o }", "an item", "?o"),
    ],
)
def test_a_sum_that_is_empty(store, query, met, argument):
    [note] = notes(store, query)
    assert f"({argument}) is empty because it met {met} where it needs a number" in note
    condition = re.search(r"add (.*) to the pattern", note)[1]
    end = query.index("}", query.index("schema:")) if "OPTIONAL" not in query else query.rindex("}")
    assert not notes(store, query[:end] + condition + query[end:])


@pytest.mark.parametrize(
    ("pattern", "term"),
    [
        ('?x schema:availability "InStock"', "InStock"),
        ('?x schema:offers/schema:availability "in stock"@en', "InStock"),
        ('?x schema:offers [ schema:availability "https://schema.org/InStock" ]', "InStock"),
        ('?x ?property "InStock"', "InStock"),
        ('?x <http://schema.org/availability> "InStock"', "InStock"),
        ("?x schema:availability 'OutOfStock'", "OutOfStock"),
        ('?x schema:availability ?a FILTER(?a = "InStock")', "InStock"),
        ('?x schema:availability ?a FILTER(BOUND(?x) && "InStock" != STR(?a))', "InStock"),
        ('?x schema:availability ?a FILTER(?a NOT IN ("InStock", "x"))', "InStock"),
        ('?x schema:availability ?a VALUES ?a { "InStock" }', "InStock"),
        ('?x schema:dayOfWeek "Monday"', "Monday"),
        ('?x a "Product"', "Product"),
    ],
)
def test_text_in_place_of_a_term(store, pattern, term):
    [note] = notes(store, f"SELECT * {{ {pattern} }}")
    assert note.endswith(f"is text, and does not match the term schema:{term}; write schema:{term}, without quotes")


def test_text_is_right_where_the_pages_were_kept_as_written():
    page = md2rdf.extract(script(PAGES["pot"]), base=SHOP)
    with md2rdf.Store() as plain:
        plain.add(page, mode="plain")
        assert plain.query('ASK { [] ?p "InStock" }')
        assert not notes(plain, 'ASK { [] schema:availability "InStock" }')


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("SELECT ?nmae { ?x schema:name ?name }", "did you mean ?name?"),
        ("SELECT ?Name { ?x schema:name $name }", "did you mean ?name?"),
        ("SELECT (COUNT(?thing) AS ?n) { ?x schema:name ?name }", "use it in a pattern, or BIND it"),
        ("SELECT * { ?x schema:price ?price FILTER(?prise < 5) }", "did you mean ?price?"),
        ("SELECT * { ?x schema:price ?price } ORDER BY DESC(?prise)", "did you mean ?price?"),
        ("CONSTRUCT { ?x rdfs:label ?label } { ?x schema:name ?name }", "use it in a pattern, or BIND it"),
    ],
)
def test_a_variable_that_is_in_no_pattern(store, query, advice):
    [note] = notes(store, query)
    assert note.endswith(f" is in no pattern, so it never has a value; {advice}")


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [
        ("?x ?p ?v FILTER(?v > 1 AND ?v < 5)", "write &&"),
        ("?x ?p ?v FILTER(?v > 1 or ?v < 5)", "write ||"),
        ("?x ?p ?v FILTER(?v == 1)", "== is not an operator; write ="),
        ("?x ?p ?v FILTER(?v <> 1)", "<> is not an operator; write !="),
        ("?x ?p ?v FILTER(?v LIKE 'a%')", "use CONTAINS"),
        ("?x name ?n", "did you mean schema:name?"),
        ("?x name ?name", "did you mean schema:name or ?name?"),
        ("?x :name ?n", "did you mean schema:name?"),
        ("?x sdo:name ?n", "did you mean schema:name?"),
        ("?x <name> ?n", "did you mean schema:name?"),
        ("?x a Product", "did you mean schema:Product?"),
        ("?x a Service", "did you mean schema:Service?"),
        ("?x version ?v", "did you mean schema:version?"),
        ("?x schema:availability InStock", "did you mean schema:InStock?"),
        ("?x ?p ?cost FILTER(cost > 1)", "did you mean ?cost?"),
    ],
)
def test_a_syntax_error_gives_the_form_that_works(store, pattern, advice):
    with pytest.raises(QueryError, match=re.escape(advice)):
        store.query(f"SELECT * {{ {pattern} }}")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { ?x a schema:Product }",
        "SELECT * { ?x a schema:Event }",
        "SELECT * { ?x a/rdfs:subClassOf* schema:Article }",
        "SELECT * { GRAPH ?g { ?x a/rdfs:subClassOf* schema:Article } }",
        "SELECT * { ?x a ?type FILTER(?type = schema:Article) }",
        "SELECT * { { ?x a schema:Article } UNION { ?x a schema:BlogPosting } }",
        "SELECT * { { ?x a schema:Article } UNION { ?x a/rdfs:subClassOf+ schema:Article } }",
        "SELECT * { ?x a schema:Article ; schema:wordCount ?words }",
        "SELECT * { ?x a schema:Article ; schema:headline ?h FILTER(CONTAINS(?h, 'Rain')) }",
        "SELECT * { ?x a schema:Article ; schema:headline ?h VALUES ?h { 'Rain' } }",
        "SELECT * { ?x a schema:Article FILTER NOT EXISTS { ?x schema:datePublished ?day } }",
        "SELECT * { ?x schema:author [ a schema:Organization ] }",
        "SELECT * { ?x schema:author/a schema:Organization }",
        "SELECT * { ?x schema:author ?a OPTIONAL { ?a a schema:Organization } }",
        f"SELECT * {{ GRAPH <{SHOP}news> {{ ?x a schema:Article }} }}",
        "CONSTRUCT { ?x a schema:Article } { ?x schema:headline [] }",
        "CONSTRUCT WHERE { ?x schema:name ?name }",
        f"DESCRIBE <{SHOP}>",
        "SELECT (AVG(?p) AS ?n) { [] schema:price ?p FILTER(isNumeric(?p)) }",
        "SELECT (SUM(IF(isNumeric(?p), ?p, 0)) AS ?n) { [] schema:price ?p }",
        "SELECT (SUM(?w) AS ?n) (AVG(?w) AS ?mean) { [] schema:width ?w }",
        'SELECT * { ?x schema:name "Monday" }',
        'SELECT * { ?x schema:gender "Male" }',
        "SELECT * { ?x schema:availability schema:InStock }",
        'SELECT * { ?x schema:availability ?a FILTER(?a IN (schema:InStock, "InStock")) }',
        'SELECT * { ?x schema:availability ?a FILTER(STR(?a) = "https://schema.org/InStock") }',
        'SELECT * { ?x schema:availability ?a FILTER(STRENDS(STR(?a), "InStock")) }',
        'SELECT * { ?x schema:availability ?a FILTER(STRAFTER(STR(?a), "org/") = "InStock") }',
        'SELECT * { ?x schema:availability ?a BIND(IF(?a = schema:InStock, "InStock", ?none) AS ?label) }',
        "SELECT ?a ?b ?c { VALUES (?a ?b) { (1 2) } BIND(?none AS ?d) } VALUES ?c { 3 }",
        "SELECT ?g ?k (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g (STR(?p) AS ?k) ORDER BY ?n",
        "SELECT ?first { ?x ?p (?first 2) . ( 1 ) ?q [ ?r 'a'@en, 1, true ] }",
        "SELECT ?v { << ?s a ?o >> ?p ?v . ?s a ?o ~ ?r {| ?q 1 |} }",
    ],
)
def test_a_right_query_gets_no_note(store, query):
    assert notes(store, query) == []


def test_notes_come_by_every_route(store, tmp_path):
    query = "SELECT (SUM(?p) AS ?n) ?lost { { ?x a schema:Article } UNION { [] schema:price ?p } } GROUP BY ?lost"
    expected = notes(store, query)
    assert len(expected) == 3
    assert notes(store, query, timeout=60) == expected
    for name, data in PAGES.items():
        (tmp_path / f"{name}.html").write_text(script(data))
    printed = run("query", query, tmp_path).stderr
    assert all(f"md2rdf: {note[:30]}" in printed for note in expected)


@pytest.fixture(scope="module")
def shop():
    with md2rdf.Store() as opened:
        for name, code in {"gtin": "4006381333931", "gtin12": "036000291452"}.items():
            opened.add(md2rdf.extract(script({"@type": "Product", "name": name, name: code}), base=SHOP + name))
        yield opened


@pytest.mark.parametrize(
    ("pattern", "link", "form"),
    [
        ('?p schema:gtin "4006381333931"', True, 'schema:gtin "04006381333931"'),
        ("?p schema:gtin 4006381333931", True, 'schema:gtin "04006381333931"'),
        ('?p schema:gtin ?code FILTER(?code = "036000291452")', True, 'schema:gtin "00036000291452"'),
        ('VALUES ?code { "036000291452" } ?p schema:gtin ?code', True, 'schema:gtin "00036000291452"'),
        ('?p schema:gtin13 "0036000291452"', True, 'schema:gtin "00036000291452"'),
        ('?p schema:gtin "036000291452"', False, 'schema:gtin12 "036000291452"'),
        ('?p schema:gtin "04006381333931"', False, 'schema:gtin "4006381333931"'),
    ],
)
def test_a_gtin_in_another_form_gets_the_form_that_works(shop, pattern, link, form):
    [note] = notes(shop, f"SELECT ?p {{ {pattern} }}", link=link)
    assert note.endswith(f"write {form}")
    assert len(shop.query(f"SELECT ?p {{ ?p {form} }}", link=link)) == 1


@pytest.mark.parametrize(
    ("pattern", "link"),
    [
        ('?p schema:gtin "04006381333931"', True),
        ('?p schema:gtin13 "4006381333931"', True),
        ('?p schema:gtin "4006381333931"', False),
        ('?p schema:gtin "4006381333948"', True),
        ('?p schema:sku "4006381333931"', True),
        ('?p schema:gtin ?code FILTER(?code IN ("4006381333931", "04006381333931"))', True),
    ],
)
def test_a_gtin_that_matches_or_that_no_page_has_gets_no_note(shop, pattern, link):
    assert notes(shop, f"SELECT ?p {{ {pattern} }}", link=link) == []
