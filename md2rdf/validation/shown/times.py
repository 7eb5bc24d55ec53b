"""The times that a recipe's page shows beside their labels."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain

from md2rdf.validation.shown.subject import BETWEEN, Shown, Subject, is_about_others
from md2rdf.validation.shown.words import contains, phrases, words_in
from md2rdf.values import durations
from md2rdf.values.written import Written, ascii_digits

NAMES = ("prepTime", "cookTime", "totalTime")

_HOURS, _MINUTES = (re.compile(BETWEEN + unit) for unit in (b"[Hh]", rb"[Mm\x80-\xff]"))
_PART = r"[0-9]+(?:[.,][0-9]+| ?[¼½¾]| [1-3]/[24])? ?[^\W\d]+\.?"
_DURATION = re.compile(rf"(?<![0-9/.,–-]){_PART}(?:,? ?(?:[^\W\d]{{1,3}} )?{_PART}| ?[0-9]{{2}}\b)?")
_ONLY_MINUTES = re.compile(r"[0-9]+ ?[Mm]in(?:s|utes?)?\.?")
_REPEATED_UNIT = re.compile(r"\b(hours?|minutes?) (?:hours?|hrs?|minutes?|mins?)\b")  # once for screen readers
_GOES_ON = re.compile(r" ?(?:[0-9+(–-]|,? ?plus\b|to\b)")
_LABEL_START = re.compile(r"[|·•,;]")
_LONGEST_LINE = 150
_NEAR_LINES = 20
_LEEWAY = Decimal("0.1")


def time_conflicts(subject: Subject, marked: dict[str, Decimal]) -> dict[str, Shown]:
    """`marked` has the seconds for some of `NAMES`. Gives those for which the page shows only another time."""
    unconfirmed = {name: seconds for name, seconds in marked.items() if not _is_mentioned(subject, seconds)}
    shown: dict[str, list[tuple[Decimal, Shown]]] = {}
    for name, seconds, place in _labelled_times(subject) if unconfirmed else ():
        if name != "cookTime" or seconds != marked.get("totalTime"):  # "cooking time" often means all of it
            shown.setdefault(name, []).append((seconds, place))
        if shown.keys() >= unconfirmed.keys():
            break
    return {
        name: shown[name][0][1]
        for name, seconds in unconfirmed.items()
        if name in shown and all(abs(each - seconds) > seconds * _LEEWAY for each, _ in shown[name])
    }


def _is_mentioned(subject: Subject, seconds: Decimal) -> bool:
    """Whether a text begins with this time, or has it after a colon. Most pages pass here, without a walk."""
    hours, minutes = divmod(int(seconds) // 60, 60)
    in_hours = (
        mention
        for mention in (subject.numbers(hours, _HOURS) if hours else ())
        if not minutes or re.findall("[0-9]+", mention.after)[1:2] in ([], [str(minutes)])
    )
    mentions = chain(in_hours, subject.numbers(60 * hours + minutes, _MINUTES))
    return any(each.before[-1:] in ("", ":") for each in mentions)


def _labelled_times(subject: Subject) -> Iterator[tuple[str, Decimal, Shown]]:
    previous, has_met_label = "", False
    for whole in subject.lines_near_name(_NEAR_LINES):
        above, previous = previous, whole.text
        if not has_met_label and len(whole.text) <= _LONGEST_LINE and words_in(whole.text) in phrases(*NAMES):
            if _DURATION.fullmatch(above):
                return  # each label stands below its time, and so above the next one
            has_met_label = True
        if len(whole.text) > _LONGEST_LINE or not re.search(r"\d", whole.text):
            continue
        is_label_above = whole.text[0].isdigit() and len(above) < _LONGEST_LINE
        if not contains(words_in(above if is_label_above else whole.spaced_text), *NAMES):
            continue
        line = whole.without_hidden()
        text, at = _REPEATED_UNIT.sub(r"\1", ascii_digits(line.spaced_text)), 0
        while found := _DURATION.search(text, at):
            label = _LABEL_START.split(text[at : found.start()])[-1] if found.start() else above
            names = [name for name in NAMES if words_in(label) in phrases(name) and not re.search(r"\d", label)]
            seconds, duration = _read(found[0], subject.page.language if names else None)
            at = found.start() + len(duration)
            if seconds and names and not _GOES_ON.match(text, at) and not is_about_others(line.hints):
                yield names[0], seconds, Shown.of(line.runs)._replace(text=duration)


def _read(text: str, language: str | None) -> tuple[Decimal | None, str]:
    """The seconds and the text of a duration. In "20 min 4 servings", the second part is none of it."""
    first = re.match(_PART, text)
    for part in (text, first[0] if first else ""):
        # Minutes are written alike in most languages, and loading another's words takes long.
        if seconds := durations.in_seconds(Written(part, None if _ONLY_MINUTES.fullmatch(part) else language, True)):
            return seconds, part
    return None, text
