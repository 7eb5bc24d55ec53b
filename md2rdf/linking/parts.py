"""Names an entity's anonymous parts by what they say, so that an address on 200 pages is one address.

Only one site's copies are joined: two shops that ask the same price still make two offers.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from md2rdf.linking.mentions import PageMentions
from md2rdf.rdf.skolem import is_skolem_iri, skolem_iri
from md2rdf.rdf.terms import RDF, Literal, Node, Term, Triple

# --provenance refers to every node with these, which does not make the node a part of anything.
_PROVENANCE = (RDF + "subject", RDF + "object")


def names_of_parts(
    triples: Sequence[Triple], entities: Mapping[Node, str], owners: Sequence[Node], page: PageMentions
) -> dict[Node, str]:
    """An IRI for each part of the `owners`. `entities` has the IRI of each node that is an entity, and so no part."""
    if not owners:
        return {}
    properties: dict[Node, list[tuple[str, Term]]] = {}
    uses: Counter[Term] = Counter()
    for subject, predicate, value in triples:
        if predicate not in _PROVENANCE:
            properties.setdefault(subject, []).append((predicate, value))
            if _is_anonymous(value) and value not in entities:
                uses[value] += 1

    # A part has one owner, so the parts are trees. Each part comes after its owner in this list.
    parts: list[tuple[Node, str, Node]] = []
    pending = list(owners)
    for owner in pending:
        for predicate, value in properties.get(owner, ()):
            if value in uses and uses[value] == 1 and not isinstance(value, Literal):
                parts.append((owner, predicate, value))
                pending.append(value)

    contents: dict[Node, str] = {}

    def comparable(value: Term) -> str:
        if isinstance(value, Literal):
            return repr(tuple(value))
        own_to_page = f"{page.name} {value}" if isinstance(value, int) else value
        return contents.get(value) or entities.get(value) or own_to_page

    for _, _, part in reversed(parts):
        said = sorted(f"{predicate} {comparable(value)}" for predicate, value in properties.get(part, ()))
        contents[part] = skolem_iri(None, *said)

    names: dict[Node, str] = {}
    twins: Counter[object] = Counter()  # two reviews of one product may say the same
    for owner, predicate, part in parts:
        twins[key := (owner, predicate, contents[part])] += 1
        owners_iri = names.get(owner) or entities[owner]
        names[part] = skolem_iri(None, page.site, owners_iri, predicate, contents[part], twins[key])
    return names


def _is_anonymous(value: Term) -> bool:
    return isinstance(value, int) or (isinstance(value, str) and is_skolem_iri(value))
