"""Makes a page's mentions from its clean graph alone.

The graph may come from a store, which keeps neither the order of statements nor their places, so neither matters here.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from md2rdf.core.page_urls import is_same_page, page_key, path_key, site_key
from md2rdf.linking.likeness import (
    AGENTS,
    email_key,
    families_of,
    is_full_name,
    kinds_of,
    name_key,
    names_nobody,
    telephone_key,
)
from md2rdf.linking.mentions import Mention, PageMentions, Pairs, Text, address_key
from md2rdf.rdf.skolem import is_skolem_iri, skolem_iri
from md2rdf.rdf.terms import RDF_TYPE, Literal, Node, Statement
from md2rdf.things.identifiers import GTIN_PROPERTIES, global_identifiers_in
from md2rdf.things.names import current_name, expected_types, short_name, takes_things, with_supertypes
from md2rdf.things.view import PageView
from md2rdf.values import numbers
from md2rdf.vocab.context import SCHEMA, unified
from md2rdf.vocab.schemaorg import vocabulary

# These exist only as a part of something else, whose URL they often repeat. Only an id joins them.
_PARTS = frozenset(
    """Offer Demand Rating ListItem ItemList StructuredValue Action EntryPoint Review Comment Role
    PropertyValueSpecification SpeakableSpecification WebPageElement MerchantReturnPolicy""".split()
)
# A node with more names is several things that the markup ran together.
_MOST_NAMES = 3
_LABEL_PROPERTIES = frozenset({"name", "url", "image", "position", RDF_TYPE})
_MOSTLY_ORGANIZATIONS = frozenset(
    """publisher provider seller vendor merchant offeredBy sponsor funder organizer copyrightHolder sdPublisher
    hiringOrganization broker maintainer""".split()
)
# The variants of a product, the dates of an event and the files of a gallery share a name and a URL.
_DISTINGUISHING_PROPERTIES = "mpn color size startDate contentUrl birthDate vatID taxID leiCode".split()
_IDENTIFYING_PROPERTIES = (*GTIN_PROPERTIES, "identifier", "sameAs", "url")


def mentions_in(view: PageView, url: str | None = None, *, also: str | None = None) -> PageMentions:
    """`view` is best made of the clean graph. `url` is `page.url`, which gives a local file its site.

    Anonymous parts, such as offers and ratings, can join nothing, and are left out unless their type is `also`.
    """
    graph = view.graph
    url = url or graph.name
    page = _MentionReader(view, url, site_key(url) or site_key(graph.name) or graph.name)
    mentions = [*page.things(view.properties, also), *page.texts()]
    return PageMentions(graph.name, url, page.site, tuple(mentions), page.references())


def mentions_of(nodes: Iterable[Node], view: PageView, url: str, site: str) -> tuple[Mention, ...]:
    """The mentions of only some of a page's things, which costs less than `mentions_in`."""
    return tuple(_MentionReader(view, url, site).things(nodes, None))


