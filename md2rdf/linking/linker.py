"""Joins the mentions of all pages into entities, from the strongest evidence to the weakest, and names them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from md2rdf.core.grouping import grouped
from md2rdf.linking.clusters import (
    Cluster,
    Evidence,
    Join,
    Member,
    by_all_traits,
    by_identifiers,
    by_identifiers_and_marks,
    joined,
    of_fitting_kinds,
)
from md2rdf.linking.likeness import families_of, kinds_of, names_agree
from md2rdf.linking.mentions import Mention, PageMentions, Text, address_key
from md2rdf.linking.shared_ids import is_shared_id, is_shared_identifier
from md2rdf.rdf.skolem import skolem_iri
from md2rdf.rdf.terms import MD2RDF, Node
from md2rdf.things.names import with_supertypes

# Any site may give an address such as localhost, so it means something only within that site.
_LOCAL_ADDRESS = re.compile(r"(?:[^./:]+|[\d.]+|example\.(?:com|org|net))(?:[:/?#]|\Z)")


@dataclass(frozen=True, eq=False, slots=True)
class Entity:
    id: str
    """Its commonest own id, or else a lasting IRI."""
    other_ids: tuple[str, ...]
    """Never an id that a template also gives to other things."""
    types: tuple[str, ...]
    """Short names, the commonest first. If no page states one, the type that its property makes likeliest."""
    name: str | None
    pages: tuple[str, ...]
    """The sorted URLs of the pages that describe it or refer to it."""
    evidence: tuple[Evidence, ...]
    members: Sequence[Member]
    """Its mentions, each with its page, in the order of the pages' URLs."""

    def is_a(self, kind: str) -> bool:
        return kind == "Thing" or kind in with_supertypes(self.types)


