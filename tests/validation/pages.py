"""Small pages, and the real ones, for the validator's tests."""

import json
from functools import cache

import md2rdf
from tests.support import BASE, meta, real_pages, script

FEATURE_CODES = {"missing-required", "unusable-required", "missing-recommended", "unusable-recommended"}
FEATURE_CODES |= {"expired", "not-indexable"}


def report(html, *arguments, **keywords):
    return md2rdf.validate(md2rdf.extract(html, BASE, **keywords), *arguments)


def in_every_syntax(kind, name, text, namespace="https://schema.org/"):
    """The type is on line 1 and the property on line 2."""
    return [
        f'<div itemscope itemtype="{namespace}{kind}">\n{meta(name, text)}</div>',
        script(f'{{"@context": "{namespace}", "@type": "{kind}",\n{json.dumps(name)}: {json.dumps(text)}}}'),
        f'<div vocab="{namespace}" typeof="{kind}">\n<meta property="{name}" content="{text}"></div>',
    ]


def thing(kind, **properties):
    return script({"@type": kind, **properties})


def one_value(where, text):
    kind, name = where.split(".")
    return thing(kind, **{name: text})


def said(html):
    return [(each.code, each.suggestion, each.fixable) for each in report(html).findings]


@cache
def real_reports():
    """Each real page's URL, its bytes and its report."""
    return [(url, html, md2rdf.validate(md2rdf.extract(html, url))) for url, html in real_pages()]
