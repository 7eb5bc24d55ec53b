"""Finds where a value ends in damaged JSON, by looking at what follows it."""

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
    """Whether a value may end here although no valid member follows, because it is the next member that is damaged."""
    gap = _GAP_AND_COMMA.match(text, offset)
    assert gap
    if gap["comma"] and text.startswith(('"', "'", "\n", "{"), gap.end()):
        return True
    return templates.tag_at(text, gap.end()) is not None


class Slot(Enum):
    """Where a value stands: as a key, as an object's value, or in an array. The pattern matches what may follow it."""

    KEY = re.compile("")
    IN_OBJECT = re.compile(rf"{_GAP}(?:{_END}|{_QUOTED_KEY}|{_NEXT_MEMBER}|{_SEMICOLON_AND_MEMBER})")
    IN_ARRAY = re.compile(
        rf"""{_GAP}(?:{_END}|{_SEMICOLON_AND_ITEM}|,{_GAP_OR_COMMAS}(?:["'“{{\[]|{_END}|{_NEXT_SCALAR}))"""
        r'|[ \t]*+\n\s*+"'
    )


# the last keeps a character reference's semicolon from counting
_LANDMARK = re.compile(r"[(){}\[\];]|,[\s,]*+|\s++|&#?\w{1,32};")
_CLOSER_OF = {"{": "}", "[": "]", "(": ")"}
_AFTER_CLOSER = re.compile(rf"""{_GAP}(?:[,;{{\["]|-->|{_END})""")
_STARTS_MEMBER = re.compile(rf"[}}\]]|{_QUOTED_KEY}")
_STARTS_COMMENT = re.compile(_COMMENT)
_COMMA_AND_MEMBER = re.compile(_NEXT_MEMBER)


def end_of_damage(text: str, start: int, slot: Slot) -> int:
    """The offset at which the unreadable value or member at `start` ends, and the next one or a closing bracket begins.

    Its quotes cannot be trusted, so only brackets count: nothing inside them is taken for the next member.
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
            if slot is Slot.IN_ARRAY or _starts_member(text, at, after, is_prose=is_prose):
                return at
        elif char == ";":
            if slot is Slot.IN_OBJECT and not is_prose and Slot.IN_OBJECT.value.match(text, at):
                return at
        elif char.isspace():
            if slot is not Slot.IN_ARRAY and "\n" in landmark[0] and _STARTS_MEMBER.match(text, after):
                return at
            if not is_prose and (_STARTS_COMMENT.match(text, after) or _is_key_after_tag(text, at, after, slot)):
                return at
    return len(text)


def _starts_member(text: str, comma: int, after: int, *, is_prose: bool) -> bool:
    """Whether a member starts after this comma. Inside a string, a word and a colon are no evidence of a key."""
    return bool(_STARTS_MEMBER.match(text, after) if is_prose else _COMMA_AND_MEMBER.match(text, comma))


def _is_key_after_tag(text: str, space: int, after: int, slot: Slot) -> bool:
    return slot is not Slot.IN_ARRAY and text[space - 1] in "}>" and bool(_STARTS_MEMBER.match(text, after))


def closes_an_outer_object(text: str, outer: int, opener: int, closer: int) -> bool:
    """Whether the brace at `closer` is indented like the object at `outer`, and not like the inner one at `opener`."""
    before = text[text.rfind("\n", 0, closer) + 1 : closer]
    if before.strip():
        return False
    return len(before) < _indent(text, opener) or len(before) <= _indent(text, outer)


def _indent(text: str, offset: int) -> int:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return len(line) - len(line.lstrip())
