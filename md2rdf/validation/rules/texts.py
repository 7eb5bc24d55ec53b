"""Text that was damaged on its way into the page: wrongly decoded, escaped twice, left as HTML or run together."""

import re
from collections.abc import Iterator

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import json_ld, value_rule
from md2rdf.core.wording import counted, quote
from md2rdf.html.diagnostics import Diagnostic, Related
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import Literal
from md2rdf.validation.rules.checks import statement_check
from md2rdf.validation.rules.context import PageContext, StatementContext
from md2rdf.validation.rules.placeholders import ABOUT_CODE
from md2rdf.values.ranges import range_of
from md2rdf.values.texts import REFERENCE_NAME, html_tag_in, referenced_character, unquoted, without_html_tags
from md2rdf.values.written import Suggestion

MOJIBAKE = value_rule(
    "mojibake",
    "warning",
    "Text in UTF-8 was read in another encoding on its way into the page, so each accent or sign became two or three.",
    "Recipe.name",
    "Cr&#195;&#168;me br&#195;&#187;l&#195;&#169;e",
    "Cr&egrave;me br&ucirc;l&eacute;e",
)
DOUBLE_ESCAPED = value_rule(
    "double-escaped",
    "warning",
    "The text was escaped twice, so its readers get a character reference in place of the character, "
    "or a name in quotes.",
    "Recipe.name",
    "Mac &amp;amp; cheese",
    "Mac &amp; cheese",
)
TAGS_IN_TEXT = Rule(
    "tags-in-text",
    "warning",
    "The property takes plain text, so its readers may show the HTML tags in it as they are. Google allows HTML in an "
    "answer and in a job's description, and ignores it in a video's. The body of an article or a post passes too.",
    wrong=json_ld('"@type": "Recipe", "recipeIngredient": "<b>200 g</b> flour"'),
    right=json_ld('"@type": "Recipe", "recipeIngredient": "200 g flour"'),
)
LIST_IN_ONE_VALUE = Rule(
    "list-in-one-value",
    "warning",
    "Each ingredient is a value of its own. Search engines and recipe apps take a whole list in one value for a "
    "single ingredient.",
    wrong=json_ld(r'"@type": "Recipe", "recipeIngredient": "200 g flour\n1 tsp salt\n120 ml water"'),
    right=json_ld('"@type": "Recipe", "recipeIngredient": ["200 g flour", "1 tsp salt", "120 ml water"]'),
)

_NAMES = frozenset({"name", "legalName", "givenName", "familyName", "sku", "mpn"})
_TITLES = ("name", "headline", "description")
_ESCAPED = re.compile(f"&(?:amp;)*{REFERENCE_NAME}")
_ESCAPED_TWICE = re.compile(f"&(?:amp;|#0*38;)+{REFERENCE_NAME}")
_TAG = re.compile("</?[A-Za-z][^<>]*>")

_TALK_OF_HTML = re.compile(r"\b(?:X?HTML5?|CSS|JSX|DOM|[Tt]ags?|[Ee]lements?)\b")
_LINE_BREAK = re.compile(r"[\r\n]|(?:<|&lt;)(?:br ?/?|/li|/p)(?:>|&gt;)", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)")
# An amount, perhaps its unit, and a word: "2 eggs" or "200 g flour", but not "200 g".
_STARTS_WITH_AMOUNT = re.compile(r"[\s•*-]*+[\d¼-¾⅓-⅞][\s\d¼-¾⅓-⅞.,/–-]*+(?:[^\W\d_]{1,2}\.?\s++)?[^\W\d_]{3}")
_AMOUNT = re.compile(r"(?<!\S)[\d¼-¾⅓-⅞][\d.,/]*+ ?[^\W\d_]")
_FEWEST_IN_A_LIST = 3
_FEWEST_AMOUNTS_RUN_TOGETHER = 5

