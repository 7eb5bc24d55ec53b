"""What one page's structured data lost, changed or gained between two releases."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple, TypeAlias

from md2rdf.audit.diff.misspellings import renamed, text_meant
from md2rdf.audit.diff.own_urls import OwnUrls
from md2rdf.audit.diff.pairing import NAMES, Copies, PageVersion, by_identity, in_one_place
from md2rdf.audit.diff.snapshots import FlatThing, Snapshot
from md2rdf.core.errors import LimitError
from md2rdf.core.wording import quote

ChangeKind: TypeAlias = Literal["lost", "changed", "moved", "gained"]
ChangedPart: TypeAlias = Literal["page", "indexing", "thing", "markup", "feature", "value"]

# The properties whose order is part of their meaning. An ItemList is not one, as its items state their positions.
_SEQUENCES = ("recipeInstructions", "step")
# A thing that one release shares and the other repeats is compared once for each copy. To keep the time linear, a page
# is refused once its things have been compared this many times on average.
_MOST_VISITS = 50


class ChangeKey(NamedTuple):
    kind: ChangeKind
    what: ChangedPart
    type: str | None = None
    """For a feature, its name."""
    property: str | None = None


class ChangedValue(NamedTuple):
    text: str
    is_page_text: bool = True
    """False for our own words, such as `Product "Kettle"`, which a report does not put in quotes."""


class Change(NamedTuple):
    key: ChangeKey
    old: ChangedValue | None = None
    new: ChangedValue | None = None
    thing: str | None = None
    """Whose value it is: that thing's type and name, or those of the nearest named thing around it."""
    size: float = 1.0
    """How far the value moved, to rank the changes of one cause. A wholly different value has 1."""


def changes_between(old: Snapshot, new: Snapshot, urls: OwnUrls, *, is_same_page: bool) -> Iterator[Change]:
    """On another page, a product of another name is another product. On the same page it may have been renamed."""
    comparison = _PageComparison(
        PageVersion(old.things, urls), PageVersion(new.things, urls), old.amounts | new.amounts, is_same_page
    )
    yield from comparison.changes(old.outermost, new.outermost)
    yield from (Change(ChangeKey("lost", "feature", name)) for name in sorted(old.ready - new.ready))
    yield from (Change(ChangeKey("gained", "feature", name)) for name in sorted(new.ready - old.ready))
    if new.skipped > old.skipped:
        yield Change(ChangeKey("lost", "markup"))


