"""The ways in which a function becomes a rule's check: on one statement, on a whole page, or across a site.

The decorators only describe a function. `catalogue.py` finds what they return in the modules of this folder.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from md2rdf.core.findings import Rule
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.validation.rules.context import PageContext, StatementContext
from md2rdf.validation.rules.site import PlacedFinding, Site, SiteRun


class FailedShape(Protocol):
    """What a rule may know of the SHACL shape that a statement failed."""

    rule: Rule
    reads: tuple[str, ...]
    """The predicates that the shape follows from its focus node."""


_OnShape: TypeAlias = Callable[[StatementContext, FailedShape], Diagnostic]
_OnStatement: TypeAlias = Callable[[StatementContext], Iterable[Diagnostic]]
_OnPage: TypeAlias = Callable[[PageContext], Iterable[Diagnostic]]
_OnSite: TypeAlias = Callable[[Sequence[Any], Site], Iterable[PlacedFinding]]


class Explanation(NamedTuple):
    run: _OnShape
    rules: tuple[Rule, ...]


class StatementCheck(NamedTuple):
    run: _OnStatement
    properties: tuple[str, ...]
    when: Callable[[str], object] | None


class PageCheck(NamedTuple):
    run: _OnPage


class SiteCheck(NamedTuple):
    run: _OnSite
    rules: tuple[Rule, ...]
    collect: Callable[[PageContext], Iterable[Any]]
    when: Callable[[SiteRun], object]


def explains(*rules: Rule) -> Callable[[_OnShape], Explanation]:
    """For rules that a shape checks, by its `md2rdf:code`. The function gives the message and any suggestion."""
    return lambda function: Explanation(function, rules)


def statement_check(
    *properties: str, when: Callable[[str], object] | None = None
) -> Callable[[_OnStatement], StatementCheck]:
    """For a problem with one value that SHACL Core cannot describe. A value gets only its most serious finding.

    The function sees each text or link that is given for one of the `properties`, and any other for which `when`
    is true. `when` is called with every text of every page, so it must be quick.
    """
    return lambda function: StatementCheck(function, properties, when)


def page_check() -> Callable[[_OnPage], PageCheck]:
    """The function sees each page once. It must not ask for the page's tree, which would cost a second parse."""
    return PageCheck


def site_check(
    *rules: Rule,
    collect: Callable[[PageContext], Iterable[Any]],
    when: Callable[[SiteRun], object] = lambda run: run.has_several_pages,
) -> Callable[[_OnSite], SiteCheck]:
    """`collect` runs in a worker on each page. After the last, the function sees the facts of each `Site` in turn.

    Facts travel between processes and stay in memory, so they must be small and picklable: they hold a `Place`,
    and never a statement or a page. Nothing is collected if `when` is false of the run, or all `rules` are ignored.
    """
    return lambda function: SiteCheck(function, rules, collect, when)
