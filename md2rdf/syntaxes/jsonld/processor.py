"""Expansion by PyLD, for every block that the fast path cannot read.

PyLD gives no positions, sorts keys, and rejects a whole document for one mistake, and it has no public hook to change
that. So its private steps are overridden, and its version is pinned. Each step gets one member at a time, in page
order, and its result keeps the path of its input.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from pyld import ContextResolver, iri_resolver, jsonld

from md2rdf.core.errors import LimitError, cause
from md2rdf.core.iris import STAND_IN_BASE
from md2rdf.core.languages import Inherited, is_well_formed
from md2rdf.core.wording import quote
from md2rdf.jsonrepair.model import JsonPath
from md2rdf.jsonrepair.strict import with_python_numbers
from md2rdf.syntaxes.jsonld import numbered
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.syntaxes.jsonld.context_loader import ContextLoader
from md2rdf.syntaxes.jsonld.contexts import with_vocab_meant
from md2rdf.syntaxes.jsonld.traced import TracedArray, TracedObject, TracedText, path_of, traced
from md2rdf.syntaxes.sink import Sink

_NO_NAMES = ("@value", "@list", "@set")
_LIKE_A_KEYWORD = re.compile("@[A-Za-z]+$")
_EXPANSIONS_OF_A_KEY = 4  # about how often PyLD expands each, so that the budget counts it once
_COST_OF_A_TERM = 200  # in characters of output that take as long
_COST_OF_A_COPY = 4
_UNDEFINED = {"@id": None, "reverse": False, "protected": False, "_prefix": False}


class ExpansionProblem(NamedTuple):
    path: JsonPath
    message: str


class _Processed(NamedTuple):
    context: Any
    sources: tuple[Any, Any]
    """The two inputs are kept alive, because their `id` is the cache key."""


class Processor(jsonld.JsonLdProcessor):  # type: ignore[misc]
    """Expands one value.

    In `w3c` mode the first mistake rejects the page; otherwise only the part that has it is skipped.
    """

    def __init__(self, value: Any, sink: Sink, block: Block, root: JsonPath) -> None:
        super().__init__(self._dropped)
        self._document = sink.document
        self._block = block
        self._base = sink.document.urls.parser_base or STAND_IN_BASE  # PyLD would supply an address of its own
        self._key = TracedText.at("", root)
        self._processed: dict[tuple[Any, ...], _Processed] = {}
        self.contexts = ContextLoader(value, sink, block)
        self.problems: list[ExpansionProblem] = []
        self.dropped_keys: list[TracedText] = []
        options = {
            "base": self._base,
            "documentLoader": self.contexts.load,
            # A cache of its own, because the built-in context is cut down to this block's words.
            "contextResolver": ContextResolver({}, self.contexts.load),
        }
        # In a list, because PyLD takes a bare string for an address to load.
        self.nodes: list[Any] = self.expand(TracedArray([traced(value, root)], root), options)
        self.contexts.report_indirect(root)

    @contextmanager
    def _skipping_on_error(self, path: JsonPath, part: str) -> Iterator[None]:
        try:
            yield
        except (LimitError, RecursionError, _InvalidJsonLdError):
            raise
        except Exception as error:  # on odd input PyLD also fails in ways of its own
            self._document.budget.spend(0)  # raises our limit error again if PyLD wrapped it in one of its own
            if isinstance(error, jsonld.JsonLdError):
                reason = error.args[0].removeprefix("Invalid JSON-LD syntax; ").rstrip(".")
            else:
                reason = f"the JSON-LD processor fails on it ({cause(error)})"
            if self._document.strict:
                raise _InvalidJsonLdError(ExpansionProblem(path, reason)) from error
            self.problems.append(ExpansionProblem(path, f"{reason}; {part} is skipped"))

    def expand(self, value: Any, options: dict[str, Any]) -> Any:
        try:
            return super().expand(value, options)
        except _InvalidJsonLdError as refused:
            path, reason = refused.args[0]
            raise self._block.markup_error(reason, self._block.position(path, False)) from refused

    def _expand(self, context: Any, name: str | None, element: Any, *rest: Any, **keywords: Any) -> Any:
        if not isinstance(element, TracedObject):
            expanded = super()._expand(context, name, element, *rest, **keywords)
            if expanded is None and element is not None and not self._document.strict:
                self.problems.append(
                    ExpansionProblem(path_of(element, None), "only objects can stand here; this value is skipped")
                )
            return expanded
        if self._is_numbered(element, context):
            numbered.report(element, element.path, self._block)
            members = [value for key, value in _map_entries(element) if key != "@context"]
            if "@context" not in element:
                return super()._expand(context, name, members, *rest, **keywords)
            element = TracedObject({"@context": element["@context"], "@graph": members}, element.path)
        with self._skipping_on_error(element.path, "this object"):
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
            named = [
                self._context_to_load(each, element.path) for each in (given if isinstance(given, list) else [given])
            ]
            element = {**element, "@context": named}
        return super()._prepare_nested_context(context, element, options)

    def _context_to_load(self, context: Any, node: JsonPath) -> Any:
        if self._document.strict and isinstance(context, dict) and "@context" in context:  # PyLD lets this pass
            raise _InvalidJsonLdError(ExpansionProblem(path_of(context, node), "keywords cannot be overridden"))
        if isinstance(context, TracedObject) and not self._document.strict:
            return self._with_vocab_meant(context)
        if not isinstance(context, str):
            return context
        return self.contexts.address(context, iri_resolver.resolve(str(context), self._base), node)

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
        if "@value" in meanings.values():  # a value object's members are only valid together
            self._key = next((key for key in element if not (meanings[key] or "@").startswith("@")), self._key)
            super()._expand_object(context, name, meaning, element, parent, *rest, **keywords)
            return
        for key, value in element.items():
            if meanings[key] is None and key not in context["mappings"]:
                self.dropped_keys.append(key)
            for each in self._types(value, context) if meanings[key] == "@type" else [value]:
                self._key = key
                with self._skipping_on_error(path_of(each, path_of(key, None)), f"this value of {quote(key)}"):
                    super()._expand_object(context, name, meaning, {key: each}, parent, *rest, **keywords)

    def _types(self, value: Any, context: Any) -> list[Any]:
        """The values of `@type`, to be expanded one at a time so that a bad one does not lose the others."""
        if self._document.strict:
            return [value]
        if isinstance(value, TracedObject) and numbered.is_numbered(value):
            numbered.report(value, value.path, self._block)
            value = [each for _, each in _map_entries(value)]
        return [each for each in (value if isinstance(value, list) else [value]) if self._names_a_type(each, context)]

    def _names_a_type(self, value: Any, context: Any) -> bool:
        if not isinstance(value, TracedText):
            return value is not None
        if not value:
            self.problems.append(ExpansionProblem(value.path, "this type is empty, and is ignored"))
            return False
        # Under a missing context, PyLD would take an undefined type for a URL relative to the page.
        return ":" in (self._expand_iri(context, value, vocab=True) or ":") or not self._lacks_context(value.path)

    def _lacks_context(self, path: JsonPath) -> bool:
        return self.contexts.origin(path).lacks_context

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
        for key, value in _map_entries(members):
            with self._skipping_on_error(key.path, "this value"):
                expanded += super()._expand_language_map(context, {key: value}, direction)
        return expanded

    def _expand_index_map(self, context: Any, name: Any, members: Any, *rest: Any) -> list[Any]:
        expanded = []
        for key, value in _map_entries(members):
            with self._skipping_on_error(key.path, "this value"):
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
        with self._skipping_on_error(path_of(local[term], path_of(term, self._key.path)), f"the term {quote(term)}"):
            super()._create_term_definition(context, local, term, defined, *rest, **keywords)
            return
        context["mappings"][term] = earlier if earlier and earlier.get("protected") else _UNDEFINED
        defined[term] = True


class _InvalidJsonLdError(Exception):
    """Carries an `ExpansionProblem` out through PyLD's frames, in `w3c` mode."""


def _map_entries(node: TracedObject) -> Iterator[tuple[Any, Any]]:
    """The members of a language map, an index map or a numbered list. Their keys are marked as not being properties."""
    for key, value in node.items():
        if isinstance(key, TracedText):
            key.is_name = False
        yield key, value


def _is_reserved(term: str, definition: Any) -> bool:
    """Whether a term or its definition looks like a keyword where none is allowed. The standard ignores such a term."""
    if _LIKE_A_KEYWORD.match(term):
        return term not in jsonld.KEYWORDS
    if isinstance(definition, dict) and "@reverse" in definition:
        return _LIKE_A_KEYWORD.match(str(definition["@reverse"])) is not None
    meaning = str(definition.get("@id") if isinstance(definition, dict) else definition)
    return _LIKE_A_KEYWORD.match(meaning) is not None and meaning not in jsonld.KEYWORDS


def canonical_json(value: Any) -> str:
    """The value in the canonical JSON of RFC 8785."""
    text: str = jsonld.canonicalize(with_python_numbers(value)).decode()
    return text
