"""Text that was damaged on its way into the page: decoded with the wrong encoding, or escaped twice."""

import html
import json
import re
from html.entities import html5

from md2rdf.core.findings import quote
from md2rdf.html.source import without_surrogates
from md2rdf.values.written import Doubt, Suggestion, Written

_NAME = "(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
_REFERENCE = re.compile(f"&{_NAME}")
_ESCAPED = re.compile(f"&(?:amp;)*{_NAME}")
_ESCAPED_TWICE = re.compile(f"&(?:amp;|#0*38;)+{_NAME}")
_QUOTED = re.compile(r"""(["']|&quot;|&#34;)((?:\\.|(?!\1)[^"\\])*+)\1""")
_TAG = re.compile("</?[A-Za-z][^<>]*>")

# The first two bytes of a UTF-8 character in Windows-1252, 1250 and 1251 and in Mac Roman. Few pages then load ftfy.
_SECOND_BYTE = "\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"
_MISREAD_UTF8 = re.compile(f"[\xc2-\xf0Ă][{_SECOND_BYTE}]|[ĂĹ][ˇłşź]|[РС][ЂЃЉЊЌЋЏђѓљњќћџ°±µ»ѕ‚]|вЂ|‚Ä|√[©®†§°≠≥∂∫º±ü]")
# Sound text can be valid UTF-8 by chance. These are its usual forms, and they are no evidence of damage.
_SIGN = "[…”’»®™°²³¼½¾–—\xa0]"
_SOUND_TEXT = re.compile(
    rf"""(?: (?<=[A-ZÀ-Þ])[ÃÄ] | [Å×ØßÉÓÚРС] ) {_SIGN} (?![^\W\dA-Za-z_])  # IRMÃ”, Ø½, 12 Å², 180 С°
      | (?<=[A-Za-z]) [àáèéì] {_SIGN}{{2}}  # café…”""",
    re.VERBOSE,
)
# Phonetic signs, and the scripts from Cyrillic to Hangul. Greek is left out, since μ and Ω often stand alone.
_FOREIGN_LETTER = re.compile("[\u0250-\u02af\u0400-\u1dff\u3040-\ud7ff]")
_FOREIGN_WORD = re.compile(f"{_FOREIGN_LETTER.pattern}{{2}}")
_LONGEST_MENDED = 100_000


def decoded(text: str) -> str:
    """Each character reference that has its semicolon, once. `&copy=1` in a URL stays."""
    return _REFERENCE.sub(_character, text)


def unquoted(text: str) -> str | None:
    """The text inside a pair of quotes that enclose all of it, decoded where it is a JSON string."""
    if not (found := _QUOTED.fullmatch(text)):
        return None
    try:
        return without_surrogates(json.loads(f'"{found[2]}"'))
    except ValueError:
        return found[2]


def bare(written: Written) -> Written:
    """A date, a number or the like, without any quotes around it or character references in it."""
    text = decoded(written.text) if "&" in written.text and "://" not in written.text else written.text
    inner = unquoted(text)
    return written._replace(text=inner or text) if inner or text != written.text else written


def quoting_doubt(text: str) -> Doubt | None:
    """A name may really be a quotation, so this is never certain."""
    if not (inner := unquoted(text)):
        return None
    message = f"{quote(inner)} is in a second pair of quotes, which will show as part of it"
    return Doubt("double-escaped", message, Suggestion(inner, certain=False))


def escaping_doubt(text: str, *, in_json: bool) -> Doubt | None:
    """Readers decode a script's references once, as the parser has done with all others."""
    pattern = _ESCAPED_TWICE if in_json else _ESCAPED
    found = next((each for each in pattern.finditer(text) if _character(each) != each[0]), None)
    # Text with tags in it is HTML, or is about HTML. Either way its references are meant.
    if not found or (not in_json and _TAG.search(text)):
        return None
    meant = pattern.sub(_character, text)
    makes_markup = meant.count("<") != text.count("<") or bool(_TAG.search(text))
    message = f"{quote(found[0])} is escaped twice, so it shows as a code and not as {quote(_character(found))}"
    return Doubt("double-escaped", message, Suggestion(meant, certain=not makes_markup))


def encoding_doubt(text: str) -> Doubt | None:
    if not (found := _MISREAD_UTF8.search(text)) or not _MISREAD_UTF8.search(_SOUND_TEXT.sub(" ", text)):
        return None
    from ftfy import fix_encoding_and_explain

    start = 0 if len(text) <= _LONGEST_MENDED else max(0, found.start() - 100)
    sample = text[start : start + _LONGEST_MENDED]
    meant, steps = fix_encoding_and_explain(sample)
    if meant == sample:
        return None
    at = next((at for at, (one, other) in enumerate(zip(sample, meant, strict=False)) if one != other), 0)
    word = sample[max(0, at - 20) : at].rpartition(" ")[2] + sample[at : at + 20].partition(" ")[0]
    message = f"{quote(word)} looks like UTF-8 that was read in another encoding"
    if sample != text or "\ufffd" in meant:
        return Doubt("mojibake", message)
    # Any other step guesses at lost bytes, or at which parts of the text are damaged.
    is_exact = all(step.action in ("encode", "decode") for step in steps or ())
    return Doubt("mojibake", message, Suggestion(meant, certain=is_exact and not _adds_a_lone_letter(sample, meant)))


def _adds_a_lone_letter(text: str, meant: str) -> bool:
    """Whether all that decoding gives is single letters of a script such as Arabic, with no word written in it."""
    new = set(meant) - set(text)
    return bool(new) and all(map(_FOREIGN_LETTER.match, new)) and not _FOREIGN_WORD.search(meant)


def _character(reference: re.Match[str]) -> str:
    name = reference[1]
    return html.unescape(f"&{name};") if name[0] == "#" else html5.get(f"{name};", reference[0])
