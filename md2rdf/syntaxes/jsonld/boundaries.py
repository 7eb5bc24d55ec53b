"""Where a value ends in text that is not JSON, judged by what follows it."""

import re
from enum import Enum

from md2rdf.core import templates

_GAP = r"[\s\u200b\ufeff]*+"
_GAP_OR_COMMAS = r"[\s\u200b\ufeff,]*+"
_COMMENT = r"//|/\*|<!--"
_QUOTED_KEY = r"""(?:"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+'|[“”][^“”\n]{0,200}+[“”])\s*+:"""
_BARE_KEY = r"""[@$\w-]{1,200}+\s*+:\s*+(?:["'{\[0-9-]|true|false|null)"""
_NEXT_SCALAR = r"(?:-?[0-9][0-9.eE+-]*+|true|false|null)\s*+[,\]]"
_END = rf"[}}\]]|\Z|{_COMMENT}"
_NEXT_MEMBER = rf",{_GAP_OR_COMMAS}(?:{_END}|{_QUOTED_KEY}|{_BARE_KEY})"
# A semicolon for a comma. Prose and code are full of semicolons, so what follows must be plainly JSON.
_SEMICOLON_AND_MEMBER = rf";{_GAP}(?:{_QUOTED_KEY}|\}}{_GAP}(?:[,;\]}}]|\Z))"
_SEMICOLON_AND_ITEM = rf""";{_GAP}["{{]"""
_GAP_AND_COMMA = re.compile(rf"{_GAP}(?P<comma>,[ \t]*+)?")

starts_key = re.compile(_QUOTED_KEY).match


def may_end_value(text: str, offset: int) -> bool:
    """A value may end here though no sound member follows: the damage is then the next member's."""
    gap = _GAP_AND_COMMA.match(text, offset)
    assert gap
    if gap["comma"] and text.startswith(('"', "'", "\n", "{"), gap.end()):
        return True
    return templates.tag_at(text, gap.end()) is not None


class Setting(Enum):
    """Where a value stands. The pattern matches what may follow it there."""

    KEY = re.compile("")
    OBJECT = re.compile(rf"{_GAP}(?:{_END}|{_QUOTED_KEY}|{_NEXT_MEMBER}|{_SEMICOLON_AND_MEMBER})")
    ARRAY = re.compile(
        rf"""{_GAP}(?:{_END}|{_SEMICOLON_AND_ITEM}|,{_GAP_OR_COMMAS}(?:["'“{{\[]|{_END}|{_NEXT_SCALAR}))"""
        r'|[ \t]*+\n\s*+"'
    )


_LANDMARK = re.compile(r"[(){}\[\];]|,[\s,]*+|\s++|&#?\w{1,32};")  # the last hides a reference's semicolon
_CLOSER_OF = {"{": "}", "[": "]", "(": ")"}
_AFTER_CLOSER = re.compile(rf"""{_GAP}(?:[,;{{\["]|-->|{_END})""")
_STARTS_MEMBER = re.compile(rf"[}}\]]|{_QUOTED_KEY}")
_STARTS_COMMENT = re.compile(_COMMENT)
_COMMA_AND_MEMBER = re.compile(_NEXT_MEMBER)


def end_of_damage(text: str, start: int, setting: Setting) -> int:
    """Where the unreadable value or member that starts here gives way to the next, or to a closing bracket.

    Its quotes cannot be trusted, so only brackets count: what is inside them is never taken for a neighbour.
    """
    is_prose = text[start] in "\"'“”"
    awaited: list[str] = []
    for landmark in _LANDMARK.finditer(text, start):
        char, (at, after) = landmark[0][0], landmark.span()
        if char in _CLOSER_OF:
            if char != "(" or not is_prose:
                awaited.append(_CLOSER_OF[char])
        elif awaited:
            if char == awaited[-1]:
                awaited.pop()
        elif char in "}]":
            if _AFTER_CLOSER.match(text, after):
                return at
        elif char == ",":
            if setting is Setting.ARRAY or _starts_member(text, at, after, is_prose=is_prose):
                return at
        elif char == ";":
            if setting is Setting.OBJECT and not is_prose and Setting.OBJECT.value.match(text, at):
                return at
        elif char.isspace():
            if setting is not Setting.ARRAY and "\n" in landmark[0] and _STARTS_MEMBER.match(text, after):
                return at
            if not is_prose and (_STARTS_COMMENT.match(text, after) or _is_key_after_tag(text, at, after, setting)):
                return at
    return len(text)


def _starts_member(text: str, comma: int, after: int, *, is_prose: bool) -> bool:
    """In prose, a word and a colon are no sign of a key."""
    return bool(_STARTS_MEMBER.match(text, after) if is_prose else _COMMA_AND_MEMBER.match(text, comma))


def _is_key_after_tag(text: str, space: int, after: int, setting: Setting) -> bool:
    return setting is not Setting.ARRAY and text[space - 1] in "}>" and bool(_STARTS_MEMBER.match(text, after))


def closes_an_outer_object(text: str, outer: int, opener: int, closer: int) -> bool:
    """Whether a brace is indented as the closer of the object around the one that it seems to close."""
    before = text[text.rfind("\n", 0, closer) + 1 : closer]
    if before.strip():
        return False
    return len(before) < _indent(text, opener) or len(before) <= _indent(text, outer)


def _indent(text: str, offset: int) -> int:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return len(line) - len(line.lstrip())
