"""What shapes such as science-on-schema.org's and Bioschemas' need."""

import json

import pytest
from rdflib.namespace import SH

import md2rdf
from tests.support import BASE, run, script
from tests.validation.custom.support import graph, messages, written

MISSPELT = """:S sh:targetClass h:Dataset ;
    sh:property [ sh:path h:isAccessibleForFree ; sh:dataType xsd:boolean ], [ sh:path h:name ; sh:minCount 1 ] ."""
GUARD = """:Named sh:targetClass h:Dataset ; sh:property [ sh:path h:name ; sh:minCount 1 ] .
:NotHttps sh:targetClass s:Dataset ; sh:in () ; sh:message "use http" ."""
PROFILES = """<https://profiles.example/1> sh:targetClass s:Dataset ; sh:property [ sh:path s:name ; sh:minCount 1 ] .
<https://profiles.example/2> sh:targetClass s:Dataset ; sh:property [ sh:path s:url ; sh:minCount 1 ] .
<https://profiles.example/3> a sh:NodeShape ; sh:property [ sh:path s:license ; sh:minCount 1 ] ."""
CONFORMS_TO = "http://purl.org/dc/terms/conformsTo"
DATASET = script({"@type": "Dataset"})


def by_every_route(tmp_path, html, shapes, options, **keywords):
    """The messages, which Python, the command and a batch must agree on."""
    page, file = tmp_path / "a.html", written(tmp_path / "shapes.ttl", shapes)
    page.write_text(html)
    from_python = [each.message for each in md2rdf.validate(md2rdf.extract(html), "none", file, **keywords).findings]
    done = run("validate", page, "--shapes", file, "--profile", "none", "--format", "json", *options, status=1)
    assert [each["message"] for each in json.loads(done.stdout)["pages"][0]["findings"]] == from_python
    run(
        "batch",
        page,
        "-o",
        tmp_path / "out",
        "--validate",
        "--shapes",
        file,
        "--profile",
        "none",
        *options,
        "--jobs",
        1,
    )
    by_command = json.loads((tmp_path / "out/manifest.json").read_text())
    by_call = md2rdf.batch(page, output=tmp_path / "out2", validate=True, profile="none", shapes=file, **keywords)
    for manifest in (by_command, by_call):
        assert manifest["totals"]["by_code"] == {"custom-shape": len(from_python)}
    return from_python


def test_the_refusal_of_misspelt_terms_says_how_to_run_the_rest():
    shapes, page = graph(MISSPELT + ":S sh:mincount 1 ."), md2rdf.extract(DATASET)
    with pytest.raises(md2rdf.UsageError, match=r"--ignore custom-shape:\w+,custom-shape:\w+ runs the rest"):
        md2rdf.validate(page, "none", shapes)
    with pytest.raises(md2rdf.UsageError, match="no term sh:mincount"):
        md2rdf.validate(page, "none", shapes, ignore=["custom-shape:dataType", "custom-shape"])


def test_ignoring_a_misspelt_term_runs_the_rest(tmp_path):
    ignore = "custom-shape:dataType"
    assert by_every_route(tmp_path, DATASET, MISSPELT, ["--ignore", ignore], ignore=ignore) == ["name: is required"]


@pytest.mark.parametrize("mode", ["plain", "clean", "w3c"])
@pytest.mark.parametrize(
    ("context", "kind", "expected"),
    [
        ("https://schema.org/", "Dataset", ["name: is required"]),
        (["https://schema.org", {"x": "https://example.org/x"}], "schema:Dataset", ["name: is required"]),
        ("https://schema.org/", "https://schema.org/Dataset", ["use http"]),
        ({"@vocab": "https://schema.org/"}, "Dataset", ["use http"]),
    ],
)
def test_a_namespace_guard_sees_the_official_contexts_terms(context, kind, expected, mode):
    thing = {"@context": context, "@type": kind}
    assert messages(script(json.dumps(thing)), GUARD, mode=mode) == expected
    named = json.dumps(thing | {"name": "Krill"})
    assert messages(named, GUARD, mode=mode, format="json-ld") == [each for each in expected if each == "use http"]


