"""XPath's regular expressions, which `sh:pattern` and SPARQL use, run by Python."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from md2rdf.core.errors import UsageError
from md2rdf.validation.shacl.time_limit import check_time

_IN_CLASS = r"(?:\\.|[^\]\\])"
_TOKEN = re.compile(
    rf"\\.|\[(?P<kept>{_IN_CLASS}+?)-(?P<subtracted>\[{_IN_CLASS}+\])\]|\[{_IN_CLASS}*\]|[$\s]", re.DOTALL
)
_INLINE_MULTILINE = re.compile(r"\(\?[a-z]*m")
_LIST_OF_NAMES = re.compile(r"\^(?P<prefix>(?:[\w:/-]|\[\.\])*)\((?P<names>[\w|-]+)\)\$")
_GROUP_OR_ESCAPE = re.compile(r"\$([0-9]+)|\\([\\$])")
_LONGEST_TRY = 86_400.0


def matches(pattern: str, flags: str, text: str) -> bool:
    if not flags and (texts := _listed_texts(pattern)):
        return text in texts
    if check_time() is None:
        # Only the shipped shapes run without a limit. They need not wait for `regex` to load.
        return _compiled_by_re(pattern, flags).search(text) is not None
    return _in_time(compiled(pattern, flags).search, text) is not None


@lru_cache(maxsize=1024)
def _compiled_by_re(pattern: str, flags: str) -> re.Pattern[str]:
    return re.compile(_for_python(pattern, flags))


@lru_cache(maxsize=1024)
def _listed_texts(pattern: str) -> frozenset[str]:
    """All that a pattern such as `^https://a[.]org/(b|c)$` matches. To compile a thousand names takes far longer."""
    if not (found := _LIST_OF_NAMES.fullmatch(pattern)):
        return frozenset()
    prefix = found["prefix"].replace("[.]", ".")
    return frozenset(prefix + name for name in found["names"].split("|"))


def replaced(pattern: str, flags: str, replacement: str, text: str) -> str:
    template = _GROUP_OR_ESCAPE.sub(lambda found: rf"\g<{found[1]}>" if found[1] else _escaped(found[2]), replacement)
    return str(_in_time(compiled(pattern, flags).sub, template, text))


def _escaped(character: str) -> str:
    return character.replace("\\", "\\\\")


@lru_cache(maxsize=1024)
def compiled(pattern: str, flags: str) -> Any:
    """With the `regex` library, because nothing can stop a match of `re`. Raises UsageError for a bad pattern."""
    import regex

    try:
        return regex.compile(_for_python(pattern, flags))
    except regex.error as error:
        raise UsageError(f"cannot read the pattern {pattern!r}: {error.msg}") from error


def _in_time(method: Callable[..., Any], *arguments: str) -> Any:
    """`regex` counts the time of all threads, so it may give up early. Only `check_time` ends the tries."""
    while True:
        with suppress(TimeoutError):
            return method(*arguments, timeout=min(check_time() or _LONGEST_TRY, _LONGEST_TRY))


def _for_python(pattern: str, flags: str) -> str:
    is_multiline = "m" in flags or _INLINE_MULTILINE.search(pattern)

    def translated(token: re.Match[str]) -> str:
        if token["subtracted"]:  # as in [a-z-[aeiou]]
            return f"(?:(?!{token['subtracted']})[{token['kept']}])"
        if token[0] == "$" and not is_multiline:  # Python's $ also matches before a final line break
            return r"\Z"
        return "" if token[0].isspace() and "x" in flags else token[0]

    body = re.escape(pattern) if "q" in flags else _TOKEN.sub(translated, pattern)
    return "".join(f"(?{letter})" for letter in "ims" if letter in flags) + body
