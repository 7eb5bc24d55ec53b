"""One entity that the pages of a site describe in conflicting ways, and different ones that they give one name."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from md2rdf.core.findings import Rule
from md2rdf.core.grouping import grouped
from md2rdf.core.page_urls import page_key, site_key
from md2rdf.core.rules.examples import json_ld, site
from md2rdf.core.wording import counted, quote
from md2rdf.linking.likeness import LISTINGS
from md2rdf.linking.linker import Linking
from md2rdf.linking.mentions import Mention, address_key, by_scheme
from md2rdf.validation.rules.checks import site_check
from md2rdf.validation.rules.entity_facts import EntityFacts, PageEntities, Value, entities_on, names_fit, values_agree
from md2rdf.validation.rules.site import PlacedFinding, RecurringEntity, Site

_Item = TypeVar("_Item")


def _two_pages(kind: str, first: str, second: str) -> str:
    return site(
        {"a.html": json_ld(f'"@type": "{kind}",\n {first}'), "b.html": json_ld(f'"@type": "{kind}",\n {second}')}
    )


CONFLICTING_VALUES = Rule(
    "conflicting-values",
    "warning",
    "One thing has two prices, names, logos or the like, on one page or across a site, and readers cannot tell which "
    "holds. Across a site, it is reported on the pages that depart from the majority.",
    wrong=_two_pages("Organization", '"@id": "/#shop", "name": "Kettles"', '"@id": "/#shop", "name": "My Store"'),
    right=_two_pages("Organization", '"@id": "/#shop", "name": "Kettles"', '"@id": "/#shop", "name": "Kettles"'),
)
SHARED_ID = Rule(
    "shared-id",
    "warning",
    "A template gives one @id to different things. Whoever joins the site's pages sees a single thing, with all their "
    "names and prices.",
    wrong=_two_pages("Product", '"@id": "/#product", "name": "Kettle"', '"@id": "/#product", "name": "Teapot"'),
    right=_two_pages("Product", '"@id": "#product", "name": "Kettle"', '"@id": "#product", "name": "Teapot"'),
)
SPLIT_ENTITY = Rule(
    "split-entity",
    "warning",
    "One organization, person or web site has several @ids, so what the pages say of it does not add up to one thing. "
    "It is reported on the pages with the rarer ids.",
    wrong=_two_pages("Organization", '"@id": "/#shop", "name": "Kettles"', '"@id": "/#org", "name": "Kettles"'),
    right=_two_pages("Organization", '"@id": "/#shop", "name": "Kettles"', '"@id": "/#shop", "name": "Kettles"'),
)
DUPLICATE_IDENTIFIER = Rule(
    "duplicate-identifier",
    "warning",
    "Different products have one GTIN or SKU. Shopping services match products by these, so they show one with the "
    "other's price and reviews, or reject both.",
    wrong=_two_pages("Product", '"name": "Kettle", "sku": "K-1"', '"name": "Teapot", "sku": "K-1"'),
    right=_two_pages("Product", '"name": "Kettle", "sku": "K-1"', '"name": "Teapot", "sku": "T-1"'),
)

_CLEAR_MAJORITY = 0.6
_MOST_COMPARED = 20  # each thing is compared with only so many others, so that time stays linear


class _Occurrence(NamedTuple):
    """One thing on one page."""

    page: str
    url: str
    thing: EntityFacts

    @property
    def mention(self) -> Mention:
        return self.thing.mention

    @property
    def quoted_name(self) -> str:
        return quote(self.mention.name or "")

    @property
    def is_at_home(self) -> bool:
        """Whether this is the thing's own page, by its url or its id."""
        id = self.mention.id
        return page_key(self.url) in (*self.mention.address_keys("url"), id and page_key(id))

    def where(self, value: Value) -> Hashable:
        """The page or, for a name, its JSON object. One of the values there must agree with the site's usual one."""
        return (self.page, self.mention.node, value.part) if value.part else self.page


