"""The parser's scanner: it steps over white space, comments and other noise, and reads keys and scalars."""

import json
import re
from typing import Any, Final

from md2rdf.core.rules.json_text import BROKEN_JSON
from md2rdf.core.wording import quote
from md2rdf.html.edits import json_string
from md2rdf.html.source import without_surrogates
from md2rdf.jsonrepair.boundaries import Slot, end_of_damage, may_end_value
from md2rdf.jsonrepair.model import JsonEdit, JsonProblem, TextSpan, repair
from md2rdf.jsonrepair.strict import Number
from md2rdf.jsonrepair.strings import QUOTES, StringReader, UnclearStringError
from md2rdf.values.texts import decoded

UNREADABLE: Final = object()
"""In place of a value that could not be read."""

_TOKEN_START = re.compile(r"[^ \t\n\r]|\Z")
_NOISE = re.compile(
    r"""(?P<CDATA_marker> (?://[ \t]*)? (?:<!\[CDATA\[|\]\]>) | /\*\s*(?:<!\[CDATA\[|\]\]>)\s*\*/ )
      | (?P<comment> (?://[ \t]*)?--> | //[^\n]* | /\*.*?\*/ | <!--.*?--> )
      | (?P<open_comment> /\* | <!-- )
      | (?P<invisible_character> [\x00-\x08\x0b\x0c\x0e-\x1f\xa0\u200b\u2028\u2029\ufeff]+ )""",
    re.VERBOSE | re.DOTALL,
)
# Old pages hid a whole script from older browsers in one comment.
_HIDING_COMMENT = re.compile(r"\s*((?://[ \t]*)?<!--)(?=\s*[{\[])")
_SCALAR = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|(?i:true|false)|null")
_WORDS = {"true": True, "false": False, "null": None}
_BARE_KEY = re.compile(r"[@$A-Za-z_][\w$-]*(?=\s*:)")
_COMMA = re.compile(r"\s*,")
# A damaged string may be followed to the end of the text before it is given up. Without this limit on rereading, the
# time would grow with the square of the text's length.
_MOST_REREADINGS = 10
_decode = json.JSONDecoder().raw_decode

_CODE = r"(?=[A-Z_./-]*+[0-9])[A-Z0-9][A-Z0-9_./-]*+"
_NUMERAL = r"[-+$£€¥]?\.?[0-9](?:[\w.:+/%-]|,[0-9])*+"
_URL = r"""https?://[^\s"'<>{}\\]++"""
_ONE_WORD = re.compile(f"{_URL}|{_NUMERAL}|{_CODE}")
_WITH_WORDS = re.compile(rf"{_NUMERAL}(?: \+?\w[\w.:/-]*+| [$£€¥])++")
# A string whose own quotes a template has HTML-escaped, in a block that is otherwise JSON.
_ESCAPED_QUOTE = "&(?:quot|[#]0*34|[#][xX]0*22);"
_ESCAPED_STRING = re.compile(
    rf"""(?P<open>{_ESCAPED_QUOTE}) (?P<text> (?:\\{_ESCAPED_QUOTE} | \\. | (?!{_ESCAPED_QUOTE})[^"\\\n])*+ )
    (?P<close>{_ESCAPED_QUOTE}) (?=\s*+[,\]}}])""",
    re.VERBOSE,
)
_INNER_QUOTE = re.compile(rf"(\\\\)|\\{_ESCAPED_QUOTE}")


