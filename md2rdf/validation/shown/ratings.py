"""The rating and the number of reviews that a page shows for its subject."""

import re
from collections.abc import Iterator
from decimal import Decimal

from md2rdf.html.visible import Line
from md2rdf.validation.shown.prices import NUMBER, readings_of, without_amounts
from md2rdf.validation.shown.subject import BETWEEN, Shown, Subject, is_about_others
from md2rdf.validation.shown.words import SEPARATOR, consists_of, leading, phrases, words_in
from md2rdf.values.written import ascii_digits

_NUMBER = re.compile(rf"(?<![0-9.,/])(?:{NUMBER})")
_SCALE = re.compile(r" ?(?P<word>/|[^\W\d]+(?: [^\W\d]+)?) ?(?P<best>[0-9]+)(?:[.,]0+)?(?![0-9/]|[.,][0-9])")
_AFTER_COUNT = re.compile(BETWEEN + rb"[)A-Za-z\x80-\xff]")
_RATING_HINTS = frozenset("rating ratings stars score".split())
# A single review has a rating too, and so have the shop and each bar of a histogram.
_ABOUT_OTHER_RATINGS = frozenset(
    "<blockquote> <option> <label> comment comments testimonial seller shop store trustpilot histogram author".split()
)
_IN_A_REVIEW = frozenset({"review", "comment"})
_LONGEST_LINE = 80
_AFTER_NUMBER = 40  # characters
_STARS = Decimal(5)
_SIGN = 4  # characters beside a number that may show it to be money
_NEAR_LINES = 10
# Pages round a rating to half a star, and the markup is often cached for longer than the page.
_RATING_LEEWAY = Decimal("0.05")  # of the scale
_COUNT_LEEWAY = Decimal("0.1")


def rating_conflict(subject: Subject, rating: Decimal, best: Decimal) -> Shown | None:
    # Some single review always has a whole number of stars, so that number further down proves nothing.
    if rating % 1 and _is_rating_mentioned(subject, rating, best):
        return None
    against = []
    for line, text in _lines_with_numbers(subject):
        for found in _NUMBER.finditer(text):
            is_whole, scale = found[0].isdigit(), _scale_after(text[found.end() :])
            if (is_whole and not scale) or _ends_with_out_of(text[: found.start()]):
                continue
            if not 0 < min(readings_of(found[0]), default=Decimal()) <= best:
                continue
            has_count = any(_counts(text[each.end() :]) for each in _NUMBER.finditer(text, found.end()))
            if scale != best and (scale or not (has_count or _is_alone(line, text, found[0]))):
                continue
            if is_whole and not has_count and not _IN_A_REVIEW.isdisjoint(line.hints):
                continue
            # A number without a scale may count five stars, whatever scale the markup uses.
            if _is_near(found[0], rating, best) or (not scale and _is_near(found[0], rating * _STARS / best, _STARS)):
                return None
            # A whole number of stars may be one visitor's, and 1/5 may count the pictures of a gallery.
            if (has_count or not is_whole) and _is_own(line, found[0]):
                against.append(Shown.of(line.runs))
    return next(iter(against), None)


def count_conflict(subject: Subject, counts: dict[str, Decimal]) -> tuple[str, Shown] | None:
    """`counts` has the marked number of `reviews`, of `ratings` or of both. Gives the one that the page contradicts."""
    if any(_is_count_mentioned(subject, int(count)) for count in counts.values()):
        return None
    against = []
    for line, text in _lines_with_numbers(subject):
        for found in _NUMBER.finditer(text):
            kinds = _counts(text[found.end() :])
            shown = max(readings_of(found[0]), default=None) if kinds else None
            if not shown or shown % 1:  # a page shows "0 reviews" until a script has loaded them
                continue
            if any(abs(shown - count) <= max(Decimal(1), count * _COUNT_LEEWAY) for count in counts.values()):
                return None
            # Not everyone who rates writes a review, so there may be more ratings than reviews.
            wrong = [kind for kind, count in counts.items() if kind in kinds or (kind == "ratings") == (shown > count)]
            if wrong and _is_own(line, found[0]):
                against.append((wrong[0], Shown.of(line.runs)))
    return next(iter(against), None)


def _is_rating_mentioned(subject: Subject, rating: Decimal, best: Decimal) -> bool:
    """A quick search of the source for the rating, which spares most pages a walk through their lines."""
    whole, _, fraction = f"{rating:f}".partition(".")
    for mention in subject.numbers(whole, re.compile(b"[.,]" + fraction[:1].encode())):
        before, after = mention.before, mention.after
        found = _NUMBER.match(after)
        if not found or not _is_near(found[0], rating, best) or _ends_with_out_of(before):
            continue
        if found[0] in without_amounts(before[-_SIGN:] + after[: found.end() + _SIGN]):
            return True
    return False


def _is_count_mentioned(subject: Subject, count: int) -> bool:
    rests = (each.after[len(str(count)) :] for each in subject.numbers(count, _AFTER_COUNT))
    return any(_counts(rest) or rest.lstrip().startswith(")") for rest in rests)


def _lines_with_numbers(subject: Subject) -> Iterator[tuple[Line, str]]:
    for line in subject.lines_near_name(_NEAR_LINES):
        if len(line.text) <= _LONGEST_LINE and line.heading != "h1" and re.search(r"\d", line.text):
            yield line, ascii_digits(line.spaced_text)


def _is_own(line: Line, number: str) -> bool:
    hints = next((run.element.hints for run in line.runs if number in run.text), line.hints)
    if is_about_others(hints) or ":hidden" in hints or not _ABOUT_OTHER_RATINGS.isdisjoint(hints):
        return False
    # Any other label may say that it is a seller's rating, or only that for comfort.
    clause = next((each for each in SEPARATOR.split(without_amounts(line.spaced_text)) if number in each), "")
    label = words_in(re.split(r"\d", clause, maxsplit=1)[0])
    return consists_of(label, "rating_label", "ratings", "reviews", "stars", "in_stock")


def _is_alone(line: Line, text: str, number: str) -> bool:
    """Whether the number stands in a rating's element, with at most its count in brackets."""
    is_bare = re.fullmatch(rf"\W*{re.escape(number)}\W*(?:\([0-9]+\))?", text)
    return bool(is_bare) and not _RATING_HINTS.isdisjoint(line.hints) and "price" not in line.hints


def _ends_with_out_of(text: str) -> bool:
    return text.rstrip().endswith("/") or words_in(text[-_AFTER_NUMBER:])[-1:] in phrases("out_of")


def _scale_after(rest: str) -> Decimal | None:
    """The best rating, if this text follows a rating. Stars are out of 5."""
    if (found := _SCALE.match(rest)) and (found["word"] == "/" or words_in(found["word"]) in phrases("out_of")):
        return Decimal(found["best"])
    if found and _counts(rest[found.end() :]):  # 5 from 12 votes
        return _STARS
    return _STARS if rest.lstrip()[:1].isalpha() and leading(words_in(rest[:_AFTER_NUMBER]), "stars") else None


def _counts(rest: str) -> list[str]:
    """What a number counts, if this text follows it."""
    words = words_in(rest[:_AFTER_NUMBER]) if rest.lstrip()[:1].isalpha() else ()
    return [kind for kind in ("reviews", "ratings") if leading(words, kind)]


def _is_near(number: str, rating: Decimal, best: Decimal) -> bool:
    leeway = best * _RATING_LEEWAY
    return any(
        abs(each - rating) <= (max(leeway, Decimal("0.5")) if number.isdigit() else leeway)
        for each in readings_of(number)
    )
