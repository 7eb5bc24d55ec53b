"""A place in a block's text that steps over what lies between JSON's tokens, and reads scalars."""

import json
import re
from typing import Any, Final

from md2rdf.core.findings import quote
from md2rdf.core.rules.jsonld import BROKEN_JSON
from md2rdf.html.edits import json_string
from md2rdf.html.source import without_surrogates
from md2rdf.syntaxes.jsonld.boundaries import Setting, end_of_damage, may_end_value
from md2rdf.syntaxes.jsonld.json_values import Number
from md2rdf.syntaxes.jsonld.problems import Change, Problem, repair
from md2rdf.syntaxes.jsonld.spots import Stretch
from md2rdf.syntaxes.jsonld.strings import QUOTES, StringReader, UnclearStringError
from md2rdf.syntaxes.jsonld.unquoted import escaped_string_at, is_plainly_text
from md2rdf.values.texts import decoded

LOST: Final = object()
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
# Each damaged string may be followed to the block's end, which would take time that grows with the square.
_MOST_REREADINGS = 10
_decode = json.JSONDecoder().raw_decode


class Scanner:
    def __init__(self, text: str, *, is_json: bool) -> None:
        self.text = text
        self.at = 0
        self.problems: list[Problem] = []
        self.stopped_at: Stretch | None = None
        """Where the rest of the text was given up, which a problem has said."""
        self._is_json = is_json
        self._patience = _MOST_REREADINGS * len(text)
        self._wrappers: dict[str | None, int] = {}
        if (hiding := _HIDING_COMMENT.match(text)) and ("-->" not in text or text.rstrip().endswith("-->")):
            self._wrappers["comment"] = 0
            self.problems.append(repair("the JSON is inside an HTML comment", Change(*hiding.span(1))))
            self.at = hiding.end()

    def peek(self) -> str:
        """The next character that matters, or nothing at the end."""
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
        kind, change = noise.lastgroup, Change(*noise.span())
        self.at = noise.end()
        if kind in self._wrappers and noise[0].lstrip("/* \t\n").startswith(("-->", "]]>")):
            index = self._wrappers.pop(kind)
            self.problems[index] = self.problems[index]._replace(changes=(*self.problems[index].changes, change))
            return
        if kind == "CDATA_marker":
            self._wrappers[kind] = len(self.problems)
        self.problems.append(repair(f"JSON allows no {(kind or '').replace('_', ' ')}", change))

    def key(self) -> str | None:
        if self.text.startswith(QUOTES, self.at):
            return self._string(Setting.KEY)
        if not (bare := _BARE_KEY.match(self.text, self.at)):
            return None
        self.problems.append(repair("a key has no quotes", Change(*bare.span(), f'"{bare[0]}"')))
        self.at = bare.end()
        return bare[0]

    def scalar(self, setting: Setting, name: str) -> Any:
        """A string, a number or a word. `name` is the key that it stands under."""
        text, start = self.text, self.at
        if text.startswith(QUOTES, start):
            string = self._string(setting)
            if string is None:
                self.skip(start, setting, f"it is unclear where {_value_of(name)} ends, so it is skipped")
            return LOST if string is None else string
        if (found := _SCALAR.match(text, start)) and (self._is_json or self._ends_scalar(found.end(), setting)):
            self.at, word = found.end(), found[0].lower()
            if word not in _WORDS:
                return Number(found[0])
            if word != found[0]:
                self.problems.append(repair("JSON writes true and false in lower case", Change(*found.span(), word)))
            return _WORDS[word]
        return self._unquoted(setting, name)

    def _ends_scalar(self, end: int, setting: Setting) -> bool:
        """Not so in `1,450.00`, nor at the end of the text, where digits may have been cut off."""
        text = self.text
        following = _TOKEN_START.search(text, end)
        if not following or not following[0]:
            return False
        is_item = setting is Setting.ARRAY and _COMMA.match(text, end)
        return bool(is_item or setting.value.match(text, end) or may_end_value(text, end))

    def _unquoted(self, setting: Setting, name: str) -> Any:
        start = self.at
        if escaped := escaped_string_at(self.text, start):
            string, self.at = escaped
            message = f"the quotes around {_value_of(name)} are HTML-escaped, which a script must not be"
            self.problems.append(repair(message, Change(start, self.at, json_string(string))))
            return string
        end = end_of_damage(self.text, start, setting)
        written = self.text[start:end].rstrip()
        meant = decoded(written)  # templates write the plus of a time zone as &#43;
        if end == len(self.text) or not is_plainly_text(meant, setting):
            self.skip(start, setting, f"{_value_of(name)} is not JSON, and is skipped")
            return LOST
        self.at = start + len(written)
        quotes = [Change(start, start, '"'), Change(self.at, self.at, '"')]
        if meant != written:
            quotes = [Change(start, self.at, json_string(meant))]
        problem = repair(f"{_value_of(name)} has no quotes, and is read as text", *quotes)
        self.problems.append(problem._replace(at=Stretch(start, self.at)))
        return meant

    def _string(self, setting: Setting) -> str | None:
        if self._is_json:
            value, self.at = _decode(self.text, self.at)
            return without_surrogates(value)
        reader = StringReader(self.text, self.at)
        string: str | None
        try:
            string = reader.read(setting)
        except UnclearStringError:
            string = None
        self._patience -= reader.read_in_vain
        if self._patience < 0:
            self.stop("too many strings have no clear end")
        if string is None or self.stopped_at:
            return None
        self.at = reader.end
        self.problems += reader.problems
        return string

    def skip(self, start: int, setting: Setting, message: str) -> None:
        """Give up the value or the member that starts there."""
        if self.stopped_at:
            return
        end = max(end_of_damage(self.text, start, setting), start + 1)
        if end == len(self.text):
            self.at = start
            self.stop("the block is cut short, or damaged from here on")
            return
        self.at = end
        self.problems.append(Problem(BROKEN_JSON, Stretch(start, start + len(self.text[start:end].rstrip())), message))

    def stop(self, reason: str) -> None:
        """Give up the rest of the text."""
        if not self.stopped_at:
            start = min(self.at, len(self.text.rstrip()))
            self.stopped_at = Stretch(start, min(start + 1, len(self.text)))
            self.problems.append(
                Problem(BROKEN_JSON, self.stopped_at, f"{reason}; only what is whole before this is read")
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
