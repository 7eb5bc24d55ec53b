"""Whether a page shows the questions that its FAQ markup gives."""

import re
from collections.abc import Sequence
from html import unescape

from md2rdf.html.visible import VisiblePage
from md2rdf.things.main_entity_evidence import words_of
from md2rdf.validation.shown.subject import Shown

_TAG = re.compile("<[^<>]*>")
# What a page writes as it is: quotes, dashes and ampersands have several spellings.
_PLAIN_PHRASE = re.compile(r"\w[\w ]*\w")
_SHARE_OF_WORDS = 0.75
_SHORTEST_TELLING_ANSWER = 5  # words


def unshown_questions(page: VisiblePage, entries: Sequence[tuple[str, str]]) -> tuple[list[int], Shown | None]:
    """Of these questions with their answers, the indexes of those that are nowhere in the text, and the nearest one.

    A folded answer counts as shown, and so does a reworded question. A page without text, or one whose scripts hold
    the question too, may be filled in later, and is no evidence.
    """
    texts = [[unescape(_TAG.sub(" ", text)) for text in entry] for entry in entries]
    unconfirmed = [number for number, (question, _) in enumerate(texts) if not _is_verbatim(page, question)]
    if not unconfirmed:
        return [], None
    lines = list(page.lines(page.body))
    prose = [line for line in lines if not line.heading and line.hints.isdisjoint((":link", "<nav>", "<footer>"))]
    if not prose and len(unconfirmed) == len(entries):
        return [], None
    shown = [words_of(line.text) for line in lines]

    def is_shown(text: str, least_words: int) -> bool:
        words = words_of(text)
        return len(words) >= least_words and any(len(words & each) >= _SHARE_OF_WORDS * len(words) for each in shown)

    missing = [
        number
        for number in unconfirmed
        if not is_shown(texts[number][0], 0)
        and not is_shown(texts[number][1], _SHORTEST_TELLING_ANSWER)
        and not page.has_in_script(_longest_phrase(texts[number][0]))
    ]
    if not missing:
        return [], None
    wanted = words_of(texts[missing[0]][0])
    headings = [line for line in lines if line.heading or line.text.endswith(("?", "？", "؟"))]
    instead = max(headings or prose, key=lambda line: len(wanted & words_of(line.text)), default=None)
    return missing, instead and Shown.of(instead.runs)


def _is_verbatim(page: VisiblePage, question: str) -> bool:
    phrase = _longest_phrase(question)
    return 2 * len(phrase) > len(question) and page.has_text(phrase)


def _longest_phrase(text: str) -> str:
    return max(_PLAIN_PHRASE.findall(text), key=len, default="")
