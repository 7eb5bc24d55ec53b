"""Findings that come from validating a template in place of the page that it makes."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from md2rdf.core.findings import Finding, evidence_of
from md2rdf.core.spans import Within
from md2rdf.html.source import SourceText

# Jinja, Liquid and their kin; PHP; ERB, EJS and ASP; JavaScript. An object in doubled braces is only wrong JSON.
_TEMPLATE_TAG = re.compile(
    r"""\{\{(?!\s*"[^"]{0,80}"\s*:)[^{]{0,400}?\}\}|\{%.{0,400}?%\}|\{\#.{0,400}?\#\}"""
    r"|<\?(?:php|=).{0,400}?\?>|<%.{0,400}?%>|\$\{[^{}]{1,400}\}",
    re.DOTALL,
)
_SAYS_SO = "built site"


def blame_templates(findings: Sequence[Finding], source: SourceText | None) -> list[Finding]:
    """A finding on a template's tag says so, and has no suggestion or fix, which would break the template."""
    if source is None or not any(map(_is_about_its_text, findings)):
        return list(findings)
    tags = list(_TEMPLATE_TAG.finditer(source.text))
    return [_blamed(finding, tags) if tags and _is_about_its_text(finding) else finding for finding in findings]


def _is_about_its_text(finding: Finding) -> bool:
    """Not so for one that points at a whole start tag, whose other attributes may hold anything."""
    syntax, extent = evidence_of(finding).syntax, evidence_of(finding).extent
    return extent is not None and (extent.within is not Within.MARKUP or syntax == "json-ld")


def _blamed(finding: Finding, tags: Sequence[re.Match[str]]) -> Finding:
    evidence = evidence_of(finding)
    assert evidence.extent
    start, end, _ = evidence.extent
    first = bisect_left(tags, start, key=re.Match.end)
    if first == len(tags) or tags[first].start() > end:
        return finding
    message = finding.message
    if _SAYS_SO not in message:
        message += f" (template syntax causes this; validate the {_SAYS_SO}, not its templates)"
    return replace(finding, message=message, suggestion=None, fixable=False, _evidence=evidence._replace(edits=()))