@site_check(CONFLICTING_VALUES, SHARED_ID, SPLIT_ENTITY, DUPLICATE_IDENTIFIER, collect=entities_on)
def entities(pages: Sequence[PageEntities], site: Site) -> Iterator[PlacedFinding]:
    if len(pages) < 2:
        return
    linking = Linking(page.mentions for page in pages)
    occurrences = {
        (page.mentions.name, each.mention.node): _Occurrence(page.mentions.name, page.mentions.url, each)
        for page in pages
        for each in page.descriptions
    }
    with_shared_id = (each for each in occurrences.values() if each.mention.id in linking.shared_ids)
    for holders in _repeated(with_shared_id, lambda each: (each.thing.locale, each.mention.id)):
        yield from _shared_id(holders)
    duplicates = list(_duplicate_identifiers(occurrences.values(), linking.shared_ids))
    yield from (finding for _, finding in duplicates)
    wrongly_joined = {(each.page, each.mention.node) for each, _ in duplicates}
    with_emblem = (each for each in occurrences.values() if each.thing.emblem)
    for alike in _repeated(with_emblem, _owner_key):
        yield from _renamed_owner(alike)
    for entity in linking.entities:
        keys = [(member.page.name, member.mention.node) for member in entity.members]
        if (described_on := len({page for page, _ in keys})) > 1:
            places = [place for key in keys for place in occurrences[key].thing.places()]
            site.entities.append(RecurringEntity(next(iter(entity.types), "Thing"), entity.name, described_on, places))
        if len(keys) > 1 and wrongly_joined.isdisjoint(keys):
            for descriptions in _repeated((occurrences[key] for key in keys), lambda each: each.thing.locale):
                yield from _conflicting_values(descriptions)
                yield from _split_entity(descriptions, linking.shared_ids)