class Linking:
    """The entities of some pages. Of two pages with one name, the later counts, as in a store."""

    def __init__(self, pages: Iterable[PageMentions]) -> None:
        self._pages = dict(sorted({page.name: page for page in _with_equal_values_shared(pages)}.items()))
        members = [Member(page, mention) for page in self._pages.values() for mention in page.mentions]
        self.shared_ids = _shared_ids(members)
        """The ids that a template gives to different things."""
        self._shared_identifiers = _shared_identifiers(members)
        """The global identifiers that a site gives to different things, each as a site, a scheme and a code."""
        clusters = [Cluster([member]) for member in members]
        clusters = joined(clusters, self._same_identifier(clusters), by_identifiers)
        clusters = joined(clusters, self._same_id(clusters), by_identifiers)
        clusters = joined(clusters, self._same_address(clusters), by_identifiers_and_marks)
        clusters = joined(clusters, _same_name(clusters), by_all_traits)
        self.entities = sorted(self._entities(clusters), key=lambda entity: entity.id)
        self._by_id = {id: entity for entity in self.entities for id in (entity.id, *entity.other_ids)}
        self._by_page: dict[str, dict[Node | Text, Entity]] = {name: {} for name in self._pages}
        for entity in self.entities:
            for page, mention in entity.members:
                self._by_page[page.name][mention.node] = entity

    def on_page(self, name: str) -> Mapping[Node | Text, Entity]:
        """The entity of each node, reference and text of the page with this graph name, where it has one."""
        references = self._pages[name].references
        return {id: self._by_id[id] for id in references if id in self._by_id} | self._by_page[name]

    def _same_identifier(self, clusters: Sequence[Cluster]) -> Iterator[Join]:
        holders: dict[tuple[str, str, object], list[Cluster]] = {}
        for cluster in clusters:
            page, mention = cluster.members[0]
            for scheme, code in mention.identifiers:
                is_shared = (page.site, scheme, code) in self._shared_identifiers
                if mention.names or not is_shared:
                    holders.setdefault((scheme, code, is_shared and (page.site, mention.names)), []).append(cluster)
        for (scheme, code, _), group in holders.items():
            is_isbn = scheme == "gtin" and code.startswith(("0978", "0979"))
            yield Join(group, Evidence("isbn", code[1:]) if is_isbn else Evidence(scheme, code))

    def _same_id(self, clusters: Sequence[Cluster]) -> Iterator[Join]:
        holders: dict[str, dict[Cluster, None]] = {}
        for cluster in clusters:
            for _, mention in cluster.members:
                if mention.id and mention.id not in self.shared_ids:
                    holders.setdefault(mention.id, {})[cluster] = None
        return (Join(list(group), Evidence("id", id)) for id, group in holders.items())

    def _same_address(self, clusters: Sequence[Cluster]) -> Iterator[Join]:
        holders: dict[tuple[str, str], dict[Cluster, str]] = {}
        for cluster in clusters:
            for site, kind, key in sorted({each for member in cluster.members for each in self._addresses(member)}):
                holders.setdefault((site, key), {})[cluster] = kind
        for (_, key), kinds in holders.items():
            for group in of_fitting_kinds(list(kinds)) if len(kinds) > 1 else ():
                if _may_share_an_address(group, key):
                    yield Join(group, Evidence(max(kinds[cluster] for cluster in group), key))

    def _addresses(self, member: Member) -> Iterator[tuple[str, str, str]]:
        """Each address, with the site that it is limited to, if any. An id counts, since `sameAs` may give it."""
        page, mention = member
        own = address_key(mention.id) if mention.id and mention.id not in self.shared_ids else None
        for kind, key in (*mention.addresses, *([("id", own)] if own else ())):
            yield page.site if kind == "sku" or _LOCAL_ADDRESS.match(key) else "", kind, key

    def _entities(self, clusters: Sequence[Cluster]) -> Iterator[Entity]:
        referring: dict[str, list[PageMentions]] = {}
        for page in self._pages.values():
            for id in page.references:
                referring.setdefault(id, []).append(page)
        claims = Counter(key for cluster in clusters for key in _lasting_keys(cluster))
        taken: Counter[str] = Counter()
        for cluster in clusters:
            cluster.members.sort(key=_page_order)
        for cluster in sorted(clusters, key=lambda each: _page_order(each.members[0])):
            mentions = [member.mention for member in cluster.members]
            ids = _by_frequency(each.id for each in mentions if each.id and each.id not in self.shared_ids)
            ids.sort(key=lambda id: id.startswith(MD2RDF))  # an id that is made from a file's name comes last
            id = ids[0] if ids else _lasting_iri(cluster, claims)
            taken[id] += 1
            pages = [member.page for member in cluster.members] + [page for id in ids for page in referring.get(id, ())]
            described = [each for each in mentions if not each.is_label] or mentions
            yield Entity(
                id if taken[id] == 1 else f"{id}-{taken[id]}",  # one page may have things that look exactly alike
                tuple(ids[1:]),
                _types(described),
                _name(described) or _name(mentions),
                tuple(sorted({page.url for page in pages})),
                tuple(sorted(cluster.evidence)),
                cluster.members,
            )


def _page_order(member: Member) -> tuple[str, str, str]:
    return member.page.url, member.page.name, member.mention.lasting_iri


def _with_equal_values_shared(pages: Iterable[PageMentions]) -> Iterator[PageMentions]:
    """Every page repeats its site's name, types and addresses. One copy of each is enough."""
    copies: dict[object, object] = {}

    def shared(value: object) -> Any:
        return copies.setdefault(value, value) if type(value) in (str, frozenset, tuple) else value

    for page in pages:
        yield page._replace(mentions=tuple(Mention(*map(shared, mention)) for mention in page.mentions))


def _shared_ids(members: Sequence[Member]) -> set[str]:
    holders = grouped(members, lambda member: member.mention.id)
    return {id for id, group in holders.items() if id and len(group) > 1 and is_shared_id(id, group)}


def _shared_identifiers(members: Sequence[Member]) -> set[tuple[str, str, str]]:
    holders: dict[tuple[str, str, str], list[Mention]] = {}
    for page, mention in members:
        for scheme, code in mention.identifiers:
            holders.setdefault((page.site, scheme, code), []).append(mention)
    return {key for key, group in holders.items() if len(group) > 1 and is_shared_identifier(group)}