def test_shapes_for_https_that_only_mention_http_still_apply():
    shapes = ":S sh:targetClass s:Offer ; sh:property [ sh:path s:availability ; sh:in (s:InStock h:InStock) ] ."
    html = script(json.dumps({"@context": "https://schema.org", "@type": "Offer", "availability": "Soon"}))
    assert len(messages(html, shapes)) == 1


def test_a_result_under_the_official_context_joins_the_converted_data():
    html = script(json.dumps({"@context": "https://schema.org", "@type": "Dataset", "name": ["A", "B"]}))
    page = md2rdf.extract(html, BASE, skolemize=True)
    report = md2rdf.validate(
        page, "none", graph(GUARD + ":S sh:targetClass h:Dataset ; sh:path h:name ; sh:in ('A') .")
    )
    results = report.graph()
    [result] = results.objects(None, SH.result)
    assert tuple(results.value(result, each) for each in (SH.focusNode, SH.resultPath, SH.value)) in page.graph()


@pytest.mark.parametrize(("severity", "expected"), [("Warning", "is recommended"), ("Violation", "is required")])
def test_a_property_in_both_namespaces_is_named_once(severity, expected):
    shapes = f""":S sh:targetClass h:Dataset, s:Dataset ;
        sh:property [ sh:path [ sh:alternativePath (h:text s:text) ] ; sh:minCount 1 ; sh:severity sh:{severity} ] ."""
    assert messages(DATASET, shapes) == [f"text: {expected}"]


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ({"@id": "https://profiles.example/2"}, ["url"]),
        ("http://profiles.example/3/", ["license"]),
        (["https://profiles.example/1", "https://profiles.example/3"], ["license", "name"]),
        ([], ["name", "url"]),
        ("https://profiles.example/4", ["conformsTo", "name", "url"]),
    ],
)
def test_a_thing_is_validated_by_the_profiles_that_it_declares(profile, expected):
    page = md2rdf.extract(script({"@type": "Dataset", CONFORMS_TO: profile}), BASE)

    def properties(**keywords):
        return sorted(each.property for each in md2rdf.validate(page, "none", graph(PROFILES), **keywords).findings)

    assert properties(declared_profiles=True) == expected
    assert properties() == ["name", "url"]


def test_other_things_on_the_page_keep_their_shapes(tmp_path):
    html = script({"@type": "Dataset", CONFORMS_TO: "https://profiles.example/3"}) + "\n" + DATASET
    found = by_every_route(tmp_path, html, PROFILES, ["--declared-profiles"], declared_profiles=True)
    assert found == ["license: is required", "name: is required", "url: is required"]
    with pytest.raises(md2rdf.StoreError, match="declared_profiles"):
        md2rdf.batch(
            tmp_path / "a.html", output=tmp_path / "out", validate=True, profile="none", shapes=tmp_path / "shapes.ttl"
        )


@pytest.mark.parametrize("mode", ["plain", "clean"])
@pytest.mark.parametrize("checks", ["", ":S sh:targetClass s:Dataset ; sh:path s:name ; sh:minCount 1 ."])
def test_a_guard_works_alone_and_among_shapes_for_https(checks, mode):
    advice = "use http://schema.org/"
    guard = f':G sh:targetClass s:Dataset ; sh:not [ sh:path rdf:type ; sh:minCount 1 ] ; sh:message "{advice}" .'
    missing = ["name: is required"] if checks else []
    for context in ("https://schema.org/", "http://schema.org/"):
        html = script(json.dumps({"@context": context, "@type": "Dataset"}))
        assert messages(html, guard + checks, mode=mode) == missing
    html = script(json.dumps({"@type": "https://schema.org/Dataset"}))
    assert sorted(messages(html, guard + checks, mode=mode)) == [*missing, advice]


def test_a_shape_that_forbids_a_type_forbids_it_in_either_spelling():
    shapes = ':S sh:targetClass s:Dataset ; sh:in () ; sh:message "see http://schema.org/DataCatalog" .'
    assert len(messages(script(json.dumps({"@context": "http://schema.org", "@type": "Dataset"})), shapes)) == 1
