"""Which thing of the new page is which thing of the old one, and which old ones were only copies of another."""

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
_DEEPEST_COPY = 8
# This keeps the time linear. Once a page has used it up, its remaining copies count as lost.
_CHECKS_FOR_EACH_THING = 20


class PageVersion:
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
        """The things with misspelt names corrected, so that a thing pairs with its corrected self."""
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


_Key = Callable[[PageVersion, int], Hashable]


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
    _typed(PageVersion.label),
)
_LIKENESSES: tuple[_Key, ...] = (
    PageVersion.label,
    PageVersion.label_meant,
    _typed(PageVersion.inner_labels),
    lambda side, number: (side.own_content[number],),
)


def by_identity(old: PageVersion, olds: Sequence[int], new: PageVersion, news: Sequence[int]) -> Pairing:
    """Pairs things from anywhere on the page, which takes an equal content, identifier or name."""
    pairing = Pairing([], list(olds), list(news))
    for key in _IDENTITIES:
        pairing = _paired_by(key, old, new, pairing)
    return pairing


def in_one_place(
    old: PageVersion, olds: Sequence[int], new: PageVersion, news: Sequence[int], *, may_be_renamed: bool
) -> Pairing:
    """Pairs the values of one property. Being in the same place is evidence too, so less else is needed."""
    pairing = by_identity(old, olds, new, news)
    if not pairing.lost or not pairing.gained:
        return pairing
    for key in _LIKENESSES:
        pairing = _paired_by(key, old, new, pairing)
    counts = Counter(map(old.types, olds)) | Counter(map(new.types, news))

    def place(side: PageVersion, number: int) -> Hashable:
        """The only one of its type may have been renamed. Those with no name pair off in order."""
        is_alone = may_be_renamed and counts[side.types(number)] == 1
        return (side.types(number),) if is_alone or not side.label(number) else None

    return _paired_by(place, old, new, pairing, unless_contradicted=True)


def _paired_by(
    key: _Key, old: PageVersion, new: PageVersion, so_far: Pairing, *, unless_contradicted: bool = False
) -> Pairing:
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


def _contradict(old: PageVersion, one: int, new: PageVersion, other: int) -> bool:
    """Whether both their names and one of their identifiers differ, so that they are two things."""
    ids = old.first(one, "@id"), new.first(other, "@id")
    is_other = (all(ids) and ids[0] != ids[1]) or conflict(old.identifiers[one], new.identifiers[other])
    return is_other and old.label(one) != new.label(other)


class Copies:
    def __init__(self, old: PageVersion, new: PageVersion) -> None:
        self._old, self._new = old, new
        self._budget = _CHECKS_FOR_EACH_THING * (len(old.things) + len(new.things))

    def really_lost(self, lost: list[int], remaining: Sequence[int]) -> list[int]:
        """Leaves out each thing of which a remaining one with the same name still says everything."""
        namesakes: defaultdict[Hashable, list[int]] = defaultdict(list)
        for other in remaining if lost else ():
            namesakes[_name(self._new, other)].append(other)
        return [one for one in lost if not self._is_in_any(one, namesakes[_name(self._old, one)], ())]

    def _is_in_any(self, one: int, others: Sequence[int], path: tuple[tuple[int, int], ...]) -> bool:
        for other in others:
            self._budget -= 1
            if self._budget < 0 or len(path) > _DEEPEST_COPY:
                return False
            if (one, other) in path or self._is_in(one, other, (*path, (one, other))):
                return True
        return False

    def _is_in(self, one: int, other: int, path: tuple[tuple[int, int], ...]) -> bool:
        copy, kept = self._old.written[one], self._new.written[other]
        return (
            kept.all_types.issuperset(copy.types)
            and all(_decoded(texts) <= _decoded(kept.values.get(name, [])) for name, texts in copy.values.items())
            and all(
                self._is_in_any(part, kept.links.get(name, []), path)
                for name, parts in copy.links.items()
                for part in parts
            )
        )


def _name(side: PageVersion, number: int) -> Hashable:
    """A thing without a name is a copy only of one with the very same content."""
    return side.label_meant(number) or side.content[number]


def _decoded(texts: list[str]) -> set[str]:
    """Copies often differ only in that the text of one is damaged."""
    return set(map(text_meant, texts))
