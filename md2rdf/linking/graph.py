"""The linked graph: clean pages as someone who knows Schema.org expects them. Each page stays a graph of its own."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from md2rdf.core.spool import spooled
from md2rdf.linking.likeness import AGENTS
from md2rdf.linking.linker import Entity, Linking
from md2rdf.linking.mention_reader import mentions_in
from md2rdf.linking.mentions import PageMentions, Text
from md2rdf.linking.parts import names_of_parts
from md2rdf.linking.usual_forms import in_usual_forms
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Triple
from md2rdf.things.names import expected_types, is_open_graph, short_name, takes_things
from md2rdf.things.view import PageView
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_NAME, _SAME_AS = SCHEMA + "name", "http://www.w3.org/2002/07/owl#sameAs"
_NO_SITE = "things with the same name stay apart, because their pages have no known site; give a base URL"


class LinkablePage(NamedTuple):
    """What linking needs of one page. A worker can make it."""

    mentions: PageMentions
    triples: list[Triple]


def linkable(graph: Graph, url: str | None) -> LinkablePage:
    """`graph` is clean, and `url` is `page.url`."""
    return LinkablePage(mentions_in(PageView(graph), url), graph.triples)


def linked_graphs(pages: Iterable[LinkablePage], note: Callable[[str], object]) -> Iterator[Graph]:
    """The triples wait on disk until every page has been seen. Of two pages with one name, the later counts."""
    captures_left: Counter[str] = Counter()

    def counted() -> Iterator[LinkablePage]:
        for page in pages:
            captures_left[page.mentions.name] += 1
            yield page

    with spooled(counted()) as spool:
        linking = Linking(mentions for mentions, _ in spool)
        if _has_namesakes_without_a_site(linking):
            note(_NO_SITE)
        for mentions, triples in spool:
            captures_left[mentions.name] -= 1
            if not captures_left[mentions.name]:
                yield _linked_graph(mentions, triples, linking)


def _has_namesakes_without_a_site(linking: Linking) -> bool:
    first_holders: dict[frozenset[str], tuple[Entity, str]] = {}
    for entity in linking.entities:
        for page, mention in entity.members:
            if mention.is_known_by_name and page.site == page.name:
                holder, its_page = first_holders.setdefault(mention.names, (entity, page.name))
                if holder is not entity and its_page != page.name:
                    return True
    return False


def _linked_graph(page: PageMentions, triples: list[Triple], linking: Linking) -> Graph:
    entities = linking.on_page(page.name)
    iris: dict[Node, str] = {node: entity.id for node, entity in entities.items() if not isinstance(node, Text)}
    repeated = [node for node in iris if len(entities[node].members) > 1]
    iris |= names_of_parts(triples, iris, repeated, page)
    linked = [*_renamed(triples, iris, entities), *_about_entities(triples, entities, linking)]
    return Graph.of_triples(dict.fromkeys(in_usual_forms(linked)), page.name)


def _renamed(
    triples: list[Triple], iris: Mapping[Node, str], entities: Mapping[Node | Text, Entity]
) -> Iterator[Triple]:
    for subject, predicate, value in triples:
        new_subject = iris.get(subject, subject)
        if not isinstance(value, Literal):
            is_an_address = isinstance(value, str) and _takes_addresses(predicate)
            yield new_subject, predicate, value if is_an_address else iris.get(value, value)
        elif entity := entities.get(Text(subject, predicate, value)):
            yield new_subject, predicate, entity.id
            yield entity.id, _NAME, value
        else:
            yield new_subject, predicate, value


def _about_entities(
    triples: list[Triple], entities: Mapping[Node | Text, Entity], linking: Linking
) -> Iterator[Triple]:
    """The ids that were replaced, and what a page leaves unsaid of a person, organization or brand.

    So a query within one page's graph finds an author by type and name, even where that page gave only an id or text.
    """
    stated = {(subject, predicate) for subject, predicate, _ in triples if predicate in (RDF_TYPE, _NAME)}
    for node, entity in entities.items():
        if isinstance(node, str) and node != entity.id and node not in linking.shared_ids:
            yield entity.id, _SAME_AS, node
        if (node, RDF_TYPE) not in stated and any(map(entity.is_a, AGENTS)):
            yield from ((entity.id, RDF_TYPE, SCHEMA + kind) for kind in entity.types if kind in vocabulary().parents)
            if entity.name and not isinstance(node, Text) and (node, _NAME) not in stated:
                yield entity.id, _NAME, Literal(entity.name)


@lru_cache(maxsize=4096)
def _takes_addresses(predicate: str) -> bool:
    """Whether an IRI here is meant as written, as the value of `url` is, even if some thing has it as its id."""
    name = short_name(predicate)
    takes_urls = is_open_graph(name) or "URL" in expected_types(name)
    return predicate in (RDF_TYPE, _SAME_AS) or (takes_urls and not takes_things(name))
