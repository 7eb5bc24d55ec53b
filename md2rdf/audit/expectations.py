"""The types and features that the settings expect of a page."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from functools import cache

from md2rdf.core.findings import Finding
from md2rdf.core.rules.settings import MISSING_EXPECTED
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.pages.page import things_in
from md2rdf.pages.record import PageRecord
from md2rdf.things.page import PageThings
from md2rdf.things.paths import checked_type
from md2rdf.validation.profiles import RICH_RESULTS
from md2rdf.validation.rich.shapes import feature_names
from md2rdf.validation.validator import Validator
from md2rdf.validation.verdicts import Feature
from md2rdf.values.spelling import unknown_name
from md2rdf.vocab.schemaorg import vocabulary

_MOST_TYPES_NAMED = 4


def checked_expectation(name: str) -> str:
    """Raises `UsageError` unless the name is that of a type or a feature."""
    if _is_type(name):
        return checked_type(name)
    if name not in feature_names():
        known = [*feature_names(), *vocabulary().parents]
        raise unknown_name("unknown type or feature", name, known, f"the features are {', '.join(feature_names())}")
    return name


def _is_type(name: str) -> bool:
    """A name that is both, such as Recipe, means the type."""
    return name in vocabulary().parents or ":" in name


def missing_expected(
    expected: Collection[str], record: PageRecord, profile: str, features: Sequence[Feature]
) -> Iterator[Finding]:
    """`features` come from validating the page under `profile`. Only `rich-results` gives any."""
    if types := [name for name in expected if _is_type(name)]:
        with closing(things_in(record)) as things:
            for kind in types:
                if not things.of_type(kind):
                    yield _finding(kind, f"expected {kind}, but the page has {_contents(things)}")
    if wanted := [name for name in expected if not _is_type(name)]:
        if profile != RICH_RESULTS:
            features = _rich_results().validate(record).features
        by_name = {feature.name: feature for feature in features}
        for name in wanted:
            if name not in by_name:
                yield _finding(name, f"expected the feature {name}, but nothing on the page asks for it")
            elif lacking := "; ".join(by_name[name].missing_required):
                yield _finding(name, f"expected the feature {name}, but the page lacks {lacking}")


@cache
def _rich_results() -> Validator:
    return Validator(RICH_RESULTS)


def _contents(things: PageThings) -> str:
    types = list(dict.fromkeys(kind for thing in things.outermost for kind in thing.types))
    if not types:
        return "nothing with a type" if things.all else "no structured data"
    return "only " + ", ".join(types[:_MOST_TYPES_NAMED]) + (" and others" if types[_MOST_TYPES_NAMED:] else "")


def _finding(name: str, message: str) -> Finding:
    return Diagnostic(MISSING_EXPECTED, None, message, type=name).finding(None)