def _repeated(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> list[list[_Item]]:
    """The groups of two or more."""
    return [group for group in grouped(items, key).values() if len(group) > 1]


def _conflicting_values(descriptions: list[_Occurrence]) -> Iterator[PlacedFinding]:
    if _are_variants(descriptions):
        return
    # Offers on different terms may differ. A listing may omit the terms, so only those that vary part the offers.
    terms = by_scheme(tuple(term for each in descriptions for term in each.thing.terms))

    def question(occurrence: _Occurrence, value: Value) -> Hashable:
        stated = occurrence.thing.terms if value.property in ("price", "availability") else ()
        return value.property, value.scope, tuple(term for term in stated if len(terms[term[0]]) > 1)

    values = ((each, value) for each in descriptions for value in each.thing.values)
    for given in _repeated(values, lambda pair: question(*pair)):
        pages_with = Counter(key for _, key in {(each.page, value.key) for each, value in given})
        # Between equally common values, the thing's own page is believed.
        _, usual = max(given, key=lambda pair: (pages_with[pair[1].key], pair[0].is_at_home))
        pages = {each.page for each, value in given if value.key == usual.key}
        settled = {each.where(value) for each, value in given if values_agree(value, usual)}
        for each, value in given:
            if each.where(value) not in settled and (others := len(pages) - (each.page in pages)):
                settled.add(each.where(value))
                yield _conflict(each, value, usual, others)


def _owner_key(occurrence: _Occurrence) -> Hashable:
    """Equal for descriptions of the site's owner. Its branches share its logo, so their marks tell them apart."""
    thing, mention = occurrence.thing, occurrence.mention
    return thing.locale, thing.emblem, mention.is_a("WebSite"), mention.marks


def _renamed_owner(alike: list[_Occurrence]) -> Iterator[PlacedFinding]:
    """Without an id, the linker keeps two names apart. A rare name under the usual one's logo is still a conflict."""
    names = [(each, value) for each in alike for value in each.thing.values if value.property == "name"]
    if not names:
        return
    [(key, count)] = Counter(value.key for _, value in names).most_common(1)
    usual = next(value for _, value in names if value.key == key)
    settled = {each.page for each, value in names if values_agree(value, usual)}
    if count >= 2 and len(settled) >= _CLEAR_MAJORITY * len({each.page for each, _ in names}):
        for each, value in names:
            if each.page not in settled and not (each.mention.id or each.mention.identifiers):
                settled.add(each.page)
                yield _conflict(each, value, usual, count)


def _are_variants(descriptions: list[_Occurrence]) -> bool:
    """Whether they are sizes or colours of a product, which may share an id and a URL."""
    marks = [dict(each.mention.marks) for each in descriptions if each.mention.is_a("Product")]
    skus = {frozenset(skus) for each in descriptions if (skus := each.mention.address_keys("sku"))}
    return len(skus) > 1 or any(len({each[name] for each in marks if name in each}) > 1 for name in ("color", "size"))


def _conflict(occurrence: _Occurrence, value: Value, usual: Value, pages: int) -> PlacedFinding:
    is_unnamed = value.property == "name" or not occurrence.mention.name
    whose = f"this {occurrence.thing.type}" if is_unnamed else occurrence.quoted_name
    elsewhere = "another page" if pages == 1 else f"{pages:,} other pages"
    return value.place.finding(
        CONFLICTING_VALUES,
        f"the {value.property} of {whose} is {quote(value.text)} here, but {quote(usual.text)} on {elsewhere}",
        hint="take the value from one place for all pages",
        related=[usual.place.related(f"{usual.property} is {quote(usual.text)}")],
    )


def _split_entity(descriptions: list[_Occurrence], shared_ids: set[str]) -> Iterator[PlacedFinding]:
    with_ids = (
        each
        for each in descriptions
        if each.mention.is_a("Organization", "Person", "WebSite")
        if each.mention.id and each.mention.id not in shared_ids
    )
    # A company and its shop are often two things on purpose.
    for group in _repeated(with_ids, lambda each: each.mention.is_a("Place")):
        pages_with = Counter(each.mention.id for each in group)
        usual = max(group, key=lambda each: (pages_with[each.mention.id], -len(each.mention.id or "")))
        usual_id, aliases = usual.mention.id or "", usual.mention.address_keys("sameAs")
        # SEO plugins describe a blog's owner and its author side by side, on purpose.
        beside = {each.page for each in group if each.mention.id == usual_id and each.mention.is_a("Person")}
        intended = {usual_id, *(each.mention.id for each in group if each.page in beside)}
        for each in group:
            id, place = each.mention.id or "", each.thing.id_place
            is_declared_same = address_key(id) in aliases or address_key(usual_id) in each.mention.address_keys(
                "sameAs"
            )
            if id not in intended and place and usual.thing.id_place and not is_declared_same:
                named = f"the {each.thing.type} {each.quoted_name}" if each.mention.name else f"this {each.thing.type}"
                message = f"{named} has the @id {_shown(id)} here, but {_shown(usual_id)} on "
                yield place.finding(
                    SPLIT_ENTITY,
                    message + counted(pages_with[usual_id], "page"),
                    hint="give it the same @id, as a whole URL, on every page",
                    related=[usual.thing.id_place.related(f"@id is {_shown(usual_id)}")],
                )


def _shown(id: str) -> str:
    """A relative id in a file without a URL has a name that we made, of which the page wrote only the end."""
    return quote(id if site_key(id) or "#" not in id else id[id.index("#") :])


def _shared_id(holders: list[_Occurrence]) -> Iterator[PlacedFinding]:
    distinct = _distinct(holders)
    if len(distinct) == 2 and _have_most_words_in_common(*distinct) and not _have_different_codes(*distinct):
        return  # more likely one thing that was renamed
    for each in holders:
        other = next((other for other in distinct if other.page != each.page and _look_different(each, other)), None)
        if other and each.thing.id_place and other.thing.id_place and not _are_of_one_family(each, other):
            id, pages = _shown(each.mention.id or ""), counted(len(holders), "page")
            yield each.thing.id_place.finding(
                SHARED_ID,
                f"{each.quoted_name} has the @id {id}, which {pages} give to different things",
                hint="build each @id from the URL of the thing's own page",
                related=[other.thing.id_place.related(f"{other.quoted_name} has it too")],
            )


def _duplicate_identifiers(
    products: Iterable[_Occurrence], shared_ids: set[str]
) -> Iterator[tuple[_Occurrence, PlacedFinding]]:
    codes = ((each, code) for each in products for code in each.thing.codes)
    for holders in _repeated(codes, lambda pair: (pair[0].thing.locale, pair[1].property == "sku", pair[1].key)):
        places = {id(each): code.place for each, code in holders}
        distinct = _distinct([each for each, _ in holders])
        for each, code in holders:
            if other := next((other for other in distinct if _are_two_products(each, other, code, shared_ids)), None):
                message = (
                    f"{code.property}: {quote(code.text)} is given to both {each.quoted_name} and {other.quoted_name}"
                )
                related = [places[id(other)].related(f"{other.quoted_name} has it too")]
                hint = "give each product its own, or leave it out"
                yield each, code.place.finding(DUPLICATE_IDENTIFIER, message, hint=hint, related=related)


def _distinct(things: list[_Occurrence]) -> list[_Occurrence]:
    """One for each name and, since branches share a name, for each address."""
    return list({(each.mention.names, each.mention.address_numbers): each for each in things}.values())[:_MOST_COMPARED]


def _look_different(one: _Occurrence, other: _Occurrence) -> bool:
    numbers, others = one.mention.address_numbers, other.mention.address_numbers
    return _names_differ(one, other) or not (numbers <= others or others <= numbers)


def _are_two_products(one: _Occurrence, other: _Occurrence, code: Value, shared_ids: set[str]) -> bool:
    id = one.mention.id
    has_same_id = id is not None and id == other.mention.id and id not in shared_ids
    if (
        has_same_id
        or one.mention.address_keys("url") & other.mention.address_keys("url")
        or _are_of_one_family(one, other)
    ):
        return False
    if code.property != "sku" and _have_different_codes(one, other):
        # A theme and a plugin may describe one product side by side, each with its own idea of the SKU.
        return _names_differ(one, other) if one.page == other.page else one.quoted_name != other.quoted_name
    # Variants that are not marked as such still have most of their name in common.
    return one.page != other.page and _names_differ(one, other) and not _have_most_words_in_common(one, other)


def _have_different_codes(one: _Occurrence, other: _Occurrence) -> bool:
    """Whether they both have an SKU and these differ, or they both have a GTIN and those do."""
    skus = (one.mention.address_keys("sku"), other.mention.address_keys("sku"))
    gtins = (set(one.mention.identifiers), set(other.mention.identifiers))
    return any(first and second and first.isdisjoint(second) for first, second in (skus, gtins))


def _are_of_one_family(one: _Occurrence, other: _Occurrence) -> bool:
    """Whether they are variants of a product, the product and one of its variants, or a new one and a used one."""
    if len({value for each in (one, other) for name, value in each.thing.terms if name == "itemCondition"}) > 1:
        return _have_most_words_in_common(one, other)
    are_marked = one.thing.is_variant and other.thing.is_variant
    return are_marked and (one.page == other.page or _have_most_words_in_common(one, other))


def _names_differ(one: _Occurrence, other: _Occurrence) -> bool:
    names, others = one.mention.names, other.mention.names
    if one.mention.is_a(*LISTINGS):  # the pages of a listing differ in their numbers
        names, others = (frozenset(map(_without_numbers, each)) for each in (names, others))
    return bool(names and others) and not any(names_fit(name, each) for name in names for each in others)


def _without_numbers(key: str) -> str:
    return " ".join(word for word in key.split() if not word.isdecimal())


def _have_most_words_in_common(one: _Occurrence, other: _Occurrence) -> bool:
    words, others = ({word for name in each.mention.names for word in name.split()} for each in (one, other))
    return 2 * len(words & others) > min(len(words), len(others))