class _PageComparison:
    """Walks both pages' things from the outside in. What lies inside a lost or gained thing is not reported too."""

    def __init__(self, old: PageVersion, new: PageVersion, amounts: Mapping[str, float], may_be_renamed: bool) -> None:
        self._old, self._new = old, new
        self._may_be_renamed = may_be_renamed
        self._copies = Copies(old, new)
        self._amounts = amounts
        self._budget = _MOST_VISITS * sum(map(_size, [*old.things, *new.things]))
        self._pending: deque[tuple[int, int, str | None]] = deque()
        self._compared: set[tuple[int, int]] = set()
        self._seen_old: set[int] = set()
        self._seen_new: set[int] = set()

    def changes(self, olds: Sequence[int], news: Sequence[int]) -> Iterator[Change]:
        old, new = self._old, self._new
        pairs, lost, gained = in_one_place(old, olds, new, news, may_be_renamed=self._may_be_renamed)
        yield from self._inside(pairs)
        if lost or gained:  # they may only have moved into or out of another thing
            lost = [number for number in lost if number not in self._seen_old]
            pairs, lost, _ = by_identity(old, lost, new, _unseen_inner(new, self._seen_new, set(news)))
            yield from self._inside(pairs)
            gained = [number for number in gained if number not in self._seen_new]
            pairs, _, gained = by_identity(old, _unseen_inner(old, self._seen_old, set(olds)), new, gained)
            yield from self._inside(pairs)
        for number in self._copies.really_lost(lost, range(len(new.things))):
            if number not in self._seen_old:
                yield Change(ChangeKey("lost", "thing", _type(old, number)), old=_named(old, number))
        for number in gained:
            if number not in self._seen_new:
                yield Change(ChangeKey("gained", "thing", _type(new, number)), new=_named(new, number))

    def _inside(self, pairs: list[tuple[int, int]]) -> Iterator[Change]:
        self._add(pairs)
        while self._pending:
            yield from self._differences(*self._pending.popleft())

    def _add(self, pairs: list[tuple[int, int]], holder: str | None = None) -> None:
        """A pair is queued only if one of its things is new to the walk, so that circles of links come to an end."""
        for one, other in pairs:
            if not self._are_seen(one, other):
                self._compared.add((one, other))
                self._seen_old.add(one)
                self._seen_new.add(other)
                self._pending.append((one, other, holder))

    def _are_seen(self, one: int, other: int) -> bool:
        return one in self._seen_old and other in self._seen_new

    def _differences(self, one: int, other: int, holder: str | None) -> Iterator[Change]:
        before, after = self._old.written[one], self._new.written[other]
        self._budget -= _size(before) + _size(after)
        if self._budget < 0:
            raise LimitError("cannot be compared: one large thing is paired with too many different ones")
        thing = _named(self._old, one).text if self._old.label(one, NAMES) else holder
        if set(before.types) != set(after.types):
            meant = zip(before.types, self._old.things[one].types, strict=True)
            kind: ChangeKind = "lost" if any(after.all_types.isdisjoint(names) for names in meant) else "changed"
            types = [_described(" and ".join(each.types)) if each.types else None for each in (before, after)]
            yield Change(ChangeKey(kind, "value", _type(self._old, one), "@type"), types[0], types[1], thing)
        names = dict.fromkeys([*after.values, *after.links])
        misspelt = self._old.properties_meant[one].items()
        corrected = {written: name for written, name in misspelt if written not in names and name in names}
        for written, name in corrected.items():
            key = ChangeKey("changed", "value", _type(self._old, one), name)
            yield Change(key, _described(f"the name {quote(written)}"), _described(quote(name)), thing)
        before = renamed(before, corrected)
        for name in dict.fromkeys([*before.values, *before.links, *names]):
            for was, now in zip_longest(*self._unmatched(before, after, name, thing)):
                kind = "changed" if was and now else "lost" if was else "gained"
                size = self._distance(was.text, now.text) if was and now else 1.0
                yield Change(ChangeKey(kind, "value", _type(self._old, one), name), was, now, thing, size)

    def _unmatched(
        self, before: FlatThing, after: FlatThing, name: str, thing: str | None
    ) -> tuple[list[ChangedValue], list[ChangedValue]]:
        """The values of one property that only the old thing has, and those that only the new one has."""
        old, new = self._old, self._new
        was, now = before.values.get(name, []), after.values.get(name, [])
        lost, gained = _without(was, now), _without(now, was)
        if len(lost) > len(gained):  # a damaged copy of a value goes when it is corrected
            kept = {text_meant(text) for text in set(was).intersection(now)}
            lost = [value for value in lost if text_meant(value.text) not in kept]
        olds, news = before.links.get(name, []), after.links.get(name, [])
        pairing = in_one_place(old, olds, new, news, may_be_renamed=self._may_be_renamed)
        for each, twin in pairing.pairs:
            if self._is_rewired(each, twin):
                pairing.lost.append(each)
                pairing.gained.append(twin)
        self._add(pairing.pairs, thing)
        gone = pairing.lost if name in _SEQUENCES else self._copies.really_lost(pairing.lost, news)
        lost += [_named(old, number) for number in gone]
        gained += [_named(new, number) for number in pairing.gained]
        if name in _SEQUENCES and not lost and not gained:
            steps, later = [*was, *(old.content[each] for each in olds)], [*now, *(new.content[each] for each in news)]
            if steps != later and set(steps) == set(later):
                return [_described("one order of steps")], [_described("another")]
        return lost, gained

    def _distance(self, was: str, now: str) -> float:
        """For amounts, the difference as a share of the greater one. For texts, the share of words that differ."""
        if was in self._amounts and now in self._amounts:
            one, other = self._amounts[was], self._amounts[now]
            return abs(one - other) / (max(abs(one), abs(other)) or 1)
        words, other_words = set(was.split()), set(now.split())
        return len(words ^ other_words) / (len(words | other_words) or 1)

    def _is_rewired(self, one: int, other: int) -> bool:
        """Whether a link now leads to another of the things that both pages have."""
        is_uncompared = self._are_seen(one, other) and (one, other) not in self._compared
        return is_uncompared and self._old.content[one] != self._new.content[other]


def _size(thing: FlatThing) -> int:
    return 1 + sum(map(len, thing.values.values())) + sum(map(len, thing.links.values()))


def _without(texts: list[str], others: list[str]) -> list[ChangedValue]:
    unwanted = set(others)
    return [ChangedValue(text) for text in dict.fromkeys(texts) if text not in unwanted]


def _unseen_inner(side: PageVersion, seen: set[int], outermost: set[int]) -> list[int]:
    return [number for number in range(len(side.things)) if number not in seen and number not in outermost]


def _type(side: PageVersion, number: int) -> str:
    return min(side.written[number].types, default="Thing")


def _named(side: PageVersion, number: int) -> ChangedValue:
    label = side.label(number) or side.first(number, "@id") or side.first(number, "price")
    return _described(_type(side, number) + (f" {quote(label)}" if label else ""))


def _described(words: str) -> ChangedValue:
    return ChangedValue(words, is_page_text=False)
