"""The names that the user docs show. One may go only where users gain, with its upgrade step in CHANGELOG.md."""

import ast
import dataclasses
import inspect
import pickle
import re
import typing
from itertools import takewhile
from operator import attrgetter

import pytest

import md2rdf
import md2rdf.testing
from md2rdf.cli.main import main
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.pages.formats import FORMATS
from md2rdf.report.formats import REPORT_FORMATS
from md2rdf.validation.profiles import PROFILES
from md2rdf.validation.rules.catalogue import RULES
from tests.support import EXAMPLE_SITE, EXAMPLES, ROOT

PYTHON_PAGE = (ROOT / "docs/reference/python.md").read_text("utf-8")

FUNCTIONS = {
    "extract": "html base * mode syntaxes parser encoding registry contexts limits provenance merge skolemize "
    "skolem_base keep_language format",
    "read": "*inputs * base sitemaps crawl max_pages fetching on_error **keywords",
    "validate": "page profile shapes * vocabulary ignore severity expect today declared_profiles max_shape_time",
    "validate_site": """*inputs * base profile shapes vocabulary ignore severity declared_profiles max_shape_time
        exclude baseline today feed templates sitemaps crawl max_pages
        check_urls fetching on_error **keywords""",
    "fix": "html base * profile **keywords",
    "query": "sparql *inputs * link timeout terms **keywords",
    "batch": """*inputs * output base jobs scheduler validate profile shapes ignore declared_profiles
        max_shape_time today table columns main per
        **keywords""",
    "table": "type *inputs * columns main per base sitemaps crawl max_pages fetching on_error **keywords",
    "entities": "type *inputs * columns base sitemaps crawl max_pages fetching on_error **keywords",
    "extract_microdata": "html base_url",
    "extract_all": "html base_url",
}
OTHER_SIGNATURES = {
    "testing.assert_valid": "html_or_response base expect profile ignore",
    "Page.serialize": "self format",
    "Page.things": "self type",
    "Page.main": "self type",
    "Thing.get": "self path",
    "Thing.all": "self path",
    "Report.serialize": "self format * title",
    "SiteReport.serialize": "self format * title",
    "Store": "path * read_only",
    "Store.add": "self page * mode",
    "Store.load": "self *inputs * sync link **keywords",
    "Store.remove": "self url",
    "Store.query": "self sparql * link timeout terms",
    "Store.entities": "self type * columns",
}
SIGNATURES = FUNCTIONS | OTHER_SIGNATURES
CLASSES = {
    "Page": "findings graph items main name serialize things url",
    "Thing": "all get id to_dict types",
    "Item": "id properties types",
    "Finding": "code column edits fixable hint line message property related severity span suggestion type value",
    "RelatedPlace": "input message span",
    "Span": "column end_column end_line line",
    "Report": "conforms features findings graph serialize",
    "SiteReport": "causes conforms findings serialize",
    "SiteFinding": """code column edits fixable hint input line message property related severity span suggestion type
        value""",
    "Feature": "missing_recommended missing_required name ready verdicts",
    "Verdict": "id line missing_recommended missing_required name ready span type",
    "Store": "add close entities load pages query remove",
    "Rows": "columns to_pandas",
    "Limits": "depth input_size output_size",
    "Fetching": """cache cache_dir chromium concurrency connect_timeout deadline delay headers ignore_robots keep_html
        log offline read_timeout render render_timeout retries sandbox screenshot user_agent wait_for""",
}
ERRORS = "Error LimitError MarkupError OutputError QueryError SourceError StoreError UsageError".split()
READING = """--base --from --mode --parser --encoding --max-input-size --max-output-size --max-depth -q --quiet
    --help-all"""
SYNTAXES = "--syntax --registry --context"
GRAPH = f"{READING} {SYNTAXES} --provenance --merge --skolemize --skolem-base --keep-language"
WEB = """--urls --sitemap --user-agent -H --header --delay --concurrency --connect-timeout --read-timeout --deadline
    --retries --ignore-robots --no-cache --cache-dir --offline --log --keep-html --render --wait-for --render-timeout
    --screenshot --chromium --no-sandbox --crawl --max-pages --jobs"""
COMMANDS = {
    "convert": f"--link --to --store --namespace --frame --named-graphs --describe -o --output {GRAPH} {WEB}",
    "items": f"--jsonl -o --output {READING} {WEB}",
    "summary": f"--type --format -o --output {READING} {SYNTAXES} {WEB}",
    "things": f"--type --main -o --output {READING} {SYNTAXES} {WEB}",
    "table": f"--columns --main --per --format --raw-csv -o --output {READING} {SYNTAXES} {WEB}",
    "entities": f"--store --columns --merge --format --raw-csv -o --output {READING} {SYNTAXES} {WEB}",
    "validate": f"""--profile --shapes --vocabulary --format --summary --fail-on --ignore --fix --diff --baseline
        --declared-profiles --max-shape-time
        --notes --title --check-urls --today --feed --templates
        --skolem-base --no-baseline --write-baseline --prune-baseline --config --no-config -o --output
        {READING} {SYNTAXES} {WEB}""",
    "diff": f"--ignore --fail-on --profile --format --config --no-config -o --output {READING} {SYNTAXES} {WEB}",
    "explain": "",
    "shapes": "--profile --data-graph --base -o --output",
    "query": f"--store --link --format --raw-csv --timeout -o --output {GRAPH} {WEB}",
    "load": f"--store --sync --link {GRAPH} {WEB}",
    "batch": f"""-o --output --paths --prefix --jobs --scheduler --validate --profile --shapes --ignore
        --declared-profiles --max-shape-time --today --table --columns --main --per {GRAPH}""",
    "serve": "--store --host --port --allow-host --allow-fetch --ignore-robots --query-timeout --open",
}
CODES = """bad-coordinates bad-opening-hours byline-as-name empty-leftover list-in-one-value local-url page-as-video
range-out-of-order relative-breadcrumb several-names tags-in-text text-as-url total-time-too-short
no-data undeclared-encoding damaged-text markup-too-deep bad-language bad-url property-outside-item
item-without-owner type-without-scope malformed-type missing-value dangling-itemref circular-itemref reversed-text
broken-json repaired-json empty-block duplicate-key invalid-json-ld missing-context remote-context undefined-term merged
unknown-type unknown-property superseded-term unexpected-property unexpected-type retired-vocabulary
vocabulary-without-slash bad-date bad-duration bad-number decimal-comma bad-price bad-currency bad-boolean
bad-enumeration empty-value missing-required missing-recommended custom-shape ill-formed-xhtml truncated-page
no-canonical-url graphs-joined archived-context list-as-object template-syntax placeholder-value placeholder-date
placeholder-url doubled-url handle-as-url link-as-text dangling-id dates-out-of-order rating-out-of-range mojibake
double-escaped bad-gtin bad-isbn bad-language-tag missing-expected unusable-required unusable-recommended split-price
months-for-minutes quoted-twice misspelt-namespace conflicting-values shared-id split-entity duplicate-identifier
missing-target missing-markup differs-from-feed
differs-from-page expired not-indexable"""


