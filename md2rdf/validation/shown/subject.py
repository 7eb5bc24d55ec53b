"""The thing that a page's heading names, and the part of the page that speaks of it.

`things/main_entity.py` chooses a main thing for nearly every page, from its clean graph and its tree. Here only a
thing that the page itself names will do, since the text below that name is the evidence.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee
from typing import NamedTuple

from md2rdf.html.visible import Line, NumberInSource, OpenElement, TextRun, VisiblePage
from md2rdf.rdf.terms import Literal
from md2rdf.things.main_entity_evidence import likeness_of, words_of
from md2rdf.validation.rules.context import PageContext, StatementContext
from md2rdf.validation.schemaorg.items import DataItem
from md2rdf.validation.shown.words import contains, words_in
from md2rdf.values.written import Written, written_value
from md2rdf.vocab.context import SCHEMA

BETWEEN = rb"(?:\s|&nbsp;|\xc2\xa0|<[^<>]*>){0,8}+"
"""In a pattern for `Subject.numbers`, what may stand between a number and its unit."""

_COMPARED = frozenset(SCHEMA + name for name in "offers aggregateRating prepTime cookTime totalTime".split())
_ABOUT_OTHERS = frozenset(
    """<aside> <footer> <nav> <dialog> related upsell upsells crosssell cross similar recommended recommendations
    recommendation recently accessories bundle minicart modal popup footer""".split()
)
_PLAIN_START = re.compile(r"\w[\w ]*")  # quotes, dashes and ampersands have several spellings
_CARD_CLASS = re.compile(rb"""(?:card|teaser|tile)["' ]""")
_ALIKE, _NEARLY_EQUAL = 0.5, 0.8
_MOST_HEADINGS = 3
_NEAR_BYTES = 25_000
_MOST_NAMES = 200


class Shown(NamedTuple):
    """A value as visitors see it."""

    text: str
    start: int
    end: int

    @classmethod
    def of(cls, runs: Sequence[TextRun]) -> "Shown":
        filled = [run for run in runs if run.text.strip()] or runs
        return cls(" ".join("".join(run.text for run in runs).split()), filled[0].start, filled[-1].end)


class Subject:
    def __init__(self, page: PageContext, visible: VisiblePage, items: list[DataItem], heading: int | None) -> None:
        self.page, self.visible = page, visible
        self.items = items
        """Each description of the thing, in any syntax."""
        self.heading = heading
        """Where the page shows its name, above the facts about it. None if only the markup names it."""
        self._walk = until_other_things(iter(()) if heading is None else visible.lines(heading), strictly=True)

    def lines_near_name(self, most: int) -> Iterator[Line]:
        """The first lines below the name. Some may be hidden."""
        self._walk, lines = tee(self._walk)  # each rule gets the lines that an earlier one has read
        return islice(lines, most)

    def numbers(self, digits: object, rest: re.Pattern[bytes]) -> Iterator[NumberInSource]:
        """`VisiblePage.numbers`, a little way below the name."""
        start = self.heading or 0
        return self.visible.numbers(str(digits), rest, start, start + _NEAR_BYTES)

    def written(self, value: StatementContext) -> Written:
        assert self.page.record
        return written_value(value.statement, self.page.record.document)


def subject_of(page: PageContext) -> Subject | None:
    """None where there is nothing to compare, and for a listing."""
    named = [
        (words_of(name.object.text), name.origin.syntax, item)
        for item in page.data.items.values()
        if _has_compared_values(item, page)
        for name in item.properties.get(SCHEMA + "name", ())[:_MOST_HEADINGS]
        if isinstance(name.object, Literal)
    ]
    if not 0 < len(named) <= _MOST_NAMES or not (visible := page.visible):
        return None
    names = {name for name, _, _ in named}
    heading = _heading_for(names, visible)
    if not heading:
        items = list(dict.fromkeys(item for *_, item in named))
        return Subject(page, visible, items, None) if len(names) == 1 else None
    start, words = heading
    by_syntax: defaultdict[str, dict[DataItem, float]] = defaultdict(dict)
    for name, syntax, item in named:
        by_syntax[syntax][item] = max(_likeness([name], words), by_syntax[syntax].get(item, 0))
    # With several names on the page, a syntax may describe only a related product whose name is much the same.
    least = min(_likeness(names, words), _NEARLY_EQUAL)
    chosen = (item for each in by_syntax.values() for item in each if each[item] == max(least, *each.values()))
    items = list(dict.fromkeys(chosen))
    return Subject(page, visible, items, _recipe_card(items[0], visible, start) or start)


def _has_compared_values(item: DataItem, page: PageContext) -> bool:
    if not _COMPARED.isdisjoint(item.properties):
        return True
    return item.is_a("Product") and bool(page.assortment.variants_of(item) or page.assortment.offers_of(item))


def is_about_others(hints: frozenset[str]) -> bool:
    return ":link" in hints or not _ABOUT_OTHERS.isdisjoint(hints)


def until_other_things(lines: Iterator[Line], *, strictly: bool) -> Iterator[Line]:
    """The lines from a name to a heading such as "You may also like".

    `strictly` also knows teasers in any language: it skips a list item or a card from its link on, and stops at a
    link below any other heading.
    """
    is_below_heading, teaser = False, None
    for number, line in enumerate(lines):
        if number and line.heading and line.heading != "h1":
            if contains(words_in(line.text), "related") and _ABOUT_OTHERS.isdisjoint(line.hints):
                return
            is_below_heading = True
        if strictly and number:
            if teaser and teaser in line.runs[0].element.ancestors():
                continue
            if line.is_link:
                if is_below_heading and _ABOUT_OTHERS.isdisjoint(line.hints):
                    return
                teaser = next(filter(_is_card, line.runs[0].element.ancestors()), None)
        yield line if number else line._replace(heading="h1")  # the name, whatever its level


def _is_card(element: OpenElement) -> bool:
    return element.name in ("li", "article") or _CARD_CLASS.search(element.attributes) is not None


def _heading_for(names: set[frozenset[str]], visible: VisiblePage) -> tuple[int, frozenset[str]] | None:
    """The `<h1>` that is most like one of the names. Else a lesser heading with the name that the title has too."""
    best, best_likeness = None, _ALIKE
    for at, text in islice(visible.texts_of("h1"), _MOST_HEADINGS):
        if (likeness := _likeness(names, words := words_of(text))) == 1:
            return at, words
        if likeness >= best_likeness:
            best, best_likeness = (at, words), likeness
    if best:
        return best
    title = next((words_of(text) for _, text in visible.texts_of("title")), frozenset())
    if titled := [name for name in names if name <= title]:
        lesser = ((at, words_of(text)) for tag in ("h2", "h3") for at, text in visible.texts_of(tag))
        return next((each for each in lesser if _likeness(titled, each[1]) >= _NEARLY_EQUAL), None)
    return None


def _recipe_card(item: DataItem, visible: VisiblePage, start: int) -> int | None:
    """A post names its recipe again above the ingredients, and shows the times and the rating there."""
    name = next(iter(item.texts("name")), "") if "Recipe" in item.types else ""
    if beginning := _PLAIN_START.match(name):
        headings = visible.headings_beginning(beginning[0], start + 1)
        return next((at for at, text in headings if words_of(text) == words_of(name)), None)
    return None


def _likeness(names: Iterable[frozenset[str]], heading: frozenset[str]) -> float:
    return max((likeness_of(name, heading) for name in names if name), default=0)
