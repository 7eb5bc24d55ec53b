"""Joins groups of mentions by one kind of evidence at a time, without joining what must stay apart.

A round makes all its decisions from the clusters as they were when it began, so the order of pages cannot matter.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple, TypeAlias

from md2rdf.core.grouping import grouped
from md2rdf.linking.likeness import Kinds, kinds_fit
from md2rdf.linking.mentions import Mention, PageMentions, Pairs, by_scheme

_MOST_KINDS = 20


class Evidence(NamedTuple):
    """One reason for a join."""

    kind: str
    """`id`, `gtin`, `isbn`, `doi`, `orcid`, `ror`, `url`, `sameAs`, `sku` or `name`."""
    value: str

    def __str__(self) -> str:
        return f"{self.kind} {self.value}"


class Member(NamedTuple):
    page: PageMentions
    mention: Mention


class Cluster:
    """Mentions that are known to be of one entity."""

    __slots__ = ("contacts", "evidence", "identifiers", "kinds", "marks", "members", "names")

    def __init__(self, members: list[Member], evidence: tuple[Evidence, ...] = ()) -> None:
        self.members = members
        self.evidence = evidence
        mentions = [each.mention for each in members if not each.mention.is_label]
        stated = [each for each in mentions if not each.assumed_type and each.kinds]
        self.kinds: Kinds = _union([each.kinds for each in stated or mentions])
        self.names = _union([each.names for each in mentions])
        self.identifiers = _all_pairs([each.identifiers for each in mentions])
        self.marks = _all_pairs([each.marks for each in mentions])
        self.contacts = _all_pairs([each.contacts for each in mentions])

    @property
    def states_a_type(self) -> bool:
        return any(each.mention.kinds and not each.mention.assumed_type for each in self.members)


class Join(NamedTuple):
    clusters: Sequence[Cluster]
    evidence: Evidence


Traits: TypeAlias = Callable[[Cluster], Pairs]
"""What keeps clusters apart in a round: they conflict if they have no value of some scheme in common."""


def by_identifiers(cluster: Cluster) -> Pairs:
    return cluster.identifiers


def by_identifiers_and_marks(cluster: Cluster) -> Pairs:
    return cluster.identifiers + cluster.marks


def by_all_traits(cluster: Cluster) -> Pairs:
    return cluster.identifiers + cluster.marks + cluster.contacts


def joined(clusters: list[Cluster], proposed: Iterable[Join], traits: Traits) -> list[Cluster]:
    """The clusters after one round."""
    joins = [
        Join(group, join.evidence)
        for join in proposed
        if len(join.clusters) > 1
        for group in _without_conflict(join.clusters, traits)
        if len(group) > 1
    ]
    joins_of: dict[Cluster, list[int]] = {}
    for number, join in enumerate(joins):
        for cluster in join.clusters:
            joins_of.setdefault(cluster, []).append(number)
    result = [cluster for cluster in clusters if cluster not in joins_of]
    for component in _components(joins, joins_of):
        # Where a chain leads from one entity to another, only the clusters with exactly the same links are joined.
        is_chain = _conflict(component, traits)
        for group in grouped(component, lambda each: tuple(joins_of[each])).values() if is_chain else [component]:
            evidence = [joins[number].evidence for each in group for number in joins_of[each] if len(group) > 1]
            evidence += chain.from_iterable(each.evidence for each in group)
            result.append(Cluster([member for each in group for member in each.members], tuple(set(evidence))))
    return result


def of_fitting_kinds(clusters: Sequence[Cluster]) -> list[list[Cluster]]:
    """Groups of compatible types. A type that fits two incompatible ones, as CreativeWork may, joins neither."""
    all_kinds = {cluster.kinds for cluster in clusters if cluster.kinds}
    group_of: dict[Kinds, Hashable] = {kinds: kinds for kinds in all_kinds}
    if 1 < len(all_kinds) <= _MOST_KINDS:
        fitting = {kinds: [other for other in all_kinds if kinds_fit(kinds, other)] for kinds in all_kinds}
        clear = {kinds for kinds in all_kinds if all(kinds_fit(*pair) for pair in combinations(fitting[kinds], 2))}
        group_of |= {kinds: frozenset(clear.intersection(fitting[kinds])) for kinds in clear}
    typed = (cluster for cluster in clusters if cluster.kinds)
    return list(grouped(typed, lambda cluster: group_of[cluster.kinds]).values())


def _without_conflict(clusters: Sequence[Cluster], traits: Traits) -> Iterator[Sequence[Cluster]]:
    """The groups to join: all the clusters or, where they are several entities, those with the very same traits.

    One that lacks the traits in question fits several entities, so it joins none. The exception is an organization
    beside its branches, which it cannot be, since it is no place.
    """
    if not (disputed := _conflict(clusters, traits)):
        yield clusters
        return
    for group in grouped(clusters, traits).values():
        if disputed <= {scheme for scheme, _ in traits(group[0])}:
            yield group
    rest = [each for each in clusters if not any(member.mention.is_a("Place") for member in each.members)]
    if len(rest) < len(clusters) and not _conflict(rest, traits):
        yield rest


def _conflict(clusters: Iterable[Cluster], traits: Traits) -> set[str]:
    """The schemes in which the clusters have no value in common."""
    common: dict[str, frozenset[str]] = {}
    for pairs in set(map(traits, clusters)):
        for scheme, own in by_scheme(pairs).items():
            common[scheme] = common.get(scheme, own) & own
    return {scheme for scheme, values in common.items() if not values}


def _components(joins: Sequence[Join], joins_of: dict[Cluster, list[int]]) -> Iterator[list[Cluster]]:
    followed: set[int] = set()
    reached: set[Cluster] = set()
    for start in joins_of:
        if start in reached:
            continue
        reached.add(start)
        component = [start]
        for cluster in component:
            for number in joins_of[cluster]:
                if number not in followed:
                    followed.add(number)
                    new = [each for each in joins[number].clusters if each not in reached]
                    reached.update(new)
                    component += new
        yield component


def _union(sets: Sequence[frozenset[str]]) -> frozenset[str]:
    return sets[0] if len(sets) == 1 else frozenset[str]().union(*sets)


def _all_pairs(each_mentions_pairs: Collection[Pairs]) -> Pairs:
    if len(each_mentions_pairs) == 1:
        return next(iter(each_mentions_pairs))
    return tuple(sorted(set(chain.from_iterable(each_mentions_pairs))))
