"""A recipe's or a guide's instructions as plain texts, each with the heading of its section."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from md2rdf.core.options import DEFAULT_PARSER
from md2rdf.html.text import collapse
from md2rdf.html.tree import Match, parser_named
from md2rdf.things.description import Description
from md2rdf.values import texts

_HEADINGS = tuple(Match(tag=f"h{level}") for level in range(1, 7))
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_BLOCK_TAG = re.compile(r"</?(?:p|li|div|h[1-6])[\s>]", re.IGNORECASE)
# Templates put a number before each paragraph or a comma after it, and these are no steps.
_ONLY_A_MARK = re.compile(r"\W*(?:(?:step )?[0-9]{1,2}[.:)]?)?", re.IGNORECASE)

# Where paragraphs met before a template stripped their tags: at a full stop with no space after it, or at a number.
_MISSING_SPACE = re.compile(r"(?<=(?:[^\W\d_]{3}|..\))[.!])(?<!www\.)(?=[A-ZÀ-ÞА-Я][a-zß-ÿа-я])")
_BEFORE_A_NUMBER = re.compile(r"(?<=[.!]) +(?=[0-9]{1,2}[.)] [A-ZÀ-ÞА-Я])")
_FIRST_NUMBER = re.compile(r"(?:^|[.:] +)1[.)] ")


class Step(NamedTuple):
    text: str
    section: str = ""


class Block(NamedTuple):
    """A paragraph, a list item or a heading."""

    text: str
    is_heading: bool = False


def steps(description: Description) -> list[str]:
    return [step.text for step in _steps(description)]


def step_sections(description: Description) -> list[str]:
    """The heading above each step, so that the two lists pair up. A step that has none gets an empty text."""
    sections = [step.section for step in _steps(description)]
    return sections if any(sections) else []


def _steps(description: Description) -> Iterator[Step]:
    written = list(_as_written(description))
    blocks = [(block, section) for text, section in written for block in _blocks(text, is_whole=len(written) == 1)]
    blocks = [(block, section) for block, section in blocks if not _ONLY_A_MARK.fullmatch(block.text)]
    heading = None
    for (block, section), (following, next_section) in pairwise([*blocks, (Block("", is_heading=True), "")]):
        if block.is_heading and not following.is_heading:  # a heading above no step may be a step in large type
            heading = block.text
        else:
            yield Step(block.text, heading or section)
        if next_section != section:
            heading = None


def _as_written(description: Description) -> Iterator[Step]:
    given = description.values("recipeInstructions") or description.values("step")
    pending, entered = [(each, "") for each in reversed(given)], set()
    while pending:
        each, section = pending.pop()
        if isinstance(each, str):
            yield Step(each, section)
        elif isinstance(each, Description):
            parts = each.values("itemListElement") or each.values("step") or each.values("item")
            if not parts or (each.is_a("HowToStep") and each.texts("text")):
                own = each.texts("text") or each.texts("description") or each.texts("name")
                yield from (Step(text, section) for text in own)
            elif each not in entered:
                entered.add(each)
                if not each.is_a("HowToStep") and (names := each.texts("name")):
                    section = without_html(names[0])
                pending += [(part, section) for part in reversed(parts)]


def _blocks(text: str, *, is_whole: bool) -> list[Block]:
    """Where one text holds the whole instructions, each of its lines is a step too."""
    if not texts.html_tag_in(text):
        text = texts.decoded(text)
        return [Block(line) for line in _lines(text)] if is_whole else [Block(text)]
    if not is_whole:
        text = _LINE_BREAK.sub(" ", text)
    elif not _BLOCK_TAG.search(text):
        text = text.replace("\n", "<br>")
    return _html_blocks(text)


def _lines(text: str) -> list[str]:
    if "\n" in text:
        return text.split("\n")
    return (_BEFORE_A_NUMBER if _FIRST_NUMBER.search(text) else _MISSING_SPACE).split(text)


def without_html(text: str) -> str:
    """The text as a reader would see it, with a line for each paragraph."""
    if not texts.html_tag_in(text):
        return texts.decoded(text)
    html = text if _BLOCK_TAG.search(text) else text.replace("\n", "<br>")
    return "\n".join(block.text for block in _html_blocks(html))


def _html_blocks(html: str) -> list[Block]:
    if "<" not in html:  # its tags were escaped twice
        html = texts.decoded(html)
    tree = parser_named(DEFAULT_PARSER).parse(html, None, False)
    headings = {collapse(tree.text(each)[0]) for each in tree.select(_HEADINGS)}
    whole, blocks, _ = tree.text(tree.root)
    return [Block(text, text in headings) for text in map(collapse, [whole] if blocks is None else blocks) if text]