# The first two bytes of a UTF-8 character in Windows-1252, 1250 and 1251 and in Mac Roman. Few pages then load ftfy.
_SECOND_BYTE = "\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"
_MISREAD_UTF8 = re.compile(f"[\xc2-\xf0Ă][{_SECOND_BYTE}]|[ĂĹ][ˇłşź]|[РС][ЂЃЉЊЌЋЏђѓљњќћџ°±µ»ѕ‚]|вЂ|‚Ä|√[©®†§°≠≥∂∫º±ü]")
# Correct text can be valid UTF-8 by chance. These are its usual forms, and they are no evidence of damage.
_SIGN = "[…”’»®™°²³¼½¾–—\xa0]"
_CORRECT_TEXT = re.compile(
    rf"""(?: (?<=[A-ZÀ-Þ])[ÃÄ] | [Å×ØßÉÓÚРС] ) {_SIGN} (?![^\W\dA-Za-z_])  # IRMÃ”, Ø½, 12 Å², 180 С°
      | (?<=[A-Za-z]) [àáèéì] {_SIGN}{{2}}  # café…”""",
    re.VERBOSE,
)
# Phonetic signs, and the scripts from Cyrillic to Hangul. Greek is left out, since μ and Ω often stand alone.
# Such wide ranges are slow to compile, so that waits until a page needs them.
_FOREIGN_LETTER = "[\u0250-\u02af\u0400-\u1dff\u3040-\ud7ff]"
_LONGEST_REPAIRED = 100_000
_MOST_RELATED = 10


@statement_check(when=lambda text: "&" in text or text[0] == '"' or not text.isascii())
def damaged_text(context: StatementContext) -> Iterator[Diagnostic]:
    if not isinstance(context.statement.object, Literal):
        return
    text, in_json = context.exact_text, context.statement.origin.syntax == "json-ld"
    if in_json and (inner := unquoted(text)) and _is_never_a_quotation(context):
        # A name may really be a quotation, so the suggestion is never certain.
        message = f"{quote(inner)} is in a second pair of quotes, which will show as part of it"
        yield context.about_text(DOUBLE_ESCAPED, message, Suggestion(inner, certain=False))
    if not text.isascii():
        yield from _mojibake(context, text)
    # The body of a page may well spell out a reference to its readers.
    if "&" in text and (in_json or context.name not in ("articleBody", "text")):
        yield from _escaped_twice(context, text, in_json=in_json)


def _is_never_a_quotation(context: StatementContext) -> bool:
    """A headline may be one, and so may a description, but hardly both."""
    if context.name in _NAMES:
        return True
    others = (text for name in _TITLES if name != context.name for text in context.item.texts(name)[:1])
    return context.name in _TITLES and any(map(unquoted, others))


def _escaped_twice(context: StatementContext, text: str, *, in_json: bool) -> Iterator[Diagnostic]:
    """Readers decode a script's references once, as the parser has done with all others."""
    pattern = _ESCAPED_TWICE if in_json else _ESCAPED
    found = next((each for each in pattern.finditer(text) if referenced_character(each) != each[0]), None)
    # Text with tags in it is HTML, or is about HTML. Either way its references are meant.
    if not found or (not in_json and _TAG.search(text)):
        return
    meant, character = pattern.sub(referenced_character, text), referenced_character(found)
    makes_markup = meant.count("<") != text.count("<") or bool(_TAG.search(text))
    message = f"{quote(found[0])} is escaped twice, so it shows as a code and not as {quote(character)}"
    yield context.about_text(DOUBLE_ESCAPED, message, Suggestion(meant, certain=not makes_markup))


@statement_check(when=lambda text: "<" in text or "&lt;" in text)
def tags_in_text(context: StatementContext) -> Iterator[Diagnostic]:
    # Tags that visitors can read in the page are there to be read.
    if not isinstance(context.statement.object, Literal) or context.statement.origin.is_prose or _takes_html(context):
        return
    text = context.exact_text
    tag = html_tag_in(text)
    if tag and (text.startswith(tag) or not _TALK_OF_HTML.search(text)):
        message = f"{quote(tag)} is an HTML tag, which search results and apps may show as part of the text"
        hint = "have the template strip the tags"
        yield context.about_text(TAGS_IN_TEXT, message, without_html_tags(text), hint=hint)


def _takes_html(context: StatementContext) -> bool:
    name, types = context.name, context.item.types
    if name == "text":
        return not any(kind.startswith("HowTo") for kind in types)
    if "JobPosting" in types:
        return name not in ("title", "name")
    if name == "description" and "VideoObject" in types:
        return True
    is_about_code = not ABOUT_CODE.isdisjoint(types)
    return is_about_code or name in ("articleBody", "commentText", "transcript") or not range_of(context.predicate)


