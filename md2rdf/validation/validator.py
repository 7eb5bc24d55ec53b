"""A page or a graph in, findings and verdicts out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding, details_of, in_page_order
from md2rdf.core.options import check_choice
from md2rdf.core.rules.jsonld import REMOTE_CONTEXT
from md2rdf.core.rules.page import MARKUP_TOO_DEEP
from md2rdf.core.wording import printable
from md2rdf.html.diagnostics import Diagnostic, as_findings
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.turtle import turtle_of
from md2rdf.validation.custom.options import DEFAULT_SHAPE_OPTIONS, ShapeOptions
from md2rdf.validation.data_results import NamedGraph, restater
from md2rdf.validation.profiles import NO_PROFILE, PROFILES, RICH_RESULTS
from md2rdf.validation.rich.profile import data_triples, ready_features, validate_features
from md2rdf.validation.rules.catalogue import Catalogue, catalogue
from md2rdf.validation.rules.context import PageContext
from md2rdf.validation.schemaorg.export import schemaorg_triples
from md2rdf.validation.schemaorg.profile import once_for_each_text, schemaorg_diagnostics
from md2rdf.validation.template_source import blame_templates
from md2rdf.validation.verdicts import Feature, Verdict, features_of

if TYPE_CHECKING:
    from md2rdf.validation.custom.files import RdfSource
    from md2rdf.validation.custom.profile import CustomProfile


class Validated(NamedTuple):
    findings: Sequence[Finding]
    """The page's own findings and the shapes', in page order."""
    features: Sequence[Feature]


class Validator:
    """A profile with any shapes and vocabularies, loaded once for many pages. It can be pickled for a worker."""

    def __init__(
        self,
        profile: str,
        shapes: Iterable["RdfSource"] = (),
        vocabularies: Iterable["RdfSource"] = (),
        shape_options: ShapeOptions = DEFAULT_SHAPE_OPTIONS,
        *,
        today: date | None = None,
        rule_modules: Iterable[str] = (),
    ) -> None:
        """Without `today`, each page has the day of its capture, else the clock's. `rule_modules` names more rules."""
        check_choice("profile", profile, PROFILES)
        self.profile = profile
        self.shape_options = shape_options
        self._today = today
        self._rule_modules = tuple(rule_modules)
        self._custom = _custom_profile(list(shapes), list(vocabularies), shape_options, profile)
        self._additions = self._custom.additions if self._custom else frozenset()

    @property
    def catalogue(self) -> Catalogue:
        return catalogue(*self._rule_modules)

    def require_something_to_check(self) -> None:
        if self.profile == NO_PROFILE and not self._custom:
            raise UsageError("the profile none has nothing to check: give it shapes or a vocabulary of your own")

    def context_of(self, record: PageRecord, name: str | None = None) -> PageContext:
        return PageContext(record.written, self.profile, record, name, self._today)

    def validate(self, record: PageRecord) -> Validated:
        return self.validate_page(self.context_of(record))

    def validate_rdflib(self, graphs: list[NamedGraph]) -> Validated:
        """A dataset's graphs are validated one by one, as pages are, so that none makes up for what another lacks."""
        findings: list[Finding] = []
        verdicts: defaultdict[str, list[Verdict]] = defaultdict(list)
        for number, (graph, _) in enumerate(graphs):
            report = self.validate_page(PageContext(graph, self.profile, today=self._today))
            where = f" (in the graph {printable(graph.name)})" if graph.name else ""
            findings += (
                replace(each, message=each.message + where, _details=details_of(each)._replace(graph_number=number))
                for each in report.findings
            )
            for feature in report.features:
                verdicts[feature.name] += feature.verdicts
        return Validated(findings, features_of(verdicts))

    def validate_page(self, page: PageContext) -> Validated:
        diagnostics, features = self._of_profile(page)
        if self._custom:
            diagnostics += _in_fixed_order(self._custom.diagnostics(page))
        findings = blame_templates(as_findings(diagnostics, page.source), page.source)
        return Validated(in_page_order(findings), features)

    def _of_profile(self, page: PageContext) -> tuple[list[Diagnostic], list[Feature]]:
        """The diagnostics of reading, then the default profile's, then those of any features."""
        read = page.record.written_diagnostics if page.record else ()
        if self.profile == NO_PROFILE:
            return list(filter(_is_about_unreadable, read)), []
        found = _in_fixed_order(schemaorg_diagnostics(page, self.catalogue, self._additions))
        if self.profile != RICH_RESULTS:
            return [*read, *once_for_each_text(found, page)], []
        features, diagnostics = validate_features(page, [*read, *found])
        of_default_profile = slice(len(read), len(read) + len(found))
        diagnostics[of_default_profile] = once_for_each_text(diagnostics[of_default_profile], page)
        return diagnostics, features

    def ready_features(self, record: PageRecord) -> frozenset[str]:
        """The names of the page's ready features, at less cost than `validate`."""
        if self.profile != RICH_RESULTS:
            return frozenset()
        page = self.context_of(record)
        found = schemaorg_diagnostics(page, self.catalogue, self._additions)
        return ready_features(page, [*record.written_diagnostics, *found])

    def for_shacl_report(self, findings: Sequence[Finding], page: PageRecord | list[NamedGraph]) -> Sequence[Finding]:
        """The findings, each with its results in the terms of `convert --skolemize`, or of rdflib's graphs."""
        if not findings:
            return findings
        if isinstance(page, PageRecord):
            pairs = [(NamedGraph(page.written, page.written_lasting_iris), NamedGraph(page.graph, page.lasting_iris))]
        else:
            pairs = [(graph, graph) for graph in page]
        restaters = [restater(written, converted, self._custom) for written, converted in pairs]
        return [restaters[details_of(finding).graph_number](finding) for finding in findings]

    def data_graph(self, record: PageRecord) -> str:
        """The graph that the shapes are run on, as Turtle."""
        page = self.context_of(record)
        triples = schemaorg_triples(page.view)
        if self.profile == RICH_RESULTS:
            triples += data_triples(page)
        return turtle_of(list(dict.fromkeys(triples)), "b")


def _custom_profile(
    shapes: list["RdfSource"], vocabularies: list["RdfSource"], options: ShapeOptions, profile: str
) -> "CustomProfile | None":
    """None without files of the user's. It loads pyshacl, which a page that has no data never needs."""
    if options.declared_profiles and not shapes:
        raise UsageError("declared profiles are looked for among your own shapes, but none are given")
    if not shapes and not vocabularies:
        return None
    from md2rdf.validation.custom.profile import CustomProfile

    return CustomProfile(shapes, vocabularies, options, alone=profile == NO_PROFILE)


def _is_about_unreadable(diagnostic: Diagnostic) -> bool:
    return diagnostic.rule.severity == "error" or diagnostic.rule in (REMOTE_CONTEXT, MARKUP_TOO_DEEP)


def _in_fixed_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """pyshacl gives its results in an order that varies from run to run."""
    return sorted(diagnostics, key=lambda each: (each.rule.code, each.message))
