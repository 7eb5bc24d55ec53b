"""Users' own shapes and vocabularies, ready to validate pages."""

from collections.abc import Iterable, Iterator

from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import Term, Triple
from md2rdf.validation.custom.additions import additions_in
from md2rdf.validation.custom.check_shapes import checked_triples, loaded, warnings_about
from md2rdf.validation.custom.data import CustomData
from md2rdf.validation.custom.declared_profiles import declared_profiles
from md2rdf.validation.custom.diagnostics import diagnostics_in
from md2rdf.validation.custom.files import RdfSource, read_files
from md2rdf.validation.custom.options import ShapeOptions
from md2rdf.validation.custom.vocabularies import TermCheck, vocabularies_in
from md2rdf.validation.rules.context import PageContext
from md2rdf.validation.shacl.index import ShapeIndex
from md2rdf.vocab.context import SCHEMA


class CustomProfile:
    """Holds the content of users' files, and not their paths, so that it can travel to a worker."""

    def __init__(
        self, shapes: Iterable[RdfSource], vocabularies: Iterable[RdfSource], options: ShapeOptions, *, alone: bool
    ) -> None:
        """`alone` says that no built-in profile checks Schema.org's terms."""
        shape_files, vocabulary_files = read_files(shapes, "shapes"), read_files(vocabularies, "vocabulary")
        known = vocabularies_in(vocabulary_files)
        self.additions = additions_in(vocabulary_files, known)
        self._known = known if alone else known._replace(namespaces=known.namespaces - {SCHEMA})
        self._options = options
        self._triples: tuple[Triple, ...] = ()
        if shape_files:
            self._triples = checked_triples(
                shape_files, options.ignored_terms, need_targets=not options.declared_profiles
            )
        self._data = CustomData(Graph.of_triples(self._triples), known.superclasses)
        self._warnings = list(warnings_about(shape_files, vocabulary_files))

    @property
    def index(self) -> ShapeIndex | None:
        """The shapes that the results refer to."""
        return loaded(self._triples).index if self._triples else None

    @property
    def respells(self) -> bool:
        """Whether the data's Schema.org namespace is rewritten to that of the shapes."""
        return not self._data.is_as_written

    def diagnostics(self, page: PageContext) -> Iterator[Diagnostic]:
        if self._known.namespaces:
            yield from TermCheck(self._known, page.graph).diagnostics()
        yield from self._warnings
        if not self._triples:
            return
        shapes, data, guards = loaded(self._triples), self._data.graph(page), self._data.guards
        chosen, unknown = declared_profiles(data, shapes.named) if self._options.declared_profiles else ({}, [])
        yield from unknown
        yield from self._run([each for each in shapes.with_targets if each not in guards], chosen, data, page)
        if guards:
            yield from self._run(guards, {}, self._data.official_graph(page), page)

    def _run(
        self, targeting: Iterable[Term], chosen: dict[Term, list[Term]], data: Graph, page: PageContext
    ) -> Iterator[Diagnostic]:
        shapes, triples = loaded(self._triples), [*data.triples, *self._data.class_tree(data)]
        outcome = shapes.run(targeting, triples, self._data.schemaorg, seconds=self._options.seconds, chosen=chosen)
        return diagnostics_in(outcome, shapes.index, data, is_clean=page.mode == "clean")
