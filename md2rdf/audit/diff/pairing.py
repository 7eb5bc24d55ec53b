"""Which thing of the new page is which thing of the old one."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from md2rdf.audit.diff.misspellings import Misspellings, renamed, text_meant
from md2rdf.audit.diff.own_urls import OwnUrls
from md2rdf.audit.diff.snapshots import FlatThing
from md2rdf.things.identifiers import PRODUCT_SCHEMES, conflict, identifiers_in

NAMES = ("name", "headline", "title")
_LABELS = (*NAMES, "text", "url", "contentUrl")
_LEVELS_OF_CONTENT = 3


class Side:
    """One release of a page. A thing is referred to by its index in `things`."""

    def __init__(self, things: Sequence[FlatThing], urls: OwnUrls) -> None:
        self.written = [
            thing._replace(values={name: list(map(urls.relative, texts)) for name, texts in thing.values.items()})
            for thing in things
        ]
        misspellings = Misspellings()
        self.properties_meant = [misspellings.properties_meant(thing) for thing in things]
        self.things = [
            renamed(thing, names)._replace(types=misspellings.types_meant(thing))
            for thing, names in zip(self.written, self.properties_meant, strict=True)
        ]
        """With misspelt names corrected, so that a thing pairs with its corrected self."""
        self.identifiers = [identifiers_in(thing.values) for thing in self.things]
        self.own_content = [
            hash((frozenset(thing.types), frozenset((name, frozenset(texts)) for name, texts in thing.values.items())))
            for thing in self.things
        ]
        self.content = self.own_content
        """A hash of each thing with what lies in it, a few levels deep."""
        for _ in range(_LEVELS_OF_CONTENT):
            self.content = [
                hash((own, self._inner(thing))) for own, thing in zip(self.own_content, self.things, strict=True)
            ]

    def _inner(self, thing: FlatThing) -> Hashable:
        return frozenset((name, self.content[link]) for name, links in thing.links.items() for link in links)

    def first(self, number: int, name: str) -> str | None:
        return min(self.things[number].values.get(name, ()), default=None)

    def label(self, number: int, names: Sequence[str] = _LABELS) -> str | None:
        return next(filter(None, (self.first(number, name) for name in names)), None)

    def label_meant(self, number: int) -> str:
        return text_meant(self.label(number) or "")

    def inner_labels(self, number: int) -> Hashable:
        """The labels of what it holds, which tell one list item or review from another."""
        links = self.things[number].links
        return frozenset(label for name in links for link in links[name] if (label := self.label_meant(link)))

    def types(self, number: int) -> frozenset[str]:
        return frozenset(self.things[number].types)


class Pairing(NamedTuple):
    pairs: list[tuple[int, int]]
    lost: list[int]
    gained: list[int]


_Key = Callable[[Side, int], Hashable]


def _typed(key: _Key) -> _Key:
    return lambda side, number: (found := key(side, number)) and (side.types(number), found)


def _value(name: str) -> _Key:
    return lambda side, number: side.first(number, name)


def _identifier(scheme: str) -> _Key:
    return lambda side, number: min(side.identifiers[number].get(scheme, ()), default=None)


# Two things pair if a key gives both the same value. The keys are tried in turn, the most reliable first.
_IDENTITIES: tuple[_Key, ...] = (
    lambda side, number: (side.content[number],),
    _value("@id"),
    *(_typed(_identifier(scheme)) for scheme in PRODUCT_SCHEMES),
    _typed(_value("url")),
    _typed(Side.label),
)
_LIKENESSES: tuple[_Key, ...] = (
    Side.label,
    Side.label_meant,
    _typed(Side.inner_labels),
    lambda side, number: (side.own_content[number],),
)


def by_identity(old: Side, olds: Sequence[int], new: Side, news: Sequence[int]) -> Pairing:
    """Pairs things from anywhere on the page, which takes an equal content, identifier or name."""
    pairing = Pairing([], list(olds), list(news))
    for key in _IDENTITIES:
        pairing = _paired_by(key, old, new, pairing)
    return pairing


def in_one_place(old: Side, olds: Sequence[int], new: Side, news: Sequence[int], *, may_be_renamed: bool) -> Pairing:
    """Pairs the values of one property. Being in the same place is evidence too, so less else is needed."""
    pairing = by_identity(old, olds, new, news)
    if not pairing.lost or not pairing.gained:
        return pairing
    for key in _LIKENESSES:
        pairing = _paired_by(key, old, new, pairing)
    counts = Counter(map(old.types, olds)) | Counter(map(new.types, news))

    def place(side: Side, number: int) -> Hashable:
        """The only one of its type may have been renamed. Those with no name pair off in order."""
        is_alone = may_be_renamed and counts[side.types(number)] == 1
        return (side.types(number),) if is_alone or not side.label(number) else None

    return _paired_by(place, old, new, pairing, unless_contradicted=True)


def _paired_by(key: _Key, old: Side, new: Side, so_far: Pairing, *, unless_contradicted: bool = False) -> Pairing:
    if not so_far.lost or not so_far.gained:
        return so_far
    waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for number in so_far.gained:
        if found := key(new, number):
            waiting[found].append(number)
    pairs, lost = [], []
    for number in so_far.lost:
        others = waiting.get(key(old, number))
        if others and not (unless_contradicted and _contradict(old, number, new, others[0])):
            pairs.append((number, others.popleft()))
        else:
            lost.append(number)
    taken = {other for _, other in pairs}
    return Pairing(so_far.pairs + pairs, lost, [number for number in so_far.gained if number not in taken])


def _contradict(old: Side, one: int, new: Side, other: int) -> bool:
    """Whether both their names and one of their identifiers differ, so that they are two things."""
    ids = old.first(one, "@id"), new.first(other, "@id")
    is_other = (all(ids) and ids[0] != ids[1]) or conflict(old.identifiers[one], new.identifiers[other])
    return is_other and old.label(one) != new.label(other)
