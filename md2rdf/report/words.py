"""The phrases that the reports for people share."""

from md2rdf.core.findings import Finding, quote
from md2rdf.validation.verdicts import Feature, Verdict

_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "good": "32", "bold": "1", "faint": "2"}


def styled(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text


def place(name: str, finding: Finding) -> str:
    return f"{name}:{finding.line}:{finding.column}" if finding.line else name


def standing(judged: Feature | Verdict) -> str:
    return "has what it requires" if judged.ready else "lacks " + "; ".join(judged.missing_required)


def thing_named(verdict: Verdict) -> str:
    """`Product "Kettle" at line 5`"""
    name = verdict.name or verdict.id
    return " ".join(
        filter(None, [verdict.type, name and quote(name), f"at line {verdict.line}" if verdict.line else ""])
    )
