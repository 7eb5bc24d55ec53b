"""Markup for the wrong and right examples of rules."""

from md2rdf.core.findings import Rule, Severity


def item(kind: str, *lines: str, extra: str = "") -> str:
    inside = "".join(f"  {line}\n" for line in lines)
    return f'<div itemscope itemtype="https://schema.org/{kind}"{extra}>\n{inside}</div>'


def value(kind: str, name: str, text: str) -> str:
    return item(kind, f'<meta itemprop="{name}" content="{text}">')


def value_rule(
    code: str,
    severity: Severity,
    reason: str,
    where: str,
    wrong: str,
    right: str,
    *,
    options: str = "",
    spoils_value: bool = False,
) -> Rule:
    """A rule whose examples are two values of one property. `where` is written as `Offer.price`."""
    kind, name = where.split(".")
    return Rule(code, severity, reason, value(kind, name, wrong), value(kind, name, right), options, spoils_value)


def script(json: str) -> str:
    return f'<script type="application/ld+json">\n{json}\n</script>'


def json_ld(members: str) -> str:
    return script(f'{{"@context": "https://schema.org", {members}}}')


NAME = '<span itemprop="name">Kettle</span>'
PRODUCT = item("Product", NAME)
JSON_PRODUCT = json_ld('"@type": "Product", "name": "Kettle"')
BRAND = '<div itemprop="brand" itemscope itemtype="https://schema.org/Brand"></div>'


def site(pages: dict[str, str]) -> str:
    """Several pages of https://shop.example/, each under a comment with its path."""
    return "\n\n".join(f"<!-- {path} -->\n{html}" for path, html in pages.items())