def test_names_and_their_documentation():
    assert sorted(md2rdf.__all__) == sorted([*FUNCTIONS, *CLASSES, *ERRORS])
    assert all(issubclass(getattr(md2rdf, name), md2rdf.Error) for name in ERRORS)
    assert set(md2rdf.__all__) <= set(re.findall(r"`(\w+)", PYTHON_PAGE))


@pytest.mark.parametrize("name", SIGNATURES)
def test_functions(name):
    parameters = inspect.signature(attrgetter(name)(md2rdf)).parameters.values()
    marks = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    words = [marks.get(each.kind, "") + each.name for each in parameters]
    if named := [each.name for each in parameters if each.kind == each.KEYWORD_ONLY]:
        words.insert(words.index(named[0]), "*")
    assert words == SIGNATURES[name].split()


def test_the_signatures_that_the_manual_shows_are_real():
    shown = dict(re.findall(r"(?m)(?:^|\| )`(?:md2rdf\.)?([\w.]+)\((.+?)\)`", PYTHON_PAGE))
    assert {"extract", "Store.load", "testing.assert_valid"} <= shown.keys()
    for name in shown.keys() & SIGNATURES.keys():
        written = ast.parse(f"def f({shown[name]}): ...").body[0].args
        real = [word for word in SIGNATURES[name].split() if word != "self"]
        assert [each.arg for each in written.args] == list(takewhile(str.isidentifier, real)), name
        assert {each.arg for each in written.kwonlyargs} <= set(real), name


def test_members_of_results_whose_classes_have_no_public_name():
    [cause] = md2rdf.validate_site(EXAMPLE_SITE, base="https://shop.example/").causes
    assert set("code severity type property message hint inputs origin pages findings".split()) <= set(dir(cause))
    with md2rdf.Store() as store:
        assert store.load(EXAMPLES)._fields == ("added", "changed", "unchanged", "removed")


@pytest.mark.parametrize("name", CLASSES)
def test_classes(name):
    kind = getattr(md2rdf, name)
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    members = {*vars(kind), *inspect.get_annotations(kind), *fields}
    assert sorted(member for member in members if member[0] != "_") == CLASSES[name].split()


def test_commands_and_codes():
    for name in main.list_commands(None):
        flags = {flag for each in main.get_command(None, name).params for flag in each.opts if flag[0] == "-"}
        assert flags == set(COMMANDS[name].split()), name
    assert sorted(RULES) == sorted(CODES.split())


def test_every_option_that_the_manual_names_is_listed():
    """Options in code blocks are run by test_docs.py."""
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
    named = {option for page in pages for option in re.findall(r"`(--[a-z][a-z-]+)", page.read_text("utf-8"))}
    of_pyshacl = "--allow-warnings"
    assert named - {"--help", of_pyshacl} <= set(" ".join(COMMANDS.values()).split())


def test_literal_types_have_every_choice():
    def choices(function, name):
        return typing.get_args(inspect.get_annotations(function)[name])

    assert choices(md2rdf.validate, "profile") == tuple(PROFILES)
    assert choices(md2rdf.Page.serialize, "format") == tuple(FORMATS)
    assert choices(md2rdf.Report.serialize, "format") == tuple(REPORT_FORMATS)
    assert typing.get_args(choices(md2rdf.extract, "format")[0]) == tuple(INPUT_FORMATS)


def test_a_page_can_cross_to_another_process():
    for page in md2rdf.read(EXAMPLES):
        assert pickle.loads(pickle.dumps(page)).serialize("nq") == page.serialize("nq")


@pytest.mark.parametrize("wrong", [{"html": EXAMPLES}, {"mode": "strict"}, {"parser": "lxml"}, {"base": "page.html"}])
def test_wrong_arguments(wrong):
    with pytest.raises(md2rdf.UsageError):
        md2rdf.extract(**{"html": "", **wrong})


def test_read_raises_or_tells():
    with pytest.raises(md2rdf.SourceError, match=r"missing\.html: No such file"):
        list(md2rdf.read("missing.html"))
    told = []
    assert len(list(md2rdf.read("missing.html", EXAMPLES, on_error=lambda name, error: told.append(name)))) == 4
    assert told == ["missing.html"]