@statement_check("recipeIngredient", "ingredients")
def ingredients_in_one_value(context: StatementContext) -> Iterator[Diagnostic]:
    if _is_list(context.text, is_only_value=len(context.item.texts(context.name)) == 1):
        if context.statement.origin.syntax == "json-ld":
            hint = "give an array with one text for each ingredient"
        else:
            hint = "put the property on each ingredient's own element, and not on the list"
        clause = "holds several ingredients, which search engines and recipe apps take for one"
        yield context.about_value(LIST_IN_ONE_VALUE, clause, hint=hint)


def _is_list(text: str, *, is_only_value: bool) -> bool:
    """One ingredient may have its amount, unit and name on three lines, or give its amount in several units."""
    if not is_only_value and "\n" not in text and "<" not in text:
        return False
    text = _ASIDE.sub("", text)
    lines = [line for line in _LINE_BREAK.split(text) if line.strip()]
    if _with_amounts(lines) >= _FEWEST_IN_A_LIST:
        return True
    if not is_only_value:
        return False
    has_many_lines = len(lines) > _FEWEST_IN_A_LIST or (len(lines) == _FEWEST_IN_A_LIST and _with_amounts(lines) > 1)
    has_many_clauses = _with_amounts(re.split("[,;] ", text)) >= _FEWEST_IN_A_LIST
    return has_many_lines or has_many_clauses or len(_AMOUNT.findall(text)) >= _FEWEST_AMOUNTS_RUN_TOGETHER


def _with_amounts(parts: list[str]) -> int:
    return sum(_STARTS_WITH_AMOUNT.match(_TAG.sub("", part)) is not None for part in parts)


def _mojibake(context: StatementContext, text: str) -> Iterator[Diagnostic]:
    if not (found := _MISREAD_UTF8.search(text)) or not _MISREAD_UTF8.search(_CORRECT_TEXT.sub(" ", text)):
        return
    from ftfy import fix_encoding_and_explain

    start = 0 if len(text) <= _LONGEST_REPAIRED else max(0, found.start() - 100)
    sample = text[start : start + _LONGEST_REPAIRED]
    meant, steps = fix_encoding_and_explain(sample)
    if meant == sample:
        return
    at = next((at for at, (one, other) in enumerate(zip(sample, meant, strict=False)) if one != other), 0)
    word = sample[max(0, at - 20) : at].rpartition(" ")[2] + sample[at : at + 20].partition(" ")[0]
    suggestion = None
    if sample == text and "\ufffd" not in meant:
        # Any other step guesses at lost bytes, or at which parts of the text are damaged.
        is_exact = all(step.action in ("encode", "decode") for step in steps or ())
        suggestion = Suggestion(meant, certain=is_exact and not _adds_a_lone_letter(sample, meant))
    yield context.about_text(MOJIBAKE, f"{quote(word)} looks like UTF-8 that was read in another encoding", suggestion)


def _adds_a_lone_letter(text: str, meant: str) -> bool:
    """Whether all that decoding gives is single letters of a script such as Arabic, with no word written in it."""
    new = set(meant) - set(text)
    return bool(re.fullmatch(_FOREIGN_LETTER + "+", "".join(new))) and not re.search(_FOREIGN_LETTER + "{2}", meant)


def with_wrong_encoding_blamed(diagnostics: list[Diagnostic], page: PageContext) -> list[Diagnostic]:
    """A page in UTF-8 that declares another encoding garbles every value at once, which is one mistake."""
    garbled, source = [each for each in diagnostics if each.rule is MOJIBAKE], page.source
    if not garbled or not source or not _is_misread_utf8(source):
        return diagnostics
    count, others = counted(len(garbled), "value"), garbled[1 : _MOST_RELATED + 1]
    about_page = garbled[0]._replace(
        message=f"{count} garbled, because the page is in UTF-8 and is read as {source.encoding}",
        suggestion=None,
        fix=None,
        hint='declare <meta charset="utf-8">',
        related=tuple(Related(each.location, f"{each.property} is garbled too") for each in others if each.location),
    )
    return [*(each for each in diagnostics if each.rule is not MOJIBAKE), about_page]


def _is_misread_utf8(source: SourceText) -> bool:
    if isinstance(source.html, str) or source.html.isascii() or (source.encoding or "utf").lower().startswith("utf"):
        return False
    try:
        source.html.decode()
    except UnicodeDecodeError:
        return False
    return True