class Scanner:
    def __init__(self, text: str, *, is_json: bool) -> None:
        self.text = text
        self.at = 0
        self.problems: list[JsonProblem] = []
        self.stopped_at: TextSpan | None = None
        """Where the scanner gave up on the rest of the text, if it did. A problem reports it."""
        self._is_json = is_json
        self._rereading_left = _MOST_REREADINGS * len(text)
        self._wrappers: dict[str | None, int] = {}
        if (hiding := _HIDING_COMMENT.match(text)) and ("-->" not in text or text.rstrip().endswith("-->")):
            self._wrappers["comment"] = 0
            self.problems.append(repair("the JSON is inside an HTML comment", JsonEdit(*hiding.span(1))))
            self.at = hiding.end()

    def peek(self) -> str:
        """Moves to the next character that is not white space or noise, and returns it. Empty at the end."""
        text = self.text
        while True:
            token = _TOKEN_START.search(text, self.at)
            assert token
            self.at = token.start()
            if token[0] in '"{}[:,' or self._is_json or not (noise := _NOISE.match(text, self.at)):
                return token[0]
            if noise.lastgroup == "open_comment":
                self.stop("this comment never ends")
            else:
                self._step_over(noise)

    def _step_over(self, noise: re.Match[str]) -> None:
        kind, edit = noise.lastgroup, JsonEdit(*noise.span())
        self.at = noise.end()
        if kind in self._wrappers and noise[0].lstrip("/* \t\n").startswith(("-->", "]]>")):
            index = self._wrappers.pop(kind)
            self.problems[index] = self.problems[index]._replace(edits=(*self.problems[index].edits, edit))
            return
        if kind == "CDATA_marker":
            self._wrappers[kind] = len(self.problems)
        self.problems.append(repair(f"JSON allows no {(kind or '').replace('_', ' ')}", edit))

    def key(self) -> str | None:
        if self.text.startswith(QUOTES, self.at):
            return self._string(Slot.KEY)
        if not (bare := _BARE_KEY.match(self.text, self.at)):
            return None
        self.problems.append(repair("a key has no quotes", JsonEdit(*bare.span(), f'"{bare[0]}"')))
        self.at = bare.end()
        return bare[0]

    def scalar(self, slot: Slot, name: str) -> Any:
        """A string, a number or a word. `name` is the key that it stands under."""
        text, start = self.text, self.at
        if text.startswith(QUOTES, start):
            string = self._string(slot)
            if string is None:
                self.skip(start, slot, f"it is unclear where {_value_of(name)} ends, so it is skipped")
            return UNREADABLE if string is None else string
        if (found := _SCALAR.match(text, start)) and (self._is_json or self._ends_scalar(found.end(), slot)):
            self.at, word = found.end(), found[0].lower()
            if word not in _WORDS:
                return Number(found[0])
            if word != found[0]:
                self.problems.append(repair("JSON writes true and false in lower case", JsonEdit(*found.span(), word)))
            return _WORDS[word]
        return self._unquoted(slot, name)

    def _ends_scalar(self, end: int, slot: Slot) -> bool:
        """Whether a number or word really ends here.

        It does not in `1,450.00`, nor where the text may have been cut off.
        """
        text = self.text
        following = _TOKEN_START.search(text, end)
        if not following or not following[0]:
            return False
        is_item = slot is Slot.IN_ARRAY and _COMMA.match(text, end)
        return bool(is_item or slot.value.match(text, end) or may_end_value(text, end))

    def _unquoted(self, slot: Slot, name: str) -> Any:
        start = self.at
        if escaped := _escaped_string_at(self.text, start):
            string, self.at = escaped
            message = f"the quotes around {_value_of(name)} are HTML-escaped; write them as plain quotes"
            self.problems.append(repair(message, JsonEdit(start, self.at, json_string(string))))
            return string
        end = end_of_damage(self.text, start, slot)
        written = self.text[start:end].rstrip()
        meant = decoded(written)  # templates write the plus of a time zone as &#43;
        if end == len(self.text) or not _is_plainly_text(meant, slot):
            self.skip(start, slot, f"{_value_of(name)} is not JSON, and is skipped")
            return UNREADABLE
        self.at = start + len(written)
        quotes = [JsonEdit(start, start, '"'), JsonEdit(self.at, self.at, '"')]
        if meant != written:
            quotes = [JsonEdit(start, self.at, json_string(meant))]
        problem = repair(f"{_value_of(name)} has no quotes, and is read as text", *quotes)
        self.problems.append(problem._replace(at=TextSpan(start, self.at)))
        return meant

    def _string(self, slot: Slot) -> str | None:
        if self._is_json:
            value, self.at = _decode(self.text, self.at)
            return without_surrogates(value)
        reader = StringReader(self.text, self.at)
        string: str | None
        try:
            string = reader.read(slot)
        except UnclearStringError:
            string = None
        self._rereading_left -= reader.read_in_vain
        if self._rereading_left < 0:
            self.stop("too many strings have a quote missing or unescaped")
        if string is None or self.stopped_at:
            return None
        self.at = reader.end
        self.problems += reader.problems
        return string

    def skip(self, start: int, slot: Slot, message: str) -> None:
        """Give up the value or the member that starts there."""
        if self.stopped_at:
            return
        end = max(end_of_damage(self.text, start, slot), start + 1)
        if end == len(self.text):
            self.at = start
            self.stop("the block is cut short, or damaged from here on")
            return
        self.at = end
        self.problems.append(
            JsonProblem(BROKEN_JSON, TextSpan(start, start + len(self.text[start:end].rstrip())), message)
        )

    def stop(self, reason: str) -> None:
        """Give up the rest of the text."""
        if not self.stopped_at:
            start = min(self.at, len(self.text.rstrip()))
            self.stopped_at = TextSpan(start, min(start + 1, len(self.text)))
            self.problems.append(
                JsonProblem(BROKEN_JSON, self.stopped_at, f"{reason}; only what is whole before this is read")
            )
        self.at = len(self.text)

    def forget_problems_from(self, count: int) -> None:
        """Text that is given up needs no repairs."""
        del self.problems[count:]
        self._wrappers = {kind: index for kind, index in self._wrappers.items() if index < count}

    def found(self) -> str:
        """What stands here, for a message."""
        return quote(self.text[self.at : self.at + 20].partition("\n")[0])


def _value_of(name: str) -> str:
    return f"the value of {quote(name)}" if name else "this value"


def _escaped_string_at(text: str, start: int) -> tuple[str, int] | None:
    """The text of a string such as `&quot;Tea&quot;`, and its end."""
    if not (found := _ESCAPED_STRING.match(text, start)):
        return None
    inside = _INNER_QUOTE.sub(lambda escape: escape[1] or '\\"', found["text"])
    try:
        return decoded(without_surrogates(json.loads(f'"{inside}"'))), found.end()
    except ValueError:
        return None


def _is_plainly_text(written: str, slot: Slot) -> bool:
    """Whether an unquoted value is surely a number, a date, a code or a URL. A word may be an unfilled variable."""
    written = written.replace("\xa0", " ")
    if _ONE_WORD.fullmatch(written):
        return True
    # In an array, a space may stand for a missing comma.
    return slot is Slot.IN_OBJECT and _WITH_WORDS.fullmatch(written) is not None
