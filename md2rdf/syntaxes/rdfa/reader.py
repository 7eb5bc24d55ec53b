"""The processing sequence, by its step numbers: https://www.w3.org/TR/rdfa-core/#s_sequence

With the rules that https://www.w3.org/TR/html-rdfa/#additional-rdfa-processing-rules adds.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from md2rdf.core import iris
from md2rdf.core.rules.jsonld import UNDEFINED_TERM
from md2rdf.core.wording import quote
from md2rdf.html.locations import Location, Part, in_tag
from md2rdf.html.tree import Element
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term
from md2rdf.syntaxes.rdfa.attributes import Predicate, RdfaAttributes, RdfaScope
from md2rdf.syntaxes.rdfa.names import RDFA, XHTML_VOCABULARY, term_iri
from md2rdf.syntaxes.rdfa.selection import RelevantElements
from md2rdf.syntaxes.sink import Sink

_ACTIVE = frozenset("about href property rel resource rev role src typeof vocab".split())

_List: TypeAlias = list[tuple[Term, Location]]

_COPY = RDFA + "copy"
_PATTERN = RDFA + "Pattern"


class _IncompleteTriple(NamedTuple):
    """A triple that waits for a descendant to give its other end."""

    predicate: Predicate
    reverse: bool = False
    into: _List | None = None


class _EvaluationContext(NamedTuple):
    parent_subject: Node
    parent_object: Node
    incomplete: Sequence[_IncompleteTriple]
    lists: dict[str, _List]


class _Resources(NamedTuple):
    subject: Node
    object: Term | None = None
    typed: Node | None = None
    skip: bool = False


def read(sink: Sink) -> None:
    selection = RelevantElements(sink.document)
    if not selection.is_empty:
        start, page = len(sink.statements), sink.page_node()
        _RdfaReader(sink, selection).visit(
            sink.document.tree.root, RdfaScope(), _EvaluationContext(page, page, (), {}), 1
        )
        _copy_patterns(sink, start)


class _RdfaReader:
    def __init__(self, sink: Sink, selection: RelevantElements) -> None:
        self._sink = sink
        self._document = sink.document
        self._selection = selection

    def visit(self, element: Element, scope: RdfaScope, context: _EvaluationContext, depth: int) -> None:
        self._document.check_depth(element, depth)
        given = self._document.tree.attributes(element)
        scope = scope.inside(element, given, self._document)
        if _ACTIVE.isdisjoint(given):  # at the root too: the first context has the page as its subject and object
            inner = context if depth > 1 else context._replace(lists={})
        else:
            inner = self._add_statements(RdfaAttributes(element, given, scope, self._sink), context, is_root=depth == 1)
        # Any descendant can complete a waiting triple, so then none can be passed over.
        children = self._document.tree.content(element) if inner.incomplete else self._selection.children.get(element)
        for child in children or ():  # step 13
            if not isinstance(child, str):
                self.visit(child, scope, inner, depth + 1)
        if inner.lists is not context.lists:  # step 14
            for predicate, members in inner.lists.items():
                head = self._sink.add_list(members)
                self._add(inner.parent_subject, predicate, head, in_tag(element.position, syntax="rdfa"))

    def _add_statements(
        self, attributes: RdfaAttributes, context: _EvaluationContext, *, is_root: bool
    ) -> _EvaluationContext:
        """Steps 5 to 12. Returns the context for the children."""
        given = attributes.given
        if "vocab" in given and attributes.scope.vocabulary:
            self._add(
                self._sink.page_node(),
                RDFA + "usesVocabulary",
                attributes.scope.vocabulary,
                attributes.location("vocab"),
            )
        if "role" in given and self._document.strict:
            self._add_roles(attributes)
        forward, backward = attributes.links("rel"), attributes.links("rev")
        has_links = forward is not None or backward is not None
        target, written = attributes.target()
        subject, linked, typed, skip = self._resources(attributes, target, context, has_links, is_root)
        if skip:
            return context
        if typed is not None:  # step 7
            for kind, location in attributes.types():
                self._add(typed, RDF_TYPE, kind, location)
        lists = {} if is_root or subject != context.parent_object else context.lists  # step 8
        waiting = [
            *(
                _IncompleteTriple(name, False, lists.setdefault(name.iri, []) if "inlist" in given else None)
                for name in forward or ()
            ),
            *(_IncompleteTriple(name, True) for name in backward or ()),
        ]
        if linked is not None:  # step 9
            self._complete(waiting, subject, linked, attributes, written)
            waiting = []
        elif waiting:  # step 10
            linked = self._sink.blank()
        if "property" in given:
            is_resource = not has_links and "content" not in given and "datetime" not in given
            fallback = typed if "about" not in given and "content" not in given else None
            if isinstance(target, Literal) and fallback is not None and not is_root:
                target = fallback  # a link with no known base, which typeof has made a node
            self._add_properties(attributes, subject, (target if is_resource else None) or fallback, written, lists)
        self._complete(context.incomplete, context.parent_subject, subject, attributes)  # step 12
        return _EvaluationContext(subject, subject if linked is None else self._node(linked), waiting, lists)

    def _resources(
        self,
        attributes: RdfaAttributes,
        target: Term | None,
        context: _EvaluationContext,
        has_links: bool,
        is_root: bool,
    ) -> _Resources:
        given = attributes.given
        about, has_type = attributes.resource("about"), "typeof" in given
        if has_links or ("property" in given and "content" not in given and "datatype" not in given):  # steps 6, 5.1
            if about is None and is_root:
                about = self._sink.page_node()
            if about is not None:
                return _Resources(about, target if has_links else None, about if has_type else None)
            if not has_type:
                return _Resources(context.parent_object, target if has_links else None)
            typed = self._sink.blank() if target is None else self._node(target)
            return _Resources(context.parent_object, typed, typed)
        subject = about if about is not None or target is None else self._node(target)  # step 5.2
        if subject is None and (is_root or attributes.element.tag in ("head", "body")):
            subject = context.parent_object
        if subject is None and has_type:
            subject = self._sink.blank()
        if subject is None:
            return _Resources(context.parent_object, skip="property" not in given)
        return _Resources(subject, None, subject if has_type else None)

    def _add_properties(
        self,
        attributes: RdfaAttributes,
        subject: Node,
        value: Term | None,
        written: str | None,
        lists: dict[str, _List],
    ) -> None:
        """Step 11. `value` is the resource that stands as the value, unless a datatype asks for a literal."""
        element = attributes.element
        predicates = []
        for name in attributes.names("property"):
            if self._selection.is_open_graph(name, element):
                continue
            if iri := attributes.iri(name):
                predicates.append(Predicate(iri, Part("property", name)))
            # outside any item, `property` is seldom meant as RDFa
            elif isinstance(subject, int) and subject != self._sink.page_node():
                message = f"the property {quote(name)} is ignored, because nothing says that it is Schema.org's"
                hint = 'add vocab="https://schema.org/" to the element that has typeof'
                self._document.diagnostics.report(
                    UNDEFINED_TERM, attributes.location("property", name), message, hint=hint
                )
        if not predicates:
            return
        part = attributes.first_of("resource", "href", "src")
        if value is None or "datatype" in attributes.given:
            value, written = attributes.literal()
            part = attributes.first_of("content", "datetime") or Part()
        elif isinstance(value, Literal) and written is not None and part:
            self._document.urls.report_unresolved(written, attributes.location(part.attribute))
        for predicate in predicates:
            location = attributes.statement_location(predicate.part, part, value)
            if "inlist" in attributes.given:
                lists.setdefault(predicate.iri, []).append((value, location))
            else:
                self._add(subject, predicate.iri, value, location, written)

    def _complete(
        self,
        waiting: Sequence[_IncompleteTriple],
        near: Node,
        far: Term,
        attributes: RdfaAttributes,
        written: str | None = None,
    ) -> None:
        for predicate, reverse, into in waiting:
            location = attributes.statement_location(
                predicate.part, attributes.first_of("resource", "href", "src"), far
            )
            if into is not None:
                self._document.budget.spend(len(predicate.iri))
                into.append((far, location))
            elif reverse:
                self._add(self._node(far), predicate.iri, near, location)
            else:
                self._add(near, predicate.iri, far, location, written)

    def _add_roles(self, attributes: RdfaAttributes) -> None:
        """https://www.w3.org/TR/role-attribute/#using-role-in-conjunction-with-rdfa"""
        id = attributes.given.get("id")
        subject = (id and self._document.urls.resolve("#" + iris.escape(id))) or self._sink.blank()
        for name in attributes.names("role"):
            if role := attributes.iri(name) if ":" in name else term_iri(name, XHTML_VOCABULARY):
                self._add(subject, XHTML_VOCABULARY + "role", role, attributes.location("role", name))

    def _node(self, term: Term) -> Node:
        if not isinstance(term, Literal):
            return term
        return self._document.urls.resolve_id(term.text) or self._sink.unresolved(term.text)

    def _add(self, subject: Node, predicate: str, value: Term, location: Location, written: str | None = None) -> None:
        self._sink.add(subject, predicate, value, location.origin, location.address, written)


def _copy_patterns(sink: Sink, start: int) -> None:
    """Replaces each `rdfa:copy` in the statements from `start` on with the properties of its pattern.

    See https://www.w3.org/TR/html-rdfa/#property-copying.
    """
    statements = sink.statements[start:]
    if all(each.predicate != _COPY for each in statements):
        return
    patterns: dict[Term, list[Statement]] = {each.subject: [] for each in statements if _declares_pattern(each)}
    used = {each.object for each in statements if each.predicate == _COPY and each.object in patterns}
    if not used:
        return
    for each in statements:
        if each.subject in used and not _declares_pattern(each):
            patterns[each.subject].append(each)
    del sink.statements[start:]
    for statement in statements:
        pending, copied = [] if statement.subject in used else [statement], set()
        while pending:
            each = pending.pop()
            if each.predicate != _COPY or each.object not in used:
                sink.add(statement.subject, *each[1:])
            elif each.object not in copied:
                copied.add(each.object)
                sink.document.budget.spend(len(patterns[each.object]) * len(_COPY))
                pending += reversed(patterns[each.object])


def _declares_pattern(statement: Statement) -> bool:
    return statement.predicate == RDF_TYPE and statement.object == _PATTERN
