"""The lower layers advise flags and commands, which the page does not have. All that it shows passes through here."""

import re

_COMMAND = r"(?:(?<![^\s(])--[a-z]|\bmd2rdf (?:batch|convert|diff|explain|load|query|summary|table|things|validate)\b)"
_HAS_COMMAND = re.compile(_COMMAND)
_CONDITION = re.compile(r"\A(?:Under|With) --[^:,]*[:,] (.)")
_ASIDE = re.compile(rf" \([^()]*{_COMMAND}[^()]*\)")
_CLAUSE_START = re.compile(r"(?=; |, (?:and|or) |\. )")


def without_commands(message: str) -> str:
    """Without each aside and clause that names one. Up to its last quotation mark, a message may be the page's text."""
    message = _CONDITION.sub(lambda found: found[1].upper(), message)
    quoted, quotation_mark, rest = message.rpartition('"')
    if not _HAS_COMMAND.search(rest):
        return message
    first, *clauses = _CLAUSE_START.split(_ASIDE.sub("", rest).removesuffix("."))
    kept = "".join(clause for clause in clauses if not _HAS_COMMAND.search(clause))
    return quoted + quotation_mark + first + kept + ("." if rest.endswith(".") else "")
