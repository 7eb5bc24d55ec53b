"""Right values that stand next to a wrong one, in an attribute that no reader of structured data looks at."""

import re
from collections.abc import Iterator
from html import unescape

from md2rdf.html.source import StartTag, start_tag_at
from md2rdf.validation.rules.context import StatementContext

_LONGEST_CONTENT = 2000


def own_attributes(context: StatementContext) -> dict[str, str]:
    """Those of the element that gives the value."""
    tag = _start_tag(context)
    return _attributes(tag, context.record.source.text) if tag and context.record else {}


def inner_attributes(context: StatementContext, tag_name: str) -> Iterator[dict[str, str]]:
    """Those of each such element inside one whose text is the value."""
    record, position = context.record, context.statement.position()
    if not record or not position or not context.statement.origin.is_prose:
        return
    content, text = record.source.content(position), record.source.text
    if content and content.end - content.start <= _LONGEST_CONTENT:
        for found in re.compile(rf"<{tag_name}\s", re.IGNORECASE).finditer(text, content.start, content.end):
            if tag := start_tag_at(text, found.start()):
                yield _attributes(tag, text)


def _start_tag(context: StatementContext) -> StartTag | None:
    if not context.record or context.statement.origin.syntax == "json-ld":
        return None
    position = context.statement.position()
    return position and context.record.source.start_tag(position)


def _attributes(tag: StartTag, text: str) -> dict[str, str]:
    return {name: unescape(text[each.value_start : each.value_end]).strip() for name, each in tag.attributes.items()}
