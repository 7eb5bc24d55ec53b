"""Expansion by PyLD, for every block that the fast path does not know. No other module knows PyLD.

PyLD gives no places, sorts keys, and fails a whole document for one fault. So its steps are wrapped: each gets one
member at a time, in page order, and what it makes keeps the path of what it was made from.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from pyld import ContextResolver, iri_resolver, jsonld

from md2rdf.core.errors import LimitError, cause
from md2rdf.core.findings import quote
from md2rdf.core.iris import STAND_IN_BASE
from md2rdf.core.languages import Inherited, is_well_formed
from md2rdf.syntaxes.jsonld import numbered
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.contexts import with_vocab_meant
from md2rdf.syntaxes.jsonld.literals import ordinary
from md2rdf.syntaxes.jsonld.scopes import Scopes
from md2rdf.syntaxes.jsonld.spots import Path
from md2rdf.syntaxes.jsonld.traced import TracedArray, TracedObject, TracedText, path_of, traced
from md2rdf.syntaxes.sink import Sink

_NO_NAMES = ("@value", "@list", "@set")
_LIKE_A_KEYWORD = re.compile("@[A-Za-z]+$")
_EXPANSIONS_OF_A_KEY = 4  # about how often PyLD expands each, so that the budget counts it once
_COST_OF_A_TERM = 200  # in characters of output that take as long
_COST_OF_A_COPY = 4
_UNDEFINED = {"@id": None, "reverse": False, "protected": False, "_prefix": False}


class Fault(NamedTuple):
    path: Path
    message: str


class _Processed(NamedTuple):
    context: Any
    sources: tuple[Any, Any]
    """Kept alive, because their ids are the key."""


class Processor(jsonld.JsonLdProcessor):  # type: ignore[misc]
    """Expands one value. In `w3c` mode the first fault refuses the page; otherwise each costs only its own part."""

    def __init__(self, value: Any, sink: Sink, block: Block, root: Path) -> None:
        super().__init__(self._dropped)
        self._document = sink.document
        self._block = block
        self._base = sink.document.urls.parser_base or STAND_IN_BASE  # PyLD would supply an address of its own
        self._key = TracedText.at("", root)
        self._processed: dict[tuple[Any, ...], _Processed] = {}
        self.scopes = Scopes(value, sink, block)
        self.faults: list[Fault] = []
        self.dropped_keys: list[TracedText] = []
        options = {
            "base": self._base,
            "documentLoader": self.scopes.load,
            # A cache of its own, because the built-in context is cut down to this block's words.
            "contextResolver": ContextResolver({}, self.scopes.load),
        }
        # In a list, because PyLD takes a bare string for an address to load.
        self.nodes: list[Any] = self.expand(TracedArray([traced(value, root)], root), options)
        self.scopes.report_indirect(root)

    @contextmanager
    def _costing_only(self, path: Path, part: str) -> Iterator[None]:
        try:
            yield
        except (LimitError, RecursionError, _RefusedError):
            raise
        except Exception as error:  # on odd input PyLD also fails in ways of its own
            self._document.budget.spend(0)  # it wraps the errors of nested contexts, ours among them
            if isinstance(error, jsonld.JsonLdError):
                reason = error.args[0].removeprefix("Invalid JSON-LD syntax; ").rstrip(".")
            else:
                reason = f"the JSON-LD processor fails on it ({cause(error)})"
            if self._document.strict:
                raise _RefusedError(Fault(path, reason)) from error
            self.faults.append(Fault(path, f"{reason}; {part} is skipped"))

    def expand(self, value: Any, options: dict[str, Any]) -> Any:
        try:
            return super().expand(value, options)
        except _RefusedError as refused:
            path, reason = refused.args[0]
            raise self._block.refusal(reason, self._block.position(path, False)) from refused

    def _expand(self, context: Any, name: str | None, element: Any, *rest: Any, **keywords: Any) -> Any:
        if not isinstance(element, TracedObject):
            expanded = super()._expand(context, name, element, *rest, **keywords)
            if expanded is None and element is not None and not self._document.strict:
                self.faults.append(Fault(path_of(element, None), "only objects can stand here; this value is skipped"))
            return expanded
        if self._is_numbered(element, context):
            numbered.report(element, element.path, self._block)
            members = [value for key, value in _unnamed(element) if key != "@context"]
            if "@context" not in element:
                return super()._expand(context, name, members, *rest, **keywords)
            element = TracedObject({"@context": element["@context"], "@graph": members}, element.path)
        with self._costing_only(element.path, "this object"):
            expanded = super()._expand(context, name, element, *rest, **keywords)
            return TracedObject(expanded, element.path) if type(expanded) is dict else expanded
        return None

    def _is_numbered(self, node: TracedObject, context: Any) -> bool:
        if self._document.strict or any(key in context["mappings"] for key in node):
            return False
        return numbered.is_numbered_graph(node) if "@context" in node else numbered.is_numbered(node)

    def _prepare_nested_context(self, context: Any, element: Any, options: dict[str, Any]) -> Any:
        if "@context" in element:
            given = element["@context"]
            named = [self._addressed(each, element.path) for each in (given if isinstance(given, list) else [given])]
            element = {**element, "@context": named}
        return super()._prepare_nested_context(context, element, options)

    def _addressed(self, context: Any, node: Path) -> Any:
        if self._document.strict and isinstance(context, dict) and "@context" in context:  # PyLD lets this pass
            raise _RefusedError(Fault(path_of(context, node), "keywords cannot be overridden"))
        if isinstance(context, TracedObject) and not self._document.strict:
            return self._with_vocab_meant(context)
        if not isinstance(context, str):
            return context
        return self.scopes.address(context, iri_resolver.resolve(str(context), self._base), node)

    def _with_vocab_meant(self, context: TracedObject) -> TracedObject:
        meant = with_vocab_meant(context, context.path, self._block)
        return context if meant is context else TracedObject(meant, context.path)

    def _expand_object(
        self, context: Any, name: Any, meaning: Any, element: Any, parent: Any, *rest: Any, **keywords: Any
    ) -> None:
        meanings = {key: self._expand_iri(context, key, vocab=True) for key in element}
        for key in element:
            if meanings[key] in _NO_NAMES:
                key.is_name = False
        if "@value" in meanings.values():  # its members are judged together
            self._key = next((key for key in element if not (meanings[key] or "@").startswith("@")), self._key)
            super()._expand_object(context, name, meaning, element, parent, *rest, **keywords)
            return
        for key, value in element.items():
            if meanings[key] is None and key not in context["mappings"]:
                self.dropped_keys.append(key)
            for each in self._types(value, context) if meanings[key] == "@type" else [value]:
                self._key = key
                with self._costing_only(path_of(each, path_of(key, None)), f"this value of {quote(key)}"):
                    super()._expand_object(context, name, meaning, {key: each}, parent, *rest, **keywords)

    def _types(self, value: Any, context: Any) -> list[Any]:
        """One at a time, so that a bad one costs only itself."""
        if self._document.strict:
            return [value]
        if isinstance(value, TracedObject) and numbered.is_numbered(value):
            numbered.report(value, value.path, self._block)
            value = [each for _, each in _unnamed(value)]
        return [each for each in (value if isinstance(value, list) else [value]) if self._names_a_type(each, context)]

    def _names_a_type(self, value: Any, context: Any) -> bool:
        if not isinstance(value, TracedText):
            return value is not None
        if not value:
            self.faults.append(Fault(value.path, "this type is empty, and is ignored"))
            return False
        # A term of a context that we lack would be taken for a URL relative to the page.
        return ":" in (self._expand_iri(context, value, vocab=True) or ":") or not self._lacks_context(value.path)

    def _lacks_context(self, path: Path) -> bool:
        return self.scopes.origin(path).lacks_context

    def _dropped(self, meaning: str | None) -> None:
        if meaning is not None:  # None: the context maps it to null on purpose
            self.dropped_keys.append(self._key)

    def _expand_value(self, context: Any, name: Any, value: Any, options: dict[str, Any]) -> Any:
        expanded = super()._expand_value(context, name, value, options)
        tag = expanded.get("@language") if isinstance(expanded, dict) else None
        if tag and tag == context.get("@language") and is_well_formed(tag):
            expanded["@language"] = Inherited(tag)
        return expanded

    def _expand_language_map(self, context: Any, members: Any, direction: Any) -> list[Any]:
        expanded = []
        for key, value in _unnamed(members):
            with self._costing_only(key.path, "this value"):
                expanded += super()._expand_language_map(context, {key: value}, direction)
        return expanded

    def _expand_index_map(self, context: Any, name: Any, members: Any, *rest: Any) -> list[Any]:
        expanded = []
        for key, value in _unnamed(members):
            with self._costing_only(key.path, "this value"):
                expanded += super()._expand_index_map(context, name, {key: value}, *rest)
        return expanded

    def _expand_iri(self, context: Any, value: Any, *rest: Any, **keywords: Any) -> Any:
        iri = super()._expand_iri(context, value, *rest, **keywords)
        if iri is value or not isinstance(iri, str):
            return iri
        self._document.budget.spend(len(iri) // _EXPANSIONS_OF_A_KEY)
        return TracedText.at(iri, value.path) if isinstance(value, TracedText) else iri

    def _process_context(self, context: Any, local: Any, options: dict[str, Any], **how: Any) -> Any:
        """A scoped context applies again at each use of its term, and PyLD would read it whole each time."""
        if "cycles" in how:
            return super()._process_context(context, local, options, **how)
        key = (id(context), id(local), *how.items())
        if key not in self._processed:
            result = super()._process_context(context, local, options, **how)
            self._processed[key] = _Processed(result, (context, local))
        return self._processed[key].context

    def _clone_active_context(self, context: Any) -> Any:
        # Each nested or scoped context copies all the terms in force, which grows with the square of a block's size.
        self._document.budget.spend(len(context["mappings"]) * _COST_OF_A_COPY)
        return super()._clone_active_context(context)

    def _create_term_definition(
        self, context: Any, local: Any, term: str, defined: Any, *rest: Any, **keywords: Any
    ) -> None:
        self._document.budget.spend(_COST_OF_A_TERM)
        if _is_reserved(term, local[term]):
            return  # as the standard says; PyLD would also warn, and silencing that is not safe on threads
        if self._document.strict or term.startswith("@"):
            super()._create_term_definition(context, local, term, defined, *rest, **keywords)
            return
        earlier = context["mappings"].get(term)
        with self._costing_only(path_of(local[term], path_of(term, self._key.path)), f"the term {quote(term)}"):
            super()._create_term_definition(context, local, term, defined, *rest, **keywords)
            return
        context["mappings"][term] = earlier if earlier and earlier.get("protected") else _UNDEFINED
        defined[term] = True


class _RefusedError(Exception):
    """Carries a fault out through PyLD's frames."""


def _unnamed(node: TracedObject) -> Iterator[tuple[Any, Any]]:
    """The members of a map, whose keys are no properties."""
    for key, value in node.items():
        if isinstance(key, TracedText):
            key.is_name = False
        yield key, value


def _is_reserved(term: str, definition: Any) -> bool:
    """Whether the term, or what it is to mean, has the form of a keyword where none can stand."""
    if _LIKE_A_KEYWORD.match(term):
        return term not in jsonld.KEYWORDS
    if isinstance(definition, dict) and "@reverse" in definition:
        return _LIKE_A_KEYWORD.match(str(definition["@reverse"])) is not None
    meaning = str(definition.get("@id") if isinstance(definition, dict) else definition)
    return _LIKE_A_KEYWORD.match(meaning) is not None and meaning not in jsonld.KEYWORDS


def canonical_json(value: Any) -> str:
    """As RFC 8785 writes it."""
    text: str = jsonld.canonicalize(ordinary(value)).decode()
    return text
