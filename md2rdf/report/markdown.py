"""The causes in Markdown, for a pull request or a ticket."""

import re
from collections.abc import Iterator
from itertools import groupby

from md2rdf.audit.causes import Cause
from md2rdf.audit.entries import Entry
from md2rdf.audit.summary import NOUNS, Summary
from md2rdf.core.wording import counted
from md2rdf.report.size_limit import Fitted
from md2rdf.report.writer import Writer, shown, web_url

_ROOM_FOR_CAUSES = 45_000  # a comment on GitHub holds 65,536 characters
_ROOM_FOR_FAILURES = 8_000
_WORD = re.compile(r'"[^"]*"\S*|\S+')
_PLAIN_WORD = re.compile(r"\(?(?:[^\W_]+(?:['-][^\W_]+)*|[\d,.]+)\)?[,.;:?]?")


class MarkdownWriter(Writer):
    def _start(self) -> None:
        self._urls: dict[str, str] = {}
        self._failures: list[str] = []

    def add(self, entry: Entry) -> None:
        if entry.error is not None:
            self._failures.append(f"- {_code(entry.name)}: {_prose(entry.error)}\n")
        elif entry.findings and (url := web_url(entry)):
            self._urls[entry.name] = url

    def finish(self, summary: Summary) -> None:
        self._write(f"## {_prose(self._title)}\n\n**{summary.sentence()}**\n\n")
        self._write("".join(f"{_prose(remark)}.\n\n" for remark in summary.remarks()))
        causes = list(enumerate(self._shown_causes(summary), 1))
        fitted = Fitted(causes, [_heading, self._in_full], _ROOM_FOR_CAUSES, keep_all=True)
        self._write("".join(fitted.parts))
        if folded := self._folded_notes(summary):
            self._write(f"{_prose(folded)}.\n\n")
        if self._failures:
            failures = Fitted(self._failures, [str], _ROOM_FOR_FAILURES)
            rest = f"- and {counted(failures.lacking[0], 'more input')}\n" if failures.lacking[0] else ""
            self._write(f"### Could not be read\n\n{''.join(failures.parts)}{rest}\n")
        if brief := fitted.lacking[-1]:
            self.left_out = f"To stay short, the Markdown report names {counted(brief, 'cause')} without examples"
            self._write(f"{self.left_out}.\n")

    def _in_full(self, numbered: tuple[int, Cause]) -> str:
        return _heading(numbered) + "".join(f"{block}\n\n" for block in self._blocks(numbered[1]))

    def _blocks(self, cause: Cause) -> Iterator[str]:
        if cost := cause.cost():
            yield f"**It {cost}.**"
        kinds = [("Problem", cause.message, cause.own_examples())]
        kinds += [("Also", example.finding.message, [example]) for example in cause.other_kinds()]
        for label, message, examples in kinds:
            _, finding, excerpt = examples[0]
            yield f"{label}: {_prose(message)}"
            if excerpt:
                yield f"    {''.join(excerpt)}"  # indented, since no text can close such a code block
            if finding.hint:
                yield f"Hint: {_prose(finding.hint)}"
            if finding.suggestion:
                yield f"Try: {_code(finding.suggestion)}"
            yield "\n".join(
                f"- {_code(self._urls.get(page, page))}" + (f", line {each.line}" if each.line else "")
                for page, each, _ in examples
            )


def _heading(numbered: tuple[int, Cause]) -> str:
    number, cause = numbered
    subject = f", {_prose(subject)}" if (subject := cause.key.subject()) else ""
    where = _prose(cause.reach()) + (f", {_prose(cause.source())}" if cause.source() else "")
    return f"### {number}. {NOUNS[cause.severity].title()}: {cause.code}{subject}, on {where}\n\n"


def _prose(text: str) -> str:
    """Text for the middle of a line, with all but plain words as code.

    Backslashes would not do: GitHub makes a mention of `@type`, and a link of `#1` or a URL, even where it is escaped.
    """
    words = _WORD.findall(shown(text))
    runs = groupby(words, lambda word: bool(_PLAIN_WORD.fullmatch(word)))
    return " ".join(" ".join(run) if is_plain else _code(" ".join(run)) for is_plain, run in runs)


def _code(text: str) -> str:
    text = shown(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"
