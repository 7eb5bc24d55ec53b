"""What one page lost, changed or gained between two releases."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from os.path import commonprefix
from typing import Literal, NamedTuple, TypeAlias

from md2rdf.audit.pairing import Side, by_identity, in_one_place
from md2rdf.audit.snapshots import FlatThing, Snapshot
from md2rdf.audit.urls import OwnUrls
from md2rdf.core.errors import LimitError
from md2rdf.core.findings import quote

Kind: TypeAlias = Literal["lost", "changed", "gained"]
What: TypeAlias = Literal["page", "thing", "markup", "feature", "value"]

# In these the order is part of the meaning. A list's items state their own positions.
_SEQUENCES = ("recipeInstructions", "step")
_CONTEXT = 30
# A thing that one release shares and the other repeats is visited once for each copy. This bounds the mean.
_MOST_VISITS = 50


class ChangeKey(NamedTuple):
    kind: Kind
    what: What
    type: str | None = None
    """For a feature, its name."""
    property: str | None = None


class Change(NamedTuple):
    key: ChangeKey
    old: str | None = None
    new: str | None = None


def changes_between(old: Snapshot, new: Snapshot, hosts: Collection[str]) -> Iterator[Change]:
    """`hosts` are the site's own."""
    urls = OwnUrls(hosts, old.url, new.url)
    yield from _Comparison(Side(old.things, urls), Side(new.things, urls)).changes(old.outermost, new.outermost)
    yield from (Change(ChangeKey("lost", "feature", name)) for name in sorted(old.ready - new.ready))
    yield from (Change(ChangeKey("gained", "feature", name)) for name in sorted(new.ready - old.ready))
    if new.skipped > old.skipped:
        yield Change(ChangeKey("lost", "markup"))


class _Comparison:
    """What lies inside a thing that was lost or gained is not reported besides."""

    def __init__(self, old: Side, new: Side) -> None:
        self._old, self._new = old, new
        self._room = _MOST_VISITS * sum(map(_size, [*old.things, *new.things]))
        self._pending: deque[tuple[int, int]] = deque()
        self._compared: set[tuple[int, int]] = set()
        self._seen_old: set[int] = set()
        self._seen_new: set[int] = set()

    def changes(self, olds: Sequence[int], news: Sequence[int]) -> Iterator[Change]:
        old, new = self._old, self._new
        pairs, lost, gained = in_one_place(old, olds, new, news)
        yield from self._inside(pairs)
        if lost or gained:  # they may only have moved into or out of another thing
            lost = [number for number in lost if number not in self._seen_old]
            pairs, lost, _ = by_identity(old, lost, new, _unseen_inner(new, self._seen_new, set(news)))
            yield from self._inside(pairs)
            gained = [number for number in gained if number not in self._seen_new]
            pairs, _, gained = by_identity(old, _unseen_inner(old, self._seen_old, set(olds)), new, gained)
            yield from self._inside(pairs)
        for number in lost:
            if number not in self._seen_old:
                yield Change(ChangeKey("lost", "thing", _type(old, number)), old=_named(old, number))
        for number in gained:
            if number not in self._seen_new:
                yield Change(ChangeKey("gained", "thing", _type(new, number)), new=_named(new, number))

    def _inside(self, pairs: list[tuple[int, int]]) -> Iterator[Change]:
        self._add(pairs)
        while self._pending:
            yield from self._differences(*self._pending.popleft())

    def _add(self, pairs: list[tuple[int, int]]) -> None:
        """Each pair brings a thing not yet seen, so there are few pairs however the things link."""
        for one, other in pairs:
            if not self._are_seen(one, other):
                self._compared.add((one, other))
                self._seen_old.add(one)
                self._seen_new.add(other)
                self._pending.append((one, other))

    def _are_seen(self, one: int, other: int) -> bool:
        return one in self._seen_old and other in self._seen_new

    def _differences(self, one: int, other: int) -> Iterator[Change]:
        before, after = self._old.things[one], self._new.things[other]
        self._room -= _size(before) + _size(after)
        if self._room < 0:
            raise LimitError("cannot be compared: one large thing is paired with too many different ones")
        if set(before.types) != set(after.types):
            kind: Kind = "changed" if after.all_types.issuperset(before.types) else "lost"
            key = ChangeKey(kind, "value", _type(self._old, one), "@type")
            yield Change(key, " and ".join(before.types) or None, " and ".join(after.types) or None)
        for name in dict.fromkeys([*before.values, *before.links, *after.values, *after.links]):
            lost, gained = self._unmatched(one, other, name)
            for kind, was, now in _outcomes(lost, gained):
                yield Change(ChangeKey(kind, "value", _type(self._old, one), name), was, now)

    def _unmatched(self, one: int, other: int, name: str) -> tuple[list[str], list[str]]:
        """The values of one property that only the old thing has, and those that only the new one has."""
        old, new = self._old, self._new
        was, now = old.things[one].values.get(name, []), new.things[other].values.get(name, [])
        lost, gained = _quoted(_without(was, now), _without(now, was))
        olds, news = old.things[one].links.get(name, []), new.things[other].links.get(name, [])
        pairing = in_one_place(old, olds, new, news)
        for each, twin in pairing.pairs:
            if self._is_rewired(each, twin):
                pairing.lost.append(each)
                pairing.gained.append(twin)
        self._add(pairing.pairs)
        lost += [_named(old, number) for number in pairing.lost]
        gained += [_named(new, number) for number in pairing.gained]
        if name in _SEQUENCES and not lost and not gained:
            steps, later = [*was, *(old.content[each] for each in olds)], [*now, *(new.content[each] for each in news)]
            if steps != later and set(steps) == set(later):
                return ["one order of steps"], ["another"]
        return lost, gained

    def _is_rewired(self, one: int, other: int) -> bool:
        """Whether a link now leads to another of the things that both pages have."""
        is_uncompared = self._are_seen(one, other) and (one, other) not in self._compared
        return is_uncompared and self._old.content[one] != self._new.content[other]


def _size(thing: FlatThing) -> int:
    return 1 + sum(map(len, thing.values.values())) + sum(map(len, thing.links.values()))


def _outcomes(lost: list[str], gained: list[str]) -> Iterator[tuple[Kind, str | None, str | None]]:
    yield from (("changed", was, now) for was, now in zip(lost, gained, strict=False))
    yield from (("lost", was, None) for was in lost[len(gained) :])
    yield from (("gained", None, now) for now in gained[len(lost) :])


def _quoted(lost: list[str], gained: list[str]) -> tuple[list[str], list[str]]:
    """Two long texts that start alike are quoted from near where they part."""
    for number, pair in enumerate(zip(lost, gained, strict=False)):
        if (alike := len(commonprefix(pair))) > 2 * _CONTEXT:  # noqa: RUF071 (these are texts, not paths)
            lost[number], gained[number] = ("…" + text[alike - _CONTEXT :] for text in pair)
    return [*map(quote, lost)], [*map(quote, gained)]


def _without(texts: list[str], others: list[str]) -> list[str]:
    unwanted = set(others)
    return [text for text in dict.fromkeys(texts) if text not in unwanted]


def _unseen_inner(side: Side, seen: set[int], outermost: set[int]) -> list[int]:
    return [number for number in range(len(side.things)) if number not in seen and number not in outermost]


def _type(side: Side, number: int) -> str:
    return min(side.things[number].types, default="Thing")


def _named(side: Side, number: int) -> str:
    label = side.label(number) or side.first(number, "@id") or side.first(number, "price")
    return _type(side, number) + (f" {quote(label)}" if label else "")
