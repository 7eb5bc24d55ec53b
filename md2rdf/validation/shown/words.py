"""The phrases of `words.toml`, and how a page's text is matched with them."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from md2rdf.values.locales import folded

# In scripts that have no spaces, each character counts as a word.
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W\d_\u0e00-\u0e7f\u3040-\u9fff]+")
SEPARATOR = re.compile("[|·•]")
"""Parts a line into statements that have nothing to do with each other."""

Words = tuple[str, ...]


def words_in(text: str) -> Words:
    """Without digits, punctuation, case and accents."""
    return tuple(_WORD.findall(text.lower() if text.isascii() else folded(text)))


@cache
def phrases(*kinds: str) -> frozenset[Words]:
    lists = (language.get(kind, "") for language in _languages() for kind in kinds)
    return frozenset(words_in(phrase) for each in lists for phrase in each.split(",")) - {()}


def leading(words: Words, *kinds: str) -> int:
    """The length of the longest phrase that the words begin with, or 0."""
    if not words:
        return 0
    return next((len(each) for each in _by_first_word(kinds).get(words[0], ()) if words[: len(each)] == each), 0)


def contains(words: Words, *kinds: str) -> bool:
    first_words = _by_first_word(kinds)
    return any(leading(words[at:], *kinds) for at, word in enumerate(words) if word in first_words)


def consists_of(words: Words, *kinds: str) -> bool:
    """True also for no words."""
    while size := leading(words, *kinds):
        words = words[size:]
    return not words


@cache
def _by_first_word(kinds: tuple[str, ...]) -> dict[str, list[Words]]:
    """The longest phrase comes first."""
    index: dict[str, list[Words]] = {}
    for phrase in sorted(phrases(*kinds), key=len, reverse=True):
        index.setdefault(phrase[0], []).append(phrase)
    return index


@cache
def _languages() -> list[dict[str, str]]:
    return list(tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8")).values())