class _MentionReader:
    def __init__(self, view: PageView, url: str, site: str) -> None:
        self.view = view
        self.url = url
        self.site = site

    def things(self, nodes: Iterable[Node], also: str | None) -> Iterator[Mention]:
        found = []
        for node in nodes:
            types = frozenset(self.view.types[node] or self.view.graph.types(node))
            above = with_supertypes(types)
            is_part = not _PARTS.isdisjoint(above)
            if not is_part or _own_id(node) or also in above or also == "Thing":
                found.append((node, self._thing(node, types, is_part)))
        alike = Counter(mention.lasting_iri for _, mention in found)
        for node, mention in found:
            if not (mention.types or mention.id):
                continue
            if alike[mention.lasting_iri] > 1:
                content = self._content(node, self._referrers(node))
                yield mention._replace(lasting_iri=skolem_iri(None, mention.lasting_iri, content))
            else:
                yield mention

    def texts(self) -> Iterator[Mention]:
        for node, properties in self.view.properties.items():
            for predicate in properties.keys() & _agent_properties().keys():
                types, likeliest = _agent_properties()[predicate]
                said = sorted(set(self._texts(node, "name", "headline", "reviewBody", "text")))
                place = skolem_iri(None, self.view.graph.name, _own_id(node) or "", *said, predicate)
                for value in {each.object for each in properties[predicate]}:
                    if isinstance(value, Literal) and (key := name_key(value.text)) and not site_key(value.text):
                        names = frozenset([key])
                        yield Mention(
                            Text(node, predicate, value),
                            None,
                            types,
                            value.text.strip(),
                            names,
                            assumed_type=likeliest,
                            is_known_by_name=self._is_known_by_name(names, [likeliest], [node]),
                            lasting_iri=skolem_iri(None, place, value.text),
                        )

    def references(self) -> tuple[str, ...]:
        found = (
            node
            for node, statements in self.view.referrers.items()
            if isinstance(node, str) and node not in self.view.properties and not node.startswith(SCHEMA)
            if any(
                each.predicate != RDF_TYPE and takes_things(short_name(unified(each.predicate))) for each in statements
            )
        )
        return tuple(sorted(found))

    def _thing(self, node: Node, types: frozenset[str], is_part: bool) -> Mention:
        referrers = self._referrers(node)
        written = self._texts(node, "name") or self._texts(node, "headline")
        name, own_id = max(sorted(written), key=len, default=None), _own_id(node)
        lasting = skolem_iri(None, self.view.graph.name, own_id or "", *sorted(types), name or "")
        if isinstance(node, str) and not own_id:
            lasting = node
        if own_id and self._is_label(node, referrers):
            return Mention(node, own_id, types, name, is_label=True, lasting_iri=lasting)
        assumed = None
        expected = [_agent_properties()[each.predicate] for each in referrers if each.predicate in _agent_properties()]
        if expected and name and not kinds_of(types):
            types, assumed = min(expected, key=lambda each: (len(each[0]), each[1]))
        names = frozenset(filter(None, map(name_key, written)))
        families = families_of(kinds_of(types))
        has_no_evidence = is_part or len(names) > _MOST_NAMES
        owners = [each.subject for each in referrers]
        return Mention(
            node,
            own_id,
            types,
            name,
            names,
            identifiers=() if has_no_evidence else self._identifiers(node, types),
            addresses=() if has_no_evidence else self._addresses(node, referrers, families),
            marks=() if is_part else tuple(sorted(set(self._marks(node, types, referrers)))),
            contacts=tuple(sorted(set(self._contacts(node)))) if families & AGENTS else (),
            assumed_type=assumed,
            is_known_by_name=bool(families) and self._is_known_by_name(names, [assumed] if assumed else types, owners),
            content=self._content(node, referrers if is_part else None) if own_id and not (names or families) else "",
            lasting_iri=lasting,
        )

    def _referrers(self, node: Node) -> list[Statement]:
        statements = (each for each in self.view.referrers.get(node, ()) if each.predicate != RDF_TYPE)
        return [each._replace(predicate=unified(each.predicate)) for each in statements]

    def _is_label(self, node: Node, referrers: list[Statement]) -> bool:
        if not _LABEL_PROPERTIES.issuperset(map(short_name, self.view.properties[node])):
            return False
        # A property such as `url` or `target` gives the page's address, and says nothing of what it is.
        uses = [each for each in referrers if "URL" not in expected_types(short_name(each.predicate))]
        return bool(uses) and all(
            each.predicate == SCHEMA + "item" and self._is_in_a_trail(each.subject) for each in uses
        )

    def _is_in_a_trail(self, step: Node) -> bool:
        return any(self._is_a(each.subject, "BreadcrumbList") for each in self.view.referrers.get(step, ()))

    def _is_known_by_name(self, names: frozenset[str], types: Collection[str], owners: list[Node]) -> bool:
        if not names or any(names_nobody(name, types) for name in names):
            return False
        # Comments and reviews often lack their type.
        signed = [self._is_a(owner, "Review", "Comment") or not self.view.types.get(owner) for owner in owners]
        is_a_signature = "Person" in types and bool(signed) and all(signed)
        return not is_a_signature or all(map(is_full_name, names))

    def _identifiers(self, node: Node, types: frozenset[str]) -> Pairs:
        texts = {name: self._texts(node, name) for name in self._given(node, _IDENTIFYING_PROPERTIES)}
        texts["labelled"] = [text for each in self._nodes(node, "identifier") for text in self._labelled(each)]
        texts["@id"] = [node] if isinstance(node, str) else []
        found = global_identifiers_in(texts, with_supertypes(types))
        if not found and len(offers := self._nodes(node, "offers")) == 1:
            texts = {name: self._texts(offers[0], name) for name in _IDENTIFYING_PROPERTIES if name.startswith("gtin")}
            found = global_identifiers_in(texts, with_supertypes(types))
        return tuple(sorted((scheme, code) for scheme, codes in found.items() for code in codes))

    def _labelled(self, property_value: Node) -> list[str]:
        """A PropertyValue's codes, as in `orcid:0000-…`."""
        schemes = self._texts(property_value, "propertyID", "name")
        values = self._texts(property_value, "value", "url")
        return values + [
            f"{scheme.rstrip('/').rpartition('/')[2]}:{value}" for scheme in schemes[:3] for value in values
        ]

    def _addresses(self, node: Node, referrers: list[Statement], families: frozenset[str]) -> Pairs:
        urls = self._own_urls(node, referrers)
        # A wrapper such as a Blog collects the `url` of every link inside it, and none of them is its own.
        given = [("url", url) for url in urls] if families or len(set(map(address_key, urls))) == 1 else []
        given += [("sameAs", url) for url in self._texts(node, "sameAs")]
        keys = {(name, key) for name, url in given if (key := address_key(url))}
        return tuple(sorted(keys | {("sku", sku) for sku in self._texts(node, "sku")}))

    def _own_urls(self, node: Node, referrers: list[Statement]) -> list[str]:
        """Without the article's URL, which some templates give to its author."""
        urls = self._texts(node, "url")
        properties = {each.predicate for each in referrers}
        if properties and properties <= _agent_properties().keys() and path_key(self.url):
            return [url for url in urls if "#" in url or not is_same_page(url, self.url)]
        return urls

    def _marks(self, node: Node, types: frozenset[str], referrers: list[Statement]) -> Iterator[tuple[str, str]]:
        for name in self._given(node, _DISTINGUISHING_PROPERTIES):
            yield from ((name, text.casefold()) for text in self._texts(node, name))
        yield from ((f"sku on {self.site}", sku) for sku in self._texts(node, "sku"))
        above = with_supertypes(types)
        if "Place" in above:
            yield from self._whereabouts(node)
        urls = self._own_urls(node, referrers)
        if "Organization" in above or "Brand" in above:
            sites = map(site_key, urls or self._home_page_as_same_as(node))
            yield from (("own site", site) for site in sites if site and site != self.site)
        elif "Person" in above or "Place" in above:
            # Two profiles in one folder are two people. Profiles elsewhere may be translations.
            profiles = (page_key(url).rpartition("/") for url in urls if site_key(url) and path_key(url))
            yield from ((f"profile in {folder}", profile.casefold()) for folder, _, profile in profiles)

    def _contacts(self, agent: Node) -> Iterator[tuple[str, str]]:
        if self._given(agent, ["address"]):
            yield from self._whereabouts(agent)
        for name, key_of in (("email", email_key), ("telephone", telephone_key)):
            yield from ((name, key) for key in map(key_of, self._texts(agent, name)) if key)

    def _whereabouts(self, place: Node) -> Iterator[tuple[str, str]]:
        """Regions and coordinates are written in many ways, so they count only where nothing better is given."""
        yield from (("address", name_key(text)) for text in self._texts(place, "address"))
        for address in self._nodes(place, "address"):
            exact = self._given(address, ("streetAddress", "postalCode"))
            for name in ("addressLocality", *(exact or ["addressRegion"])):
                yield from ((name, name_key(text)) for text in self._texts(address, name))
        for point in () if self._given(place, ["address"]) else (place, *self._nodes(place, "geo")):
            for name in ("latitude", "longitude"):
                degrees = map(numbers.strict_value, self._texts(point, name))
                yield from ((name, f"{float(each):.2f}") for each in degrees if each is not None)

    def _home_page_as_same_as(self, node: Node) -> list[str]:
        """A job posting gives its employer's site so. In a list of profiles, a home page may be any blog's."""
        urls = self._texts(node, "sameAs")
        return urls if len(set(urls)) == 1 and not path_key(urls[0]) else []

    def _content(self, node: Node, owners: list[Statement] | None = None) -> str:
        """A digest of a node's values, or empty if it has only a type. An offer's or a rating's covers its owner."""
        if not (values := self._plain_values(node)) and self.view.properties[node].keys() <= {RDF_TYPE}:
            return ""
        statements = (each for group in self.view.properties[node].values() for each in group)
        inner = {each.object for each in statements if isinstance(each.object, int)} & self.view.properties.keys()
        is_owned = self._is_a(node, "Offer", "Rating")
        names = {name for each in owners or () if is_owned for name in self._texts(each.subject, "name")}
        return skolem_iri(None, values, sorted(map(self._plain_values, inner)), sorted(names))

    def _plain_values(self, node: Node) -> list[tuple[str, str]]:
        return sorted(
            {
                (predicate, each.object.text if isinstance(each.object, Literal) else each.object)
                for predicate, statements in self.view.properties[node].items()
                for each in statements
                if predicate != RDF_TYPE and not isinstance(each.object, int)
            }
        )

    def _is_a(self, node: Node, *types: str) -> bool:
        return not with_supertypes(self.view.types.get(node, ())).isdisjoint(types)

    def _given(self, node: Node, names: Iterable[str]) -> list[str]:
        properties = self.view.properties[node]
        return [name for name in names if SCHEMA + name in properties]

    def _texts(self, node: Node, *names: str) -> list[str]:
        properties = self.view.properties.get(node, {})
        values = [each.object for name in names for each in properties.get(SCHEMA + name, ())]
        texts = (each.text.strip() if isinstance(each, Literal) else each for each in values)
        return [text for text in texts if isinstance(text, str) and text]

    def _nodes(self, node: Node, name: str) -> list[Node]:
        values = {each.object for each in self.view.properties[node].get(SCHEMA + name, ())}
        return [each for each in values if not isinstance(each, Literal) and each in self.view.properties]


def _own_id(node: Node) -> str | None:
    """None for a blank node, and for the IRI that --skolemize gave one."""
    return None if isinstance(node, int) or is_skolem_iri(node) else node


@cache
def _agent_properties() -> dict[str, tuple[frozenset[str], str]]:
    """The predicates whose values are people, organizations or brands: which of these, and the likeliest."""
    found = {}
    for name in vocabulary().domains:
        expected = set(vocabulary().ranges.get(current_name(name), ())) - {"Audience", "ContactPoint"}
        agents = [with_supertypes([each]) & AGENTS for each in expected]
        if agents and all(agents):
            types = frozenset[str]().union(*agents)
            is_organization = "Person" not in types or current_name(name) in _MOSTLY_ORGANIZATIONS
            likeliest = "Organization" if is_organization else "Person"
            found[SCHEMA + name] = (types, "Brand" if "Brand" in types else likeliest)
    return found
