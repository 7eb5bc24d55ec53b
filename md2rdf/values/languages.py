"""Language tags as values. A language's name, such as "English", is allowed there too."""

import re

from md2rdf.core.findings import quote
from md2rdf.values.written import Doubt, Suggestion

PROPERTIES = frozenset({"inLanguage", "availableLanguage", "knowsLanguage", "subtitleLanguage"})

_POSIX_LOCALE = re.compile(r"([a-z]{2,3}(?:_[a-z]{4})?_(?:[a-z]{2}|[0-9]{3})|zh_han[st])(?:\.[\w-]+)?", re.IGNORECASE)


def tag_doubt(text: str) -> Doubt | None:
    if re.fullmatch("en[-_]uk", text, re.IGNORECASE):
        return Doubt(
            "bad-language-tag", f"{quote(text)} names no region; Britain is GB", Suggestion("en-GB", certain=True)
        )
    if found := _POSIX_LOCALE.fullmatch(text):
        message = f"{quote(text)} is a locale's name; a language tag has a hyphen"
        return Doubt("bad-language-tag", message, Suggestion(found[1].replace("_", "-"), certain=True))
    return None
