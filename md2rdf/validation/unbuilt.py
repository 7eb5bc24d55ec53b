"""Findings that come from validating a template in place of the page that it makes."""

import re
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
_LONGEST_TAG = 410
_SAYS_SO = "built site"


def blame_templates(findings: Sequence[Finding], source: SourceText | None) -> list[Finding]:
    """A finding on a template's tag says so, and has no suggestion or fix, which would break the template."""
    if source is None:
        return list(findings)
    return [_blamed(finding, source.text) if _is_about_its_text(finding) else finding for finding in findings]


def _is_about_its_text(finding: Finding) -> bool:
    """Not so for one that points at a whole start tag, whose other attributes may hold anything."""
    syntax, extent = evidence_of(finding).syntax, evidence_of(finding).extent
    return extent is not None and (extent.within is not Within.MARKUP or syntax == "json-ld")


def _blamed(finding: Finding, text: str) -> Finding:
    evidence = evidence_of(finding)
    assert evidence.extent
    start, end, _ = evidence.extent
    nearby = _TEMPLATE_TAG.finditer(text, max(start - _LONGEST_TAG, 0), end + _LONGEST_TAG)
    if not any(tag.end() >= start and tag.start() <= end for tag in nearby):
        return finding
    message = finding.message
    if _SAYS_SO not in message:
        message += f" (template syntax causes this; validate the {_SAYS_SO}, not its templates)"
    return replace(finding, message=message, suggestion=None, fixable=False, _evidence=evidence._replace(edits=()))
