"""Splits a page into the small questions that the shapes put, and has pyshacl answer those that are new.

A question holds all that one shape can see of one focus node, with the node's name left out where it cannot matter.
So "may a Recipe have a cookTime?" is one question on every page, and its answer follows from the question alone.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement, Term, Triple
from md2rdf.validation import names
from md2rdf.validation.engine import Result, data_graph_of
from md2rdf.validation.memory import Memory
from md2rdf.validation.schemaorg.data import DataGraph, hierarchy
from md2rdf.validation.schemaorg.items import Item
from md2rdf.validation.schemaorg.shapes import Shape, Target, default_shapes
from md2rdf.validation.schemaorg.uses import Use, sound_uses, use_of
from md2rdf.vocab.context import SCHEMA

_REMEMBERED = 20_000
_LONGEST_REMEMBERED = 300
_SOME_NODE = names.NODE + "0"

_Properties: TypeAlias = tuple[tuple[str, Term], ...]
_Asker: TypeAlias = tuple[Term, Item, str, Statement]
"""A focus node, and the statement that made it a target."""


class Question(NamedTuple):
    shape: Shape
    focus: Term
    properties: _Properties = ()


class Violation(NamedTuple):
    shape: Shape
    result: Result
    item: Item
    predicate: str
    statement: Statement
    """The one that made the result's focus node a target of the shape."""


def _is_small(question: Question) -> bool:
    terms = [question.focus, *(value for _, value in question.properties)]
    return sum(len(term.text if isinstance(term, Literal) else str(term)) for term in terms) <= _LONGEST_REMEMBERED


memory: Memory[Question, tuple[Result, ...]] = Memory(_REMEMBERED, _is_small)


def violations(data: DataGraph) -> list[Violation]:
    questionnaire = _Questionnaire(data)
    askers = questionnaire.askers
    found = [
        Violation(question.shape, result._replace(focus=focus), item, predicate, statement)
        for question, results in memory.answers(askers, _answers).items()
        for result in results
        for focus, item, predicate, statement in askers[question]
    ]
    faulted = {id(violation.statement) for violation in found}
    sound_uses.add_all(use for use, statement in questionnaire.new_uses.items() if id(statement) not in faulted)
    return found


def forget() -> None:
    memory.clear()
    sound_uses.clear()


class _Questionnaire:
    def __init__(self, data: DataGraph) -> None:
        self.askers: defaultdict[Question, list[_Asker]] = defaultdict(list)
        self.new_uses: dict[Use, Statement] = {}
        self._data = data
        self._shapes = default_shapes()
        self._seen: dict[tuple[Item, tuple[str, ...]], _Properties] = {}
        self._by_remark: defaultdict[Triple, list[_Asker]] = defaultdict(list)
        for item in data.items.values():
            for predicate, statements in item.properties.items():
                self._add(item, predicate, statements)
        for remark, askers in self._by_remark.items():
            for question in self._about_remark(*remark):
                self.askers[question] += askers

    def _add(self, item: Item, predicate: str, statements: list[Statement]) -> None:
        targets = self._shapes.of_property(predicate)
        for statement in statements:
            use = use_of(item, predicate, statement, self._data)
            if use in sound_uses:
                if targets.beyond_types:
                    self._add_questions(item, predicate, statement, targets.beyond_types)
                continue
            if use:
                self.new_uses[use] = statement
            for remark in self._data.remarks(predicate, statement):
                self._by_remark[remark].append((remark[0], item, predicate, statement))
            if self._data.triple(item, predicate, statement)[1] == names.EMPTY_ON:
                self._by_remark[predicate, names.EMPTY_ON, _SOME_NODE].append((predicate, item, predicate, statement))
            else:
                self._add_questions(item, predicate, statement, targets.all)

    def _add_questions(self, item: Item, predicate: str, statement: Statement, targets: Iterable[Target]) -> None:
        for shape, is_of_subject in targets:
            focus = item.iri if is_of_subject else self._data.value(statement)
            if question := self._about(shape, focus, item if is_of_subject else self._data.item(statement.object)):
                self.askers[question].append((focus, item, predicate, statement))

    def _about(self, shape: Shape, focus: Term, item: Item | None) -> Question | None:
        """None where the shape would see nothing that it could fault."""
        if not shape.reads:
            return Question(shape, _SOME_NODE if item and isinstance(item.node, int) else focus)
        properties = self._properties(item, shape.reads) if item else ()
        return Question(shape, _SOME_NODE, properties) if shape.can_fault(properties) else None

    def _properties(self, item: Item, predicates: tuple[str, ...]) -> _Properties:
        properties = self._seen.get((item, predicates))
        if properties is None:
            properties = self._seen[item, predicates] = tuple(
                (predicate, _SOME_NODE if predicate == names.CHECKED else value)
                for predicate in predicates
                for value in item.helper_values(predicate)
            )
        return properties

    def _about_remark(self, term: Node, relation: str, value: Term) -> list[Question]:
        shapes = [*self._shapes.of_subjects(relation)]
        shapes += [shape for shape in self._shapes.of_node(term) if relation in shape.reads]
        return [
            Question(shape, _SOME_NODE, ((relation, value),)) if shape.reads else Question(shape, term)
            for shape in shapes
        ]


def _answers(questions: list[Question]) -> list[tuple[Result, ...]]:
    """Each question becomes a focus node of one small data graph, and each shape runs once."""
    triples: list[Triple] = []
    focuses: defaultdict[Shape, dict[Term, Question]] = defaultdict(dict)
    for number, question in enumerate(questions, 1):
        node = f"{names.NODE}{number}"
        focuses[question.shape][node if question.shape.reads else question.focus] = question
        triples += [
            (node, predicate, node if predicate == names.CHECKED else value) for predicate, value in question.properties
        ]
    triples += hierarchy([str(kind).removeprefix(SCHEMA) for _, predicate, kind in triples if predicate == RDF_TYPE])
    terms = {value for _, _, value in triples}
    triples += [link for shape in focuses for link in shape.unions if link[0] in terms]

    graph = data_graph_of(triples)
    answers: dict[Question, tuple[Result, ...]] = dict.fromkeys(questions, ())
    for shape, asked in focuses.items():
        for result in shape.compiled.results(graph, asked):
            answers[asked[result.focus]] += (result,)
    return list(answers.values())