def _may_share_an_address(group: Sequence[Cluster], key: str) -> bool:
    kinds = frozenset[str]().union(*{cluster.kinds for cluster in group})
    if not names_agree((cluster.names for cluster in group), kinds):
        return False
    # A home page is where any link leads that a template could not fill in.
    is_home_page = "/" not in key and "#" not in key
    may_be_at_home = bool(families_of(kinds) - {"Person"}) or "WebPage" in with_supertypes(kinds)
    return not is_home_page or may_be_at_home or all(cluster.names for cluster in group)


def _same_name(clusters: Sequence[Cluster]) -> Iterator[Join]:
    holders: dict[tuple[str, str], dict[Cluster, None]] = {}
    for cluster in clusters:
        for page, mention in cluster.members:
            # A node with several names may be several things that share an id on its page.
            if mention.is_known_by_name and len(mention.names) == 1:
                holders.setdefault((page.site, min(mention.names)), {})[cluster] = None
    for (_, name), namesakes in holders.items():
        if len(namesakes) > 1:
            yield from (Join(group, Evidence("name", name)) for group in _of_one_kind(list(namesakes)))


def _of_one_kind(namesakes: Sequence[Cluster]) -> list[list[Cluster]]:
    """Text goes with the only group whose type its property allows. A brand's name prefers a Brand."""
    typed = of_fitting_kinds([cluster for cluster in namesakes if cluster.states_a_type])
    texts = grouped((cluster for cluster in namesakes if not cluster.states_a_type), lambda cluster: cluster.kinds)
    alone: dict[object, list[Cluster]] = {}
    for allowed, clusters in texts.items():
        fitting = [group for group in typed if allowed & group[0].kinds]
        fitting = [group for group in fitting if "Brand" in group[0].kinds] or fitting
        if len(fitting) == 1:
            fitting[0] += clusters
        else:
            alone.setdefault("Brand" in allowed or ("Person" in allowed, len(fitting)), []).extend(clusters)
    return [*typed, *alone.values()]


def _lasting_iri(cluster: Cluster, claims: Counter[str]) -> str:
    """Made from the best evidence that no other entity has, so that it outlasts the pages that it was seen on."""
    key = next((key for key in _lasting_keys(cluster) if claims[key] == 1), None)
    return skolem_iri(None, "entity", key) if key else cluster.members[0].mention.lasting_iri


def _lasting_keys(cluster: Cluster) -> list[str]:
    """Keys for an entity's IRI, the most stable first. A name goes before an address, which any new page may add."""
    kinds = kinds_of(frozenset(_types([member.mention for member in cluster.members])))
    family = min(families_of(kinds) or kinds, default="")
    names, addresses = list[str](), list[str]()
    for page, mention in cluster.members:
        if mention.is_known_by_name:
            names += [f"name {family} {page.site} {name}" for name in mention.names]
        addresses += [f"{kind} {family} {page.site if kind == 'sku' else ''} {key}" for kind, key in mention.addresses]
    identifiers = [f"{scheme} {code}" for scheme, code in cluster.identifiers]
    same_as_last = sorted(_by_frequency(addresses), key=lambda key: key.startswith("sameAs "))
    return [*identifiers, *_by_frequency(names), *same_as_last]


def _types(mentions: Sequence[Mention]) -> tuple[str, ...]:
    stated = _by_frequency(kind for each in mentions if not each.assumed_type for kind in each.types)
    assumed = _by_frequency(each.assumed_type for each in mentions if each.assumed_type)
    return tuple([kind for kind in stated if kind != "Thing"] or assumed[:1] or stated)


def _name(mentions: Sequence[Mention]) -> str | None:
    return next(iter(_by_frequency(each.name for each in mentions if each.name)), None)


def _by_frequency(values: Iterable[str]) -> list[str]:
    """Each value once, the commonest first, and equally common ones in the order of their characters."""
    values = list(values)
    if len(values) < 2:
        return values
    counts = Counter(values)
    return sorted(counts, key=lambda value: (-counts[value], value))
