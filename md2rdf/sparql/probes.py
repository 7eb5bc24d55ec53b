"""Notes on a query that only the data can justify. Each has a small query of its own, which looks for the evidence.

A probe runs on the same graphs as the user's query, so a query that is right for this data gets no note.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from md2rdf.core.grouping import grouped
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.sparql.class_tree import SUBCLASS_OF
from md2rdf.sparql.comparisons import rewrite_comparisons
from md2rdf.sparql.hints import MAX_HINTS, as_written
from md2rdf.sparql.syntax.grammar import serialize
from md2rdf.sparql.syntax.limits import is_small
from md2rdf.sparql.syntax.patterns import PatternBlock, TriplePattern, blocks_in, variables_in
from md2rdf.sparql.syntax.tokens import Kind, Token, verbatim
from md2rdf.sparql.syntax.tree import Group, Item, Role, split, tokens_in
from md2rdf.values.spelling import squashed
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP, term_name
from md2rdf.vocab.schemaorg import vocabulary

FOUND = "?md2rdf_found"
_TYPE_VERBS = ("A", f"<{RDF_TYPE}>")
_SUBTYPES_NAMED = 3
_THINGS_OF_A_SUBTYPE, _ROWS_OF_A_STEP, _MOST_JOINED = 100, 1000, 10
_GTIN_LENGTHS = (14, 13, 12, 8)  # the linked graph has 14 digits, so that form is offered first
_NO_BRACKET = Token(Kind.PUNCTUATION, "", 0, 0)


class Probe(NamedTuple):
    sparql: str
    """A SELECT with at most one column. The note is given if it has any row."""
    note: str
    ending: str = ""
    """What the rows hold is listed between `note` and this."""
    is_sparql: bool = False
    """Whether the rows hold our own SPARQL, to be shown as it is, and not values from pages."""


class _Sought(NamedTuple):
    """A value that the query asks of a property or a path, in a pattern or by a comparison."""

    verb: list[Item]
    value: Item


def probes_for(query: Group, text: str) -> list[Probe]:
    """Call it before the query is rewritten. `text` is the query as the user wrote it."""
    blocks = list(blocks_in(query))
    sought = _sought_values(query, blocks)
    kinds = _subtype_probes(query, blocks, text), _term_as_text_probes(query, sought, text), _gtin_probes(sought, text)
    return [probe for probes in kinds for probe in islice(probes, MAX_HINTS)]


def _subtype_probes(query: Group, blocks: list[PatternBlock], text: str) -> Iterator[Probe]:
    """For `?x a schema:Article`, looks for a thing that would match but for being, say, only a BlogPosting."""
    triples = [(block, triple) for block in blocks for triple in block.triples]
    named = {token.text for token in query.tokens() if token.kind is Kind.IRI}
    with_subtypes = {triple.value[0].text for _, triple in triples if _uses_class_tree(triple)}
    # A probe that repeats the patterns of a large query could take as long to plan.
    uses = Counter(variables_in([query])) if is_small(query) else None
    for block, triple in triples:
        wanted = triple.value[0]
        if not _is_type_verb(triple.verb) or not isinstance(wanted, Token) or wanted.text in with_subtypes:
            continue
        if not (name := _term_name(wanted)):
            continue
        subtypes = [wanted.text.replace(name, each) for each in vocabulary().descendants(name) if each != name]
        if not (passed_over := [each for each in subtypes if each not in named]):
            continue
        matched = [wanted.text, *(each for each in subtypes if each in named)]
        typed = _with_value(triple, FOUND)
        others, conditions = _context(triple, block, uses) if uses is not None else ([], [])
        conditions += [f"FILTER NOT EXISTS {{ {_with_value(triple, each).sparql()} }}" for each in matched]
        written = as_written(wanted, text)
        yield Probe(
            f"SELECT DISTINCT {FOUND} {{ {_sample(typed, passed_over, others)} {' '.join(conditions)} }} "
            f"LIMIT {_SUBTYPES_NAMED}",
            f"`a {written}` passes over things of its subtypes, such as ",
            f"; to match those too, write `a/rdfs:subClassOf* {written}`",
        )


def _term_name(item: Item) -> str | None:
    return term_name(item.iri) if isinstance(item, Token) and item.kind is Kind.IRI else None


def _is_type_verb(verb: list[Item]) -> bool:
    """`a`, also as the last step of a path."""
    texts = [item.text for item in verb]
    return texts[-1] in _TYPE_VERBS and texts[-2:-1] in ([], ["/"]) and "|" not in texts


def _uses_class_tree(triple: TriplePattern) -> bool:
    return any(token.text == SUBCLASS_OF for token in tokens_in(triple.verb))


def _with_value(triple: TriplePattern, text: str) -> TriplePattern:
    return triple._replace(value=[verbatim(text)])


def _context(
    start: TriplePattern, block: PatternBlock | None, uses: Counter[str]
) -> tuple[list[TriplePattern], list[str]]:
    """The patterns in and around this block that variables join to `start`, and the conditions on them alone."""
    triples: list[TriplePattern] = []
    conditions: list[list[Item]] = []
    while block:
        triples += [each for each in block.triples if each is not start and not _uses_class_tree(each)]
        conditions += block.conditions
        block = block.outer
    joined = list(islice(_in_join_order(start, triples), _MOST_JOINED))
    bound = {name for triple in joined for name in variables_in(*triple)}
    kept = []
    for condition in conditions:
        shared = {name for name, count in Counter(variables_in(condition)).items() if count < uses[name]}
        # An EXISTS may hold the pattern that is being probed, and would then rule out every subtype.
        if shared and shared <= bound and start.value[0] not in tokens_in(condition):
            copy = Group(Role.PATTERN, _NO_BRACKET, _NO_BRACKET, condition).copy()
            rewrite_comparisons(copy)
            kept.append(serialize(copy.items))
    return joined[1:], kept


def _in_join_order(first: TriplePattern, others: list[TriplePattern]) -> Iterator[TriplePattern]:
    """Each pattern has a subject or a value that an earlier one binds. Those that never do are left out."""
    bound: set[str] = set()
    triple: TriplePattern | None = first
    while triple:
        yield triple
        bound.update(variables_in(triple.subject, triple.value))
        others = [each for each in others if each is not triple]
        triple = next((each for each in others if bound.intersection(variables_in(each.subject, each.value))), None)


def _sample(typed: TriplePattern, subtypes: list[str], others: list[TriplePattern]) -> str:
    """A pattern for some matches of all these triples, with a cost that does not grow with the store.

    Left to plan the join, Oxigraph can take minutes where the user's query takes none. LATERAL fixes the order, and
    each step passes on a limited number of rows. A triple with a constant, such as a name, has few and comes first.
    """
    first = next((each for each in others if _has_a_constant(each)), typed)
    pattern = f"VALUES {FOUND} {{ {' '.join(subtypes)} }}" if first is typed else ""
    for triple in _in_join_order(first, [typed, *others]):
        step = triple.sparql()
        if triple is typed and first is typed:
            step = f"SELECT * {{ {step} }} LIMIT {_THINGS_OF_A_SUBTYPE}"
        elif triple is typed:
            step += f" FILTER({FOUND} IN ({', '.join(subtypes)}))"
        pattern = f"{{ SELECT * {{ {pattern} LATERAL {{ {step} }} }} LIMIT {_ROWS_OF_A_STEP} }}"
    return f"{pattern} FILTER(BOUND({FOUND}))"


def _has_a_constant(triple: TriplePattern) -> bool:
    return len(variables_in(triple.subject, triple.value)) == 1 and not _is_type_verb(triple.verb)


def _sought_values(query: Group, blocks: list[PatternBlock]) -> list[_Sought]:
    verbs = {}
    sought = []
    for triple in (triple for block in blocks for triple in block.triples):
        sought.append(_Sought(triple.verb, triple.value[0]))
        verbs.update(dict.fromkeys(variables_in(triple.value), triple.verb))
    return sought + [_Sought(verbs[name], value) for name, value in _compared_values(query) if name in verbs]


def _gtin_probes(sought: list[_Sought], text: str) -> Iterator[Probe]:
    """For a GTIN that matches nothing, looks whether the data has it with other zeros or under another property."""
    codes = [
        (verb, value, digits)
        for verb, value in sought
        if isinstance(value, Token) and (_term_name(verb[-1]) or "").startswith("gtin")
        if (digits := value.text.strip("\"'")).isascii() and digits.isdecimal()
    ]
    for number, spellings in grouped(codes, lambda each: each[2].lstrip("0")).items():
        forms = [(f"gtin{size}", number.zfill(size)) for size in _GTIN_LENGTHS if size >= len(number)]
        forms = [("gtin", code) for _, code in forms] + forms
        rows = " ".join(f"""(<{SCHEMA}{name}> "{code}" 'schema:{name} "{code}"')""" for name, code in forms)
        unmatched = " && ".join(f"NOT EXISTS {{ [] {serialize(verb)} {value.text} }}" for verb, value, _ in spellings)
        yield Probe(
            f"SELECT {FOUND} {{ VALUES (?property ?code {FOUND}) {{ {rows} }} "
            f"FILTER({unmatched} && EXISTS {{ [] ?property ?code }}) }} LIMIT 1",
            f"{as_written(spellings[0][1], text)} matches nothing, but the data has this GTIN in another form; write ",
            is_sparql=True,
        )


def _term_as_text_probes(query: Group, sought: list[_Sought], text: str) -> Iterator[Probe]:
    """For `schema:availability "InStock"`, looks whether the data has schema:InStock there."""
    named = {_term_name(token) for token in query.tokens()}
    for verb, string in sought:
        if not isinstance(string, Token) or string.kind is not Kind.STRING:
            continue
        content, is_type = string.text.strip("\"'"), _is_type_verb(verb)
        name = _names_by_spelling(is_type).get(squashed(term_name(content) or content))
        if not name or name in named:
            continue
        path, term = serialize(verb), f"schema:{name}"
        has_term = " || ".join(f"EXISTS {{ [] {path} <{each}{name}> }}" for each in (SCHEMA, SCHEMA_HTTP))
        cannot_be_text = is_type or _takes_only_terms(_term_name(verb[-1]), name)
        lacks_text = f"NOT EXISTS {{ [] {path} {string.text} }}" if cannot_be_text else "false"
        yield Probe(
            f"SELECT * {{ FILTER({has_term} || {lacks_text}) }}",
            f"{as_written(string, text)} is text, and does not match the term {term}; write {term}, without quotes",
        )


def _compared_values(query: Group) -> Iterator[tuple[str, Item]]:
    """Each variable's name with a value that =, !=, IN or VALUES compares it with."""
    for group in query.groups():
        for index, rows in enumerate(group.items):
            if isinstance(rows, Group) and group.before(index, 2).text == "VALUES":
                names = variables_in([group.before(index)])
                values = [item for item in tokens_in(rows.items) if item.kind is not Kind.PUNCTUATION]
                yield from ((name, value) for name in names if len(names) == 1 for value in values)
        if group.role is Role.EXPRESSION:
            for part in split(group.items, [",", "&&", "||", "AS"]):
                yield from _compared_in(part)


def _compared_in(comparison: list[Item]) -> Iterator[tuple[str, Item]]:
    sides = list(split([item for item in comparison if item.text != "NOT"], ["=", "!=", "IN"]))
    if len(sides) != 3:
        return
    for operand, values in ((sides[0], sides[2]), (sides[2], sides[0])):
        texts = [token.text for token in tokens_in(operand)]
        is_str = len(texts) == 4 and texts[0] == "STR"
        if (is_str or len(texts) == 1) and (len(values) == 1 or values[0].kind is Kind.STRING):
            # STR(?x) gives a term's whole IRI, so a string that holds one is right.
            wrong = [token for token in tokens_in(values) if not (is_str and "/" in token.text)]
            yield from ((name, value) for name in variables_in(operand) for value in wrong)


@cache
def _names_by_spelling(of_types: bool) -> dict[str, str]:
    known = vocabulary()
    return {squashed(name): name for name in (known.parents if of_types else known.members)}


def _takes_only_terms(property_name: str | None, member: str) -> bool:
    known = vocabulary()
    ranges = known.ranges.get(property_name or "", [])
    return "Text" not in ranges and member in known.members_of(ranges)
